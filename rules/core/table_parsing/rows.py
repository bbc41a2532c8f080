"""The assembly of numbered rows from lines that may be wrapped or printed in columns."""

from dataclasses import dataclass
from itertools import pairwise

from rules.core.table_parsing.lines import CELL_SEPARATOR, Line, ParseReport, format_excerpt
from rules.core.table_parsing.ranges import (
    MIN_D66_TOTAL,
    RangeLabel,
    get_next_total,
    iter_inner_labels,
)
from rules.errors import UserError

_MAX_COLUMN_COUNT = 6
_HYPHENS = ("-", "\u2010")


@dataclass(slots=True)
class Row:
    """The result for an inclusive range of totals."""

    min_total: int
    max_total: int
    text: str
    is_open_below: bool = False
    is_open_above: bool = False
    wrapped_line: str = ""
    """The first unnumbered line that was appended to `text`."""


def build_rows(lines: list[Line], max_total: int | None, report: ParseReport) -> list[Row]:
    """Return the rows of `lines`, of which the first is numbered, in their printed order.

    `max_total` is the highest total of the dice, if they are known.
    Raises `UserError` if a row has no text.
    """
    labels = [line.label for line in lines if line.label]
    is_d66 = labels[0].min_total == MIN_D66_TOTAL
    rows: list[Row] = []
    for line in _remove_quantity_labels(lines, report, is_d66=is_d66):
        if line.label:
            rows.append(_build_row(line.label, line.text))
        elif line.text not in report.skipped_lines:  # a header is repeated on each page
            _append_line(rows[-1], line, report)
    rows = _split_horizontal_rows(rows, report, is_d66=is_d66)
    if max_total is None or rows[-1].max_total < max_total:
        rows = _split_columns(rows, report, is_d66=is_d66)
    # "6-" means "6 or less" only opposite a "10+". Otherwise the dash is a separator.
    has_open_last_row = len(rows) > 1 and rows[-1].is_open_above
    if labels[0].has_trailing_dash and has_open_last_row and rows[0].min_total > 1:
        rows[0].is_open_below = True
    for row in rows:
        row.text = row.text.strip("|\t ")
        if not row.text:
            raise UserError(f"Row {row.min_total} has no text. Add its text, or delete the number.")
    return rows


def _build_row(label: RangeLabel, line_text: str) -> Row:
    text = line_text[label.end :].strip()
    return Row(label.min_total, label.max_total, text, label.is_open_below, label.is_open_above)


def _remove_quantity_labels(lines: list[Line], report: ParseReport, *, is_d66: bool) -> list[Line]:
    """Return `lines`, with no label on a wrapped line that begins with a quantity.

    Such a line lies between two rows that are consecutive without it.
    """
    indexed_labels = [(index, line.label) for index, line in enumerate(lines) if line.label]
    sorted_labels = sorted(label for _, label in indexed_labels)
    if all(is_consecutive(*pair, is_d66=is_d66) for pair in pairwise(sorted_labels)):
        return lines
    lines = list(lines)
    previous = indexed_labels[0][1]
    for (index, label), (_, next_label) in pairwise(indexed_labels[1:]):
        text = lines[index].text
        is_prose = not label.is_explicit or text[label.end :][:1].islower()
        if (
            is_prose
            and label.end < len(text)
            and is_consecutive(previous, next_label, is_d66=is_d66)
        ):
            lines[index] = lines[index]._replace(label=None)
            report.assumptions.append(_describe_continuation(text))
        else:
            previous = label
    return lines


def is_consecutive(label: RangeLabel, next_label: RangeLabel, *, is_d66: bool) -> bool:
    """Return whether `next_label` begins at the first total after `label`."""
    return next_label.min_total == get_next_total(label.max_total, is_d66=is_d66)


def _append_line(row: Row, line: Line, report: ParseReport) -> None:
    text = line.text
    if not row.text:
        row.text = text
        return
    row.wrapped_line = row.wrapped_line or text
    if row.text.endswith(_HYPHENS) and row.text[-2:-1].isalpha() and text[0].islower():
        word = row.text.rpartition(" ")[2][:-1] + text.partition(" ")[0]
        report.assumptions.append(f"{format_excerpt(word)} has no hyphen.")
        row.text = row.text[:-1] + text
        return
    if line.has_bullet or not (text[0].islower() or row.text.endswith(",")):
        report.assumptions.append(_describe_continuation(text))
    separator = " " if line.follows_line_break else "; "
    row.text = f"{row.text}{separator}{text}"


