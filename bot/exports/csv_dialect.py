"""The syntax of an inventory CSV file: its encoding, delimiter, header and cell escaping."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from rules.core.name_matching import normalize_name, normalize_whitespace
from rules.errors import UserError

CSV_ENCODING = "utf-8-sig"
"""Excel reads a file as UTF-8 only if it starts with a byte order mark."""
MAX_ROWS = 110_000
"""More than the combined capacity of all containers."""
_MAX_HEADER_ROW_NUMBER = 50
_DELIMITERS = ",;\t|"
_FORMULA_PATTERN = re.compile(r"'*[-=+@]")
_NUMBER_OR_DATE_PATTERN = re.compile(r"'*[0-9][0-9.,/: %eE+-]*")
_THREE_DECIMALS_PATTERN = re.compile(r"\.\d{3}$")
_TOTAL_LABELS = {"total", "grandtotal", "subtotal"}


class Column(StrEnum):
    """The canonical column headings, in the order of an export."""

    ITEM = "Item"
    QUANTITY = "Quantity"
    NOTE = "Note"
    CONTAINER = "Container"
    PRICE = "Price"
    ENCUMBRANCE = "Encumbrance"
    CLAIMED = "Added by players"
    SPENT = "Charges used"


_COLUMN_ALIASES = {
    Column.ITEM: ("item", "items", "itemname", "name"),
    Column.QUANTITY: ("quantity", "qty", "qty.", "count", "amount"),
    Column.NOTE: ("note", "notes"),
    Column.CONTAINER: ("container",),
    Column.PRICE: ("price",),
    Column.ENCUMBRANCE: ("encumbrance", "enc", "enc.", "weight", "wt", "wt."),
    Column.CLAIMED: ("addedbyplayers",),
    Column.SPENT: ("chargesused",),
}
"""The normalized headings that each column accepts, in order of precedence."""


class Table(NamedTuple):
    """A file's header, and an iterator over the rows below it."""

    header: list[str]
    rows: Iterator[tuple[int, list[str]]]
    """The 1-based number and the cells of each row."""


class _QuotingError(UserError):
    """The quotation marks of a row are malformed for the current delimiter."""


def parse_table(content: bytes) -> Table:
    """Parse `content` with the first delimiter that yields a header with Item and Quantity.

    Raises `UserError` if there is none, or `content` is not UTF-8. Iterating over the rows raises
    it for malformed quoting, and after `MAX_ROWS`.
    """
    try:
        text = content.decode(CSV_ENCODING)
    except UnicodeDecodeError:
        raise UserError(
            "That file is not UTF-8 text. Save it as .xlsx, .ods or “CSV UTF-8”."
        ) from None
    for delimiter in _DELIMITERS:
        with suppress(_QuotingError):  # the wrong delimiter makes valid quoting look malformed
            if table := find_table(_iter_rows(text, delimiter)):
                return table
    raise UserError("I can't find a header row with the columns Item and Quantity.")


def find_table(rows: Iterator[tuple[int, list[str]]]) -> Table | None:
    """Return the table below the first header with Item and Quantity in `rows`, or None."""
    for _, cells in islice(rows, _MAX_HEADER_ROW_NUMBER):
        header = parse_header(cells)
        if Column.ITEM in header and Column.QUANTITY in header:
            return Table(header, rows)
    return None


def parse_header(cells: list[str]) -> list[str]:
    """Return `cells`, with the best alias of each `Column` replaced by that column.

    Raises `UserError` if that alias occurs twice.
    """
    header = [normalize_whitespace(cell) for cell in cells]
    keys = [normalize_name(cell) for cell in cells]
    for column, aliases in _COLUMN_ALIASES.items():
        if best_alias := next((alias for alias in aliases if alias in keys), None):
            if keys.count(best_alias) > 1:
                raise UserError(f"The file has two {column} columns. Keep one.")
            header[keys.index(best_alias)] = column
    return header


def is_total_label(cell: str) -> bool:
    """Return whether `cell` labels a row of sums, as "Totals:" does."""
    return normalize_name(cell).rstrip(":s") in _TOTAL_LABELS


def format_decimal(value: float) -> str:
    """Return `value` as text that `parse_decimal` finds unambiguous."""
    text = f"{value:.13g}"
    # A point before exactly three digits could be read as a thousands separator.
    return f"{text}0" if _THREE_DECIMALS_PATTERN.search(text) else text


def escape_cell(text: str) -> str:
    """Return `text`, after an apostrophe if it would not otherwise be read as text."""
    return f"'{text}" if _is_ambiguous(text) else text


def unescape_cell(cell: str) -> str:
    """Return `cell` without the apostrophe that `escape_cell` adds."""
    return cell.removeprefix("'") if _is_ambiguous(cell) else cell


def _is_ambiguous(text: str) -> bool:
    """Return whether Excel reads `text` as a formula, number or date, or an import as a total."""
    return bool(
        _FORMULA_PATTERN.match(text)
        or _NUMBER_OR_DATE_PATTERN.fullmatch(text)
        or is_total_label(text.lstrip("'"))
    )


def _iter_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    row_number = 0
    try:
        for row_number, cells in enumerate(reader, start=1):
            if row_number > MAX_ROWS:
                raise UserError(f"A file can have {MAX_ROWS:,} rows at most.")
            yield row_number, cells
    except csv.Error:
        raise _QuotingError(
            f"Row {row_number + 1} has a stray or unclosed quotation mark."
        ) from None
