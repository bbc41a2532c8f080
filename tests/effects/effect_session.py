"""A campaign of each game, and queries of the effects of commands on it."""

import itertools
import json
from contextlib import closing, contextmanager
from functools import cache

from bot.store.migrations import migrate_database
from rules.markdown import strip_markdown
from tests.effects.handler_coverage import completed_handlers
from tests.support.command_session import ANN, BOB, CAMPAIGN_ID, GM, CommandSession

HOLD_SUBJECT = "container/0"
_FIRST_ID_AFTER_SETUP = CAMPAIGN_ID + 1000
"""An interaction id above all those that built the database image."""


class EffectSession(CommandSession):
    """A session with queries of what is stored. It starts from `database_image`, if given."""

    def __init__(self, database_image=None):
        super().__init__()
        self.completed_handlers = completed_handlers
        if database_image:
            self.db.deserialize(database_image)
            self.interaction_ids = itertools.count(_FIRST_ID_AFTER_SETUP)
        else:
            migrate_database(self.db)

    @contextmanager
    def assert_unchanged(self, *, allow_rolls=False):
        """Assert that the block changes no journalled record, stack or journal entry."""

        def read_state():
            entries = self.list_entries()
            if allow_rolls:
                entries = [entry for entry in entries if entry["kind"] != "roll"]
            return self.query_state(), entries

        initial_state = read_state()
        yield
        assert read_state() == initial_state

    def get_records(self, kind, scope=CAMPAIGN_ID):
        """Return the parsed records of `kind` by key. A field with its default is not stored."""
        rows = self.db.execute("SELECT subject, body FROM records WHERE scope = ?", (scope,))
        return {
            subject.removeprefix(f"{kind}/"): json.loads(body)
            for subject, body in rows
            if subject.startswith(f"{kind}/")
        }

    def get_record(self, kind, key=""):
        return self.get_records(kind).get(str(key))

    def list_names(self, kind):
        return sorted(record["name"] for record in self.get_records(kind).values())

    def get_id(self, name, kind="character"):
        [key] = [key for key, record in self.get_records(kind).items() if record["name"] == name]
        return int(key)

    def get_profile(self, name):
        """Return the `character` record: the name, owner and role, without the sheet."""
        return self.get_record("character", self.get_id(name))

    def get_sheet(self, name):
        return self.get_record("sheet", self.get_id(name))

    def get_damage(self, name):
        """Return the lethal damage of a Colonial Troopers character."""
        return self.get_sheet(name).get("lethal", 0)

    def get_xp(self, name):
        """Return the XP of a Colonial Troopers character who has one class."""
        [career] = self.get_sheet(name)["careers"].values()
        return career.get("xp", 0)

    def get_combat(self):
        return self.get_record("fight", self.channel_id)

    def get_turn(self, name):
        return self.get_record("combatant", self.get_id(name)).get("turn", {})

    def get_combatant_sides(self):
        return {
            self.get_record("character", key)["name"]: combatant["side"]
            for key, combatant in self.get_records("combatant").items()
        }

    def get_stacks(self, holder, column="quantity"):
        """Return the value of `column` for each stack of `holder`, by item name."""
        query = f"SELECT name, {column} FROM stacks WHERE scope = ? AND holder = ?"
        return dict(self.db.execute(query, (CAMPAIGN_ID, holder)))

    def get_gear(self, name, column="quantity"):
        return self.get_stacks(f"character/{self.get_id(name)}", column)

    def list_entries(self, scope=CAMPAIGN_ID):
        """Return the journal, oldest first, with `faces` parsed and `summary` as plain text."""
        cursor = self.db.execute("SELECT * FROM journal WHERE scope = ? ORDER BY number", (scope,))
        columns = [column[0] for column in cursor.description]
        entries = [dict(zip(columns, row, strict=True)) for row in cursor]
        for entry in entries:
            entry["faces"] = json.loads(entry["faces"] or "{}")
            entry["summary"] = strip_markdown(entry["summary"])
        return entries

    def get_last_entry(self):
        return self.list_entries()[-1]

    def enter_character(self, user_id, name, *forms):
        """Submit each of `forms` to /character enter, and return the last reply."""
        reply = self.run_command(user_id, "/character enter", name=name)
        for values in forms:
            modal = self.click_button(user_id, reply, "Fill in")
            reply = self.submit_form(user_id, modal, *values)
        return reply


DIPLOMAT_FORMS = (
    ("Human", "Diplomat 1", "10 10 10 10 10 10", "20", ""),
    ("1000", "Handgun\nMed Kit"),
)
"""A Colonial Troopers Diplomat 1: no bonuses, 20 HP, AAC 10, BHB +0 and ST 16."""
DIPLOMAT_GEAR = {"Credits": 1000, "Handgun": 1, "Med Kit": 1}

_MANUAL_ENTRY_FORMS = {
    "troopers": DIPLOMAT_FORMS,
    "traveller": (("Doctor 777777 Rifle-1, Medical-1 Rifle",),),
}
_CREATION_OPTIONS = {
    # STR 15, DEX 12, MIND 9, 18 HP and a Blaster Rifle.
    "blaster": {"concept": "Corporate Marine", "faces": (6, 5, 4, 1, 4, 4, 4, 1, 3, 3, 3, 1, 2, 3)},
    # Dexterity 10, Pistol 1 and 6 Life.
    "xerospace": {"faces": (1, 6, 3, 5, 1, 1, 1, 3, 1, 4, 4, 4, 6, 2, 1, 4, 2, 3)},
    # 12 vitality, 14 wounds, AC 16, Heal +2, and a Rifle at +3 with jam 3.
    "vitality": {
        "faces": (5, 5, 5, 1, 5, 5, 4, 1, 5, 4, 4, 1, 4, 4, 4, 1, 4, 3, 3, 1, 3, 3, 2, 1, 1)
    },
}


@cache
def _build_database_image(game):
    session = EffectSession()
    with closing(session.db):
        session.run_command(GM, "/campaign start", name="Weyn", game=game)
        for user_id, name in (ANN, "Ann"), (BOB, "Bob"):
            if game in _MANUAL_ENTRY_FORMS:
                approval_request = session.enter_character(
                    user_id, name, *_MANUAL_ENTRY_FORMS[game]
                )
                session.click_button(GM, approval_request, "Approve")
            else:
                options = _CREATION_OPTIONS.get(game, {})
                session.run_command(user_id, "/character create", name=name, quick=True, **options)
        return session.db.serialize()


def create_session(game):
    """Return a campaign of `game` in which ANN and BOB play identical characters, Ann and Bob."""
    return EffectSession(_build_database_image(game))
