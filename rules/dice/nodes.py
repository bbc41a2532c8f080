"""The syntax tree of dice notation. Nodes are shared through a cache, so never mutate one."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final, Literal

FUDGE: Final = "F"
"""The `sides` of a Fudge die, whose faces are -1, 0 and 1."""
D66: Final = 66
"""The `sides` of two d6 that are read as tens and units."""

type Value = int | Fraction
"""An intermediate result, which is a fraction only if a decimal number contributed to it."""

DIVISION_SYMBOLS = frozenset("/%")
ARITHMETIC_FUNCTIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
_COMPARISON_FUNCTIONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_STRICT_COMPARISON_OFFSETS = {">": 1, "<": -1}
_FUDGE_FACES = (-1, 0, 1)
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(slots=True)
class Comparison:
    """A condition on the value of one die, or on a total."""

    symbol: str
    target: int

    def accepts_value(self, value: int) -> bool:
        return _COMPARISON_FUNCTIONS[self.symbol](value, self.target)

    def get_margin(self, value: int) -> int:
        """Return the distance from `value` to the accepted value that is nearest to `target`."""
        return abs(value - self.target - _STRICT_COMPARISON_OFFSETS.get(self.symbol, 0))


@dataclass(slots=True)
class Select:
    """Keep or drop the `count` highest or lowest dice."""

    is_keep: bool
    is_highest: bool
    count: int
    is_middle: bool = False
    """Whether the middle dice are kept instead. If the rest are odd, more high ones are dropped."""

    def get_retained_slice(self, dice_count: int) -> slice:
        """Return the slice that remains of `dice_count` dice in ascending order."""
        selected_count = min(self.count, dice_count)
        if self.is_middle:
            start = (dice_count - selected_count) // 2
            return slice(start, start + selected_count)
        boundary = dice_count - selected_count if self.is_highest else selected_count
        return slice(boundary, None) if self.is_keep == self.is_highest else slice(None, boundary)


@dataclass(slots=True)
class Filter:
    """Keep or drop the dice that meet `condition`."""

    is_keep: bool
    condition: Comparison

    def retains_value(self, value: int) -> bool:
        return self.condition.accepts_value(value) == self.is_keep


@dataclass(slots=True)
class Explode:
    """Roll another die for each die that meets `condition`, recursively."""

    condition: Comparison
    is_compounding: bool
    """Whether the new value is added to the die that exploded, instead of joining the pool."""


@dataclass(slots=True)
class Reroll:
    """Replace each die that meets `condition`, either once or until none does."""

    condition: Comparison
    is_once: bool


@dataclass(slots=True)
class RerollRanked:
    """Replace, once, the dice that `selection` would keep."""

    selection: Select


@dataclass(slots=True)
class AddDie:
    """Roll one more die if any die meets `condition`."""

    condition: Comparison


@dataclass(slots=True)
class Clamp:
    """Impose a minimum or a maximum on each die."""

    bound: int
    is_minimum: bool

    def clamp_value(self, value: int) -> int:
        return max(value, self.bound) if self.is_minimum else min(value, self.bound)


@dataclass(slots=True)
class CountSuccesses:
    """Count the dice that meet `condition`, instead of summing their values."""

    condition: Comparison
    failure_condition: Comparison | None = None
    """Each die that meets this subtracts one from the count."""

    def get_score(self, value: int) -> int:
        """Return what a die with `value` adds to the count."""
        is_failure = bool(self.failure_condition and self.failure_condition.accepts_value(value))
        return self.condition.accepts_value(value) - is_failure


type PoolOperator = (
    Select | Filter | Explode | Reroll | RerollRanked | AddDie | Clamp | CountSuccesses
)
type Sides = int | Literal["F"] | tuple[int, ...]
"""A tuple lists custom faces, in ascending order."""


@dataclass(slots=True)
class Pool:
    """`count` dice of one kind, and the operators that apply to them from left to right."""

    count: int
    sides: Sides
    operators: tuple[PoolOperator, ...] = ()


@dataclass(slots=True)
class Number:
    value: int
    name: str = ""
    """The name of the character's bonus that `value` was resolved from, if any."""


@dataclass(slots=True)
class DecimalNumber:
    value: Fraction
    digits: str


@dataclass(slots=True)
class Group:
    """The sum of `members`, whose totals `operators` keep, drop or count as if they were dice."""

    members: list[Node]
    operators: tuple[PoolOperator, ...]


@dataclass(slots=True)
class Chain:
    """Arithmetic operations of equal precedence, which apply from left to right."""

    first: Node
    operations: list[Operation]


@dataclass(slots=True)
class Negated:
    operand: Node


@dataclass(slots=True)
class Bracketed:
    operand: Node


@dataclass(slots=True)
class Labelled:
    operand: Node
    label: str


type Node = Pool | Number | DecimalNumber | Group | Chain | Negated | Bracketed | Labelled

type Operation = tuple[str, Node]
"""A key of `ARITHMETIC_FUNCTIONS` and its right operand. A plain tuple is the fastest to build."""


@dataclass(slots=True)
class Roll:
    """One expression, with what applies to it as a whole."""

    node: Node
    success_test: Comparison | None = None
    label: str = ""
    repeat_count: int = 1
    footnotes: tuple[str, ...] = field(default=(), compare=False)
    """Which readings were taken, where other notations give the same text another meaning."""
    breakdown_template: str = field(default="", compare=False, repr=False)
    """The cache of `unparse.get_breakdown_template`."""


def list_faces(sides: Sides) -> Sequence[int]:
    """Return every face of a die, in ascending order."""
    if sides == FUDGE:
        return _FUDGE_FACES
    if isinstance(sides, tuple):
        return sides
    return _D66_FACES if sides == D66 else range(1, sides + 1)


def iter_pools(node: Node) -> Iterator[Pool]:
    """Yield each pool in the tree `node`, from left to right."""
    match node:
        case Pool():
            yield node
        case Chain():
            yield from iter_pools(node.first)
            for _, operand in node.operations:
                yield from iter_pools(operand)
        case Group():
            for member in node.members:
                yield from iter_pools(member)
        case Negated() | Bracketed() | Labelled():
            yield from iter_pools(node.operand)
