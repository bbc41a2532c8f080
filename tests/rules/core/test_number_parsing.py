"""Parsing of the amounts that users enter."""

import pytest

from rules.core.number_parsing import parse_amount
from rules.errors import UserError
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(
    "text", ["1,500", "1500 Cr", "Cr1,500", "1.5k", "1 500", "$1500", "2d6x250"]
)
def test_parse_amount_accepts_separators_units_and_dice(text):
    assert parse_amount(text, ScriptedDice(2, 4), "The amount").value == 1500


@pytest.mark.parametrize(
    "text", ["1.500", "1.5", "lots", "", "0", "-5", "5 guns", "9" * 30, "2#d6"]
)
def test_parse_amount_rejects_invalid_text(text):
    with pytest.raises(UserError):
        parse_amount(text, ScriptedDice(2, 4), "The amount")
