"""A summary of a roll's probability distribution, small enough for one message."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.dice.limits import MAX_DICE_PER_ROLL, MAX_NUMBER
from rules.dice.nodes import (
    Chain,
    CountSuccesses,
    DecimalNumber,
    Explode,
    Group,
    Node,
    Number,
    Pool,
    Roll,
    Select,
    iter_pools,
    list_faces,
)
from rules.errors import UserError

MAX_BARS = 20
MAX_TOTALS_PER_POOL = 5_000
"""A pool with far more totals than this would always time out."""
_SHALLOW_CUTOFF = Fraction(1, 1_000)
"""An explosion cutoff that is much larger than the default."""
_TAIL_PROBABILITY = Fraction(1, 2_000)
"""How much of each end of a wide distribution is merged into the outermost bar."""


@dataclass(frozen=True, slots=True)
class Bar:
    """The probability of the total, or the range of totals, that `label` names."""

    label: str
    chance: Fraction


@dataclass(frozen=True, slots=True)
class OddsSummary:
    mean: Fraction
    minimum: int | None
    """None if exploding dice make the total unbounded below."""
    maximum: int | None
    """None if exploding dice make the total unbounded above."""
    chance: Fraction | None
    """The probability of success, or None if the roll has no success test."""
    bars: list[Bar]


class _Bin(NamedTuple):
    """An inclusive range of totals."""

    low: int
    high: int


def check_complexity(node: Node) -> int:
    """Return the number of dice in `node`. Raises `UserError` if its odds would take too long."""
    match node:
        case Pool():
            total_count = len(list_faces(node.sides))
            if not any(
                isinstance(operator, Select | CountSuccesses) for operator in node.operators
            ):
                total_count *= node.count
            if total_count > MAX_TOTALS_PER_POOL:
                raise UserError(
                    f"Odds go up to {MAX_TOTALS_PER_POOL:,} for dice × sides. Try fewer dice."
                )
            return node.count
        case Number() | DecimalNumber():
            return 0
        case Chain() | Group():
            if isinstance(node, Group):
                operands = node.members
            else:
                operands = [node.first, *(operand for _, operand in node.operations)]
            dice_count = sum(map(check_complexity, operands))
            if dice_count > MAX_DICE_PER_ROLL:
                raise UserError(f"A roll can have {MAX_DICE_PER_ROLL:,} dice at most.")
            return dice_count
        case _:
            return check_complexity(node.operand)


def summarize_odds(roll: Roll) -> OddsSummary:
    """Compute the odds of `roll`. Raises `UserError` if a total is undefined or too large."""
    # icepool is slow to import, so only the worker processes that call this function import it.
    from rules.dice.odds import NEGLIGIBLE_PROBABILITY, compute_odds

    odds = compute_odds(roll.node)
    if max(-odds.minimum, odds.maximum) > MAX_NUMBER:
        raise UserError(f"Odds are for totals up to {MAX_NUMBER:,}.")

    # An extreme that depends on the explosion cutoff is not a real bound.
    shallow_odds = compute_odds(roll.node, _SHALLOW_CUTOFF) if _has_explosion(roll.node) else odds
    minimum = odds.minimum if odds.minimum == shallow_odds.minimum else None
    maximum = odds.maximum if odds.maximum == shallow_odds.maximum else None

    chance = None
    if test := roll.success_test:
        chance = odds.get_chance(test.accepts_value)
        # A total beyond the cutoff may still succeed or fail, which rules out a certainty.
        extreme_results = [test.accepts_value(total) for total in _list_extremes(minimum, maximum)]
        if chance == 0 and any(extreme_results):
            chance = NEGLIGIBLE_PROBABILITY
        elif chance == 1 and not all(extreme_results):
            chance = 1 - NEGLIGIBLE_PROBABILITY
    return OddsSummary(odds.mean, minimum, maximum, chance, _build_bars(odds.weights))


def _has_explosion(node: Node) -> bool:
    return any(
        isinstance(operator, Explode) for pool in iter_pools(node) for operator in pool.operators
    )


def _list_extremes(minimum: int | None, maximum: int | None) -> list[int]:
    """Return an extreme total for each direction in which the roll is unbounded."""
    totals = []
    if minimum is None:
        totals.append(-MAX_NUMBER)
    if maximum is None:
        totals.append(MAX_NUMBER)
    return totals


def _build_bars(weights: dict[int, int]) -> list[Bar]:
    """Return a bar for each bin. The first and the last include the totals beyond them."""
    bins = _list_bins(list(weights) if len(weights) <= MAX_BARS else _trim_tails(weights))
    minimum = min(weights)
    maximum = max(weights)
    weight_sum = sum(weights.values())
    bars = []
    for index, (low, high) in enumerate(bins):
        if index == 0 and minimum < low:
            label = f"≤{high}"
            low = minimum
        elif index == len(bins) - 1 and maximum > high:
            label = f"≥{low}"
            high = maximum
        else:
            label = _format_range(low, high)
        bin_weight = sum(weight for total, weight in weights.items() if low <= total <= high)
        bars.append(Bar(label, Fraction(bin_weight, weight_sum)))
    return bars


def _trim_tails(weights: dict[int, int]) -> list[int]:
    """Return the totals that are not wholly within `_TAIL_PROBABILITY` of either end."""
    weight_sum = sum(weights.values())
    lower_threshold = weight_sum * _TAIL_PROBABILITY
    upper_threshold = weight_sum - lower_threshold
    cumulative_weight = 0
    totals = []
    for total, weight in weights.items():
        if cumulative_weight + weight > lower_threshold and cumulative_weight < upper_threshold:
            totals.append(total)
        cumulative_weight += weight
    return totals


def _list_bins(totals: list[int]) -> list[_Bin]:
    """Return at most `MAX_BARS` bins of equal width that cover the ascending `totals`."""
    if len(totals) <= MAX_BARS:
        return [_Bin(total, total) for total in totals]
    minimum = totals[0]
    maximum = totals[-1]
    width = ceil((maximum - minimum + 1) / MAX_BARS)
    return [_Bin(low, min(low + width - 1, maximum)) for low in range(minimum, maximum + 1, width)]


def _format_range(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low}–{high}" if low >= 0 else f"{low}..{high}"
