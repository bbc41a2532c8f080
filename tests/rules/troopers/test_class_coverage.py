"""Every class ability and racial trait has a tested effect, or is left to the GM."""

from fractions import Fraction

import pytest

from rules.errors import UserError
from rules.troopers import hazards
from rules.troopers.classes import set_classes
from rules.troopers.races import apply_race_modifiers
from rules.troopers.tables import ATTRIBUTES, CLASSES, RACES
from rules.troopers.topics import FEATURES
from tests.rules.troopers.factories import create_character, create_stats, create_target
from tests.support.rule_coverage import asserts_effect_of, list_tested_features


def test_every_feature_is_tested_or_left_to_the_gm():
    applied_names = {name for name, feature in FEATURES.items() if not feature.is_gm_decided}
    assert applied_names - list_tested_features("troopers") == set()


def test_every_class_and_race_has_features():
    owner_names = {name for feature in FEATURES.values() for name in feature.owner_names}
    assert owner_names == {*CLASSES, *RACES, "Zealot"}


@asserts_effect_of("Backstab")
@pytest.mark.parametrize(("level", "face", "expected_damage"), [(1, 5, 12), (5, 3, 18)])
def test_backstab_adds_4_to_hit_and_multiplies_damage(harness, level, face, expected_damage):
    agent = create_character(harness, f"Agent {level}", "Handgun")
    target = create_target(harness)
    harness.resolve_attack(agent, target, faces=(face, 4), modes=["backstab"])
    assert target.sheet.lethal == expected_damage


@asserts_effect_of("Light gear", "Pilot's aim", "Combat Specialty", "Hunter skills", "Martial Arts")
@pytest.mark.parametrize(
    ("classes", "item_names", "fields", "lowest_hit", "expected_damage"),
    [
        ("Agent 1", ["Crossbow"], {}, 10 - 1 + 2, 4),
        ("Hunter 1", ["Crossbow"], {}, 10 - 1 + 2, 4),
        ("Pilot 1", ["Crossbow"], {}, 10 - 2, 4),
        ("Mercenary 1", ["Crossbow"], {"specialty": "Crossbow"}, 10 - 1 - 1, 4 + 1),
        ("Hunter 2", ["Handgun"], {"skills": {"Handgun": 1}}, 10 - 1 - 1, 4 + 2),
        ("Mercenary 1", ["Shiv"], {}, 10 - 1 - 2, 4 + 2),
        ("Mercenary 1", ["Shiv"], {"race": "Zassarian"}, 10 - 1 - 2, 4 + 2),
        ("Agent 1", ["Shiv"], {"race": "Zassarian"}, 10 - 1, 4),
    ],
)
def test_ability_sets_the_lowest_face_that_hits_and_the_damage(
    harness, classes, item_names, fields, lowest_hit, expected_damage
):
    attacker = create_character(harness, classes, *item_names, **fields)
    target = create_target(harness)
    harness.resolve_attack(attacker, target, faces=(lowest_hit - 1,))
    harness.resolve_attack(attacker, target, faces=(lowest_hit, 4))
    assert target.sheet.lethal == expected_damage


@asserts_effect_of(
    "Agent training", "Skill bonus", "Wisdom events", "Dexterity events", "Technical expertise"
)
@pytest.mark.parametrize(
    ("classes", "throw_name", "lowest_success"),
    [
        ("Agent 1", "Survival", 16 - 2),
        ("Agent 10", "Bluffing", 7 - 6 + 1),  # a natural 1 fails
        ("Agent 4", "Picking pockets", 13 - 3),
        ("Hunter 1", "Deception", 14 - 2),
        ("Pilot 1", "Balance", 13 - 2),
        ("Pilot 1", "Alien technology", 13 - 4),
        ("Pilot 1", "Finding traps", 13 - 4),
    ],
)
def test_ability_sets_the_lowest_face_that_succeeds(harness, classes, throw_name, lowest_success):
    character = create_character(harness, classes)
    assert ": failure" in harness.resolve_throw(character, throw_name, (lowest_success - 1,))
    assert ": success" in harness.resolve_throw(character, throw_name, (lowest_success,))


@asserts_effect_of("Hunter's XP bonus")
def test_hunter_counts_wisdom_twice_for_xp(harness):
    hunter = create_character(harness, "Hunter 1", WIS=13)
    harness.game.award_xp([hunter], 1_000)
    assert hunter.sheet.careers["Hunter"].xp == 1_100


@asserts_effect_of("Unstoppable")
def test_mercenary_attacks_again_after_a_kill(harness):
    mercenary = create_character(harness, "Mercenary 1", "Handgun")
    weak_foe = harness.create_foe("Rat AAC 10 HP 1")
    target = create_target(harness)
    harness.start_combat([mercenary], [weak_foe, target], faces=(6, 1))
    harness.resolve_attack(mercenary, weak_foe, faces=(9, 1))
    assert not harness.get_turn(mercenary).is_over
    harness.resolve_attack(mercenary, target, faces=(9, 4))
    assert target.sheet.lethal == 6


