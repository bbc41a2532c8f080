"""Dice formulas: the subset of notation that is cheap to roll and has a known range."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.number_parsing import validate_range
from rules.core.parameters import MAX_MANUAL_ROLL
from rules.core.result_summaries import RollSummary
from rules.dice import DiceRoller, parse_notation
from rules.dice.evaluator import evaluate_roll
from rules.dice.formatting import RollBreakdown
from rules.dice.nodes import (
    FUDGE,
    Chain,
    Comparison,
    Explode,
    Node,
    Number,
    Pool,
    Roll,
    Select,
    list_faces,
)
from rules.dice.unparse import unparse_rolls
from rules.errors import UserError
from rules.markdown import Text

MAX_DICE_COUNT = 40
MAX_SIDES = 100
MAX_CONSTANT = 1_000
MAX_FORMULA_LENGTH = 40

_SYNTAX_HINT = "Give dice and numbers to add up, such as d20, 2d6+1, 4dF, 2d20kh1 or d6!."


class _Term(NamedTuple):
    symbol: str
    node: Pool | Number


class FormulaRoll(NamedTuple):
    total: int
    dice_text: Text
    """The dice alone, such as "2d6 (3, 4)"."""
    modifiers: Modifiers

    def format_breakdown(self, *, is_secret: bool) -> Text:
        """Return the dice and, unless the roll `is_secret`, the modifiers and the total."""
        if is_secret:
            return t"{self.dice_text} + ?"
        return t"{self.dice_text}{ModifierText(self.modifiers)} = **{self.total}**"

    def summarize_roll(self, *, is_hidden: bool) -> RollSummary:
        bonus = sum_modifiers(self.modifiers)
        return RollSummary(self.total - bonus, bonus, is_hidden, self.dice_text)


@dataclass(frozen=True, slots=True)
class Formula:
    """A sum of pools and a constant."""

    notation: str
    pools: Roll | None
    """The formula without `constant`, or None if it has no dice."""
    constant: int

    def __str__(self) -> str:
        return self.notation

    def roll_total(
        self, dice: DiceRoller, modifiers: Modifiers, manual_roll: int | None = None
    ) -> FormulaRoll:
        """Roll the dice, or use `manual_roll` as their sum. Raises `UserError` if impossible."""
        if not self.pools:
            total = self.constant + sum_modifiers(modifiers)
            return FormulaRoll(total, t"{self.constant}", modifiers)
        modifiers = filter_nonzero((self.constant, "base")) + modifiers
        if manual_roll is None:
            outcome = evaluate_roll(self.pools, dice)
            dice_total = outcome.total
            dice_text = t"{RollBreakdown(outcome)}"
        else:
            notation = unparse_rolls([self.pools])
            minimum, maximum = _get_range(self.pools.node)
            dice_total = validate_range(manual_roll, f"A real {notation}", minimum, maximum)
            dice_text = t"{notation} ({dice_total})"
        return FormulaRoll(dice_total + sum_modifiers(modifiers), dice_text, modifiers)


@lru_cache(maxsize=1_024)
def parse_formula(text: str) -> Formula:
    """Return the formula in `text`. Raises `UserError` if it is invalid or exceeds a limit."""
    try:
        roll, *other_rolls = parse_notation(text)
    except UserError:
        raise UserError(f"I can't read “{text[:MAX_FORMULA_LENGTH]}”. {_SYNTAX_HINT}") from None
    if other_rolls or roll.repeat_count > 1 or roll.success_test or roll.label:
        raise UserError(f"That must be one roll, with no words after it. {_SYNTAX_HINT}")
    constant = 0
    pool_terms: list[tuple[str, Pool]] = []
    for symbol, node in _iter_terms(roll.node):
        if isinstance(node, Pool):
            pool_terms.append((symbol, _validate_pool(node)))
        else:
            constant += node.value if symbol == "+" else -node.value
    validate_range(constant, "The number that is added", -MAX_CONSTANT, MAX_CONSTANT)
    if sum(pool.count for _, pool in pool_terms) > MAX_DICE_COUNT:
        raise UserError(f"A formula can have {MAX_DICE_COUNT} dice at most.")
    notation = unparse_rolls([roll]).replace(" ", "")
    if len(notation) > MAX_FORMULA_LENGTH:
        raise UserError(f"A formula can be {MAX_FORMULA_LENGTH} characters at most.")
    if not pool_terms:
        return Formula(notation, None, constant)
    (first_symbol, first_pool), *other_terms = pool_terms
    if first_symbol == "-":
        raise UserError(f"The first dice can't be subtracted. {_SYNTAX_HINT}")
    return Formula(notation, Roll(Chain(first_pool, [*other_terms])), constant)


def _iter_terms(node: Node) -> Iterator[_Term]:
    """Yield each term of the sum `node`. Raises `UserError` if it is not a flat sum."""
    operations = [("+", node.first), *node.operations] if isinstance(node, Chain) else [("+", node)]
    for symbol, operand in operations:
        if symbol not in {"+", "-"} or not isinstance(operand, Pool | Number):
            raise UserError(f"A formula can only add and subtract. {_SYNTAX_HINT}")
        yield _Term(symbol, operand)


def _validate_pool(pool: Pool) -> Pool:
    if not pool.count or isinstance(pool.sides, tuple):
        raise UserError(f"A formula needs one or more ordinary dice. {_SYNTAX_HINT}")
    if pool.sides != FUDGE and pool.sides > MAX_SIDES:
        raise UserError(f"A formula's dice can have {MAX_SIDES} sides at most.")
    highest_face = Comparison("=", list_faces(pool.sides)[-1])
    for operator in pool.operators:
        is_plain_explosion = isinstance(operator, Explode) and operator.condition == highest_face
        if len(pool.operators) > 1 or not (is_plain_explosion or isinstance(operator, Select)):
            raise UserError(
                f"A formula's dice can keep, drop or explode, and no more. {_SYNTAX_HINT}"
            )
    return pool


def _get_range(node: Node) -> tuple[int, int]:
    """Return the lowest and the highest total of the sum `node`."""
    minimum = 0
    maximum = 0
    for symbol, pool in _iter_terms(node):
        low = evaluate_roll(Roll(pool), lambda count, _: [1] * count).total
        if isinstance(pool, Pool) and any(isinstance(part, Explode) for part in pool.operators):
            high = MAX_MANUAL_ROLL
        else:
            high = evaluate_roll(Roll(pool), lambda count, sides: [sides] * count).total
        minimum += low if symbol == "+" else -high
        maximum += high if symbol == "+" else -low
    return minimum, maximum
