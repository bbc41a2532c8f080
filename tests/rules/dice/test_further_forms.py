"""Notation as it is typed on phones, pasted from chat or written for other dice rollers."""

import pytest

from rules.dice import parse_notation, roll_notation
from rules.dice.unparse import unparse_rolls
from rules.errors import UserError
from tests.support.dice import ScriptedDice

DEFINITIONS_BY_NAME = {"dex": 2, "sneak": "d20+DEX", "volley": "2#d6", "half": "d6*0.5"}


@pytest.mark.parametrize(
    ("text", "expected_notation"),
    [
        ("2d6 boon", "3d6dl1"),
        ("2D+1 8+ with a Bane", "3d6dh1 + 1 >= 8"),
        ("2d6 (boon) pilot", "3d6dl1 # pilot"),
        ("d20 - d4 [bane]", "d20 - d4 [bane]"),
        ("1d20+4 w/ advantage", "2d20kh1 + 4"),
        ("sneak (disadv)", "(2d20kl1 + DEX)"),
        ("d20 (stealth)", "d20 [stealth]"),
        ("d6 (fire) + 2", "d6 [fire] + 2"),
        ("d20 vs 9 (hide)", "d20 >= 9 # (hide)"),
        *[(f"{label} d20+5", "d20 + 5 # Hit") for label in ["(Hit)", "[Hit]", "Hit:"]],
        ("(sneak) + 2", "((d20 + DEX)) + 2"),
        ("2d6 ! shoot", "2d6 # shoot"),
        *[(f"{prefix}2d6", "2d6") for prefix in ["/roll ", "!r ", "!R", "/roll dice:", "Roll "]],
        ("/roll volley", "2#d6"),
        *[(f"2d6{suffix}", "2d6") for suffix in ".,;?"],
        *[
            (f"d20 {test}", "d20 >= 15")
            for test in ["DC15", "ac 15", "vs. AC 15", "TN: 15", "15+."]
        ],
        ("2d6 DM+1", "2d6 + 1"),
        ("2D\u00a0dm \u22122", "2d6 - 2"),
        ("1d20+5, 1d8+3", "d20 + 5; d8 + 3"),
        ("1d20+5, (1d6, 1d8)kh1", "d20 + 5; (d6, d8)kh1"),
        ("d20 to hit, fast, d8 damage", "d20 # to hit, fast; d8 # damage"),
        ("d6x1,000", "d6 × 1000"),
        ("{d6,d8}k1", "(d6, d8)kh1"),
        ("d{3, 1, \uff12}", "d{1,2,3}"),
        ("4dFro=-1", "4dFro=-1"),
        *[(f"2d6 {label}", f"2d6 # {label}") for label in ["km", "DV15", "e-mail", "save", "AK47"]],
    ],
)
def test_text_is_echoed_as_notation_that_parses_to_the_same_rolls(text, expected_notation):
    rolls = parse_notation(text, DEFINITIONS_BY_NAME.get)
    assert unparse_rolls(rolls) == expected_notation
    assert parse_notation(expected_notation, DEFINITIONS_BY_NAME.get) == rolls


@pytest.mark.parametrize(
    ("text", "faces", "expected_text"),
    [
        ("2d6 boon", [1, 4, 5], "3d6dl1 (~~1~~, 4, 5) = **9**"),
        ("2d6+1 bane", [1, 4, 5], "3d6dh1 (1, 4, ~~5~~) + 1 = **6**"),
        ("(1d6, 1d8+1)kh1", [5, 6], "(d6 (5), d8 (6) + 1)kh1 (~~5~~, 7) = **7**"),
        ("1d6*1.5", [3], "d6 (3) × 1.5 = **4**"),
        ("-1d6*.5", [3], "-d6 (3) × .5 = **-2**"),
        ("100*0.29", [], "100 × 0.29 = **29**"),
        ("7//2", [], "7 / 2 = **3**"),
        ("d100%10", [47], "d100 (47) % 10 = **7**"),
        ("0d6+1", [], "0d6 (no dice) + 1 = **1**"),
        ("5d6km3", [6, 2, 1, 3, 4], "5d6km3 (~~6~~, 2, ~~1~~, 3, 4) = **9**"),
        ("4d10t7f1", [7, 1, 9, 5], "4d10cs>=7f<=1 (7✓, 1✗, 9✓, 5) = **1**"),
        ("2d{1,1,2,3}", [2, 4], "2d{1,1,2,3} (1, 3) = **4**"),
        ("d6drop=1", [1], "d6drop=1 (~~1~~) = **0**"),
    ],
)
def test_result_shows_each_die(text, faces, expected_text):
    assert str(roll_notation(text, ScriptedDice(*faces))) == expected_text


@pytest.mark.parametrize(
    ("text", "expected_footnote"),
    [("6x4d6k3", "write #"), ("+d20", "d20 adv"), ("-1d20+2", "d20 dis"), ("2d66kh1", "tens")],
)
def test_footnote_states_the_reading(text, expected_footnote):
    _, footnote = str(roll_notation(text)).split("\n")
    assert expected_footnote in footnote


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        *[(text, "write d6!") for text in ["4d6 + 1d6 ie", "d6ie6", "d6 e", "4d6k3 IE fire"]],
        ("d20 ir1", "rr1"),
        ("6d10 cf<2", "t7f1"),
        ("4d6 b3", "4d6kh3"),
        ("4d6 sd", "leave that out"),
        ("6d10f1", "follow a count"),
        ("6d10t7f1f2", "Counting comes last"),
        ("2d6-d4 bane", r"write \[bane\]"),
        ("2d6 pilot boon", "inside a label"),
        ("2d6 boon bane", "once"),
        ("d20 (bless +2)", "inside a label"),
        ("d20 (15)", "Join parts"),
        ("d6*1,5", "Join parts"),
        ("d6*(1,5)", "decimal as 1.5"),
        ("d6*1.000", "thousands"),
        ("d100+10% +5", "Join parts"),
        ("d6%0", "divides by zero"),
        ("(half, 1)kh1", "whole numbers"),
        ("(d6, d8)!", "Only dice explode"),
        ("(d6, d8)kh3", "3 dice out of 2"),
        ("(d6, d8}", "still open"),
        ("d{1,a}", "whole numbers"),
        ("d{2,2}!", "never end"),
    ],
)
def test_ambiguous_or_foreign_notation_is_refused(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        roll_notation(text, resolve_name=DEFINITIONS_BY_NAME.get)
