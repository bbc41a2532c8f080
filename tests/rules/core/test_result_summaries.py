"""The headlines and summaries of attacks and throws in Blaster!, Vitality d20 and Generic."""

import pytest

from rules.blaster import Blaster
from rules.core.attack_headlines import MAX_NAMED_TARGETS
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.roll_summaries import OPEN_FOE_ROLLS
from rules.generic import Generic
from rules.markdown import format_lines, join_text
from rules.vitality import Vitality
from tests.rules.blaster.factories import MARINE, create_player
from tests.rules.vitality.factories import create_marine, create_monster
from tests.support.rules_harness import RulesHarness, render_lines, render_result

MAX_ATTACK_LENGTH = 220
LONG_NAME = "Lieutenant Ellen Ripley"
FOE_DESCRIPTION = "Ogre AC 17 HP 90 attack +6 damage 1d4"
GAME_TYPES = [Blaster, Vitality, Generic]


def create_hero(harness, name="Ann"):
    """Return a player character whose default attack rolls one damage die."""
    if isinstance(harness.game, Blaster):
        return create_player(harness, MARINE, "Slug Rifle", name=name, scores=(10, 14, 10))
    if isinstance(harness.game, Vitality):
        return create_marine(harness, name)
    return harness.enter_character("12", "13", "Sword 2", "Sword 1d8+1", "", "", "", name=name)


def resolve_attack(harness, attacker, *targets, faces, **parameters):
    with harness.expect_dice(*faces):
        return harness.game.resolve_attack(attacker, AttackParameters(targets, **parameters))


def list_public_lines(result):
    return [result.outcome, t"-# {join_text(' · ', result.summary)}", *result.events]


def render_summary(result):
    return render_lines([join_text(" · ", result.summary)])


def open_foe_rolls(harness):
    harness.house_rules[OPEN_FOE_ROLLS.key] = OPEN_FOE_ROLLS.parse_setting("open")


@pytest.mark.parametrize("has_open_rolls", [False, True])
@pytest.mark.parametrize(
    ("game_type", "expected_summary"),
    [
        (Blaster, "Slug Rifle +4 · 15 ✓ 6 · 29/30 rounds"),
        (Vitality, "Rifle +5 · 15 ✓ 7"),
        (Generic, "Sword · d20 (15) + 2 = 17 ✓ 6"),
    ],
)
def test_hit_on_a_foe_never_discloses_its_ac(game_type, expected_summary, has_open_rolls):
    harness = RulesHarness(game_type)
    if has_open_rolls:
        open_foe_rolls(harness)
    ogre = harness.create_foe(FOE_DESCRIPTION)
    result = resolve_attack(harness, create_hero(harness), ogre, faces=[15, 5])
    assert render_summary(result) == expected_summary
    assert render_lines([result.outcome]).endswith(": hurt")
    assert result.is_success is True
    assert "AC" not in render_result(result)
    assert "defence" not in render_result(result)


@pytest.mark.parametrize(
    ("game_type", "hidden_phrase", "open_phrase"),
    [
        (Blaster, "d20 (3) + ? against AC 12 ✗", "+6 against AC 12 · 3 ✗"),
        (Vitality, "d20 (3) + ? against AC 16 ✗", "+6 against AC 16 · 3 ✗"),
        (Generic, "d20 (3) + ? against defence 13 ✗", "d20 (3) + 6 = 9 against defence 13 ✗"),
    ],
)
def test_house_rule_opens_the_attack_bonus_of_a_foe(game_type, hidden_phrase, open_phrase):
    harness = RulesHarness(game_type)
    hero = create_hero(harness)
    ogre = harness.create_foe(FOE_DESCRIPTION)
    hidden_result = resolve_attack(harness, ogre, hero, faces=[3])
    assert render_summary(hidden_result).endswith(hidden_phrase)
    assert "= 9" not in render_result(hidden_result)
    assert hidden_result.is_success is False
    open_foe_rolls(harness)
    open_result = resolve_attack(harness, ogre, hero, faces=[3])
    assert render_summary(open_result).endswith(open_phrase)
    assert "= 9" in render_result(open_result)


