"""The Roll Results Table: two dice, read low then high, give a result from 1 to 21."""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from rules.core.results import format_percent
from rules.errors import UserError

MAX_EFFECT = 5
BASE_ATTEMPT_COUNT = 3
"""The number of attempts that a check has at its Ideal Effect."""
_CRITICAL_FACE = 6
_FACES = range(1, 7)


class Roll(NamedTuple):
    """Two dice, in ascending order."""

    low: int
    """The Effect die."""
    high: int
    """The Critical die."""

    @property
    def result(self) -> int:
        return _RESULTS_BY_ROLL[self]

    @property
    def digits(self) -> int:
        """The roll in the book's notation, such as 25 for a 2 and a 5."""
        return 10 * self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    @property
    def is_critical(self) -> bool:
        return self.high == _CRITICAL_FACE


ROLLS = [Roll(*faces) for faces in combinations_with_replacement(_FACES, 2)]
"""The rows of the table, in ascending order of result."""
_CACHE_SIZE = 512
"""For the functions that a forecast calls several times for each maneuver."""
_RESULTS_BY_ROLL = {roll: result for result, roll in enumerate(ROLLS, 1)}
_OUTCOMES = [Roll(*sorted(faces)) for faces in product(_FACES, repeat=2)]
"""The 36 equally likely outcomes."""
_SUCCESSES_BY_TARGET = [
    [roll for roll in _OUTCOMES if roll.result <= target] for target in range(len(ROLLS) + 1)
]
_LOW_DIE_SUMS_BY_TARGET = [sum(roll.low for roll in rolls) for rolls in _SUCCESSES_BY_TARGET]


def parse_roll(digits: int) -> Roll:
    """Return the roll that `digits`, such as 25, denotes. Raises `UserError` if there is none."""
    low, high = sorted(divmod(digits, 10))
    if low not in _FACES or high not in _FACES:
        raise UserError(
            f"Write two dice side by side, as 25 for a 2 and a 5. {digits} is not that."
        )
    return Roll(low, high)


def get_die_roll(target: int) -> Roll:
    """Return the Die Roll of `target`: the highest roll that succeeds, or else the first row."""
    return ROLLS[max(_clamp_target(target), 1) - 1]


@lru_cache(maxsize=_CACHE_SIZE)
def get_ideal_effect(target: int) -> int:
    """Return the Ideal Effect of `target`, which is the low die of its Die Roll."""
    return min(get_die_roll(target).low, MAX_EFFECT)


def count_attempts(ideal_effect: int, declared_effect: int) -> int:
    """Return how many attempts a check allows. Less than 1 means that it is impossible."""
    return BASE_ATTEMPT_COUNT + ideal_effect - declared_effect


def get_success_chance(target: int, attempt_count: int = 1) -> Fraction:
    """Return the probability that at least one of `attempt_count` rolls succeeds."""
    success_count = len(_SUCCESSES_BY_TARGET[_clamp_target(target)])
    failure_chance = 1 - Fraction(success_count, len(_OUTCOMES))
    return 1 - failure_chance**attempt_count


def format_success_chance(target: int, attempt_count: int = 1) -> str:
    """Return the result of `get_success_chance` as a percentage."""
    return format_percent(get_success_chance(target, attempt_count))


@lru_cache(maxsize=_CACHE_SIZE)
def get_mean_amount(target: int, base_amount: int) -> float:
    """Return the mean of `base_amount` + the low die for one roll, counting a failure as 0."""
    index = _clamp_target(target)
    total = base_amount * len(_SUCCESSES_BY_TARGET[index]) + _LOW_DIE_SUMS_BY_TARGET[index]
    return total / len(_OUTCOMES)


def _clamp_target(target: int) -> int:
    return max(0, min(target, len(ROLLS)))
