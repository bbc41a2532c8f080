"""Converting item stacks to and from the rows of a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from itertools import dropwhile
from typing import NamedTuple

from bot.exports.archives import unpack_file
from bot.exports.csv_dialect import (
    CSV_ENCODING,
    Column,
    escape_cell,
    format_decimal,
    is_total_label,
    parse_header,
    parse_table,
    unescape_cell,
)
from bot.exports.workbooks import is_workbook, parse_workbook
from rules.core.catalogue import Catalogue, Item
from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.inventory import MAX_ITEM_NOTE_LENGTH, ItemStack, build_money_stack, validate_stack
from rules.core.name_matching import normalize_whitespace
from rules.core.number_parsing import parse_decimal, parse_int
from rules.core.quantities import parse_count
from rules.errors import UserError
from rules.markdown import truncate_text

_MAX_QUOTED_NAME_LENGTH = 60
_KNOWN_HEADINGS = frozenset[str](Column)
_PLACEHOLDER_DASHES = "-–—"
_THOUSANDS_GROUP_PATTERN = re.compile(r"[0-9]{3}")
_WEIGHT_UNIT_PATTERN = re.compile(r"(?<=\d) ?(?:lbs?|pounds?|kgs?|kilos?)\.?$", re.IGNORECASE)


class RowNotice(Enum):
    """A way in which a row was not imported exactly as it was written."""

    TOTAL_SKIPPED = auto()
    ZERO_SKIPPED = auto()
    QUANTITY_DEFAULTED = auto()
    CONTAINER_DEFAULTED = auto()
    NAME_INFLECTED = auto()
    NOTE_TRUNCATED = auto()
    WEIGHT_UNIT_IGNORED = auto()


class InventoryRow(NamedTuple):
    """A stack, and the name of its container."""

    container: str
    """Empty for the hold."""
    stack: ItemStack
    row_number: int = 0
    """The 1-based position in an imported file."""


class ParsedSpreadsheet(NamedTuple):
    rows: list[InventoryRow]
    row_numbers_by_notice: dict[RowNotice, list[int]]


def write_csv(rows: Iterable[InventoryRow], catalogue: Catalogue[Item]) -> bytes:
    """Return a CSV file of `rows`, with default prices and encumbrances from `catalogue`.

    Money is always named "Credits", which every campaign can import.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(Column)
    writer.writerows(_format_row(row, catalogue) for row in rows)
    return buffer.getvalue().encode(CSV_ENCODING)


def parse_spreadsheet(
    data: bytes, catalogue: Catalogue[Item], *, is_gm: bool, currency: Currency = DEFAULT_CURRENCY
) -> ParsedSpreadsheet:
    """Parse the workbook or CSV file `data`, or raise `UserError` for its first invalid row.

    A row that is named "Credits" or after `currency` is money, which requires `is_gm`. Blank rows,
    totals, repeated headers and rows with a quantity of 0 are skipped.
    """
    header, numbered_rows = (
        parse_workbook(data) if is_workbook(data) else parse_table(unpack_file(data))
    )
    parser = _RowParser(header, catalogue, currency, is_gm=is_gm)
    inventory_rows = []
    for row_number, raw_cells in numbered_rows:
        try:
            if inventory_row := parser.parse_row(row_number, raw_cells):
                inventory_rows.append(inventory_row)
        except UserError as error:
            raise build_row_error(row_number, error) from None
    if not inventory_rows:
        raise UserError("The file has no items under its header.")
    # A merged Container cell has a value only in its first row.
    for row in dropwhile(lambda row: not row.container, inventory_rows):
        if not row.container:
            parser.record_notice(RowNotice.CONTAINER_DEFAULTED, row.row_number)
    return ParsedSpreadsheet(inventory_rows, parser.row_numbers_by_notice)


def build_row_error(number: int, cause: UserError) -> UserError:
    """Return the error that rejects a whole import because of `cause` in row `number`."""
    return UserError(f"Row {number}: {cause} Nothing was imported.")


def _format_row(row: InventoryRow, catalogue: Catalogue[Item]) -> list[str | int | None]:
    """Return the cells of `row`, in the order of `Column`."""
    stack = row.stack
    item = catalogue.get(stack.name)
    price = item.price if item and stack.price is None else stack.price
    encumbrance = item.encumbrance if item and stack.encumbrance is None else stack.encumbrance
    return [
        escape_cell(stack.name),
        stack.quantity,
        escape_cell(stack.note),
        escape_cell(row.container),
        price,
        "" if encumbrance is None else format_decimal(encumbrance),
        stack.claimed or "",
        stack.spent or "",
    ]


