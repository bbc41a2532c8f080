"""Migrating version 1 campaigns that have a journal and the inconsistencies of that version."""

import json
from contextlib import closing

import pytest

import migrations
from bot.exports import schemas
from bot.exports.campaign_export import build_export
from bot.exports.campaign_import import prepare_import
from bot.models import RequestAnswers, ThrowRequest, WizardDraft
from bot.services.privacy import UserAnonymizer
from bot.services.validation import validate_campaign
from bot.store import Transaction
from rules.core.combat_state import CombatantState, CombatState
from rules.errors import UserError
from rules.markdown import format_lines
from rules.vitality.reactors import Reactor
from tests.bot.samples import get_sample_path, import_campaign_sample, open_database_sample
from tests.support.command_session import CHANNEL_ID, get_labels, get_text

# The samples have their own ids, which differ from those of a new `CommandSession`.
BASE_ID = 1456074443980800000
SAMPLE_GUILD_ID = BASE_ID + 1
SAMPLE_GM, SAMPLE_ANN, SAMPLE_BOB, SAMPLE_CY = range(BASE_ID + 2, BASE_ID + 6)
TROOPERS_CHANNEL_ID = BASE_ID + 10
TROOPERS_THREAD_ID = BASE_ID + 11
VITALITY_CHANNEL_ID = BASE_ID + 20
SAMPLE_TIMESTAMP = 1767225600


@pytest.fixture
def session():
    """Return a session in the Colonial Troopers campaign of the migrated sample database.

    Ann's character Vasquez has been renamed Laser. Dirk has hit Ogre 1 for 10 in journal entry 23.
    """
    session = open_database_sample(get_sample_path(1, "played-database.sql"))
    session.guild_id = SAMPLE_GUILD_ID
    session.channel_id = TROOPERS_CHANNEL_ID
    session.timestamp = SAMPLE_TIMESTAMP
    with closing(session.db):
        yield session


def import_played_campaign(db, game_key):
    path = get_sample_path(1, f"{game_key}-played-campaign.json")
    return import_campaign_sample(
        db, path, SAMPLE_GM, guild_id=SAMPLE_GUILD_ID, timestamp=SAMPLE_TIMESTAMP
    )


def find_character(session, name):
    return session.create_context(SAMPLE_GM).roster.find_character(name)


def anonymize_user(db, scope, user_id):
    anonymizer = UserAnonymizer(scope, user_id)
    while not anonymizer.run_step(Transaction(db)):
        pass


def query_journal_text(db, scope):
    rows = db.execute("SELECT summary || detail FROM journal WHERE scope = ?", (scope,))
    return "\n".join(text for [text] in rows)


def undo_changes(session, change_count):
    for _ in range(change_count):
        assert session.try_undo(SAMPLE_GM), session.last_error


def assert_campaign_is_repaired(context):
    assert list(context.containers.get_ids_by_name()) == ["Hold", "Ship", "Ship 2"]
    assert context.containers.find_container("Ship 2").find_stack("Flare").quantity == 1
    assert len(context.records.get_all(CombatState)) == 2
    assert "9" not in context.records.get_all(CombatantState)  # Eve, whose creation was undone
    assert context.records.get(ThrowRequest, 5).character_ids == [1, 2]
    assert context.records.get(RequestAnswers, 5).entry_numbers == {1: 12}
    assert context.roster.find_character("Gus").profile.is_hidden
    assert [foe.xp for foe in context.combats.require_current().state.departed_foes] == [100]


def test_an_inconsistent_campaign_is_repaired_and_its_export_imports(session):
    context = session.create_context(SAMPLE_GM)
    validate_campaign(context, {TROOPERS_CHANNEL_ID, TROOPERS_THREAD_ID})
    assert_campaign_is_repaired(context)
    export = build_export(context.transaction, context.campaign_id, context.interaction)
    assert prepare_import(export.file.content, context.interaction)


def test_an_inconsistent_campaign_file_is_repaired_on_import(db):
    context = import_played_campaign(db, "troopers")
    assert_campaign_is_repaired(context)
    assert set(context.records.get_all(CombatState)) == {str(CHANNEL_ID), "-1"}
    anonymize_user(db, context.campaign_id, SAMPLE_ANN)
    journal_text = query_journal_text(db, context.campaign_id)
    assert "Vasquez" not in journal_text
    assert "Former character 1</c> takes Laser Sight Mk II" in journal_text


def test_migrated_journal_entries_are_anonymized_by_character_reference(session):
    campaign_id = session.create_context().campaign_id
    anonymize_user(session.db, campaign_id, SAMPLE_ANN)
    journal_text = query_journal_text(session.db, campaign_id)
    assert "Vasquez" not in journal_text
    assert "Laser" not in journal_text.replace("Laser Sight Mk II", "")
    assert "**Laser Sight Mk II added to the hold**" in journal_text


