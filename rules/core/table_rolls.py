"""Rolls on random tables, whose entries may roll on other tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.name_matching import normalize_name
from rules.core.random_tables import RandomTable, roll_inline_dice
from rules.core.table_parsing.lines import format_excerpt
from rules.core.table_parsing.ranges import is_d66_notation
from rules.dice import DiceRoller, roll_notation
from rules.errors import UserError
from rules.markdown import Markup

MAX_TABLE_DEPTH = 5
MAX_TABLE_ROLLS = 20

type TableFinder = Callable[[str], RandomTable | None]
"""Returns the table with a name, or None."""


class TableReferenceError(UserError):
    """A reference to a table is missing, cyclic or over a limit. The message names tables."""


class TableRollResult(NamedTuple):
    text: Markup
    """The selected entry, with its inline dice and its references rolled."""
    breakdown: Markup
    """The roll that selected the entry. It has nothing of the referenced tables."""


def roll_table(
    table: RandomTable,
    dice: DiceRoller,
    find_table: TableFinder,
    modifier: int = 0,
    *,
    reference_dice: DiceRoller | None = None,
) -> TableRollResult:
    """Roll on `table` with `modifier`, and on each table that the selected entry references.

    The referenced tables use `reference_dice`, which defaults to `dice`.
    Raises `TableReferenceError` for an invalid reference, and `UserError` for a modified d66.
    """
    if modifier and is_d66_notation(table.dice):
        raise UserError("A d66 table takes no modifier.")
    return _TableRoller(dice, reference_dice or dice, find_table).roll_entry(table, (), modifier)


def validate_references(table: RandomTable, find_table: TableFinder) -> None:
    """Raise `TableReferenceError` if `table` leads back to itself, or is nested too deeply.

    A missing table is allowed, since it can be saved later.
    """
    key = normalize_name(table.name)
    referrers = [table]
    for _ in range(MAX_TABLE_DEPTH):
        references_by_key = {
            normalize_name(name): (name, referrer)
            for referrer in referrers
            for name in referrer.list_referenced_names()
        }
        if key in references_by_key:
            _, referrer = references_by_key[key]
            raise _build_cycle_error(referrer, table)
        found_tables = (find_table(name) for name, _ in references_by_key.values())
        referrers = list(filter(None, found_tables))
    if referrers:
        raise _build_depth_error(table)


@dataclass(slots=True)
class _TableRoller:
    dice: DiceRoller
    reference_dice: DiceRoller
    find_table: TableFinder
    roll_count: int = 0

    def roll_entry(
        self, table: RandomTable, ancestors: tuple[RandomTable, ...], modifier: int = 0
    ) -> TableRollResult:
        self.roll_count += 1
        if self.roll_count > MAX_TABLE_ROLLS:
            raise TableReferenceError(f"One roll can use {MAX_TABLE_ROLLS} tables at most.")
        dice = self.reference_dice if ancestors else self.dice
        result = roll_notation(f"{table.dice}{modifier:+}" if modifier else table.dice, dice)
        inline_result = roll_inline_dice(
            table.get_entry(result.total).text,
            dice,
            allows_unbracketed=True,
            roll_reference=lambda name: self._roll_reference(name, (*ancestors, table)),
        )
        return TableRollResult(inline_result.text, Markup(result))

    def _roll_reference(self, name: str, ancestors: tuple[RandomTable, ...]) -> Markup:
        if not (table := self.find_table(name)):
            raise TableReferenceError(
                f"{ancestors[-1].name} rolls on {format_excerpt(name)}, but there is no such table."
            )
        if any(ancestor.name == table.name for ancestor in ancestors):
            raise _build_cycle_error(ancestors[-1], table)
        if len(ancestors) == MAX_TABLE_DEPTH:
            raise _build_depth_error(ancestors[0])
        return self.roll_entry(table, ancestors).text


def _build_cycle_error(referrer: RandomTable, table: RandomTable) -> TableReferenceError:
    return TableReferenceError(
        f"{table.name} would roll on itself, from an entry of {referrer.name}."
    )


def _build_depth_error(table: RandomTable) -> TableReferenceError:
    return TableReferenceError(f"{table.name} nests tables more than {MAX_TABLE_DEPTH} deep.")
