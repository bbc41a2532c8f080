"""Cached distributions of dice notation, for estimates that must be fast.

`odds` is exact for all notation, but its running time is unbounded, so it needs a worker process.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from rules.dice.evaluator import evaluate_roll
from rules.dice.nodes import Chain, Node, Number, Pool, Roll, iter_pools, list_faces
from rules.dice.parser import parse_notation
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError

MAX_EXACT_FACE_COUNT = 400
"""The limit on the sum of dice × sides over all pools, above which a distribution is sampled."""
MAX_SAMPLE_COUNT = 500
MAX_SAMPLED_DICE_COUNT = 5_000

_SAMPLE_SEED = 0
_SIGNS_BY_SYMBOL = {"+": 1, "-": -1}

type _Weights = Mapping[int, int]
"""The relative frequency of each total."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """The probability of each total of a roll."""

    chances_by_total: Mapping[int, float]

    def compute_mean(self, transform: Callable[[int], float]) -> float:
        """Return the mean of `transform(total)`. That of a predicate is its probability."""
        return sum(transform(total) * chance for total, chance in self.chances_by_total.items())


@lru_cache(maxsize=1_024)
def get_distribution(notation: str) -> Distribution:
    """Return the distribution of the first roll in `notation`, or raise `UserError` if invalid.

    It is exact for a sum of plain dice within `MAX_EXACT_FACE_COUNT`, and otherwise sampled.
    """
    roll = parse_notation(notation)[0]
    face_count = sum(pool.count * len(list_faces(pool.sides)) for pool in iter_pools(roll.node))
    weights = _compute_exact_weights(roll.node) if face_count <= MAX_EXACT_FACE_COUNT else None
    weights = weights or _sample_weights(roll)
    weight_sum = sum(weights.values())
    return Distribution({total: weight / weight_sum for total, weight in weights.items()})


def _compute_exact_weights(node: Node) -> _Weights | None:
    """Return the weights of `node`, or None unless it only adds and subtracts plain dice."""
    weights: _Weights = {0: 1}
    match node:
        case Number():
            return {node.value: 1}
        case Pool() if not node.operators:
            die_weights = Counter(list_faces(node.sides))
            for _ in range(node.count):
                weights = _convolve_weights(weights, die_weights, sign=1)
            return weights
        case Chain():
            for symbol, operand in [("+", node.first), *node.operations]:
                operand_weights = _compute_exact_weights(operand)
                if symbol not in _SIGNS_BY_SYMBOL or not operand_weights:
                    return None
                weights = _convolve_weights(weights, operand_weights, _SIGNS_BY_SYMBOL[symbol])
            return weights
        case _:
            return None


def _convolve_weights(left: _Weights, right: _Weights, sign: int) -> _Weights:
    """Return the weights of `left` + `sign` × `right`."""
    weights = defaultdict[int, int](int)
    for left_total, left_weight in left.items():
        for right_total, right_weight in right.items():
            weights[left_total + sign * right_total] += left_weight * right_weight
    return weights


def _sample_weights(roll: Roll) -> _Weights:
    """Return the totals of seeded rolls. One that raises `UserError` counts as 0."""
    dice = create_seeded_roller(_SAMPLE_SEED)
    dice_count = max(1, sum(pool.count for pool in iter_pools(roll.node)))
    sample_count = min(MAX_SAMPLE_COUNT, 1 + MAX_SAMPLED_DICE_COUNT // dice_count)
    weights = Counter[int]()
    for _ in range(sample_count):
        total = 0
        with suppress(UserError):  # such as a division by zero
            total = evaluate_roll(roll, dice).total
        weights[total] += 1
    return weights
