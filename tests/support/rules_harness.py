"""Runs one game's rules with scripted dice, and with no store or Discord."""

from contextlib import contextmanager
from itertools import count

from rules.core.character import NewCharacter, Profile
from rules.core.combat_state import CombatState
from rules.core.context import RulesContext
from rules.core.inventory import ItemStack
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.core.sheet_view import format_weapon_lines
from rules.core.turn_order import Combat
from rules.core.wizard import run_with_defaults
from rules.markdown import join_text, strip_markdown
from tests.support.dice import ScriptedDice


def render_lines(lines):
    """Return `lines` as plain text, without markdown or character references."""
    return strip_markdown(join_text("\n", lines))


def render_result(result):
    """Return all but the summary of an `ActionResult`, as plain text."""
    return render_lines([result.outcome, *result.breakdown, *result.events, *result.notes])


def render_events(events):
    """Return the lines of a round's `events` and then their details, as plain text."""
    return render_lines([*list_event_lines(events), *list_detail_lines(events)])


class RulesHarness:
    """A campaign of `game_type`. A method's `faces` are exactly the dice that it must roll."""

    def __init__(self, game_type, homebrew=()):
        self.dice = ScriptedDice()
        self.house_rules = {}
        self.combat = None
        self._shared_records = {}
        self._character_ids = count(1)
        self.context = RulesContext(
            self.dice,
            self.house_rules,
            get_turn=self.get_turn,
            get_side=self.get_side,
            list_combat_characters=self.list_combat_characters,
            get_shared_record=self.get_shared_record,
            homebrew=homebrew,
        )
        self.game = game_type(self.context)

    def script_dice(self, *faces):
        """Have the next dice show `faces`. The previous script must have been used up."""
        self.assert_dice_used()
        self.dice.remaining_faces = list(faces)

    def assert_dice_used(self):
        assert not self.dice.remaining_faces, f"faces not rolled: {self.dice.remaining_faces}"

    @contextmanager
    def expect_dice(self, *faces):
        """Assert that the block rolls exactly `faces`."""
        self.script_dice(*faces)
        yield
        self.assert_dice_used()

    def set_house_rule(self, rule_name, text):
        """Store the setting `text` as the GM would type it."""
        [rule] = [rule for rule in self.game.house_rules if rule.name == rule_name]
        self.house_rules[rule.key] = rule.parse_setting(text)

    def get_shared_record(self, record_type):
        return self._shared_records.setdefault(record_type, record_type())

    def get_turn(self, character):
        combatant = self.combat and self.combat.find_combatant(character)
        return combatant.turn if combatant else None

    def get_side(self, character):
        combatant = self.combat and self.combat.find_combatant(character)
        return combatant.side if combatant else None

    def list_combat_characters(self, _character):
        return [combatant.character for combatant in self.combat.visible_combatants]

    def add_character(self, new_character, name="Ann", role="player"):
        """Return `new_character` as a character with an id."""
        character = new_character.build_character(Profile(name=name, role=role))
        character.id = next(self._character_ids)
        return character

    def create_character(self, sheet, *item_names, name="Ann", role="player"):
        """Return a character with `sheet`, who carries one of each of `item_names`."""
        gear = [ItemStack(item_name, quantity=1) for item_name in item_names]
        return self.add_character(NewCharacter(sheet, gear), name, role)

    def enter_character(self, *field_values, name="Ann"):
        """Return the character made by filling the fields of manual entry, in order."""
        values = iter(field_values)
        new_character = run_with_defaults(
            self.game.enter_character_manually(),
            lambda question: [next(values) for _ in question.fields],
        )
        return self.add_character(new_character, name)

    def create_foe(self, description, name=None, role="foe"):
        default_name, new_character = self.game.create_foe(description)
        return self.add_character(new_character, name or default_name, role)

    def start_combat(self, party, foes, faces=(), surprised_side=None):
        """Start a combat, and begin its first turn. `faces` are the initiative dice."""
        round_number = 0 if surprised_side else 1
        state = CombatState(id=1, round=round_number, surprised_side=surprised_side)
        self.combat = Combat(self.game, state, [])
        with self.expect_dice(*faces):
            self.combat.add_combatants(party, "party", 1)
            self.combat.add_combatants(foes, "foes", 1)
            self.combat.advance_if_contested()
        return self.combat

    def end_round(self, faces=()):
        """End every turn that is still open, and return what happened at the end of the round."""
        for combatant in self.combat.combatants:
            combatant.turn.is_over = True
        with self.expect_dice(*faces):
            return render_events(self.combat.advance_if_contested())

    def resolve_throw(self, character, throw_name, faces=(), **parameters):
        """Make a throw, and return its text. `parameters` are those of `ThrowParameters`."""
        with self.expect_dice(*faces):
            throw = ThrowParameters(throw_name, **parameters)
            return render_result(self.game.resolve_throw(character, throw))

    def resolve_attack(self, attacker, *targets, faces=(), **parameters):
        """Make an attack, and return its text. `parameters` are those of `AttackParameters`."""
        with self.expect_dice(*faces):
            attack = AttackParameters(targets, **parameters)
            return render_result(self.game.resolve_attack(attacker, attack))

    def get_stats(self, character):
        return self.game.get_stats(character)


def format_sheet_view(view):
    """Return the plain text of everything in the `SheetView` `view`."""
    weapon_lines = [line for weapon in view.weapons for line in format_weapon_lines(weapon)]
    phrases = [*view.progress, *view.defences, *view.highlights]
    return render_lines([*phrases, *weapon_lines, *view.abilities, *view.history])
