"""Falling, poison and suffocation."""

from fractions import Fraction

import pytest

from rules.troopers.hazards import (
    resolve_disease,
    resolve_fall,
    resolve_heat,
    resolve_poison,
    resolve_suffocation,
)
from tests.rules.troopers.factories import create_stats
from tests.support.rules_harness import render_result


@pytest.mark.parametrize(
    ("classes", "feet", "gravity", "expected_die_count"),
    [
        ("Agent 1", 500, 1, 15),
        ("Agent 1", 60, Fraction(1, 6), 1),
        ("Agent 1", 10, 3, 3),
        ("Agent 1", 30, 3, 10),
        ("Pilot 1", 40, 1, 2),
    ],
)
def test_fall_deals_1d6_per_10_feet_scaled_by_gravity(
    harness, classes, feet, gravity, expected_die_count
):
    with harness.expect_dice(*[1] * expected_die_count):
        result = resolve_fall(create_stats(harness, classes), feet, Fraction(gravity))
    assert f"takes {expected_die_count}:" in render_result(result)


def test_poison_halves_its_dice_until_a_save_succeeds(harness):
    victim = create_stats(harness)
    with harness.expect_dice(2, 1, 1, 1, 1, 1, 2, 3, 3, 16):
        resolve_poison(victim, die_count=5)
    assert victim.sheet.lethal == 5 + 6


def test_synthetic_is_immune_to_poison(harness):
    synthetic = create_stats(harness, race="Synthetic")
    assert "immune" in render_result(resolve_poison(synthetic, die_count=5))


def test_suffocation_saves_start_in_the_second_round(harness):
    victim = create_stats(harness)
    with harness.expect_dice(16, 2, 4):
        resolve_suffocation(victim, duration=3, modifier=0)
    assert victim.sheet.lethal == 4


def test_fall_that_is_too_short_for_a_die_shows_no_dice(harness):
    assert "d6" not in render_result(resolve_fall(create_stats(harness), 10, Fraction(85, 100)))


@pytest.mark.parametrize(("item_name", "faces"), [("Space Suit", ()), ("Hazmat Suit", (2, 4))])
def test_only_life_support_prevents_suffocation(harness, item_name, faces):
    victim = create_stats(harness, "Diplomat 1", item_name)
    with harness.expect_dice(*faces):
        resolve_suffocation(victim, 2, 0)
    assert victim.sheet.lethal == sum(faces[1:])


@pytest.mark.parametrize(
    ("options", "faces", "expected_damage"),
    [({}, (), 0), ({"is_in_weeks": True}, (2, 4, 2, 5), 9), ({"is_surprised": True}, (2, 4), 4)],
)
def test_lur_saves_against_suffocation_weekly_unless_surprised(
    harness, options, faces, expected_damage
):
    lur = create_stats(harness, race="Lur")
    with harness.expect_dice(*faces):
        resolve_suffocation(lur, 2, 0, **options)
    assert lur.sheet.lethal == expected_damage


def test_disease_penalises_the_rolls_of_one_attribute_and_worsens_daily(harness):
    victim = create_stats(harness)
    with harness.expect_dice(2):
        resolve_disease(victim, 2, attribute="DEX")
    assert (victim.get_bonus("DEX"), victim.get_bonus("STR"), victim.ac) == (-2, 0, 10)
    harness.game.apply_rest(victim.character, days=4, minutes=12 * 60)
    harness.game.apply_rest(victim.character, days=0, minutes=12 * 60)
    assert "= 3 against" in harness.resolve_throw(victim.character, "DEX", faces=(10,))


@pytest.mark.parametrize(
    ("race", "faces", "expected_damage"), [("Zassarian", (), 0), ("Human", (2,), 5)]
)
def test_zassarian_is_immune_to_heat(harness, race, faces, expected_damage):
    victim = create_stats(harness, race=race)
    with harness.expect_dice(*faces):
        resolve_heat(victim, 5, 0)
    assert victim.sheet.lethal == expected_damage


@pytest.mark.parametrize("race", ["Lur", "Synthetic"])
@pytest.mark.parametrize("save_name", ["Poison", "Disease"])
def test_immune_character_succeeds_without_a_throw(harness, race, save_name):
    character = create_stats(harness, race=race).character
    assert "success" in harness.resolve_throw(character, save_name)
