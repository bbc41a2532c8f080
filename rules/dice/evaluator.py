"""The evaluator, which rolls a syntax tree and returns its total and its individual dice."""

from dataclasses import dataclass

from rules.dice.limits import MAX_DICE_PER_ROLL, MAX_OPERATIONS_PER_ROLL, MAX_REROLLS
from rules.dice.nodes import (
    ARITHMETIC_FUNCTIONS,
    D66,
    DIVISION_SYMBOLS,
    AddDie,
    Bracketed,
    Chain,
    Clamp,
    CountSuccesses,
    DecimalNumber,
    Explode,
    Filter,
    Group,
    Labelled,
    Negated,
    Node,
    Number,
    Pool,
    PoolOperator,
    Reroll,
    RerollRanked,
    Roll,
    Select,
    Sides,
    Value,
    list_faces,
)
from rules.dice.rng import DiceRoller
from rules.errors import UserError


class RolledPool:
    """The dice of one pool. A die is identified by its index in `values`."""

    __slots__ = ("annotations", "retained_indexes", "values")

    def __init__(self, values: list[int]) -> None:
        self.values = values
        self.retained_indexes: range | list[int] = range(len(values))
        """The dice that have not been dropped."""
        self.annotations: dict[int, str] = {}
        """The markdown of each die that an operator has affected, such as "1↑2"."""

    def format_die(self, index: int) -> str:
        """Return the markdown of the die at `index`, with the effect of each operator so far."""
        return self.annotations.get(index) or str(self.values[index])


@dataclass(slots=True)
class Outcome:
    """The result of evaluating `roll` once."""

    roll: Roll
    total: int
    pools: list[RolledPool]
    """In the order of the notation. A group's totals follow the pools of its members."""


