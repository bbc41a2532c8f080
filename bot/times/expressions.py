"""Splitting a time expression into its zone, its time of day, its repetition and its date."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import time

from bot.times.dates import WEEKDAY_PATTERN, parse_weekday
from bot.times.durations import SECONDS_PER_WEEK, Duration, parse_duration
from bot.times.schedules import (
    DAILY,
    DAYS_PER_WEEK,
    LAST_ORDINAL,
    ORDINAL_NAMES,
    WEEKDAY_NAMES,
    validate_interval,
)
from bot.times.zones import ZoneReference, find_zone
from rules.core.name_matching import validate_length
from rules.errors import UserError

MAX_TIME_LENGTH = 200

_MAX_ZONE_WORD_COUNT = 4
_NOON_HOUR = 12
_FIRST_NIGHT_HOUR = 5
_DASH_TRANSLATION = str.maketrans("\u2010\u2013\u2014\u2212\u2019", "----'")
_QUOTES = " \"'`\u2018\u201c\u201d"
_REPLACEMENTS = {
    r"(?<=[0-9]{4}-[0-9]{2}-[0-9]{2})t(?=[0-9])": " ",
    r"(?<![a-z])([ap])\.m\b\.?": r"\1m",
    r"(?<=:[0-9]{2})(?=\+|z\b|utc|gmt)": " ",
    r"(?<=[a-z])\.|[,()]| - ": " ",
    r"@": " at ",
    r"\b(?:tmrw?|tomm?orr?ow)\b": "tomorrow",
    r"\b(?:noon|midday)\b": "12pm",
    r"\btonight\b": "today night",
    r"\bthis (?=morning|afternoon|evening)": "today ",
    r"\beach\b": "every",
    r"\b(?:everyday|daily)\b": "every day",
    r"\bnightly\b": "every night",
    r"\bevery (?=morning|afternoon|evening|night)": "every day ",
    r"\b(hour|week|fortnight|month|year)ly\b": r"every \1",
    r"\bannually\b": "every year",
    r"\bweekdays?\b": "mondays tuesdays wednesdays thursdays fridays",
    r"\bweekends\b|(?<=every )weekend\b": "saturdays sundays",
    r"^(?:on )?(?=(?:mon|tues|wednes|thurs|fri|satur|sun)days\b)": "every ",
}
_CLOCK_TIME = re.compile(
    r"(?<![^ ])(?P<at>at )?(?P<hour>[0-9]{1,2})"
    r"(?:(?::|\.(?=[0-9]{2} ?[ap]m))(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?)?"
    r"(?: ?(?P<suffix>am|pm|o'? ?clock))?(?![^ ])"
)
_WEEKDAY_THEN_HOUR = re.compile(rf"({WEEKDAY_PATTERN}|today|tomorrow|night) (1[0-2]|[1-9])$")
_DAY_PERIOD = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b")
_FILLER_WORD = re.compile(r"\b(?:on|the|of|at)\b")
_START_WORD = re.compile(r"\b(?:starting from|starting|beginning|from)\b")
_WEEKDAY_RANGE = re.compile(
    rf"({WEEKDAY_PATTERN})\.?(?: ?- ?| (?:to|through|thru) )({WEEKDAY_PATTERN})"
)
_ORDINALS_BY_NAME = {"first": 1, "second": 2, "third": 3, "fourth": 4} | {
    name: ordinal for ordinal, name in ORDINAL_NAMES.items()
}
_ORDINAL_WEEKDAY = re.compile(
    rf"(?=.*(?:every|month))(?:every )?(?:month )?(?P<ordinal>{'|'.join(_ORDINALS_BY_NAME)}) "
    rf"(?P<weekday>{WEEKDAY_PATTERN})(?:(?: in)?(?: every)? month)?"
    rf"(?: {_START_WORD.pattern} (?P<start>.+))?"
)
_DAY_OF_MONTH = re.compile(r"[0-9]+(?:st|nd|rd|th)")


@dataclass(frozen=True, slots=True)
class Repetition:
    interval: Duration
    weekdays: tuple[int, ...] = ()
    weekday_ordinal: int = 0


@dataclass(frozen=True, slots=True)
class TimeExpression:
    zone_reference: ZoneReference | None
    clock_times: list[time]
    """Each time of day that the text can mean. Empty if it gives none."""
    repetitions: list[Repetition]
    """Each repetition that the text can mean. Empty if it gives none."""
    date_text: str


def normalize_time_text(text: str) -> str:
    """Return `text` in lowercase, with ASCII digits and dashes. Raises `UserError` if too long."""
    text = validate_length(text, "A time", MAX_TIME_LENGTH)
    text = unicodedata.normalize("NFKC", text).lower().translate(_DASH_TRANSLATION)
    return text.lstrip(_QUOTES).rstrip(f"{_QUOTES}.!?")


def parse_expression(text: str) -> TimeExpression:
    """Return the parts of the normalized `text`. Any unrecognized word remains in `date_text`."""
    text = _WEEKDAY_RANGE.sub(_expand_weekday_range, text)
    for pattern, replacement in _REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    zone_reference, text = _extract_zone(text.split())
    clock_times, text = _extract_clock_times(text)
    text = " ".join(_FILLER_WORD.sub("", text).split())
    if match := _ORDINAL_WEEKDAY.fullmatch(text):
        repetitions = _list_ordinal_repetitions(match)
        date_text = match["start"] or match["weekday"]
        return TimeExpression(zone_reference, clock_times, repetitions, date_text)
    if "every" not in text.split():
        return TimeExpression(zone_reference, clock_times, [], text.removesuffix(" from now"))
    repetition, date_text = _parse_repetition(text)
    return TimeExpression(zone_reference, clock_times, [repetition], date_text)


def _expand_weekday_range(match: re.Match[str]) -> str:
    """Return the name of each day in a range such as "mon-fri", which may span a weekend."""
    first_weekday = parse_weekday(match[1])
    day_count = (parse_weekday(match[2]) - first_weekday) % DAYS_PER_WEEK + 1
    names = (WEEKDAY_NAMES * 2)[first_weekday : first_weekday + day_count]
    return " ".join(names).lower()


def _list_ordinal_repetitions(match: re.Match[str]) -> list[Repetition]:
    """Return the readings of a text such as "every 2nd friday": monthly, or every 2 weeks."""
    ordinal = _ORDINALS_BY_NAME[match["ordinal"]]
    weekdays = (parse_weekday(match["weekday"]),)
    monthly_repetition = Repetition(DAILY, weekdays, ordinal)
    if ordinal in {1, LAST_ORDINAL} or "month" in match[0].split():
        return [monthly_repetition]
    return [
        Repetition(Duration(second_count=ordinal * SECONDS_PER_WEEK), weekdays),
        monthly_repetition,
    ]


def _extract_zone(words: list[str]) -> tuple[ZoneReference | None, str]:
    """Return the zone that the longest run of `words` names, and the other words."""
    for word_count in range(_MAX_ZONE_WORD_COUNT, 0, -1):
        for index in range(len(words) - word_count + 1):
            zone_text = " ".join(words[index : index + word_count]).removeprefix("in ")
            is_range_end = zone_text.startswith("-")  # as in "7:00 -9:00"
            if not is_range_end and (reference := find_zone(zone_text)):
                return reference, " ".join(words[:index] + words[index + word_count :])
    return None, " ".join(words)


def _extract_clock_times(text: str) -> tuple[list[time], str]:
    """Return each time of day that `text` can mean, and the remainder of `text`."""
    if "midnight" in text.split():
        remainder = " ".join(re.sub(r"\b(?:at|midnight|today night)\b", "", text).split())
        if remainder not in {"", "every day"}:
            raise UserError("Midnight can start a day or end it. Write 00:00 or 23:59.")
        return [time()], remainder
    text = _WEEKDAY_THEN_HOUR.sub(r"\1 at \2", text)
    matches = [
        match
        for match in _CLOCK_TIME.finditer(text)
        if match["at"] or match["minute"] or match["suffix"]
    ]
    if len(matches) > 1:
        raise UserError("That has several times of day. Set a reminder for each.")
    period_match = _DAY_PERIOD.search(text)
    if not matches:
        if period_match:
            raise UserError("Add a time of day, such as 7pm or 19:00.")
        return [], text
    [match] = matches
    hours = _list_hours(match)
    if period_match:
        hours = [hour for hour in hours if _is_in_period(hour, period_match[1])]
        if not hours:
            raise UserError(f"Give a date and “{match[0]}” without “{period_match[1]}”.")
    try:
        times = [time(hour, int(match["minute"] or 0), int(match["second"] or 0)) for hour in hours]
    except ValueError:
        raise UserError(f"“{match[0]}” is not a time of day.") from None
    return times, _DAY_PERIOD.sub("", text[: match.start()] + text[match.end() :], count=1)


def _list_hours(match: re.Match[str]) -> list[int]:
    """Return the hours that a clock time can mean. HH:MM is on the 24-hour clock."""
    hour = int(match["hour"])
    is_12_hour_value = 1 <= hour <= _NOON_HOUR
    morning_hour = hour % _NOON_HOUR
    if match["suffix"] in {"am", "pm"}:
        if not is_12_hour_value:
            raise UserError(f"“{match[0]}” is not a time of day.")
        return [morning_hour + _NOON_HOUR if match["suffix"] == "pm" else morning_hour]
    is_24_hour_form = bool(match["minute"]) and match["hour"] == f"{hour:02}"
    if is_12_hour_value and (not is_24_hour_form or _DAY_PERIOD.search(match.string)):
        return [morning_hour, morning_hour + _NOON_HOUR]
    return [hour]


def _is_in_period(hour: int, period: str) -> bool:
    if period == "morning":
        return hour < _NOON_HOUR
    # "Friday night at 1" is on Saturday, so it is rejected.
    return hour >= _NOON_HOUR + (_FIRST_NIGHT_HOUR if period == "night" else 0)


def _parse_repetition(text: str) -> tuple[Repetition, str]:
    """Return the repetition in `text`, and the text of its first date."""
    rule_text, *start_texts = _START_WORD.split(text, maxsplit=1)
    weekday_names = re.findall(WEEKDAY_PATTERN, rule_text)
    weekdays = tuple(sorted({parse_weekday(name) for name in weekday_names}))
    words = re.sub(rf"{WEEKDAY_PATTERN}|\band\b|[&/]|\bevery\b", " ", rule_text).split()
    date_words = "".join(start_texts).split()
    if "month" in words and _DAY_OF_MONTH.fullmatch(words[-1]):
        date_words.insert(0, words.pop())
    elif words[1:] == ["month"] and _DAY_OF_MONTH.fullmatch(words[0]) and "every month" in text:
        date_words.insert(0, words.pop(0))
    interval_text = " ".join(words)
    if weekdays and interval_text in {"", "other"}:
        interval_text += " week"
    interval_text = re.sub(r"^other\b", "2", interval_text)
    interval = parse_duration(interval_text) or parse_duration(f"1 {interval_text}")
    if not interval:
        raise UserError(
            f"I can't read “{rule_text.strip()}” as a repetition. "
            "Write it like every sunday 20:00, every other friday 7pm or every 3 days."
        )
    validate_interval(interval)
    if len(weekdays) > 1 and interval == Duration(second_count=SECONDS_PER_WEEK):
        return Repetition(DAILY, weekdays), " ".join(date_words)
    is_whole_weeks = not interval.month_count and not interval.second_count % SECONDS_PER_WEEK
    if len(weekdays) > 1 or (weekdays and not is_whole_weeks):
        raise UserError("One weekday repeats in whole weeks, and several repeat every week.")
    return Repetition(interval, weekdays), " ".join(date_words or weekday_names[:1])
