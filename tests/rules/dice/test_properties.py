"""Properties of generated notation, and agreement between the evaluator and the exact odds."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import parse_notation, roll_notation
from rules.dice.odds import compute_odds
from rules.dice.rng import RecordingRoller, create_seeded_roller
from rules.dice.unparse import unparse_rolls
from rules.errors import UserError
from rules.markdown import get_utf16_length

TOKENS = (
    "d D 1 2 3 6 20 66 1000 % F + - * x / ( ) k h l p ! e ro rr mi ma cs t < > = # ; [ ] , { } ."
)
FINITE_OPERATORS = [
    "kh1",
    "kl2",
    "dl1",
    "dh1",
    "ro1",
    "ro>2",
    "mi2",
    "ma2",
    "km1",
    "keep>1",
    "drop=2",
    "ro=-1",
    "rol1",
    "ra2",
]
GROUP_OPERATORS = ["", "kh1", "dh1", "keep>1", "mi2", "t2f1"]
UNBOUNDED_OPERATORS = ["!", "!!", "!>4", "rr1"]


def build_expression_strategy(operators, counts, sides, max_leaves):
    pools = st.builds(
        "{}d{}{}{}".format,
        st.sampled_from(counts),
        st.sampled_from(sides),
        st.lists(st.sampled_from(operators), max_size=3).map("".join),
        st.sampled_from(["", "", "", "cs>=2", "t3f1"]),
    )
    return st.recursive(
        pools | st.integers(0, 9).map(str),
        lambda operands: (
            st.builds("{} {} {}".format, operands, st.sampled_from("+-*/%"), operands)
            | st.builds("-({}) [cold]".format, operands)
            | st.builds("{} * 1.5".format, operands)
            | st.builds("({}, {}){}".format, operands, operands, st.sampled_from(GROUP_OPERATORS))
        ),
        max_leaves=max_leaves,
    )


TOKEN_SEQUENCES = st.lists(
    st.sampled_from([*TOKENS.split(), " ", " adv", " vs ", " hit", "dex"])
).map("".join)
NOTATIONS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "3#"]),
    build_expression_strategy(
        [*FINITE_OPERATORS, *UNBOUNDED_OPERATORS],
        counts=["", 2, 5],
        sides=[4, 20, "%", "F", 66, "{1,1,-2}"],
        max_leaves=6,
    ),
    st.sampled_from(["", " 8+", " 7-", " vs 15", " <3", " adv", " boon", " DC15"]),
    st.sampled_from(["", " to hit", " # kick", "; 2D", ", 2D", " (hide)", " ! hide"]),
)


class MissingFaceError(Exception):
    """The evaluator needs another die, with this number of `sides`."""

    def __init__(self, sides):
        self.sides = sides


def create_prefix_roller(faces):
    """Return a roller that returns `faces`, and then raises `MissingFaceError`."""
    remaining_faces = list(faces)

    def roll_dice(count, sides):
        if len(remaining_faces) < count:
            raise MissingFaceError(sides)
        return [remaining_faces.pop(0) for _ in range(count)]

    return roll_dice


def enumerate_chances(text, cutoff=0):
    """Return the chance of each total, by evaluating each face sequence likelier than `cutoff`."""
    chances = Counter()
    pending_sequences = [((), Fraction(1))]
    while pending_sequences:
        faces, chance = pending_sequences.pop()
        try:
            chances[roll_notation(text, create_prefix_roller(faces)).total] += chance
        except MissingFaceError as error:
            if chance > cutoff:
                pending_sequences += [
                    ((*faces, face), chance / error.sides) for face in range(1, error.sides + 1)
                ]
    return chances


def compute_notation_odds(text):
    [roll] = parse_notation(text)
    return compute_odds(roll.node)


def compute_chances(text):
    """Return the chance of each total, according to `compute_odds`."""
    odds = compute_notation_odds(text)
    return {total: odds.get_chance(total.__eq__) for total in odds.weights}


@settings(max_examples=1500)
@given(st.text() | TOKEN_SEQUENCES | NOTATIONS)
def test_accepted_text_stays_within_limits_and_round_trips(text):
    dice = RecordingRoller(create_seeded_roller(1))
    resolve_name = {"dex": 2}.get
    try:
        result = roll_notation(text, dice, resolve_name)
    except UserError:
        return
    assert get_utf16_length(str(result)) <= 2000
    assert dice.recorded_count <= 4000 * len(result.totals)
    rolls = parse_notation(text, resolve_name)
    assert parse_notation(unparse_rolls(rolls), resolve_name) == rolls


@settings(max_examples=120)
@given(
    build_expression_strategy(
        FINITE_OPERATORS, counts=[0, 1, 2], sides=[2, 3, "F", "{1,1,4}"], max_leaves=2
    )
    | build_expression_strategy(FINITE_OPERATORS, counts=[3, 4], sides=[2, 3], max_leaves=1)
)
def test_odds_equal_enumeration_for_finite_rolls(text):
    try:
        expected = enumerate_chances(text)
    except UserError:
        with pytest.raises(UserError):
            compute_chances(text)
    else:
        assert compute_chances(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2d4!",
        "2d4!kh2",
        "2d4!!kl1",
        "2d4kh1!",
        "2d4!cs>2",
        "2d4rr1",
        "d4!mi2",
        "d66",
        "d{1,1,2,3}!",
        "d{1,1,2,3}rr3",
        "(d4!, d6)kh1",
        "2d4!drop=1",
        "2d4 bane",
        "5d3km3",
        "3d3roh2",
        "2d4ra4kh2",
    ],
)
def test_odds_approximate_truncated_enumeration(text):
    enumerated = enumerate_chances(text, cutoff=1e-6)
    computed = compute_chances(text)
    totals = {*computed, *enumerated}
    assert sum(abs(computed.get(total, 0) - enumerated[total]) for total in totals) < 1e-3


def test_odds_match_known_values():
    assert compute_notation_odds("2d6").get_chance(lambda total: total >= 8) == Fraction(15, 36)
    assert compute_notation_odds("4d6kh3").mean == Fraction(15869, 1296)
    assert float(compute_notation_odds("d6!").mean) == pytest.approx(4.2)