@dataclass(frozen=True, slots=True)
class _RowParser:
    """Parses the rows below `header`. Its methods raise `UserError` for an invalid row."""

    header: list[str]
    catalogue: Catalogue[Item]
    currency: Currency
    is_gm: bool
    row_numbers_by_notice: dict[RowNotice, list[int]] = field(default_factory=dict)

    def parse_row(self, row_number: int, raw_cells: list[str]) -> InventoryRow | None:
        """Return the stack in `raw_cells`, or None if the row is skipped."""
        # Before unescaping, since an escaped "Total" is the name of an item.
        is_total = any(map(is_total_label, raw_cells[: self.header.index(Column.ITEM) + 1]))
        cells = [unescape_cell(normalize_whitespace(cell)) for cell in raw_cells]
        if is_total:
            self.record_notice(RowNotice.TOTAL_SKIPPED, row_number)
            return None
        if not any(cells) or parse_header(cells) == self.header:
            return None
        self._check_cell_count(cells)
        cells_by_heading = dict(zip(self.header, cells, strict=False))
        name = cells_by_heading.get(Column.ITEM)
        if not name:
            raise UserError("It has no Item.")
        quantity = self._parse_quantity(row_number, cells_by_heading.get(Column.QUANTITY, ""), name)
        if quantity == 0:
            self.record_notice(RowNotice.ZERO_SKIPPED, row_number)
            return None
        if self.currency.matches_name(name):
            if not self.is_gm:
                raise UserError(f"Only the GM can import {self.currency.inline_name}.")
            stack = build_money_stack(quantity)
        else:
            stack = self._parse_item_stack(row_number, cells, cells_by_heading, quantity)
        return InventoryRow(cells_by_heading.get(Column.CONTAINER, ""), stack, row_number)

    def record_notice(self, notice: RowNotice, row_number: int) -> None:
        self.row_numbers_by_notice.setdefault(notice, []).append(row_number)

    def _parse_quantity(self, row_number: int, cell: str, item_name: str) -> int:
        """Return the number in `cell`. An empty one is 1 if `item_name` starts with a letter."""
        if cell:
            return parse_count(cell, Column.QUANTITY, minimum=0)
        if self.currency.matches_name(item_name) or not item_name[0].isalpha():
            raise UserError(f"“{item_name[:_MAX_QUOTED_NAME_LENGTH]}” has no Quantity.")
        self.record_notice(RowNotice.QUANTITY_DEFAULTED, row_number)
        return 1

    def _check_cell_count(self, cells: list[str]) -> None:
        """Reject surplus cells, such as the one that an unquoted thousands separator creates."""
        next_index = self.header.index(Column.QUANTITY) + 1
        is_quantity_split = (
            next_index < min(len(self.header), len(cells))
            and not self.header[next_index]
            and _THOUSANDS_GROUP_PATTERN.fullmatch(cells[next_index]) is not None
        )
        if is_quantity_split or any(cells[len(self.header) :]):
            raise UserError(
                "It has more cells than the header. Put 1,200 in quotes, or write 1200."
            )

    def _parse_item_stack(
        self, row_number: int, cells: list[str], cells_by_heading: dict[str, str], quantity: int
    ) -> ItemStack:
        price_cell = cells_by_heading.get(Column.PRICE, "")
        price = _parse_non_negative(self.currency.strip_unit(price_cell))
        weight_cell = cells_by_heading.get(Column.ENCUMBRANCE, "")
        weight_text = _WEIGHT_UNIT_PATTERN.sub("", weight_cell)
        encumbrance = _parse_non_negative(weight_text)
        if encumbrance is not None and weight_text != weight_cell:
            self.record_notice(RowNotice.WEIGHT_UNIT_IGNORED, row_number)
        if price is not None and price % 1 != 0:
            price = None
        parsed_headings = set(_KNOWN_HEADINGS)
        if price is None:
            parsed_headings.remove(Column.PRICE)
        if encumbrance is None:
            parsed_headings.remove(Column.ENCUMBRANCE)
        note = self._build_note(cells_by_heading.get(Column.NOTE, ""), cells, parsed_headings)
        truncated_note = truncate_text(note, MAX_ITEM_NOTE_LENGTH)
        if truncated_note != note:
            self.record_notice(RowNotice.NOTE_TRUNCATED, row_number)
        claimed_cell = cells_by_heading.get(Column.CLAIMED) or "0"
        spent_cell = cells_by_heading.get(Column.SPENT) or "0"
        stack = ItemStack(
            cells_by_heading[Column.ITEM],
            truncated_note,
            None if price is None else int(price),
            None if encumbrance is None else float(encumbrance),
            quantity,
            parse_int(claimed_cell, Column.CLAIMED, maximum=quantity),
            parse_int(spent_cell, Column.SPENT),
        )
        return validate_stack(self.catalogue, stack, is_gm=self.is_gm, currency=self.currency)

    def _build_note(self, note: str, cells: list[str], parsed_headings: set[str]) -> str:
        """Return `note` and each cell that is not under `parsed_headings`, so that none is lost."""
        parts = [note] if note else []
        for heading, cell in zip(self.header, cells, strict=False):
            if heading not in parsed_headings and cell.strip(_PLACEHOLDER_DASHES):
                parts.append(f"{heading}: {cell}" if heading else cell)
        return "; ".join(parts)


def _parse_non_negative(cell: str) -> Decimal | None:
    """Return the number in `cell`, or None if it is negative or is not a number."""
    value = parse_decimal(cell)
    return value if value is not None and value >= 0 else None
