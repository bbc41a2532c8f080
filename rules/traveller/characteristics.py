"""The six characteristics, and the Universal Personality Profile (UPP) that lists their scores."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

type Characteristic = Literal["Str", "Dex", "End", "Int", "Edu", "Soc"]
type Scores = dict[Characteristic, int]

CHARACTERISTICS: Mapping[Characteristic, str] = {
    "Str": "Strength",
    "Dex": "Dexterity",
    "End": "Endurance",
    "Int": "Intelligence",
    "Edu": "Education",
    "Soc": "Social Standing",
}
"""The full name of each characteristic, in the order of the UPP."""
CHARACTERISTICS_BY_SPELLING: Mapping[str, Characteristic] = {
    spelling: characteristic
    for characteristic, full_name in CHARACTERISTICS.items()
    for spelling in (characteristic, full_name)
}
PHYSICAL_CHARACTERISTICS: tuple[Characteristic, ...] = ("Str", "Dex", "End")
MAX_SCORE = 15


class ScoreChange(NamedTuple):
    """A permanent change to the score of one characteristic."""

    characteristic: Characteristic
    amount: int


SCORE_CHANGES_BY_ENTRY = {
    f"{amount:+} {characteristic}": ScoreChange(characteristic, amount)
    for characteristic in CHARACTERISTICS
    for amount in (-1, 1, 2)
}
"""The entries of skill and benefit tables that change a score, such as "+1 Str"."""


def format_upp(scores: Scores) -> str:
    """Return the UPP of `scores`, which has one hexadecimal digit for each characteristic."""
    return "".join(f"{scores[characteristic]:X}" for characteristic in CHARACTERISTICS)


def parse_upp(upp: str) -> Scores:
    """Return the scores in `upp`. Raises `ValueError` unless it is six hexadecimal digits."""
    return dict(zip(CHARACTERISTICS, (int(digit, 16) for digit in upp), strict=True))
