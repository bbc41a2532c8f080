"""Each form in the d20 package's README and grammar has the same meaning, or is refused.

The package's parser imports deprecated modules of the standard library, so the tests read its
totals from `TOTALS_PATH`. `python -m tests.rules.dice.test_d20_syntax` records them again.
"""

import json
import re
from functools import cache
from importlib.metadata import metadata
from itertools import product
from pathlib import Path
from unittest.mock import patch

import pytest

from rules.dice import parse_notation, roll_notation
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError

SEED_COUNT = 12
TOTALS_PATH = Path(__file__).with_name("d20_totals.json")
README_EXPRESSIONS = re.findall(r"""roll\(["']([^"']+)["']""", metadata("d20")["Description"])
OPERATORS = ["k", "p", "rr", "ro", "ra", "e", "mi", "ma"]
SELECTORS = ["2", "h2", "l2", ">4", "<3"]
EXPRESSIONS = [
    *README_EXPRESSIONS,
    *["1", "0.5", "3.14", "d20", "d%", "0d6", "()", "(2,)", "(1, 3+3, 1d20)", "+d6", "-d6", "--d6"],
    *["d6 [a] [b]", "d6*1.5 + 0.5", "(d6 > 3) + 1", "d6 > d4"],
    *[f"4d6{operator}{selector}" for operator, selector in product(OPERATORS, SELECTORS)],
    *[f"(d6, d8, 2){operator}{selector}" for operator, selector in product("kp", SELECTORS)],
    *[f"d20 {symbol} 3" for symbol in ["*", "/", "//", "%", "+", "-", "!="]],
]
SPELLINGS_BY_PATTERN = {
    r"k[<>]|p[<>0-9]": "4d6keep>3 or 4d6drop=1",
    r"ra[hl]": "2d6ra>0",
    r"rr[hl]2": "4d6rol1 or 4d6roh1",
    r"e[hl]2": "2d6e6, or 2d6ra>0",
    r"m[ia][<>hl]": "8d6mi2",
    r"!=": "d20 = 5",
    r"> 3\)|> d4": ">= 8",
    r"^\(\)|^--": "2d6+1",
    r"I rolled": "bracket the label",
}
"""The spelling that the error must offer, by a pattern of the expressions that are refused."""
LITERAL_KEEP = re.compile(r"k(?=[0-9])")
"""Here, `k2` keeps the two highest, as in most notations. The d20 package keeps the twos."""
EXPRESSIONS_BY_NOTATION = {
    "4d6keep=2": "4d6k2",
    "4d6keep>4": "4d6k>4",
    "(d6, d8)drop<3": "(d6, d8)p<3",
}
COMPARISONS = [f"d4 {symbol} 2" for symbol in ["==", ">=", "<=", ">", "<"]]


def find_expected_spelling(expression):
    for pattern, spelling in SPELLINGS_BY_PATTERN.items():
        if re.search(pattern, expression):
            return spelling
    return None


@cache
def load_reference_totals():
    return json.loads(TOTALS_PATH.read_text(encoding="utf-8"))


def record_reference_totals():
    accepted_expressions = [
        LITERAL_KEEP.sub("kh", expression)
        for expression in EXPRESSIONS
        if not find_expected_spelling(expression)
    ]
    lines = []
    for expression in sorted(
        {*accepted_expressions, *EXPRESSIONS_BY_NOTATION.values(), *COMPARISONS}
    ):
        totals = [roll_reference_total(expression, seed) for seed in range(SEED_COUNT)]
        lines.append(f"  {json.dumps(expression)}: {json.dumps(totals)}")
    TOTALS_PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def roll_reference_total(expression, seed):
    import d20

    dice = create_seeded_roller(seed)
    with patch("random.randrange", lambda sides: dice(1, sides)[0] - 1):
        # The package rolls d% as ten times a d10 from 0, which is a tens die, not a percentile.
        return d20.roll(expression.replace("d%", "d100")).total


def assert_same_totals(notation, expression):
    for seed in range(SEED_COUNT):
        total = roll_notation(notation, create_seeded_roller(seed)).total
        assert total == load_reference_totals()[expression][seed]


def test_readme_has_examples():
    assert "(1d4 + 1, 3, 2d6kl1)kh1" in README_EXPRESSIONS


@pytest.mark.parametrize("expression", sorted(set(EXPRESSIONS)))
def test_expression_has_the_same_total_or_is_refused_with_our_spelling(expression):
    if spelling := find_expected_spelling(expression):
        with pytest.raises(UserError, match=re.escape(spelling)):
            parse_notation(expression)
    else:
        assert_same_totals(expression, LITERAL_KEEP.sub("kh", expression))


@pytest.mark.parametrize(("notation", "expression"), EXPRESSIONS_BY_NOTATION.items())
def test_offered_spelling_has_the_same_total(notation, expression):
    assert_same_totals(notation, expression)


@pytest.mark.parametrize("expression", COMPARISONS)
def test_comparison_has_the_same_verdict(expression):
    for seed in range(SEED_COUNT):
        [outcome] = roll_notation(expression, create_seeded_roller(seed)).outcomes
        is_success = outcome.roll.success_test.accepts_value(outcome.total)
        assert is_success == load_reference_totals()[expression][seed]


@pytest.mark.parametrize(
    ("expression", "expected_text"),
    [
        ("4d6k3", "4d6kh3"),
        ("d%", "d100"),
        ("d66", "tens and units"),
        ("7/2*2", "Each / rounds down"),
        ("-7/2", "Each / rounds down"),
        ("d20!=5", "explodes on that face"),
    ],
)
def test_reply_states_a_reading_that_differs(expression, expected_text):
    assert expected_text in str(roll_notation(expression, create_seeded_roller(1)))


if __name__ == "__main__":
    record_reference_totals()