def test_version_1_component_ids_are_still_handled(session):
    assert "creep" in format_lines(session.use_component(SAMPLE_BOB, "roll:0:7").lines)

    session.use_component(SAMPLE_BOB, "request.throw:5:0")
    assert set(session.create_context().records.get(RequestAnswers, 5).entry_numbers) == {1, 2}

    credits_before = find_character(session, "Laser").gear.credits
    session.use_component(SAMPLE_GM, "petition:6:1")
    assert find_character(session, "Laser").gear.credits == credits_before + 70

    session.use_component(SAMPLE_CY, "step:create:0:3532019234:finish")
    assert session.create_context(SAMPLE_CY).roster.get_active_character().name == "Cy"
    assert not session.create_context().records.get_all(WizardDraft)


def test_a_migrated_attack_can_be_adjusted_and_migrated_revisions_undone(session):
    session.use_component(SAMPLE_GM, "adjust.do:23:0:Half damage")
    assert find_character(session, "Ogre 1").sheet.lethal == 5
    undo_changes(session, 3)  # the adjustment, the attack, and the departure of Ogre 2
    assert find_character(session, "Ogre 1").sheet.lethal == 0
    assert not session.create_context(SAMPLE_GM).combats.require_current().state.departed_foes


def test_migrated_random_tables_and_creatures_are_secret(session):
    with pytest.raises(UserError):
        session.run_command(SAMPLE_ANN, "/table roll", name="Loot")
    suggestions = session.run_command(SAMPLE_ANN, "/lookup", name="Grue")
    assert "no entry called" in get_text(suggestions)
    assert "Grue" not in get_labels(suggestions)
    assert session.run_command(SAMPLE_GM, "/table roll", name="Loot").is_private


def test_record_bodies_in_revisions_are_upgraded(session):
    session.channel_id = VITALITY_CHANNEL_ID
    assert session.create_context(SAMPLE_GM).records.get(Reactor, "core").outage.end_round == 3
    assert find_character(session, "Dirk").sheet.lock.name == f"<c1@{SAMPLE_ANN}>Vasquez</c>"
    undo_changes(session, 5)
    assert find_character(session, "Dirk").sheet.lock is None


def test_a_reactor_outage_is_preserved_on_import(db):
    context = import_played_campaign(db, "vitality")
    combat_states = context.records.get_all(CombatState).values()
    reactor = context.records.get(Reactor, "core").copy_with_recharge(combat_states)
    assert reactor.available_cell_count == 0


class SetProfessionUpgrade(migrations.DataUpgrade):
    def upgrade_record(self, subject, body):
        if subject.startswith("sheet/"):
            return body | {"profession": "Ace"}
        return body


def test_a_character_file_is_upgraded_by_the_database_migrations(monkeypatch):
    all_migrations = [*migrations.list_migrations(), migrations.Migration("", SetProfessionUpgrade)]
    monkeypatch.setattr(migrations, "list_migrations", lambda: all_migrations)
    content = get_sample_path(1, "vitality-character.json").read_bytes()
    character_file = schemas.parse_export(content, schemas.CharacterFile)
    assert character_file.version == len(all_migrations)
    assert character_file.sheet == json.loads(content)["sheet"] | {"profession": "Ace"}


def test_the_file_version_equals_the_database_version():
    assert len(migrations.list_migrations()) == schemas.VERSION


def test_an_underlined_name_becomes_a_reference_but_a_foes_longer_name_does_not():
    scope_data = migrations.ScopeData(
        {"character/1": {"name": "Laser", "owner": 5}},
        earlier_profiles=[("character/2", {"name": "Laser Drone", "role": "foe"})],
    )
    upgrade = migrations.list_migrations()[1].upgrade_type(scope_data)
    assert upgrade.upgrade_text("__Laser__ at Laser Drone") == "__<c1@5>Laser</c>__ at Laser Drone"


def test_an_export_reports_a_value_that_an_import_would_reject(session):
    session.channel_id = VITALITY_CHANNEL_ID
    context = session.create_context(SAMPLE_GM)
    bulk = context.transaction.bulk
    sheet = json.loads(bulk.get_bodies(context.campaign_id)["sheet/1"])
    bulk.write_body(context.campaign_id, "sheet/1", json.dumps(sheet | {"attacks": 200}))
    export = build_export(context.transaction, context.campaign_id, context.interaction)
    assert "attacks must be from 1 to 8" in export.violation
