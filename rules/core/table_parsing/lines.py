"""The division of pasted text into lines, without the markup of its source."""

import csv
import html
import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.name_matching import normalize_whitespace
from rules.core.table_parsing.ranges import (
    MIN_D66_TOTAL,
    RangeLabel,
    get_next_total,
    iter_inner_labels,
    match_range_label,
)
from rules.errors import UserError

CELL_SEPARATOR = "\t"
USUAL_FIRST_TOTALS = frozenset({0, 1, 2, 3, MIN_D66_TOTAL})
_MAX_EXCERPT_LENGTH = 40

_HTML_ITEM = re.compile(r"<(?:td|li)[ >]", re.IGNORECASE)
_HTML_LINE_END = re.compile(r"</(?:tr|li|caption|h[1-6])>", re.IGNORECASE)
_HTML_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?[a-z]+[1-6]?(?: [^<>]*)?/?>", re.IGNORECASE)
_DELIMITED_ROW = re.compile(
    r'^"?\d{1,4}(?:[-–]\d{1,4}|\+)?"? ?(?P<delimiter>[,;\t])(?!\d{3}\b)', re.MULTILINE
)
_LAST_CELL_RANGE = re.compile(r"(?P<delimiter>[,;\t])\d{1,4}[-–]\d{1,4}$", re.MULTILINE)
_BULLET = re.compile(r"[•◦▪▫■●○‣·\uf0b7] ?|[-–—*+] ")
_BOLD_SPAN = re.compile(r"\*\*([^*]+)\*\*")
_BORDER = re.compile(r"[-–—─=_+|:,;`\s]*")
_DATE_CELL = re.compile(
    r"\d{1,2}[-/](?:\d{1,2}[-/]\d{2,4}|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[\t,;]",
    re.IGNORECASE,
)
_BRACKETS_OR_COMMA = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\d,\d{3}\b|(?P<comma>[,\uff0c、])")
_DASH_SEPARATED_ROW = re.compile(r"^\d{1,4} [-–—] [^\W\d]", re.MULTILINE)
_DASH_BEFORE_QUANTITY = re.compile(r"^(\d{1,4}) [-–—] (?=\d+ [a-z])", re.MULTILINE)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class Line(NamedTuple):
    text: str
    """Not empty. Its cells are joined by `CELL_SEPARATOR`."""
    label: RangeLabel | None
    has_bullet: bool
    follows_blank_line: bool
    follows_line_break: bool
    """False if the text was one line, in which case nothing was wrapped."""


@dataclass(slots=True)
class ParseReport:
    """What the parser omitted or assumed."""

    skipped_lines: list[str] = field(default_factory=list)
    """Titles and column headers."""
    assumptions: list[str] = field(default_factory=list)
    """A sentence for each choice between two plausible readings, for the user to confirm."""


def format_excerpt(text: str) -> str:
    """Return the start of a line or an entry in quotation marks, for a message."""
    return f"“{normalize_whitespace(text[:_MAX_EXCERPT_LENGTH])}”"


def split_lines(text: str, report: ParseReport) -> list[Line]:
    """Return the lines of `text` that have content. Raises `UserError` for a date as a range."""
    text = "\n".join(text.splitlines()).replace("\u00ad\n", "")  # a soft hyphen at a line break
    text = text.translate(_LIGATURES).strip("\ufeff \n")
    if _HTML_ITEM.search(text):
        text = _convert_html(text)
    if _DASH_SEPARATED_ROW.search(text):  # beside "1 - Storm", "2 - 3 pirates" is not a range
        text = _DASH_BEFORE_QUANTITY.sub(r"\1: ", text)
    raw_lines = text.splitlines()
    is_multiline = len(raw_lines) > 1
    if not is_multiline:  # a command's option cannot contain line breaks
        raw_lines = _split_single_line(text, report)
    elif len(matches := _DELIMITED_ROW.findall(text)) > 1:
        raw_lines = _split_delimited_text(text, matches[0])
    elif not match_range_label(raw_lines[-1]) and (match := _LAST_CELL_RANGE.search(text)):
        report.assumptions.append("The last column holds the rolls.")
        raw_lines = list(map(_move_last_cell, _split_delimited_text(text, match["delimiter"])))
    lines = []
    follows_blank_line = False
    for raw_line in raw_lines:
        if _DATE_CELL.match(raw_line):
            raise UserError(
                f"{format_excerpt(raw_line)} begins with a date. "
                "In the spreadsheet, format the ranges as text and enter them again."
            )
        line_text = _normalize_cells(raw_line)
        if bullet := _BULLET.match(line_text):
            line_text = line_text[bullet.end() :].strip()
        is_blank = bool(_BORDER.fullmatch(line_text))
        if not is_blank:
            label = match_range_label(line_text)
            lines.append(Line(line_text, label, bool(bullet), follows_blank_line, is_multiline))
        follows_blank_line = is_blank
    return lines


