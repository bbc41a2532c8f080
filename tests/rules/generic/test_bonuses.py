"""Parsing and editing named bonuses."""

from itertools import product

import pytest

from rules.errors import UserError
from rules.generic.bonuses import parse_bonuses
from rules.generic.sheet import Sheet


@pytest.mark.parametrize(
    "text",
    [
        "Stealth +3, Sleight of Hand -1",
        "stealth: 3\nsleight of Hand: −1\n",
        "Stealth+3; Sleight of Hand –1.",
        "Stealth (+3) Sleight of Hand (-1)",
        "Stealth = 3 Sleight of Hand = -1",
        "+3 Stealth, -1 to Sleight of Hand",
        "+3 Stealth -1 Sleight of Hand",
        "• Stealth + 3\n• Sleight of Hand - 1",
    ],
)
def test_list_is_parsed_in_every_common_form(text):
    bonuses = parse_bonuses(text)
    assert bonuses == {"Stealth": 3, "Sleight of Hand": -1}
    assert Sheet(bonuses=bonuses).is_consistent()


@pytest.mark.parametrize("name", ["STR", "Kh", "M16 rifle", "Thieves’ Tools", "Hand-to-hand", "剣"])
def test_unusual_name_is_preserved(name):
    assert parse_bonuses(f"{name} +2") == {name: 2}


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Stealth", "has none"),
        ("d6 +1", "looks like dice"),
        ("Sword d8", "looks like dice"),
        ("dF +1", "would not work in a roll"),
        ("Stealth 3.5", "would not work in a roll"),
        ("Hide/Sneak 1", "would not work in a roll"),
        ("A b c e f g 1", "up to 5 words"),
        ("hp 3", "already has a meaning"),
        ("Stealth 1, STEALTH 2", "given twice"),
        ("Stealth 101", "from -100 to 100"),
        (f"{'a' * 31} 1", "30 characters"),
        (", ".join(f"X{a}{b} 1" for a, b in product("abcdef", repeat=2)), "30 bonuses"),
    ],
)
def test_invalid_list_is_rejected_with_the_cause(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_bonuses(text)


def test_bonuses_field_merges_and_a_named_field_changes_or_removes(harness, rogue):
    harness.game.set_field(rogue, "Bonuses", "Climb 1, STEALTH 5")
    harness.game.set_field(rogue, "Sword", "−2")
    harness.game.set_field(rogue, "Bow", "none")
    assert rogue.sheet.bonuses == {"Stealth": 5, "Sword": -2, "Climb": 1}
    harness.game.set_field(rogue, "Bonuses", "none")
    assert rogue.sheet.bonuses == {}


@pytest.mark.parametrize(
    "fields", [{"bonuses": {"": 1}}, {"bonuses": {"HP": 1}}, {"usual_attack": "Axe 900d6"}]
)
def test_sheet_that_no_user_could_enter_is_inconsistent(fields):
    assert not Sheet(**fields).is_consistent()
