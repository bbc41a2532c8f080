"""The comparison of two throws, either of which may also have a target. It is not in the books."""

from dataclasses import replace
from enum import Enum
from fractions import Fraction

from rules.traveller.throw_2d6 import Throw, get_pair_chance


class OpposedOutcome(Enum):
    """The result for the first of two throws. The value precedes the opponent's name."""

    WIN = "beats"
    LOSS = "loses to"
    TIE = "ties with"
    DOUBLE_FAILURE = "fails, and so does"


def compare_throws(throw: Throw, opposing_throw: Throw) -> OpposedOutcome:
    """Return the outcome for `throw`. The higher total wins, unless it misses its own target."""
    has_failed = _has_missed_target(throw)
    if _has_missed_target(opposing_throw):
        return OpposedOutcome.DOUBLE_FAILURE if has_failed else OpposedOutcome.WIN
    if has_failed or throw.total < opposing_throw.total:
        return OpposedOutcome.LOSS
    return OpposedOutcome.TIE if throw.total == opposing_throw.total else OpposedOutcome.WIN


def get_win_chance(throw: Throw, opposing_throw: Throw) -> Fraction:
    """Return the probability that `throw` wins, given the DMs and the targets of both throws."""

    def is_win(roll: int, opposing_roll: int) -> bool:
        outcome = compare_throws(
            replace(throw, faces=[roll]), replace(opposing_throw, faces=[opposing_roll])
        )
        return outcome is OpposedOutcome.WIN

    return get_pair_chance(is_win)


def _has_missed_target(throw: Throw) -> bool:
    return throw.target is not None and not throw.is_success
