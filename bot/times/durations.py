"""Durations such as "3 days" and "1d 12h". This module needs no calendar, clock or time zone."""

import re
from dataclasses import dataclass

from rules.core.number_words import NUMBERS_BY_WORD
from rules.errors import UserError

SECONDS_PER_MINUTE = 60
SECONDS_PER_HOUR = 3_600
SECONDS_PER_DAY = 86_400
SECONDS_PER_WEEK = 604_800


@dataclass(frozen=True, slots=True)
class Duration:
    """Calendar months, whose length varies, plus a fixed number of seconds."""

    month_count: int = 0
    second_count: int = 0

    @property
    def is_whole_days(self) -> bool:
        return self.second_count % SECONDS_PER_DAY == 0


_UNITS = {
    "year": Duration(month_count=12),
    "month": Duration(month_count=1),
    "week": Duration(second_count=SECONDS_PER_WEEK),
    "day": Duration(second_count=SECONDS_PER_DAY),
    "hour": Duration(second_count=SECONDS_PER_HOUR),
    "minute": Duration(second_count=SECONDS_PER_MINUTE),
    "second": Duration(second_count=1),
}
_ABBREVIATIONS = {
    "year": ("y", "yr", "yrs"),
    "month": ("mo", "mos", "mth", "mths"),
    "week": ("w", "wk", "wks"),
    "day": ("d",),
    "hour": ("h", "hr", "hrs"),
    "minute": ("m", "min", "mins"),
    "second": ("s", "sec", "secs"),
}
_UNITS_BY_SPELLING = {
    spelling: unit
    for name, unit in _UNITS.items()
    for spelling in (name, f"{name}s", *_ABBREVIATIONS[name])
} | dict.fromkeys(("fortnight", "fortnights"), Duration(second_count=2 * SECONDS_PER_WEEK))
_COUNTS_BY_WORD = {"half an": 0.5, "half a": 0.5, **NUMBERS_BY_WORD}
_TERM = re.compile(
    rf"(?:(?P<digits>[0-9]{{1,6}}(?:\.[0-9]{{1,3}})?) ?|(?P<word>{'|'.join(_COUNTS_BY_WORD)}) )"
    r"(?P<unit>[a-z]+)(?:[ ,]|and)*"
)


def parse_duration(text: str) -> Duration | None:
    """Return the sum of the terms in `text`, or None unless all of `text` is a duration.

    Raises `UserError` for a fraction of a month.
    """
    text = " ".join(text.lower().split()).lstrip(" ,").removeprefix("and").strip(" ,")
    month_count = 0.0
    second_count = 0.0
    offset = 0
    while match := _TERM.match(text, offset):
        if not (unit := _UNITS_BY_SPELLING.get(match["unit"])):
            return None
        count = float(match["digits"] or _COUNTS_BY_WORD[match["word"]])
        month_count += count * unit.month_count
        second_count += count * unit.second_count
        offset = match.end()
    if not text or offset < len(text):
        return None
    if not month_count.is_integer():
        raise UserError("Months vary in length. Give whole months, or weeks or days.")
    return Duration(int(month_count), round(second_count))


def format_duration(duration: Duration) -> str:
    """Return `duration` in its largest units, such as "1 day 12 hours"."""
    terms = []
    month_count = duration.month_count
    second_count = duration.second_count
    for name, unit in _UNITS.items():
        if unit.month_count:
            count, month_count = divmod(month_count, unit.month_count)
        else:
            count, second_count = divmod(second_count, unit.second_count)
        if count:
            terms.append(f"{count} {name}{'' if count == 1 else 's'}")
    return " ".join(terms) or "0 seconds"