@pytest.mark.parametrize(
    ("game_type", "throw_name"), [(Blaster, "Will"), (Vitality, "Will"), (Generic, "Sword")]
)
def test_house_rule_opens_the_opposing_throw_of_a_foe(game_type, throw_name):
    harness = RulesHarness(game_type)
    hero = create_hero(harness)
    throw = ThrowParameters(throw_name, opponent=harness.create_foe(FOE_DESCRIPTION), modifier=20)
    with harness.expect_dice(9, 9):
        hidden_result = harness.game.resolve_throw(hero, throw)
    assert "against d20 (9) + ?" in render_summary(hidden_result)
    assert hidden_result.is_success is True
    open_foe_rolls(harness)
    with harness.expect_dice(9, 9):
        assert "?" not in render_summary(harness.game.resolve_throw(hero, throw))


def test_full_attack_gives_each_bonus_once_within_the_length_limit():
    harness = RulesHarness(Vitality)
    veteran = create_marine(harness, LONG_NAME, attack="16")
    faces = [15, 8, 19, 15, 8, 4, 18, 8, 15, 4]
    result = resolve_attack(
        harness,
        veteran,
        create_monster(harness),
        faces=faces,
        weapon="Rifle, Knife",
        modes=["full attack"],
    )
    assert render_lines([result.outcome]) == f"{LONG_NAME} hits Bug 4 times for 45: badly hurt"
    assert render_summary(result).startswith("Rifle +12/+7/+2/−3 · 15 ✓ 10 · 19 ✓ 20 · 4 ✗")
    assert len(format_lines(list_public_lines(result))) <= MAX_ATTACK_LENGTH


def test_burst_that_fells_a_hero_is_within_the_length_limit():
    harness = RulesHarness(Blaster)
    gunner = create_player(harness, MARINE, "Slug SMG", name=LONG_NAME)
    target = create_hero(harness, "Corporal Dwayne Hicks")
    result = resolve_attack(harness, gunner, target, faces=[20], modes=["burst"])
    assert "dying" in render_lines([result.outcome])
    assert len(format_lines(list_public_lines(result))) <= MAX_ATTACK_LENGTH


@pytest.mark.parametrize("game_type", GAME_TYPES)
def test_attack_of_a_foe_is_within_the_length_limit(game_type):
    harness = RulesHarness(game_type)
    ogre = harness.create_foe(FOE_DESCRIPTION, name=LONG_NAME)
    result = resolve_attack(harness, ogre, create_hero(harness, LONG_NAME), faces=[15, 4])
    assert result.is_success
    assert len(format_lines(list_public_lines(result))) <= MAX_ATTACK_LENGTH


def test_jam_in_a_full_attack_is_an_event():
    harness = RulesHarness(Vitality)
    veteran = create_marine(harness, attack="6")
    result = resolve_attack(
        harness, veteran, create_monster(harness), faces=[15, 3, 2, 2], modes=["full attack"]
    )
    assert render_lines([result.outcome]) == "Ann hits Bug for 5: hurt"
    assert render_lines(result.events).startswith("The Rifle jams")


@pytest.mark.parametrize(
    ("target_count", "expected_events"),
    [(2, "Rat 0: dead\nRat 1: dead"), (MAX_NAMED_TARGETS + 1, "7 dead")],
)
def test_states_of_many_targets_are_counted(target_count, expected_events):
    harness = RulesHarness(Generic)
    rats = [harness.create_foe("Rat HP 2", name=f"Rat {index}") for index in range(target_count)]
    result = resolve_attack(harness, create_hero(harness), *rats, faces=[10, 3])
    assert render_lines([result.outcome]).endswith("targets for 4 each")
    assert render_lines(result.events) == expected_events
    assert f"Rat {target_count - 1}: dead" in render_result(result)
