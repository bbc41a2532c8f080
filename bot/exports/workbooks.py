"""Reading the cells of an .xlsx or .ods workbook as text."""

import io
import re
import zipfile
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from bot.exports.archives import MAX_UNPACKED_BYTES, ZIP_ERRORS, build_size_error
from bot.exports.csv_dialect import MAX_ROWS, Table, find_table, format_decimal
from rules.errors import UserError
from rules.markdown import truncate_text

MAX_SHEETS = 50
MAX_COLUMNS = 100
MAX_CELLS = 2_000_000
"""In the rectangles from A1 to the last value of each visible sheet, in total."""
_MAX_SHEET_NAME_LENGTH = 31
_WORKBOOK_MEMBER_NAMES = frozenset({"xl/workbook.xml", "content.xml"})
_COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""The start of an .xls file, and of an encrypted .xlsx file."""
_XLSX_CELL_REFERENCE = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>/]*>(?!</)')
"""The column letters and the row number of a cell that has content."""
_UNREADABLE_MESSAGE = (
    "That workbook is damaged, has a password, or is in an old format. Save it as .xlsx or .ods."
)


class _Sheet(NamedTuple):
    name: str
    rows: Iterator[list[str]]


def is_workbook(content: bytes) -> bool:
    """Return whether `content` is a workbook, whatever its file is called."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return not _WORKBOOK_MEMBER_NAMES.isdisjoint(archive.namelist())
    except ZIP_ERRORS:
        return content.startswith(_COMPOUND_FILE_SIGNATURE)


def parse_workbook(content: bytes) -> Table:
    """Return the table in the one visible sheet of `content` that has a header.

    Raises `UserError` unless exactly one has, or if the workbook is unreadable or over a limit.
    """
    tables_by_name = {
        sheet.name: table
        for sheet in _iter_sheets(content)
        if (table := find_table(enumerate(sheet.rows, start=1)))
    }
    if not tables_by_name:
        raise UserError("No sheet has a header row with the columns Item and Quantity.")
    if len(tables_by_name) > 1:
        first_name, second_name, *_ = tables_by_name
        raise UserError(
            f"The sheets “{first_name}” and “{second_name}” both list items. "
            "Hide all but one, and try again."
        )
    [table] = tables_by_name.values()
    return table


def _iter_sheets(content: bytes) -> Iterator[_Sheet]:
    """Yield each visible worksheet.

    The library allocates a sheet before it reports its size, and `_validate_archive` covers only
    the usual markup, so this must run under the worker's memory limit.
    """
    import python_calamine as calamine

    _validate_archive(content)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(workbook.sheet_names) > MAX_SHEETS:
            raise UserError(f"A workbook can have {MAX_SHEETS} sheets at most.")
        cell_count = 0
        for metadata in workbook.sheets_metadata:
            is_worksheet = metadata.typ == calamine.SheetTypeEnum.WorkSheet
            if not is_worksheet or metadata.visible != calamine.SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
            name = truncate_text(metadata.name, _MAX_SHEET_NAME_LENGTH)
            row_index, column_index = sheet.end or (0, 0)
            cell_count += (row_index + 1) * (column_index + 1)
            if row_index >= MAX_ROWS or column_index >= MAX_COLUMNS or cell_count > MAX_CELLS:
                raise UserError(
                    f"The sheet “{name}” reaches row {row_index + 1:,} and column "
                    f"{column_index + 1:,}. The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS} "
                    f"columns and {MAX_CELLS:,} cells in all."
                )
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield _Sheet(name, (list(map(_format_cell, row)) for row in rows))
    except calamine.CalamineError:
        raise UserError(_UNREADABLE_MESSAGE) from None


def _validate_archive(content: bytes) -> None:
    """Raise `UserError` if `content` exceeds `MAX_UNPACKED_BYTES`, or a sheet `MAX_CELLS`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise build_size_error(MAX_UNPACKED_BYTES)
            for member in members:
                with archive.open(member) as member_file:
                    _validate_cell_references(member_file.read(member.file_size))
    except UserError:
        raise
    except ZIP_ERRORS:
        raise UserError(_UNREADABLE_MESSAGE) from None


def _validate_cell_references(markup: bytes) -> None:
    row_count = 0
    column_count = 0
    for match in _XLSX_CELL_REFERENCE.finditer(markup):
        row_count = max(row_count, int(match[2]))
        column_count = max(column_count, _parse_column_number(match[1]))
        if row_count * column_count > MAX_CELLS:
            raise UserError(
                f"The cell {(match[1] + match[2]).decode()} takes its sheet past {MAX_CELLS:,} "
                "cells, the most allowed. Delete any stray values, and try again."
            )


def _parse_column_number(letters: bytes) -> int:
    """Return the 1-based number of the column `letters`, such as 27 for "AA"."""
    number = 0
    for letter in letters:
        number = number * len(ascii_uppercase) + letter - ord("A") + 1
    return number


def _format_cell(value: object) -> str:
    """Return the text of a cell. That of an error is its code, such as "#REF!"."""
    if isinstance(value, float):
        return format_decimal(value)
    return str(getattr(value, "value", value))
