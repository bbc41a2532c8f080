"""The recognition of a table's heading and of its form: numbered rows or a list."""

import re
from typing import NamedTuple

from rules.core.name_matching import find_exact_name, list_matching_names, normalize_whitespace
from rules.core.table_parsing.coverage import USUAL_SIDES, resolve_dice
from rules.core.table_parsing.lines import (
    CELL_SEPARATOR,
    USUAL_FIRST_TOTALS,
    Line,
    ParseReport,
    format_excerpt,
    split_lines,
)
from rules.core.table_parsing.ranges import (
    MIN_D66_TOTAL,
    RangeLabel,
    format_uniform_die,
    list_totals,
)
from rules.core.table_parsing.rows import Row, build_rows, is_consecutive, list_successor_labels
from rules.errors import UserError

MAX_ENTRIES = 200
MAX_TABLE_TEXT_LENGTH = 6_000
_MAX_QUOTED_DICE_LENGTH = 20
_MIN_COMPARED_NAME_LENGTH = 3
_MAX_HEADING_LINE_COUNT = 3
"""More unnumbered lines than this above the rows may be entries."""

_WEIGHTED_LINE = re.compile(
    r"(?P<leading_weight>\d{1,4}) ?[x×%]:?\s(?P<trailing_text>.+)"
    r"|(?P<leading_text>.+?) \((?:[x×]|weight:? ?)(?P<trailing_weight>\d{1,4})\)",
    re.IGNORECASE,
)
_HEADING_DICE = re.compile(
    r"(?:^|\(|\broll:? (?:an? )?|\s(?=\S{1,9}$))"
    r"(?P<count>\d{0,2})d(?P<sides>\d{1,4}|%|(?<=\dd))(?!\w)",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:random|table) .+|result|name|entry|item|event"
    r"|(?:.+ )?(?:results|names|entries|items|events|encounters|finds|rumou?rs|hooks|table)",
    re.IGNORECASE,
)
_DICE_IN_PARENTHESES = re.compile(r"\(1?d\d{1,3}\)$", re.IGNORECASE)
_TRAILING_RANGE = re.compile(r" \d{1,4}[-–]\d{1,4}\)?$")


class ParsedTable(NamedTuple):
    dice: str
    rows: list[Row]
    """In ascending order. Every total of `dice` is in exactly one row."""
    report: ParseReport


def parse_table_text(name: str, text: str, dice: str | None) -> ParsedTable:
    """Return the rows in `text`, with `dice` or else the notation that `text` implies.

    A first line that resembles `name` is assumed to be a title.
    Raises `UserError` if `text` is too long, or its rows overlap, leave a gap or cannot be rolled.
    """
    if len(text) > MAX_TABLE_TEXT_LENGTH:
        raise UserError(f"A table's text can be {MAX_TABLE_TEXT_LENGTH:,} characters at most.")
    report = ParseReport()
    lines = [
        line._replace(label=None) if _is_weighted(line) else line
        for line in split_lines(text, report)
    ]
    dice = normalize_whitespace(dice or "") or None
    first_row_index = _find_first_row_index(lines, has_dice=bool(dice))
    if first_row_index is None:
        dice, rows = _parse_list(_remove_list_heading(lines, name, report), dice, report)
    else:
        dice, rows = _parse_numbered_lines(lines, first_row_index, dice, report)
    if not 1 <= len(rows) <= MAX_ENTRIES:
        raise UserError(f"A table has from 1 to {MAX_ENTRIES} entries, one a line.")
    for row in rows:
        if CELL_SEPARATOR in row.text:
            row.text = row.text.replace(CELL_SEPARATOR, " · ")
            report.assumptions.append("The cells of a row are one entry.")
    report.assumptions = list(dict.fromkeys(report.assumptions))
    return ParsedTable(dice, rows, report)


def _is_weighted(line: Line) -> bool:
    is_numbered = bool(line.label and line.label.is_explicit)
    return not is_numbered and bool(_WEIGHTED_LINE.fullmatch(line.text))


def _find_heading_dice(text: str) -> str | None:
    """Return the dice in a heading such as "d6 Event", "Events (2d6)" or "2D Result"."""
    if not (match := _HEADING_DICE.search(text)):
        return None
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] in {"%", "00"} else int(match["sides"] or 6)
    return f"d{sides}" if count == 1 else f"{count}d{sides}"


