"""A GM's random tables, and the rolling of dice inside text such as their entries."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.core.bounds import Bounds
from rules.core.models import Record, StoredModel
from rules.core.name_matching import validate_length
from rules.core.number_parsing import MAX_AMOUNT
from rules.core.table_parsing.lines import ParseReport, format_excerpt
from rules.core.table_parsing.parser import MAX_ENTRIES, parse_table_text
from rules.core.table_parsing.ranges import MAX_TOTAL, get_next_total, is_d66_notation, list_totals
from rules.dice import DiceRoller, NameResolver, roll_notation
from rules.dice.rng import RecordingRoller
from rules.errors import UserError
from rules.markdown import TOKEN, Markup, Text, format_free_text, join_text

MAX_ENTRY_LENGTH = 300
MAX_INLINE_ROLLS = 10

TABLE_REFERENCE = re.compile(r"\[\[ ?table ?: ?(?P<name>[^\[\]]+?) ?\]\]", re.IGNORECASE)
"""Matches the part of an entry that rolls on another table, such as "[[table:Loot]]"."""

BRACKETED_ROLL = re.compile(r"\[\[(?P<bracketed>.+?)\]\]")
_BRACKETED_OR_BARE_ROLL = re.compile(
    rf"{BRACKETED_ROLL.pattern}|(?P<token>{TOKEN.pattern})"
    r"|\b[0-9]*d[0-9]+(?:[-+x×*][0-9]+(?:,[0-9]{3})*)*\b"
)
"""It matches tokens too, so that the name of an emoji such as `<:d20:42>` is not rolled."""


class InlineRollResult(NamedTuple):
    text: Markup
    """The text with each roll replaced by its total."""
    breakdowns: list[Markup]
    """One line for each roll and each footnote, with no subtext prefix."""


class TableEntry(StoredModel):
    """The result for totals above those of the previous entry, up to `max_total`."""

    max_total: Annotated[int, Bounds(-MAX_TOTAL - 1, MAX_AMOUNT)] = Field(alias="most")
    text: str


class RandomTable(Record):
    """A list of entries, of which a roll of the notation `dice` selects one."""

    kind = "table"
    key_type = "name"
    max_body_length = 20_000

    name: str
    dice: str
    entries: Annotated[list[TableEntry], Bounds(max_items=MAX_ENTRIES)] = Field(alias="bands")
    """In ascending order of `max_total`."""
    is_secret: bool = Field(default=True, alias="secret")
    is_open_below: bool = False
    """Whether the first row was written like "2 or less"."""
    is_open_above: bool = False
    """Whether the last row was written like "12+"."""

    @property
    def is_gm_only(self) -> bool:
        return self.is_secret

    def is_consistent(self) -> bool:
        """Return whether every total of `dice` selects an entry."""
        highest_total = list_totals(self.dice)[-1]
        maximums = [entry.max_total for entry in self.entries]
        return bool(maximums) and maximums == sorted(maximums) and highest_total <= maximums[-1]

    def get_entry(self, total: int) -> TableEntry:
        """Return the entry for `total`, or the nearest one if `total` is beyond the rows."""
        index = bisect_left(self.entries, total, key=lambda entry: entry.max_total)
        return self.entries[min(index, len(self.entries) - 1)]

    def list_range_labels(self) -> list[str]:
        """Return each entry's totals, such as "1–3", "4", "2 or less" or "12+"."""
        is_d66 = is_d66_notation(self.dice)
        min_total = min(list_totals(self.dice)[0], self.entries[0].max_total)
        labels = []
        for entry in self.entries:
            if self.is_open_below and entry is self.entries[0]:
                labels.append(f"{entry.max_total} or less")
            elif self.is_open_above and entry is self.entries[-1]:
                labels.append(f"{min_total}+")
            elif min_total < entry.max_total:
                labels.append(f"{min_total}–{entry.max_total}")
            else:
                labels.append(str(entry.max_total))
            min_total = get_next_total(entry.max_total, is_d66=is_d66)
        return labels

    def list_referenced_names(self) -> list[str]:
        """Return the names of the tables that the entries roll on, without duplicates."""
        names = (name for entry in self.entries for name in TABLE_REFERENCE.findall(entry.text))
        return list(dict.fromkeys(names))


