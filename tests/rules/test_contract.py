"""The behaviour that the shared commands require of every registered game."""

import pickle
from random import Random

import pytest

from rules.core.bounds import find_bounds_violation
from rules.core.capabilities import CustomBonuses
from rules.core.character import Profile
from rules.core.combat_state import CombatState, Turn
from rules.core.context import RulesContext
from rules.core.forecast import Scenario, run_forecast
from rules.core.name_matching import normalize_name
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.turn_order import Combat
from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.markdown import get_utf16_length, join_text, render_text
from rules.registry import GAMES
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import format_sheet_view, render_result


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param](RulesContext(create_seeded_roller(1)))


def create_default_character(game, concept=None, name="Ann"):
    new_character = run_with_defaults(game.create_character(concept))
    return new_character.build_character(Profile(name=name))


def create_foe(game, description):
    name, new_character = game.create_foe(description)
    return new_character.build_character(Profile(name=name, role="foe"))


def assert_json_round_trip(game, sheet):
    stored_json = sheet.model_dump_json(exclude_defaults=True)
    assert game.sheet_type.model_validate_json(stored_json) == sheet


def test_every_concept_creates_a_playable_and_serializable_character(game):
    for concept in None, *game.concepts:
        character = create_default_character(game, concept)
        assert not game.get_health(character).is_down
        assert game.list_weapon_names(character)
        assert game.format_summary(character)
        assert get_utf16_length(format_sheet_view(game.build_sheet_view(character))) < 3000
        assert_json_round_trip(game, character.sheet)
        assert pickle.loads(pickle.dumps(character.sheet)) == character.sheet


def test_random_answers_complete_creation_and_questions_fit_interface_limits(game):
    random = Random(1)

    def choose_answer(question):
        assert len(question.fields) <= 5
        assert len({option.label for option in question.options}) == len(question.options) <= 75
        assert render_text(question.prompt)
        return random.choice(question.options).label

    results = [run_with_defaults(game.create_character(None), choose_answer) for _ in range(50)]
    survivors = [result for result in results if not result.death_message]
    assert survivors
    if not game.can_die_in_creation:
        assert len(survivors) == len(results)
    for survivor in survivors:
        health = game.get_health(survivor.build_character(Profile(name="Ann")))
        assert not health.is_down
        assert health.fraction == 1
        assert not find_bounds_violation(survivor.sheet)
        assert_json_round_trip(game, survivor.sheet)


def test_every_listed_throw_resolves_with_a_bold_result(game):
    for throw_name in game.list_throw_names(create_default_character(game)):
        character = create_default_character(game)
        if throw_name in game.list_throw_names(character):
            result = game.resolve_throw(character, ThrowParameters(throw_name))
            # Not `render_result`, which strips the markdown.
            assert "**" in join_text("\n", [result.outcome, *result.breakdown, *result.notes])


def test_unknown_throw_is_rejected_or_reported_as_a_missing_custom_bonus(game):
    character = create_default_character(game)
    throw = ThrowParameters("zzzzzz")
    if isinstance(game, CustomBonuses):
        assert "no bonus called zzzzzz" in render_result(game.resolve_throw(character, throw))
    else:
        with pytest.raises(UserError):
            game.resolve_throw(character, throw)


def test_every_bonus_name_and_save_name_resolves(game):
    character = create_default_character(game)
    assert all(isinstance(game.get_bonus(character, name), int) for name in game.bonus_names)
    for save_name in game.save_names:
        _, breakdown = game.roll_save(character, save_name)
        assert render_text(breakdown)


def test_every_attack_option_is_accepted_and_its_estimate_has_no_side_effects(game):
    estimating_game = type(game)(RulesContext(ScriptedDice()))  # any roll fails the test
    characters = [create_default_character(game, concept) for concept in (None, *game.concepts)]
    foes = [create_foe(game, description) for description in game.list_foe_names()]
    for original_attacker in *characters, *foes:
        options = game.list_attack_options(original_attacker)
        assert len(set(options)) == len(options) > 0
        pickled_pair = pickle.dumps((original_attacker, create_foe(game, game.list_foe_names()[0])))
        for option in options:
            attacker, target = pickle.loads(pickled_pair)
            assert estimating_game.estimate_damage(attacker, option, target) >= 0
            assert attacker.sheet == original_attacker.sheet
            attack = AttackParameters([target], option.weapon, option.modes)
            assert render_result(game.resolve_attack(attacker, attack))


def test_healing_reverses_damage_and_massive_damage_defeats_a_character(game):
    character = create_default_character(game)
    turn = Turn()  # in Xerospace, wounds last only in a combat
    game.context.get_turn = lambda _: turn
    game.apply_damage(character, 1, None)
    assert game.get_health(character).fraction < 1
    game.apply_healing(character, 50, None)
    assert game.get_health(character).fraction == 1
    game.apply_damage(character, 500, None)
    assert game.get_health(character).condition_label
    assert not game.is_in_combat(character)


def test_every_editable_field_accepts_its_current_value(game):
    character = create_default_character(game)
    original_values = dict(game.get_editable_fields(character))
    for field_name, value in original_values.items():
        game.set_field(character, field_name, value)
    assert game.get_editable_fields(character) == original_values


def test_attack_result_omits_the_health_summary_of_a_foe(game):
    for foe_name in game.list_foe_names():
        foe = create_foe(game, foe_name)
        result = game.resolve_attack(create_default_character(game), AttackParameters([foe]))
        assert game.get_health(foe).summary not in render_result(result)


def test_forecast_finishes_against_every_foe_without_changing_sheets(game):
    for foe_name in game.list_foe_names():
        combat = Combat(game, CombatState(id=1), [])
        party = [create_default_character(game, name=name) for name in ("Ann", "Bob")]
        combat.add_combatants(party, "party", channel_id=1)
        combat.add_combatants([create_foe(game, foe_name)], "foes", channel_id=1)
        original_sheets = [
            combatant.character.sheet.model_copy(deep=True) for combatant in combat.combatants
        ]
        forecast = run_forecast(Scenario.from_combat(combat), seed=1, trial_count=5)
        assert forecast.trial_count == 5
        # A Swarm ignores shots and cannot penetrate any DR, so a stalemate is valid.
        if foe_name != "Swarm":
            assert forecast.unfinished_count == 0, foe_name
            # The party loses only if one of its characters is down.
            assert forecast.win_count + forecast.downed_count >= 5, foe_name
        assert [combatant.character.sheet for combatant in combat.combatants] == original_sheets


def test_lookup_entries_have_unique_names_and_fit_a_message(game):
    entries = game.list_lookup_entries()
    names = [entry.name for entry in (*entries, *game.catalogue)]
    assert len({normalize_name(name) for name in names}) == len(names)
    assert all(0 < get_utf16_length(join_text("\n", entry.lines)) < 4000 for entry in entries)
