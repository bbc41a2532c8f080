"""The load, its limit, and the packed loads of Lur and Troopers."""

import pytest

from rules.core.inventory import ItemStack
from rules.troopers.encumbrance import get_load, get_load_limit, get_overload
from rules.troopers.equipment import EQUIPMENT
from tests.rules.troopers.factories import create_character, create_stats, create_target
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Strength Boost 18", "Strength Boost 25", "Strength Boost x2")
@pytest.mark.parametrize(
    ("item_name", "expected_str", "expected_limit"),
    [("Strength Boost 18", 18, 180), ("Strength Boost 25", 25, 250), ("Strength Boost x2", 10, 20)],
)
def test_strength_boost_multiplies_the_load_limit(harness, item_name, expected_str, expected_limit):
    stats = create_stats(harness, "Trooper 1", item_name)
    assert (stats.get_score("STR"), get_load_limit(stats)) == (expected_str, expected_limit)


@pytest.mark.parametrize(("quantity", "expected_load"), [(1, 4), (3, 7), (4, 11)])
def test_rack_of_three_hellfires_has_encumbrance_7(harness, quantity, expected_load):
    stats = create_stats(harness)
    stats.gear.add_stack(ItemStack("Hellfire I", quantity=quantity))
    assert get_load(stats) == expected_load


@pytest.mark.parametrize(
    ("classes", "race", "expected_overload"),
    [("Diplomat 1", "Human", 10), ("Diplomat 1", "Lur", 0), ("Trooper 1", "Human", 0)],
)
def test_lur_and_trooper_pack_their_excess_load(harness, classes, race, expected_overload):
    stats = create_stats(harness, classes, "Auto Doc", "Camp Gear", race=race, STR=14)
    assert get_overload(stats) == expected_overload


def test_packed_item_takes_a_turn_to_unpack_and_then_counts(harness):
    lur = create_character(harness, "Diplomat 1", "Auto Doc", race="Lur", STR=14, lethal=5)
    harness.start_combat([lur], [create_target(harness)], faces=(6, 1))
    harness.game.use_item(lur, EQUIPMENT["Auto Doc"], lur)
    assert (lur.sheet.lethal, harness.get_turn(lur).is_over) == (5, True)
    assert get_overload(harness.get_stats(lur)) == 6
    harness.end_round()
    harness.game.use_item(lur, EQUIPMENT["Auto Doc"], lur)
    assert lur.sheet.lethal == 0


def test_only_a_weapon_beyond_the_limit_is_packed(harness):
    weapon_names = ("Handgun", "Shiv", "Sniper Rifle")
    trooper = create_character(harness, "Trooper 6", *weapon_names, STR=8)
    target = create_target(harness, ac=40)
    harness.start_combat([trooper], [target], faces=(6, 1))
    harness.resolve_attack(trooper, target, faces=(5,), weapon="Shiv")
    harness.end_round()
    assert "digs out" in harness.resolve_attack(trooper, target, weapon="Sniper Rifle")
