"""The exact probability distribution of a syntax tree. An icepool `Die` is any distribution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple, cast

import icepool
from icepool import Die

from rules.dice.nodes import (
    ARITHMETIC_FUNCTIONS,
    DIVISION_SYMBOLS,
    AddDie,
    Chain,
    Clamp,
    CountSuccesses,
    DecimalNumber,
    Explode,
    Filter,
    Group,
    Negated,
    Node,
    Number,
    Pool,
    PoolOperator,
    Reroll,
    RerollRanked,
    Select,
    Value,
    list_faces,
)
from rules.errors import UserError

NEGLIGIBLE_PROBABILITY = Fraction(1, 10**9)

type _Multiset = tuple[int, ...]
"""The values of several dice, in ascending order."""


class _BaseDie(NamedTuple):
    """One die of a pool before any operator, which is what a reroll or an explosion rolls."""

    faces: Sequence[int]
    """A custom die can repeat a face."""
    explosion_cutoff: Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    """The distribution of a roll's total."""

    weights: dict[int, int]
    """The number of ways to roll each possible total, in ascending order of total."""

    @property
    def minimum(self) -> int:
        return min(self.weights)

    @property
    def maximum(self) -> int:
        return max(self.weights)

    @property
    def mean(self) -> Fraction:
        weighted_sum = sum(total * weight for total, weight in self.weights.items())
        return Fraction(weighted_sum, sum(self.weights.values()))

    def get_chance(self, predicate: Callable[[int], bool]) -> Fraction:
        """Return the probability of a total that satisfies `predicate`."""
        matching_weight = sum(weight for total, weight in self.weights.items() if predicate(total))
        return Fraction(matching_weight, sum(self.weights.values()))


def compute_odds(node: Node, explosion_cutoff: Fraction = NEGLIGIBLE_PROBABILITY) -> Odds:
    """Return the distribution of `node`. Raises `UserError` if it can divide by zero.

    An explosion is expanded until the probability that it continues is at most `explosion_cutoff`.
    """
    distribution = _compute_total(node, explosion_cutoff)
    return Odds({total: weight for total, weight in distribution.items() if weight})


