"""The effect of each plain weapon, armour and module on an attack."""

import re

import pytest

from rules.troopers.equipment import EQUIPMENT
from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of

DAMAGE_BY_WEAPON_NAME = {
    "Auto Gun": "2d6", "Handgun": "1d8+2", "Sniper Rifle": "3d6", "Armor Slicer I": "2d12",
    "Armor Slicer II": "3d12", "Armor Slicer III": "4d12", "Plasma Blaster I": "3d8",
    "Plasma Blaster II": "6d8", "Plasma Blaster III": "8d8", "Small Flamer": "2d4",
    "Large Flamer": "4d4", "Hellfire I": "5d6", "Hellfire II": "9d6", "Hellfire III": "12d6",
    "Claymore Mine": "2d10", "Wall Breaker": "8d4", "Crossbow": "1d6", "Peashooter": "1d8",
    "Automatic Peashooter": "1d8", "Vibro-dagger": "1d6+2", "Baton": "1d6", "Shiv": "1d6",
    "Pandy Bat": "1d8", "Revolver": "1d8", "Auto Pistol": "1d8", "Heavy Revolver": "1d10",
    "Rifle": "2d8", "Shotgun": "3d4", "Sawed-off Shotgun": "3d4-3", "Machine Pistol": "1d8",
    "Submachine Gun": "1d8", "Assault Rifle": "2d6", "Sniper Rifle (slug)": "2d8",
    "Heavy Sniper Rifle": "3d6", "Light Machine Gun": "2d6+1", "Heavy Machine Gun": "3d6",
    "Rocket Launcher": "6d6", "Smoke Grenade": "1d4", "Concussion Grenade": "2d6",
    "Fragmentation Grenade": "2d8",
}  # fmt: skip
AC_BY_ARMOUR_NAME = {
    "Light Armor Vest": 15, "Heavy Armor Vest": 16, "Ballistic Bodysuit": 15,
    "Tactical Body Armor": 17, "Space Suit": 12, "Small Shield": 11, "Large Shield": 12,
    **{f"Armor +{bonus}": 10 + bonus for bonus in range(1, 9)},
}  # fmt: skip
AC_BY_MODULE_NAME = {"AC +2": 20, "AC +4 (rank 3)": 22, "AC +4 (rank 4)": 22, "AC +5": 23}
DR_BY_PLATES_NAME = {f"Shock Plates {dr}": dr for dr in range(1, 6)}
DR_BY_MODULE_NAME = {f"DR +{bonus}": 4 + bonus for bonus in range(2, 6)}
BONUS_BY_RETICULE_NAME = {f"Aiming Reticule +{bonus}": bonus for bonus in range(1, 6)}
SIGHT_NAMES = ("Telescopic Sight", "Telescopic Sight (civilian)")
BURST_SIZE = 3


def create_wearer(harness, item_name):
    is_module = EQUIPMENT[item_name].category == "Module"
    return create_character(harness, "Trooper 10" if is_module else "Diplomat 1", item_name)


@asserts_effect_of(*DAMAGE_BY_WEAPON_NAME)
@pytest.mark.parametrize(("weapon_name", "notation"), DAMAGE_BY_WEAPON_NAME.items())
def test_weapon_deals_its_damage(harness, weapon_name, notation):
    die_count, sides, bonus = map(int, re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", notation).groups("0"))
    shot_count = EQUIPMENT[weapon_name].rof or BURST_SIZE
    target = create_target(harness)
    faces = (19, *[sides] * die_count) * shot_count
    harness.resolve_attack(create_wearer(harness, weapon_name), target, faces=faces)
    assert 500 - harness.get_stats(target).hp == (die_count * sides + bonus) * shot_count


@asserts_effect_of(*AC_BY_ARMOUR_NAME, *AC_BY_MODULE_NAME)
@pytest.mark.parametrize(
    ("item_name", "expected_ac"), (AC_BY_ARMOUR_NAME | AC_BY_MODULE_NAME).items()
)
def test_armour_sets_the_ac_of_an_attack(harness, item_name, expected_ac):
    attacker = create_wearer(harness, "Handgun")
    text = harness.resolve_attack(attacker, create_wearer(harness, item_name), faces=(2,))
    assert f"against AC {expected_ac}, miss" in text


@asserts_effect_of(*DR_BY_PLATES_NAME, *DR_BY_MODULE_NAME)
@pytest.mark.parametrize(
    ("item_name", "expected_dr"), (DR_BY_PLATES_NAME | DR_BY_MODULE_NAME).items()
)
def test_dr_item_reduces_the_damage_of_an_attack(harness, item_name, expected_dr):
    target = create_wearer(harness, item_name)
    harness.resolve_attack(create_wearer(harness, "Handgun"), target, faces=(19, 8))
    assert target.sheet.lethal == 10 - expected_dr


@asserts_effect_of(*BONUS_BY_RETICULE_NAME)
@pytest.mark.parametrize(("item_name", "expected_bonus"), BONUS_BY_RETICULE_NAME.items())
def test_reticule_adds_its_quality_to_hit(harness, item_name, expected_bonus):
    text = harness.resolve_attack(create_wearer(harness, item_name), faces=(1,))
    assert f"+ {expected_bonus} reticule" in text


@asserts_effect_of(*SIGHT_NAMES)
@pytest.mark.parametrize("item_name", SIGHT_NAMES)
def test_sight_cancels_the_range_penalty(harness, item_name):
    attacker = create_character(harness, "Diplomat 1", "Auto Gun", item_name)
    target = create_target(harness)
    harness.resolve_attack(attacker, target, faces=(10, 1, 1, 9, 9), distance=5000)
    assert target.sheet.lethal == 2


@asserts_effect_of("Martial Arts Chip")
def test_martial_arts_chip_adds_2_to_hit_and_damage(harness):
    target = create_target(harness)
    harness.resolve_attack(create_wearer(harness, "Martial Arts Chip"), target, faces=(8, 1))
    assert target.sheet.nonlethal == 3


@asserts_effect_of("Jump Belt")
def test_jump_belt_adds_40_feet_to_a_charge(harness):
    target = create_target(harness)
    attacker = create_wearer(harness, "Jump Belt")
    harness.resolve_attack(attacker, target, faces=(15, 1), modes=["charge"], distance=110)
    assert target.sheet.nonlethal == 2


@asserts_effect_of("Telescope")
@pytest.mark.parametrize("item_name", ["Telescope", "Wide Spectrum Goggles"])
@pytest.mark.parametrize(("distance", "min_hit_face"), [(500, 10), (2000, 10), (5000, 11)])
def test_telescope_reduces_the_range_penalty_by_1(harness, item_name, distance, min_hit_face):
    attacker = create_character(harness, "Diplomat 1", "Auto Gun", item_name)
    target = create_target(harness)
    faces = (min_hit_face, 1, 1, min_hit_face - 1, 2)
    harness.resolve_attack(attacker, target, faces=faces, distance=distance)
    assert target.sheet.lethal == 2


def test_breakdown_shows_the_telescope_of_a_suit(harness):
    trooper = create_character(harness, "Trooper 1", "Auto Gun")
    text = harness.resolve_attack(trooper, create_target(harness), faces=(2, 2, 2), distance=2000)
    assert "− 1 range + 1 telescope" in text