def _convert_html(text: str) -> str:
    text = _HTML_LINE_END.sub("\n", normalize_whitespace(text))
    text = _HTML_CELL_END.sub(CELL_SEPARATOR, text)
    return html.unescape(_HTML_TAG.sub(" ", text))


def _split_delimited_text(text: str, delimiter: str) -> list[str]:
    """Return the rows of a spreadsheet's text, or its lines if its quotation marks are prose."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    except csv.Error:
        return text.splitlines()
    return [_join_cells(cells, delimiter) for cells in rows]


def _move_last_cell(raw_line: str) -> str:
    """Return `raw_line` with its last cell first."""
    other_cells, _, last_cell = raw_line.rpartition(CELL_SEPARATOR)
    return f"{last_cell}{CELL_SEPARATOR}{other_cells}"


def _join_cells(cells: list[str], delimiter: str) -> str:
    """Join `cells`. A space after a `delimiter` within the entry shows it to be punctuation."""
    parts = cells[:1]
    for index, cell in enumerate(cells[1:]):
        is_punctuation = cell.startswith(" ") and (index or not match_range_label(cells[0]))
        parts += [delimiter if is_punctuation else CELL_SEPARATOR, cell]
    return "".join(parts)


def _normalize_cells(raw_line: str) -> str:
    text = _BOLD_SPAN.sub(r"\1", raw_line).strip()
    if text.startswith("|"):
        text = text.replace("|", CELL_SEPARATOR)
    cells = map(normalize_whitespace, text.split(CELL_SEPARATOR))
    return CELL_SEPARATOR.join(filter(None, cells))


def _split_single_line(text: str, report: ParseReport) -> list[str]:
    if ";" in text:
        return text.split(";")
    text = _normalize_cells(text)
    offsets = _find_row_offsets(text, report)
    if offsets:
        ends = [*offsets, len(text)]
        return [
            text[start:end].rstrip(", |") for start, end in zip([0, *offsets], ends, strict=True)
        ]
    if (label := match_range_label(text)) and label.is_explicit:
        return [text]
    separated_text = _BRACKETS_OR_COMMA.sub(
        lambda match: CELL_SEPARATOR if match["comma"] else match[0], text
    )
    return separated_text.replace(" | ", CELL_SEPARATOR).split(CELL_SEPARATOR)


def _find_row_offsets(text: str, report: ParseReport) -> list[int]:
    """Return the offset of each numbered row of the single line `text`, except an offset of 0."""
    labels = list(iter_inner_labels(text))
    previous = match_range_label(text)
    offsets = []
    if not previous:
        if len(labels) < 2 or labels[0].min_total not in USUAL_FIRST_TOTALS:
            return []
        previous = labels.pop(0)
        if text[: previous.start].rstrip().endswith(","):  # a quantity in a list
            return []
        offsets.append(previous.start)
    is_d66 = previous.min_total == MIN_D66_TOTAL
    delimited_labels = {
        label for label in labels if label.is_explicit or "," in text[label.start - 2 : label.start]
    }
    last_offsets = {label.min_total: label.start for label in labels}
    last_delimited_offsets = {label.min_total: label.start for label in sorted(delimited_labels)}
    for label in labels:
        expected_total = get_next_total(previous.max_total, is_d66=is_d66)
        if label in delimited_labels:
            is_expected_later = last_offsets.get(expected_total, 0) > label.start
            is_row = label.min_total == expected_total or (
                previous.is_explicit and not is_expected_later
            )
        else:
            is_expected_later = last_delimited_offsets.get(expected_total, 0) > label.start
            is_row = label.min_total == expected_total and not is_expected_later
            if is_row and not text[label.end].isupper():
                report.assumptions.append(f"{format_excerpt(text[label.start :])} begins a row.")
        if is_row:
            offsets.append(label.start)
            previous = label
    has_only_first_row = len(offsets) == 1 and not match_range_label(text)
    return [] if has_only_first_row else offsets
