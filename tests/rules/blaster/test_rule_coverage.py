"""Every item, module, race and profession has a tested effect, or is left to the GM."""

import pytest

from rules.blaster import lookup
from rules.blaster.equipment import BOOK_ITEMS, Weapon
from rules.blaster.recovery import validate_medbay_capacity
from rules.blaster.ships import MODULES, Ship, list_design_warnings
from rules.blaster.tables import PROFESSIONS, RACES
from rules.blaster.trip_accounting import Manifest, list_costs, sum_amounts
from rules.core.catalogue import GM_DECIDES_LABEL, build_item_entry
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from tests.rules.blaster.factories import MARINE, create_player, create_thug
from tests.support.rule_coverage import assert_features_covered, asserts_effect_of

MAX_DAMAGE_BY_WEAPON = {
    "Blaster Pistol": 12,
    "Blaster Rifle": 16,
    "Slug Pistol": 8,
    "Slug SMG": 8,
    "Slug Rifle": 12,
    "Shotgun": 16,
    "Laser Pistol": 6,
    "Laser Rifle": 10,
    "Grenade Launcher": 12,
    "Throwing Knife": 4,
    "Blade": 6,
    "Club": 6,
    "Cutlass": 8,
    "Sword": 8,
    "Plasma Torch": 16,
}
AC_BY_ARMOUR = {"Civilian Armour": 12, "Military Armour": 14, "Power Armour": 16, "EVA Suit": 11}
GUNS_BY_MAGAZINE = {
    item.ammunition_name: item.name
    for item in BOOK_ITEMS
    if isinstance(item, Weapon) and item.magazine_capacity
}


def use_item(harness, character, item_name):
    return harness.game.use_item(character, harness.game.catalogue[item_name], character)


def test_every_feature_is_tested_or_left_to_the_gm():
    is_gm_decided_by_name = {item.name: item.is_gm_decided for item in (*BOOK_ITEMS, *MODULES)}
    for entry in lookup.list_entries():
        if entry.name in PROFESSIONS or entry.name in RACES:
            is_gm_decided_by_name[entry.name] = entry.is_gm_decided
    assert_features_covered("blaster", is_gm_decided_by_name)


def test_each_name_and_alias_belongs_to_one_entry():
    entries = [*lookup.list_entries(), *map(build_item_entry, BOOK_ITEMS)]
    keys = [normalize_name(name) for entry in entries for name in (entry.name, *entry.aliases)]
    assert not {key for key in keys if keys.count(key) > 1}
    assert set(map(normalize_name, ["Combat Armour", "Nightstick", "Recoil"])) <= set(keys)


@asserts_effect_of(*MAX_DAMAGE_BY_WEAPON, "Grenade", "Weapon Cell")
@pytest.mark.parametrize(("weapon_name", "max_damage"), MAX_DAMAGE_BY_WEAPON.items())
def test_critical_hit_deals_the_maximum_of_the_weapon(harness, weapon_name, max_damage):
    marine = create_player(harness, MARINE, weapon_name, "Grenade")
    thug = create_thug(harness)
    harness.resolve_attack(marine, thug, faces=[20])
    assert thug.sheet.damage == max_damage + 1


@asserts_effect_of("Taser")
def test_taser_stuns_without_damage(harness):
    thug = create_thug(harness)
    harness.resolve_attack(create_player(harness, "Scout", "Taser"), thug, faces=[15, 2])
    assert thug.sheet.is_unconscious
    assert not thug.sheet.damage


@asserts_effect_of(*AC_BY_ARMOUR)
@pytest.mark.parametrize(("armour_name", "ac"), AC_BY_ARMOUR.items())
def test_armour_sets_the_total_that_an_attack_must_exceed(harness, armour_name, ac):
    target = create_player(harness, "Scout", armour_name)
    thug = harness.create_foe("Thug AC 12 HP 50 attack 0")
    harness.resolve_attack(thug, target, faces=[ac])
    harness.resolve_attack(thug, target, faces=[ac + 1, 3])
    assert target.sheet.damage == 3


