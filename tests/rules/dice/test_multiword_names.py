"""Bonuses whose names have several words."""

import pytest

from rules.dice import roll_notation
from rules.errors import UserError
from tests.support.dice import ScriptedDice

DEFINITIONS = {"sword": 2, "sword dance": 5, "hand-to-hand": 1, "dex": 3, "big hit": "2d6"}


@pytest.mark.parametrize(
    ("notation", "expected_total", "expected_label"),
    [
        ("d20+Sword Dance", 15, ""),
        ("d20+Sword Dance at dawn", 15, "at dawn"),
        ("d20+Sword at dawn", 12, "at dawn"),
        ("d20+Hand-to-hand+1", 12, ""),
        ("d20+Sword-DEX", 9, ""),
    ],
)
def test_longest_bonus_name_is_resolved(notation, expected_total, expected_label):
    [outcome] = roll_notation(notation, ScriptedDice(10), DEFINITIONS.get).outcomes
    assert outcome.total == expected_total
    assert outcome.roll.label == expected_label


def test_macro_name_is_one_word():
    with pytest.raises(UserError, match="“big”"):
        roll_notation("big hit", ScriptedDice(), DEFINITIONS.get)