@asserts_effect_of("Multiple Attacks")
def test_mercenary_6_has_a_second_attack_at_plus_1(harness):
    mercenary = create_character(harness, "Mercenary 6", "Handgun")
    target = create_target(harness)
    harness.resolve_attack(mercenary, target, faces=(8,), modes=["second attack"])
    harness.resolve_attack(mercenary, target, faces=(9, 4), modes=["second attack"])
    assert target.sheet.lethal == 6


@asserts_effect_of("Cat Feet")
def test_pilot_falls_as_in_half_the_gravity(harness):
    pilot = create_stats(harness, "Pilot 1")
    with harness.expect_dice(3, 4):
        hazards.resolve_fall(pilot, 40, Fraction(1), has_air=True)
    assert pilot.sheet.lethal == 7


@asserts_effect_of("Trooper suit", "Natural armour")
@pytest.mark.parametrize(
    ("classes", "race", "lowest_hit", "expected_damage"),
    [("Trooper 1", "Human", 17, 6), ("Agent 1", "Lur", 18, 0), ("Agent 1", "Synthetic", 10, 8)],
)
def test_built_in_armour_protects(harness, classes, race, lowest_hit, expected_damage):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    defender = create_character(harness, classes, race=race, name="Cy")
    harness.resolve_attack(attacker, defender, faces=(lowest_hit - 1,))
    harness.resolve_attack(attacker, defender, faces=(lowest_hit, 8))
    assert defender.sheet.lethal == expected_damage


@asserts_effect_of("Racial modifiers", "Zealot")
@pytest.mark.parametrize(
    ("race", "is_zealot", "expected_changes"),
    [
        ("Human", False, {}),
        ("Human", True, {"STR": 12, "CHA": 8}),
        ("Rackni", False, {"INT": 12, "CON": 8}),
        ("Lur", False, {"STR": 14, "DEX": 6}),
        ("Zassarian", False, {"DEX": 12, "STR": 8}),
        ("Synthetic", False, {"CON": 12, "WIS": 8}),
    ],
)
def test_race_modifies_scores(race, is_zealot, expected_changes):
    scores = dict.fromkeys(ATTRIBUTES, 10)
    modified_scores = apply_race_modifiers(scores, RACES[race], is_zealot=is_zealot)
    assert modified_scores == scores | expected_changes


@asserts_effect_of("Class limits")
@pytest.mark.parametrize(
    ("race", "classes"),
    [("Rackni", "Mercenary 1"), ("Lur", "Trooper 1"), ("Synthetic", "True Pilot 1")],
)
def test_race_bars_a_class(harness, race, classes):
    with pytest.raises(UserError, match=f"A {race} can"):
        set_classes(create_stats(harness, race=race), classes)


@asserts_effect_of("Immunities")
@pytest.mark.parametrize("race", ["Lur", "Synthetic"])
def test_immune_race_is_not_affected_by_poison_or_disease(harness, race):
    stats = create_stats(harness, race=race)
    with harness.expect_dice():
        hazards.resolve_poison(stats, 3)
        hazards.resolve_disease(stats, 2)
    assert (stats.sheet.lethal, stats.sheet.effects) == (0, [])


@asserts_effect_of("Cold sensitivity")
@pytest.mark.parametrize(
    ("race", "climate", "throw_name", "expected_total"),
    [
        ("Zassarian", "Very cold", "Climbing", 8),
        ("Zassarian", "Very cold", "Poison", 10),
        ("Zassarian", "Temperate", "Climbing", 10),
        ("Human", "Very cold", "Climbing", 10),
    ],
)
def test_zassarian_has_minus_2_on_skills_in_great_cold(
    harness, race, climate, throw_name, expected_total
):
    harness.set_house_rule("Climate", climate)
    character = create_character(harness, race=race)
    assert f"= {expected_total} against" in harness.resolve_throw(character, throw_name, (10,))


@asserts_effect_of("Heat tolerance")
def test_zassarian_takes_no_damage_from_heat(harness):
    zassarian = create_stats(harness, race="Zassarian")
    with harness.expect_dice():
        hazards.resolve_heat(zassarian, 5, 0)
    assert zassarian.sheet.lethal == 0


@asserts_effect_of("Lur breath")
def test_lur_makes_no_save_in_minutes_without_air(harness):
    lur = create_stats(harness, race="Lur")
    with harness.expect_dice():
        hazards.resolve_suffocation(lur, 60, 0)
    assert lur.sheet.lethal == 0


@asserts_effect_of("Lur footing")
def test_predator_pack_cannot_knock_a_lur_down(harness):
    with harness.expect_dice(*[3] * 5):
        pack = harness.create_foe("Predator Pack")
    lur = create_character(harness, race="Lur")
    harness.resolve_attack(pack, lur, faces=(15, *[6] * 5))
    assert lur.sheet.effects == []