@asserts_effect_of(*GUNS_BY_MAGAZINE)
@pytest.mark.parametrize(("magazine_name", "gun_name"), GUNS_BY_MAGAZINE.items())
def test_magazine_refills_its_gun(harness, magazine_name, gun_name):
    scout = create_player(harness, "Scout", gun_name, magazine_name)
    harness.resolve_attack(scout, create_thug(harness), faces=[1])
    use_item(harness, scout, magazine_name)
    assert not scout.gear.find_stack(gun_name).spent
    assert not harness.get_stats(scout).has_item(magazine_name)


@asserts_effect_of("Disposable Cell", "Flat Cell")
def test_disposable_cell_powers_a_laser_and_a_flat_cell_recharges(harness):
    scout = create_player(harness, "Scout", "Laser Pistol", "Disposable Cell", "Flat Cell")
    scout.gear.remove_stack("Weapon Cell", 1)
    harness.resolve_attack(scout, create_thug(harness), faces=[1])
    assert scout.gear.find_stack("Disposable Cell").spent
    use_item(harness, scout, "Flat Cell")
    assert scout.gear.find_stack("Weapon Cell").quantity == 1


@asserts_effect_of("First Aid Kit", "Medical Kit")
@pytest.mark.parametrize(("kit_name", "healing"), [("First Aid Kit", 2), ("Medical Kit", 5)])
def test_kit_heals_in_the_hands_of_a_doctor(harness, kit_name, healing):
    doctor = create_player(
        harness, "Scientist", kit_name, speciality="Medicine", scores=(10, 10, 16)
    )
    harness.game.apply_damage(doctor, 8, None)
    with harness.expect_dice(15, 2):
        use_item(harness, doctor, kit_name)
    assert doctor.sheet.damage == 8 - healing


@asserts_effect_of("Universal Cell")
def test_powered_gear_requires_a_universal_cell(harness):
    with pytest.raises(UserError, match="needs a Universal Cell"):
        use_item(harness, create_player(harness, "Scout", "Lantern"), "Lantern")
    scout = create_player(harness, "Scout", "Lantern", "Universal Cell")
    assert use_item(harness, scout, "Lantern") is None


def test_consumed_narrative_item_is_labelled(harness):
    result = use_item(harness, create_player(harness, "Scout", "Contact"), "Contact")
    assert result.notes == [GM_DECIDES_LABEL]


@asserts_effect_of(*PROFESSIONS)
@pytest.mark.parametrize(
    ("profession", "throw_name", "expected_bonus"),
    [
        (MARINE, "Physical", 3),
        ("Free Trader", "Subterfuge", 3),
        ("Free Trader", "Communication", 2),
        ("Scientist", "Knowledge", 2),
        ("Scientist", "Technology", 2),
        ("Scientist", "Robotics", 6),
        ("Scientist", "Technology (Robotics)", 6),
        ("Scientist", "repair (robotics)", 6),
        ("Scientist", "Technology (DEX, Robotics)", 6),
        ("Scout", "Survival", 2),
        ("Scout", "Perception", 2),
        ("Scout", "Pilot", 2),
        ("Scout", "Technology (DEX)", 2),
        ("Scout", "Technology", 0),
    ],
)
def test_profession_adds_its_bonus_to_a_throw(harness, profession, throw_name, expected_bonus):
    speciality = "Robotics" if profession == "Scientist" else ""
    hero = create_player(harness, profession, speciality=speciality)
    assert f"= {10 + 1 + expected_bonus}," in harness.resolve_throw(hero, throw_name, faces=[10])


@asserts_effect_of("Life Support", "Ramscoops", "Hard Point")
def test_modules_change_the_costs_and_warnings_of_a_ship():
    module_counts = {"Life Support": 2, "Ramscoops": 1, "Laser Battery": 1}
    ship = Ship(tonnes=100, module_counts=module_counts)
    assert sum_amounts(list_costs(ship, Manifest(is_fuel_scooped=True))) == 1_000 + 200 + 600
    assert list_design_warnings(ship)
    ship.module_counts["Hard Point"] = 1
    assert not list_design_warnings(ship)


@asserts_effect_of("Autodoc")
def test_each_autodoc_takes_one_wounded_patient_a_day(harness):
    patients = [harness.get_stats(create_player(harness, damage=damage)) for damage in (0, 3, 4)]
    validate_medbay_capacity(patients, autodoc_count=2, day_count=1)
    with pytest.raises(UserError, match="need 2 days"):
        validate_medbay_capacity(patients, autodoc_count=1, day_count=1)