def evaluate_roll(roll: Roll, dice: DiceRoller) -> Outcome:
    """Evaluate `roll` once. Raises `UserError` if it exceeds a limit or divides by zero."""
    evaluator = _Evaluator(dice)
    return Outcome(roll, evaluator.evaluate_node(roll.node) // 1, evaluator.pools)


def strike_through(markdown: str) -> str:
    """Return `markdown` as one struck-through span, since such spans cannot be nested."""
    return f"~~{markdown.replace('~', '')}~~"


class _Evaluator:
    """The state of one evaluation: its pools, and the work that counts against its limits."""

    __slots__ = ("dice", "dice_count", "operation_count", "pools", "reroll_count")

    def __init__(self, dice: DiceRoller) -> None:
        self.dice = dice
        self.pools: list[RolledPool] = []
        self.dice_count = 0
        self.reroll_count = 0
        self.operation_count = 0

    def evaluate_node(self, node: Node) -> Value:
        # The commonest nodes come first, and `isinstance` is faster than a class pattern.
        if isinstance(node, Pool):
            values = self._roll_new_dice(node.count, node.sides)
            rolled_pool = RolledPool(values)
            self.pools.append(rolled_pool)
            if not node.operators:
                return sum(values)
            return self._apply_operators(rolled_pool, node.operators, node.sides)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            total = self.evaluate_node(node.first)
            for symbol, operand in node.operations:
                value = self.evaluate_node(operand)
                if not value and symbol in DIVISION_SYMBOLS:
                    raise UserError("That roll divides by zero.")
                total = ARITHMETIC_FUNCTIONS[symbol](total, value)
            return total
        match node:
            case Labelled() | Bracketed():
                return self.evaluate_node(node.operand)
            case Negated():
                return -self.evaluate_node(node.operand)
            case DecimalNumber():
                return node.value
            case Group():
                totals = RolledPool([self.evaluate_node(member) // 1 for member in node.members])
                self.pools.append(totals)
                return self._apply_operators(totals, node.operators, sides=())

    def _apply_operators(
        self, rolled_pool: RolledPool, operators: tuple[PoolOperator, ...], sides: Sides
    ) -> int:
        values = rolled_pool.values
        for operator in operators:
            self.operation_count += len(rolled_pool.retained_indexes)
            if self.operation_count > MAX_OPERATIONS_PER_ROLL:
                raise UserError(
                    f"A roll can have {MAX_OPERATIONS_PER_ROLL:,} dice × operators at most."
                )
            match operator:
                case Select():
                    rolled_pool.retained_indexes = _select_indexes(rolled_pool, operator)
                case Explode():
                    self._explode_dice(rolled_pool, operator, sides)
                case Reroll():
                    self._reroll_dice(rolled_pool, operator, sides)
                case RerollRanked():
                    indexes = _select_indexes(rolled_pool, operator.selection)
                    self._replace_dice(rolled_pool, indexes, sides)
                case AddDie():
                    self._add_die(rolled_pool, operator, sides)
                case Filter():
                    rolled_pool.retained_indexes = [
                        index
                        for index in rolled_pool.retained_indexes
                        if operator.retains_value(values[index])
                    ]
                case Clamp():
                    _clamp_dice(rolled_pool, operator)
                case CountSuccesses():
                    return _count_successes(rolled_pool, operator)
        return sum(map(values.__getitem__, rolled_pool.retained_indexes))

    def _explode_dice(self, pool: RolledPool, explode: Explode, sides: Sides) -> None:
        values = pool.values
        is_exploding = explode.condition.accepts_value
        indexes = [index for index in pool.retained_indexes if is_exploding(values[index])]
        while indexes:
            new_values = self._roll_new_dice(len(indexes), sides)
            for index in indexes:
                pool.annotations[index] = f"{pool.format_die(index)}!"
            if explode.is_compounding:
                for index, value in zip(indexes, new_values, strict=True):
                    pool.annotations[index] += f"{value:+}"
                    values[index] += value
            else:
                indexes = list(range(len(values), len(values) + len(new_values)))
                pool.retained_indexes = [*pool.retained_indexes, *indexes]
                values += new_values
            new_dice = zip(indexes, new_values, strict=True)
            indexes = [index for index, value in new_dice if is_exploding(value)]

    def _reroll_dice(self, pool: RolledPool, reroll: Reroll, sides: Sides) -> None:
        values = pool.values
        needs_reroll = reroll.condition.accepts_value
        indexes = pool.retained_indexes
        while indexes := [index for index in indexes if needs_reroll(values[index])]:
            self._replace_dice(pool, indexes, sides)
            if reroll.is_once:
                return

    def _replace_dice(self, pool: RolledPool, indexes: list[int], sides: Sides) -> None:
        self.reroll_count += len(indexes)
        if self.reroll_count > MAX_REROLLS:
            raise UserError(f"That took more than {MAX_REROLLS:,} rerolls, the most allowed.")
        for index, value in zip(indexes, self._draw_values(len(indexes), sides), strict=True):
            pool.annotations[index] = f"{strike_through(pool.format_die(index))}→{value}"
            pool.values[index] = value

    def _add_die(self, pool: RolledPool, operator: AddDie, sides: Sides) -> None:
        for index in pool.retained_indexes:
            if operator.condition.accepts_value(pool.values[index]):
                pool.annotations[index] = f"{pool.format_die(index)}!"
                pool.retained_indexes = [*pool.retained_indexes, len(pool.values)]
                pool.values += self._roll_new_dice(1, sides)
                return

    def _roll_new_dice(self, count: int, sides: Sides) -> list[int]:
        """Return the values of dice that count against `MAX_DICE_PER_ROLL`, as rerolls do not."""
        self.dice_count += count
        if self.dice_count > MAX_DICE_PER_ROLL:
            raise UserError(
                f"A roll can have {MAX_DICE_PER_ROLL:,} dice at most, explosions included."
            )
        return self._draw_values(count, sides)

    def _draw_values(self, count: int, sides: Sides) -> list[int]:
        if isinstance(sides, int):
            if sides != D66:
                return self.dice(count, sides)
            faces = self.dice(2 * count, 6)
            return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
        die_faces = list_faces(sides)
        return [die_faces[face - 1] for face in self.dice(count, len(die_faces))]


def _select_indexes(pool: RolledPool, selection: Select) -> list[int]:
    indexes = sorted(pool.retained_indexes, key=pool.values.__getitem__)
    return indexes[selection.get_retained_slice(len(indexes))]


def _clamp_dice(pool: RolledPool, clamp: Clamp) -> None:
    arrow = "↑" if clamp.is_minimum else "↓"
    for index in pool.retained_indexes:
        clamped_value = clamp.clamp_value(pool.values[index])
        if clamped_value != pool.values[index]:
            pool.annotations[index] = f"{pool.format_die(index)}{arrow}{clamped_value}"
            pool.values[index] = clamped_value


def _count_successes(pool: RolledPool, operator: CountSuccesses) -> int:
    total = 0
    for index in pool.retained_indexes:
        if score := operator.get_score(pool.values[index]):
            pool.annotations[index] = pool.format_die(index) + ("✓" if score > 0 else "✗")
            total += score
    return total