class TableParseResult(NamedTuple):
    table: RandomTable
    report: ParseReport


def roll_inline_dice(
    text: str,
    dice: DiceRoller,
    resolve_name: NameResolver | None = None,
    *,
    allows_unbracketed: bool = False,
    roll_reference: Callable[[str], Text] | None = None,
) -> InlineRollResult:
    """Roll each "[[1d20+2]]" in `text`. Raises `UserError` if one is invalid, or for too many.

    If `allows_unbracketed`, simple notation such as "2d6" is rolled without brackets too.
    `roll_reference` gets the name in each "[[table:Loot]]", and returns the replacement.
    """
    pattern = _BRACKETED_OR_BARE_ROLL if allows_unbracketed else BRACKETED_ROLL
    matches = [match for match in pattern.finditer(text) if match.lastgroup != "token"]
    if len(matches) > MAX_INLINE_ROLLS:
        raise UserError(f"One text can hold {MAX_INLINE_ROLLS} rolls at most.")
    parts: list[Text] = []
    breakdowns: list[Markup] = []
    offset = 0
    for match in matches:
        if offset and offset == match.start():
            parts.append(" ")  # or else two totals would read as one number
        parts.append(format_free_text(text[offset : match.start()]))
        offset = match.end()
        if roll_reference and (reference := TABLE_REFERENCE.fullmatch(match[0])):
            parts.append(roll_reference(reference["name"]))
            continue
        result = roll_notation(match["bracketed"] or match[0], dice, resolve_name)
        totals_text = ", ".join(map(str, result.totals))
        parts.append(t"**{totals_text}**")
        breakdowns += (Markup(line.removeprefix("-# ")) for line in str(result).split("\n"))
    parts.append(format_free_text(text[offset:]))
    return InlineRollResult(join_text("", parts), breakdowns)


def parse_table(name: str, text: str, dice: str | None = None) -> TableParseResult:
    """Return the table whose entries are in `text`, or raise `UserError` if it is invalid.

    `dice` is the notation to roll on it. By default it is inferred from `text`.
    """
    dice, rows, report = parse_table_text(name, text, dice)
    entries = [TableEntry(max_total=row.max_total, text=row.text) for row in rows]
    if rows[-1].is_open_above:
        entries[-1].max_total = max(rows[-1].max_total, list_totals(dice)[-1])
    _validate_entries(entries)
    table = RandomTable(
        name=name,
        dice=dice,
        entries=entries,
        is_open_below=rows[0].is_open_below,
        is_open_above=rows[-1].is_open_above,
    )
    return TableParseResult(table, report)


def format_table_text(table: RandomTable) -> str:
    """Return the simplest text that parses to `table` with no assumptions, for editing."""
    labels = table.list_range_labels()
    numbered_lines = [
        f"{label}: {entry.text}" for label, entry in zip(labels, table.entries, strict=True)
    ]
    lower_bounds = [0, *(entry.max_total for entry in table.entries)]
    weighted_lines = [
        f"{entry.max_total - lower_bound}x {entry.text}"
        for lower_bound, entry in zip(lower_bounds, table.entries, strict=False)
    ]
    text_with_dice = "\n".join([table.dice, *numbered_lines])
    candidates = [
        "\n".join(entry.text for entry in table.entries),
        "\n".join(numbered_lines),
        text_with_dice,
        "\n".join(weighted_lines),
    ]
    return next((text for text in candidates if _is_text_of_table(text, table)), text_with_dice)


def _is_text_of_table(text: str, table: RandomTable) -> bool:
    try:
        parsed_table, report = parse_table(table.name, text)
    except UserError:
        return False
    parsed_table.is_secret = table.is_secret
    return not report.assumptions and parsed_table.model_dump() == table.model_dump()


def _validate_entries(entries: list[TableEntry]) -> None:
    """Raise `UserError` if an entry is too long, or if its inline dice cannot be rolled."""
    # The entries share one roller, so that they share one dice budget.
    trial_dice = RecordingRoller(lambda count, _: [1] * count)
    for entry in entries:
        try:
            text = validate_length(entry.text, "An entry", MAX_ENTRY_LENGTH)
            roll_inline_dice(text, trial_dice, allows_unbracketed=True, roll_reference=str)
        except UserError as error:
            raise UserError(f"In {format_excerpt(entry.text)}: {error}") from None