def _describe_continuation(text: str) -> str:
    return f"{format_excerpt(text)} continues the row above it."


def _split_columns(rows: list[Row], report: ParseReport, *, is_d66: bool) -> list[Row]:
    """Return `rows`, followed by the rows of any columns that were printed beside them."""
    all_rows = list(rows)
    column = rows
    for _ in range(_MAX_COLUMN_COUNT - 1):
        labels = _find_column_labels(column, is_d66=is_d66)
        # The last column may be shorter than the others.
        if len(labels) < max(2, len(column) // 2) and not (labels and len(column) == 2):
            break
        next_column = []
        for row, label in zip(column, labels, strict=False):
            next_row = _build_row(label, row.text)
            _report_uncertain_column(row, label, report, has_other_labels=len(labels) > 1)
            row.text = row.text[: label.start]
            next_column.append(next_row)
        all_rows += next_column
        column = next_column
    return all_rows


def _report_uncertain_column(
    row: Row, label: RangeLabel, report: ParseReport, *, has_other_labels: bool
) -> None:
    """Add an assumption to `report` if `label` may instead be a quantity in the text of `row`."""
    first_character = row.text[label.end :].lstrip()[:1]
    is_delimited = label.is_explicit or row.text[label.start - 1] == CELL_SEPARATOR
    is_certain = is_delimited or (first_character.isupper() and has_other_labels)
    if row.wrapped_line or not is_certain or first_character.islower():
        excerpt = format_excerpt(row.text[label.start :])
        report.assumptions.append(f"{excerpt} is a row of another column.")


def _split_horizontal_rows(rows: list[Row], report: ParseReport, *, is_d66: bool) -> list[Row]:
    """Return `rows` split at their inner ranges, if those fill a gap after each row but the last.

    That is the layout of columns that are numbered from left to right: "1 A 2 B", "3 C 4 D".
    """
    labels_by_row = []
    for row, next_row in pairwise(rows):
        labels = list_successor_labels(row.text, row.max_total, is_d66=is_d66)
        labels = [label for label in labels if label.min_total < next_row.min_total]
        if not labels or get_next_total(labels[-1].max_total, is_d66=is_d66) != next_row.min_total:
            return rows
        labels_by_row.append(labels)
    if not labels_by_row:
        return rows
    last_labels = list_successor_labels(rows[-1].text, rows[-1].max_total, is_d66=is_d66)
    labels_by_row.append(last_labels[: len(labels_by_row[0])])
    label_count = sum(map(len, labels_by_row))
    all_rows = []
    for row, labels in zip(rows, labels_by_row, strict=True):
        later_rows = []
        for label in reversed(labels):
            _report_uncertain_column(row, label, report, has_other_labels=label_count > 1)
            later_rows.append(_build_row(label, row.text))
            row.text = row.text[: label.start]
        all_rows += [row, *reversed(later_rows)]
    return all_rows


def list_successor_labels(text: str, total: int, *, is_d66: bool) -> list[RangeLabel]:
    """Return the inner ranges of `text` that continue the numbering after `total`."""
    labels = []
    for label in iter_inner_labels(text):
        if label.min_total == get_next_total(total, is_d66=is_d66):
            labels.append(label)
            total = label.max_total
    return labels


def _find_column_labels(column: list[Row], *, is_d66: bool) -> list[RangeLabel]:
    """Return the ranges in the text of the first rows of `column` that continue its numbering."""
    labels: list[RangeLabel] = []
    for row in column:
        previous_total = labels[-1].max_total if labels else column[-1].max_total
        expected_total = get_next_total(previous_total, is_d66=is_d66)
        matches = [
            label for label in iter_inner_labels(row.text) if label.min_total == expected_total
        ]
        if not matches:
            break
        labels.append(matches[-1])
    return labels