def _find_first_row_index(lines: list[Line], *, has_dice: bool) -> int | None:
    """Return the index of the first numbered row, or None if `lines` are a list."""
    indexed_labels = [(index, line.label) for index, line in enumerate(lines) if line.label]
    if not indexed_labels:
        return None
    first_index, first_label = indexed_labels[0]
    if len(indexed_labels) > 2 and first_index == 0 and not first_label.is_explicit:
        # A title may begin with a number, as in "20 ship names".
        index, label = indexed_labels[1]
        has_header = any(_find_heading_dice(line.text) for line in lines[1:index])
        is_repeated = any(
            other.max_total == first_label.min_total for _, other in indexed_labels[1:]
        )
        if label.min_total < first_label.min_total and (has_header or is_repeated):
            indexed_labels.pop(0)
            first_index, first_label = index, label
    labels = [label for _, label in indexed_labels]
    if not has_dice and _is_list_with_quantities(lines, first_index, first_label):
        return None
    if any(label.is_explicit for label in labels):
        return first_index
    if len(labels) == 1 or first_label.min_total not in USUAL_FIRST_TOTALS:
        return first_index if has_dice and len(labels) == len(lines) else None
    is_d66 = first_label.min_total == MIN_D66_TOTAL
    inner_labels = list_successor_labels(
        lines[first_index].text, first_label.max_total, is_d66=is_d66
    )
    has_sequence = any(
        is_consecutive(previous, label, is_d66=is_d66)
        for previous in (first_label, *inner_labels)
        for label in labels[1:3]
    )
    return first_index if has_sequence or len(labels) == len(lines) else None


def _is_list_with_quantities(lines: list[Line], first_index: int, first_label: RangeLabel) -> bool:
    """Return whether the only range in `lines` is a quantity, as in "Rope, 2-3 flares, Knife"."""
    return (
        first_index > 0
        and sum(bool(line.label) for line in lines) == 1
        and lines[first_index].text[first_label.end :][:1].islower()
        and not any(_find_heading_dice(line.text) for line in lines[:first_index])
    )


def _parse_numbered_lines(
    lines: list[Line], first_row_index: int, dice: str | None, report: ParseReport
) -> tuple[str, list[Row]]:
    report.skipped_lines = [line.text for line in lines[:first_row_index]]
    heading_dice = next(filter(None, map(_find_heading_dice, reversed(report.skipped_lines))), None)
    dice = dice or heading_dice
    rows = build_rows(lines[first_row_index:], list_totals(dice)[-1] if dice else None, report)
    # Rows such as "1 torch" and "2 flares" may be quantities in a list.
    may_be_list = len(rows) == 1 or rows[0].text[0].islower()
    may_be_entries = may_be_list or first_row_index > _MAX_HEADING_LINE_COUNT
    if report.skipped_lines and may_be_entries and not heading_dice:
        report.assumptions.append(_describe_title(lines[0]))
    return resolve_dice(rows, dice, report), rows


def _describe_title(line: Line) -> str:
    return f"{format_excerpt(line.text)} is a title, not an entry."


def _remove_list_heading(lines: list[Line], name: str, report: ParseReport) -> list[Line]:
    """Return `lines` without the title and the column header of a list."""
    for _ in range(_MAX_HEADING_LINE_COUNT):
        if len(lines) < 3:
            break
        first_line, *other_lines = lines
        if not first_line.follows_line_break:
            return _remove_inline_title(lines, name, report)
        is_title = (
            first_line.text.startswith(("# ", "## ", "### "))
            or first_line.text.endswith(":")
            or (other_lines[0].has_bullet and not first_line.has_bullet)
        )
        if not is_title:
            if not _may_be_title(first_line, other_lines, name):
                has_usual_size = len(other_lines) in USUAL_SIDES and not first_line.has_bullet
                has_dice = bool(_DICE_IN_PARENTHESES.search(first_line.text))
                if has_usual_size or has_dice or _is_part_of_name(first_line, name):
                    report.assumptions.append(_describe_entry(first_line))
                break
            report.assumptions.append(_describe_title(first_line))
        report.skipped_lines.append(first_line.text)
        lines = other_lines
    return lines