def _compute_total(node: Node, explosion_cutoff: Fraction) -> Die[int]:
    """Return the distribution of `node`, rounded down."""
    return _compute_node(node, explosion_cutoff).map(lambda value: value // 1)


def _compute_node(node: Node, explosion_cutoff: Fraction) -> Die[Value]:
    match node:
        case Pool():
            return _compute_pool(node, explosion_cutoff)
        case Number() | DecimalNumber():
            return Die([node.value])
        case Group():
            return _compute_group(node, explosion_cutoff)
        case Chain():
            total = _compute_node(node.first, explosion_cutoff)
            for symbol, operand in node.operations:
                value = _compute_node(operand, explosion_cutoff)
                if symbol in DIVISION_SYMBOLS and 0 in value:
                    raise UserError("That roll can divide by zero.")
                total = total.binary_operator(value, ARITHMETIC_FUNCTIONS[symbol])
            return total
        case Negated():
            return -_compute_node(node.operand, explosion_cutoff)
        case _:
            return _compute_node(node.operand, explosion_cutoff)


def _compute_group(group: Group, explosion_cutoff: Fraction) -> Die[int]:
    members = [_compute_total(member, explosion_cutoff) for member in group.members]
    if not group.operators:
        return reduce(lambda left, right: left + right, members)
    multiset = _merge_multisets(list(map(_wrap_in_multiset, members)))
    operators = [
        operator for operator in group.operators if not isinstance(operator, CountSuccesses)
    ]
    base_die = _BaseDie((), explosion_cutoff)
    return _sum_multisets(1, multiset, operators, base_die, _get_score_function(group.operators))


def _get_score_function(operators: Sequence[PoolOperator]) -> Callable[[int], int]:
    """Return the function from a die's value to what it contributes to the total."""
    match operators:
        case [*_, CountSuccesses() as counting]:
            return counting.get_score
        case _:
            return lambda value: value


def _compute_pool(pool: Pool, explosion_cutoff: Fraction) -> Die[int]:
    """Apply operators to a single die for as long as the dice are independent, which is cheaper."""
    if not pool.count:
        return Die([0])
    base_die = _BaseDie(list_faces(pool.sides), explosion_cutoff)
    operators = list(pool.operators)
    get_score = _get_score_function(pool.operators)
    match operators:
        case [*_, CountSuccesses()]:
            operators.pop()
        case [*_, Explode(condition)]:
            # Compounding gives the same total from fewer dice.
            operators[-1] = Explode(condition, is_compounding=True)

    die: Die[int] = Die(base_die.faces)
    while operators and _preserves_dice_count(operators[0]):
        multiset = _apply_per_die(_wrap_in_multiset(die), operators.pop(0), base_die)
        die = multiset.map(sum, star=False)

    selections = [operator for operator in operators if isinstance(operator, Select)]
    if selections and len(selections) == len(operators):
        return _sum_selected_dice(pool.count, die, selections, get_score)
    return _sum_multisets(pool.count, _wrap_in_multiset(die), operators, base_die, get_score)


def _preserves_dice_count(operator: PoolOperator) -> bool:
    if isinstance(operator, Explode):
        return operator.is_compounding
    return not isinstance(operator, Select | Filter | RerollRanked | AddDie)


def _sum_selected_dice(
    count: int, die: Die[int], selections: list[Select], get_score: Callable[[int], int]
) -> Die[int]:
    """Return the total of `count` independent dice after `selections`, without enumerating them."""
    ranks = range(count)
    for selection in selections:
        ranks = ranks[selection.get_retained_slice(len(ranks))]
    retained_dice = die.pool(count)[ranks.start : ranks.stop]
    return cast("Die[int]", retained_dice.sum({value: get_score(value) for value in die}))


def _sum_multisets(
    count: int,
    multiset: Die[_Multiset],
    operators: Sequence[PoolOperator],
    base_die: _BaseDie,
    get_score: Callable[[int], int],
) -> Die[int]:
    """Return the total of `count` independent multisets, merged when an operator needs it."""
    for operator in operators:
        if isinstance(operator, Select):
            multiset = _apply_selection(_merge_multisets([multiset] * count), operator)
            count = 1
        elif isinstance(operator, RerollRanked | AddDie):
            multiset = _apply_new_dice(_merge_multisets([multiset] * count), operator, base_die)
            count = 1
        else:
            multiset = _apply_per_die(multiset, operator, base_die)
    total: Die[int] = multiset.map(lambda values: sum(map(get_score, values)), star=False)
    return count @ total.simplify()


def _apply_selection(multiset: Die[_Multiset], selection: Select) -> Die[_Multiset]:
    return multiset.map(
        lambda values: values[selection.get_retained_slice(len(values))], star=False
    )


def _apply_new_dice(
    multiset: Die[_Multiset], operator: RerollRanked | AddDie, base_die: _BaseDie
) -> Die[_Multiset]:
    """Apply an operator whose new dice depend on the whole pool."""
    new_die = _wrap_in_multiset(Die(base_die.faces))

    def apply_to_values(values: _Multiset) -> Die[_Multiset]:
        retained_values = list(values)
        if isinstance(operator, AddDie):
            new_count = int(any(map(operator.condition.accepts_value, values)))
        else:
            del retained_values[operator.selection.get_retained_slice(len(values))]
            new_count = len(values) - len(retained_values)
        return _merge_multisets([Die([tuple(retained_values)]), *[new_die] * new_count])

    return multiset.map(apply_to_values, star=False)


def _apply_per_die(
    multiset: Die[_Multiset], operator: PoolOperator, base_die: _BaseDie
) -> Die[_Multiset]:
    @cache
    def compute_new_dice() -> Die[_Multiset]:
        """Return what `operator` rolls for one die that meets its condition."""
        faces = base_die.faces
        match operator:
            case Explode():
                return _compute_explosion(base_die, operator)
            case Reroll(condition, is_once=False):
                final_faces = [face for face in faces if not condition.accepts_value(face)]
                return _wrap_in_multiset(Die(final_faces))
            case _:
                return _wrap_in_multiset(Die(faces))

    def apply_to_die(value: int) -> Die[_Multiset]:
        match operator:
            case Filter() if not operator.retains_value(value):
                return Die([()])
            case Clamp():
                return Die([(operator.clamp_value(value),)])
            case Reroll() if operator.condition.accepts_value(value):
                return compute_new_dice()
            case Explode() if operator.condition.accepts_value(value):
                return _add_explosion(value, compute_new_dice(), operator)
            case _:
                return Die([(value,)])

    return multiset.map(
        lambda values: _merge_multisets([apply_to_die(value) for value in values]), star=False
    )


def _compute_explosion(base_die: _BaseDie, explode: Explode) -> Die[_Multiset]:
    """Return the dice that one explosion adds, including those of further explosions."""
    faces = base_die.faces
    is_exploding = explode.condition.accepts_value
    explosion_chance = Fraction(len([face for face in faces if is_exploding(face)]), len(faces))
    new_dice = _wrap_in_multiset(Die(faces))
    continuation_chance = explosion_chance
    while continuation_chance > base_die.explosion_cutoff:
        continuation_chance *= explosion_chance
        new_dice = Die(
            [
                _add_explosion(face, new_dice, explode) if is_exploding(face) else (face,)
                for face in faces
            ]
        )
    return new_dice


def _add_explosion(value: int, new_dice: Die[_Multiset], explode: Explode) -> Die[_Multiset]:
    """Return the die `value` combined with the `new_dice` of its explosion."""
    if explode.is_compounding:
        return new_dice.map(lambda values: (value + values[0],), star=False)
    return _merge_multisets([Die([(value,)]), new_dice])


def _wrap_in_multiset(die: Die[int]) -> Die[_Multiset]:
    return die.map(lambda value: (value,))


def _merge_multisets(multisets: list[Die[_Multiset]]) -> Die[_Multiset]:
    def merge_values(left: _Multiset, right: _Multiset) -> _Multiset:
        return tuple(sorted(left + right))

    def merge_pair(left: Die[_Multiset], right: Die[_Multiset]) -> Die[_Multiset]:
        return icepool.map(merge_values, left, right, star=False)

    return reduce(merge_pair, multisets) if multisets else Die([()])
