"""Parsing of random tables."""

import pytest

from rules.core.random_tables import parse_table, roll_inline_dice
from rules.errors import UserError
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(
    ("text", "expected_dice", "expected_max_totals"),
    [
        ("1-3 Pirates\n4–5: Storm\n6. Calm", "d6", [3, 5, 6]),
        ("1-3 Pirates 4-5 Storm 6: Calm", "d6", [3, 5, 6]),
        (
            "| d6 | Event |\r\n|---|---|\r\n| 1 - 3 | Pirates |\r\n| 4-5 | Storm |\r\n| 6 | Calm |",
            "d6",
            [3, 5, 6],
        ),
        ("2-6\tPirates\n7\tStorm\n\n8 to 12\tCalm\n", "2d6", [6, 7, 12]),
        ("01-50 Pirates; 51-99 Storm; 00 Calm", "d100", [50, 99, 100]),
        ("11-26 Pirates\n31-56 Storm\n61-66 Calm", "d66", [26, 56, 66]),
        ("- Pirates\n- Storm\n- Calm", "d3", [1, 2, 3]),
        ("3x Pirates\nStorm (x2)\nCalm", "d6", [3, 5, 6]),
    ],
)
def test_parse_table_accepts_common_formats(text, expected_dice, expected_max_totals):
    table = parse_table("T", text).table
    assert table.dice == expected_dice
    assert [entry.max_total for entry in table.entries] == expected_max_totals
    assert [entry.text for entry in table.entries] == ["Pirates", "Storm", "Calm"]


@pytest.mark.parametrize(
    ("text", "dice", "expected_error"),
    [
        ("1-3 A\n5-6 B", None, "nothing happens on 4"),
        ("1-3 A\n3-6 B", None, "3 is both “A” and “B”"),
        ("1-3 A\n4-5 B", "d6", "nothing happens on 6"),
        ("1-6 A\n7-8 B", "d6", "never reach “B”"),
        ("1-3 A\nB\n5-6 C", None, "“B” has no number"),
        ("3-1 A\n4 B", None, "backwards"),
        ("A\n[[2d6+]] B", None, r"In “\[\[2d6"),
    ],
)
def test_invalid_table_error_names_the_cause(text, dice, expected_error):
    with pytest.raises(UserError, match=expected_error):
        parse_table("T", text, dice)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[d6]][[d6]]", "**6** **1**"),
        ("d6[[d6]]", "**6** **1**"),
        ("*[[d6]]**[[d6]]\\", r"\***6**\*\***1**\\"),
        ("<:d6:42> d6 d6", "<:d6:42> **6** **1**"),
    ],
)
def test_inline_totals_leave_no_stray_markdown(text, expected):
    assert roll_inline_dice(text, ScriptedDice(6, 1), allows_unbracketed=True).text == expected


def test_an_inline_footnote_has_no_subtext_prefix():
    result = roll_inline_dice("[[d66]]", lambda count, sides: [1] * count)
    assert result.breakdowns[-1].startswith("d66 is two d6")
