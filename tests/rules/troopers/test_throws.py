"""Skill Throws, opposed throws and their bonuses."""

import pytest

from rules.errors import UserError
from tests.rules.troopers.factories import create_character


def test_book_example_of_a_throw_with_a_difficulty(harness):
    """Dirk climbs."""
    hunter = create_character(harness, "Hunter 4")
    text = harness.resolve_throw(hunter, "climbing", faces=(15,), difficulty=4)
    assert "success (level 1)" in text
    assert "= 15 against 15" in text
    assert "30% chance" in text


@pytest.mark.parametrize(
    ("opposing_face", "expected_outcome"),
    [(17, "does not beat"), (11, "does not beat"), (10, "beats")],
)
def test_book_example_of_an_opposed_throw(harness, opposing_face, expected_outcome):
    """A success with a margin of 0 wins only if the commander throws 10 or less."""
    hunter = create_character(harness, "Hunter 4")
    commander = create_character(harness, "Mercenary 5", name="Cy")
    text = harness.resolve_throw(
        hunter, "DEX", (15, opposing_face), difficulty=4, opponent=commander, opposing_name="WIS"
    )
    assert f"DEX: {expected_outcome} Cy" in text
    assert ("level 7" in text) == (opposing_face == 17)


def test_natural_1_fails_and_natural_20_succeeds(harness):
    character = create_character(harness)
    assert "failure" in harness.resolve_throw(character, "STR", faces=(1,), modifier=50)
    text = harness.resolve_throw(character, "STR", faces=(20,), difficulty=50)
    assert "5% chance" in text
    assert "success" in text


@pytest.mark.parametrize(
    ("classes", "item_names", "fields", "throw_name", "expected_total"),
    [
        ("Agent 4", [], {"DEX": 16}, "stealth", 10 + 2 + 2 + 3),
        ("Agent 4", [], {}, "picking locks", 13),
        ("Agent 4", [], {}, "evasion", 10),
        ("Pilot 1", [], {}, "evasion", 12),
        ("Pilot 1", [], {}, "Dexterity", 10),
        ("Pilot 1", [], {}, "repair", 14),
        ("Hunter 1", [], {}, "perception", 12),
        ("Hunter 4", [], {"skills": {"Climbing": 2}, "STR": 18}, "Climbing (STR)", 15),
        ("Diplomat 1", ["Sniper Rifle"], {"STR": 5, "CON": 13}, "POISON", 10 + 1 - 2),
    ],
)
def test_throw_total_includes_every_modifier(
    harness, classes, item_names, fields, throw_name, expected_total
):
    character = create_character(harness, classes, *item_names, **fields)
    assert f"= {expected_total} against" in harness.resolve_throw(character, throw_name, (10,))


def test_throw_against_a_foe_omits_its_numbers_and_the_chance(harness):
    ogre = harness.create_foe("Ogre AC 12 HP 9 ST 7")
    text = harness.resolve_throw(create_character(harness), "STR", faces=(10, 12), opponent=ogre)
    assert "Ogre, STR: d20 (12) + ?, made" in text
    assert "chance" not in text


@pytest.mark.parametrize(
    ("classes", "item_names", "fields", "throw_name", "expected_bonus"),
    [
        ("Mercenary 10", [], {}, "Ship weapons", 10),
        ("Diplomat 10", [], {}, "Ship weapons", 5),
        ("Mercenary 1", [], {"DEX": 16}, "Ship weapons", 1 + 2),
        ("Trooper 1", [], {}, "Ship weapons", 1),
        ("Trooper 8", ["Aiming Reticule +5"], {}, "Ship weapons", 6 + 5),
        ("Pilot 1", [], {}, "Ship weapons", 2),
        ("Agent 1", [], {}, "Ship weapons", 1),
        ("Agent 1", [], {}, "Ship backstab", 1 + 4),
    ],
)
def test_weapons_station_makes_an_attack_roll(
    harness, classes, item_names, fields, throw_name, expected_bonus
):
    gunner = create_character(harness, classes, *item_names, **fields)
    text = harness.resolve_throw(gunner, throw_name, (10,), difficulty=3)
    assert f"= {10 + expected_bonus} against 13" in text
    assert "The GM decides" in text


def test_only_an_agent_can_backstab_with_a_ship(harness):
    pilot = create_character(harness, "Pilot 1")
    assert "Ship backstab" not in harness.game.list_throw_names(pilot)
    with pytest.raises(UserError, match="is for Agents"):
        harness.resolve_throw(pilot, "Ship backstab")


def test_plain_attribute_throw_names_the_save_that_has_a_class_bonus(harness):
    pilot = create_character(harness, "Pilot 1")
    assert "DEX save would add 2" in harness.resolve_throw(pilot, "DEX", (10,))


@pytest.mark.parametrize(
    ("strength", "face", "expected_rounds"), [(7, 13, [3]), (7, 16, []), (8, 13, [])]
)
def test_failed_endurance_throw_under_a_full_load_forces_a_rest(
    harness, strength, face, expected_rounds
):
    character = create_character(harness, "Diplomat 1", "Sniper Rifle", STR=strength)
    harness.resolve_throw(character, "Endurance", (face,))
    assert [effect.rounds for effect in character.sheet.effects] == expected_rounds
    assert harness.get_stats(character).can_act == (not expected_rounds)