def _describe_entry(line: Line) -> str:
    return f"{format_excerpt(line.text)} is an entry, not a title."


def _remove_inline_title(lines: list[Line], name: str, report: ParseReport) -> list[Line]:
    """Return the `lines` of a one-line list without its title, as in "Ship names: Kite, Ember"."""
    first_line, *other_lines = lines
    title, separator, entry_text = first_line.text.partition(": ")
    title_line = first_line._replace(text=title)
    has_only_colon = bool(separator) and not any(": " in line.text for line in other_lines)
    if _matches_table_name(title_line, other_lines, name) or (
        has_only_colon and _TITLE.fullmatch(title)
    ):
        report.skipped_lines.append(title)
        report.assumptions.append(_describe_title(title_line))
        return [first_line._replace(text=entry_text), *other_lines] if separator else other_lines
    if has_only_colon or _is_part_of_name(first_line, name):
        report.assumptions.append(_describe_entry(first_line))
    return lines


def _matches_table_name(line: Line, other_lines: list[Line], name: str) -> bool:
    """Return whether `line` is a form of `name`, or the only line that contains it."""
    if find_exact_name(name, [line.text]):
        return True
    matches = list_matching_names(name, [line.text, *(other.text for other in other_lines)])
    return len(name) >= _MIN_COMPARED_NAME_LENGTH and matches == [line.text]


def _is_part_of_name(line: Line, name: str) -> bool:
    return len(line.text) >= _MIN_COMPARED_NAME_LENGTH and bool(
        list_matching_names(line.text, [name])
    )


def _may_be_title(line: Line, other_lines: list[Line], name: str) -> bool:
    second_line, *later_lines = other_lines
    return (
        _matches_table_name(line, other_lines, name)
        or bool(_TITLE.fullmatch(line.text) and not _TITLE.fullmatch(second_line.text))
        or (line.text.isupper() and not any(other.text.isupper() for other in other_lines))
        or _find_heading_dice(line.text) == f"d{len(other_lines)}"
        or _find_heading_dice(second_line.text) == f"d{len(later_lines)}" != "d1"
        or (second_line.follows_blank_line and not later_lines[0].follows_blank_line)
    )


def _parse_list(lines: list[Line], dice: str | None, report: ParseReport) -> tuple[str, list[Row]]:
    rows = []
    weight_sum = 0
    for text in _list_entry_texts(lines, report):
        match = _WEIGHTED_LINE.fullmatch(text)
        weight = int(match["leading_weight"] or match["trailing_weight"]) if match else 1
        if weight == 0:
            raise UserError(f"In {format_excerpt(text)}: a weight is 1 or more.")
        entry_text = match["trailing_text"] or match["leading_text"] if match else text
        rows.append(Row(weight_sum + 1, weight_sum + weight, entry_text.strip()))
        weight_sum += weight
    if dice and list_totals(dice) != range(1, weight_sum + 1):
        raise UserError(
            f"To roll {dice[:_MAX_QUOTED_DICE_LENGTH]} on it, "
            "begin each line with its numbers: 2-4 Pirates."
        )
    numbered_count = sum(bool(line.label or _TRAILING_RANGE.search(line.text)) for line in lines)
    if numbered_count > max(1, len(lines) // 2):
        report.assumptions.append("The numbers are part of the entries, not rolls.")
    return format_uniform_die(weight_sum), rows


def _list_entry_texts(lines: list[Line], report: ParseReport) -> list[str]:
    """Return the text of each entry. In a bulleted list, a line with no bullet is wrapped."""
    texts: list[str] = []
    for line in lines:
        may_be_wrapped = line.text[0].islower() and lines[0].text[0].isupper()
        if texts and lines[0].has_bullet and not line.has_bullet:
            texts[-1] = f"{texts[-1]} {line.text}"
            if not line.text[0].islower():
                report.assumptions.append(f"{format_excerpt(line.text)} continues the entry above.")
            continue
        if may_be_wrapped and line.follows_line_break and not line.has_bullet:
            report.assumptions.append(f"{format_excerpt(line.text)} is an entry of its own.")
        texts.append(line.text)
    return texts
