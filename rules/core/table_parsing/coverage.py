"""The choice of dice for numbered rows, and the check that each total has exactly one row."""

from itertools import islice, pairwise

from rules.core.table_parsing.lines import ParseReport, format_excerpt
from rules.core.table_parsing.ranges import format_uniform_die, is_d66_notation, list_totals
from rules.core.table_parsing.rows import Row
from rules.errors import UserError

_MAX_LISTED_GAPS = 10
_D10_SIDES = 10
_D100_SIDES = 100
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_USUAL_2D6_THRESHOLDS = range(7, 16)
_CONVENTIONAL_DICE_BY_RANGE = {
    (2, 8): "2d4",
    (2, 12): "2d6",
    (2, 16): "2d8",
    (2, 20): "2d10",
    (3, 18): "3d6",
    (11, 66): "d66",
}


def resolve_dice(rows: list[Row], dice: str | None, report: ParseReport) -> str:
    """Sort `rows`, and return `dice` or else the notation that they imply.

    Raises `UserError` if the rows overlap, leave a gap or cannot be rolled.
    """
    _resolve_zeros(rows, report)
    for row in rows:
        if row.min_total > row.max_total:
            excerpt = format_excerpt(f"{row.min_total}-{row.max_total} {row.text}")
            raise UserError(f"{excerpt} runs backwards.")
    rows.sort(key=lambda row: row.min_total)
    for row, next_row in pairwise(rows):
        if next_row.min_total <= row.max_total or row.is_open_above or next_row.is_open_below:
            total = row.max_total if next_row.is_open_below else next_row.min_total
            raise UserError(
                f"{total} is both {format_excerpt(row.text)} and {format_excerpt(next_row.text)}."
            )
    dice = dice or _infer_dice(rows, report)
    _validate_coverage(rows, dice)
    return dice


def _resolve_zeros(rows: list[Row], report: ParseReport) -> None:
    """Read a last "0" as 10, and renumber rows that run from 0 to 9 or from 00 to 99."""
    first_row = rows[0]
    last_row = rows[-1]
    if len(rows) == 1 or first_row.is_open_below or last_row.is_open_above:
        return
    if last_row.max_total == 0 and first_row.min_total == 1:
        last_row.min_total = last_row.min_total or _D10_SIDES
        last_row.max_total = _D10_SIDES
    elif first_row.min_total == 0 and last_row.max_total + 1 in {_D10_SIDES, _D100_SIDES}:
        report.assumptions.append("The rows begin at 0, so each number is raised by 1.")
        for row in rows:
            row.min_total += 1
            row.max_total += 1


def _infer_dice(rows: list[Row], report: ParseReport) -> str:
    min_total = rows[0].min_total
    max_total = rows[-1].max_total
    if dice := _CONVENTIONAL_DICE_BY_RANGE.get((min_total, max_total)):
        return dice
    dice = format_uniform_die(max(1, max_total))
    is_open = rows[0].is_open_below or rows[-1].is_open_above
    if not is_open or (min_total == 1 and max_total in USUAL_SIDES):
        return dice
    if min_total > 1 and max_total in _USUAL_2D6_THRESHOLDS:
        dice = "2d6"
    elif rows[-1].is_open_above:
        # The last row is usually the die's highest face, or just beyond it.
        dice = next((f"d{sides}" for sides in USUAL_SIDES if sides + 1 >= max_total), dice)
    report.assumptions.append(f"The rows are open-ended, and the dice are {dice}.")
    return dice


def _validate_coverage(rows: list[Row], dice: str) -> None:
    totals = list_totals(dice)
    first_row = rows[0]
    last_row = rows[-1]
    for row, next_row in pairwise(rows):
        gap = range(row.max_total + 1, next_row.min_total)
        _validate_gap(gap, dice, row.wrapped_line)
    if not first_row.is_open_below:
        _validate_gap(range(totals[0], first_row.min_total), dice)
    if not last_row.is_open_above:
        _validate_gap(range(last_row.max_total + 1, totals[-1] + 1), dice, last_row.wrapped_line)
    is_d66 = is_d66_notation(dice)
    if (first_row.is_open_below or last_row.is_open_above) and not is_d66:
        return  # a modifier reaches the other rows
    for row in rows:
        if not any(total in totals for total in range(row.min_total, row.max_total + 1)):
            raise UserError(
                f"{dice} can never reach {format_excerpt(row.text)}. Give the dice option, "
                "or for a modifier make an end row open, such as 7+."
            )


def _validate_gap(gap: range, dice: str, wrapped_line: str = "") -> None:
    """Raise `UserError` if `gap` has a possible total. `wrapped_line` may have lost its number."""
    if not gap:
        return
    possible_totals = list_totals(dice) if is_d66_notation(dice) else gap
    totals = list(
        islice((total for total in possible_totals if total in gap), _MAX_LISTED_GAPS + 1)
    )
    if totals:
        totals_text = ", ".join(map(str, totals[:_MAX_LISTED_GAPS]))
        ending = "…" if len(totals) > _MAX_LISTED_GAPS else "."
        cause = f" {format_excerpt(wrapped_line)} has no number." if wrapped_line else ""
        raise UserError(f"On {dice}, nothing happens on {totals_text}{ending}{cause}")
