"""The date in a time expression, read by dateparser.

dateparser ignores some words and guesses at missing parts, so it only gets text whose whole form is
known. Its import is slow: call this module in a worker process only.
"""

import calendar
import re
from datetime import date, datetime, time, timedelta
from typing import Literal

from bot.times.durations import format_duration, parse_duration
from bot.times.schedules import DAYS_PER_WEEK, WEEKDAY_NAMES
from rules.errors import UserError

WEEKDAY_PATTERN = (
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thu|thurs?|fri|sat|sun)\b"
)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:[ -](?P<year>[0-9]{4}))?"
_DAY_THEN_MONTH = re.compile(rf"{_DAY}[ -]?(?P<month>{_MONTH}){_YEAR}")
_MONTH_THEN_DAY = re.compile(rf"(?P<month>{_MONTH}) ?{_DAY}{_YEAR}")
_YEAR_FIRST = re.compile(r"(?P<year>[0-9]{4})[/.-](?P<month>[0-9]{1,2})[/.-](?P<day>[0-9]{1,2})")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})(?:[/.-](?:20)?([0-9]{2}))?")
_ORDINAL_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
_RELATIVE_DATE = re.compile(r"today|(?:day after )?tomorrow|next (?:week|month)")
_WEEKDAY_ONLY = re.compile(rf"(?:this )?(?:coming )?(next )?({WEEKDAY_PATTERN})")
_MAX_DAYS_BETWEEN_ORDINALS = 62


def parse_weekday(name: str) -> int:
    """Return the index of a day that matches `WEEKDAY_PATTERN`. Monday is 0."""
    return WEEKDAY_NAMES.index(name[:3].title())


def parse_dates(text: str, earliest_date: date, today: date) -> list[date]:
    """Return each date that the lowercase `text` can mean, or raise `UserError`.

    A weekday or a day of the month is the first from `earliest_date`, which is also the result for
    an empty `text`.
    """
    if not text:
        return [earliest_date]
    if match := _WEEKDAY_ONLY.fullmatch(text):
        is_next = bool(match[1])
        first_date = today + timedelta(days=1) if is_next else earliest_date
        day_count = (parse_weekday(match[2]) - first_date.weekday()) % DAYS_PER_WEEK
        nearest_date = first_date + timedelta(days=day_count)
        if is_next and _can_be_in_same_week(today, nearest_date):
            return [nearest_date, nearest_date + timedelta(weeks=1)]
        return [nearest_date]
    weekday_match = re.search(WEEKDAY_PATTERN, text)
    date_text = re.sub(WEEKDAY_PATTERN, "", text, count=1).strip()
    if weekday_match and date_text == "next week":
        next_monday = today + timedelta(days=DAYS_PER_WEEK - today.weekday())
        nearest_date = next_monday + timedelta(days=parse_weekday(weekday_match[0]))
        is_sunday = today.weekday() == calendar.SUNDAY  # which starts the week in some countries
        return [nearest_date, nearest_date + timedelta(weeks=1)] if is_sunday else [nearest_date]
    dates = _parse_calendar_dates(date_text, earliest_date, today)
    if dates is None:
        raise UserError(
            f"I can't read “{text}” as a date. Give a wait, such as 2h or 3 days, "
            "or a time, such as friday 7pm or 5 March 19:00."
        )
    if not dates:
        raise UserError(f"There is no date “{date_text}” in the next year.")
    if not weekday_match:
        return dates
    weekday = parse_weekday(weekday_match[0])
    if matching_dates := [candidate for candidate in dates if candidate.weekday() == weekday]:
        return matching_dates
    raise UserError(f"{dates[0].day} {dates[0]:%B %Y is a %A}, not “{weekday_match[0]}”.")


def _can_be_in_same_week(today: date, later_date: date) -> bool:
    """Return whether the dates share a week that starts on Monday, or one that starts on Sunday."""
    day_count = (later_date - today).days
    return any(
        (today.weekday() - first_weekday) % DAYS_PER_WEEK + day_count < DAYS_PER_WEEK
        for first_weekday in (calendar.MONDAY, calendar.SUNDAY)
    )


def _parse_calendar_dates(text: str, earliest_date: date, today: date) -> list[date] | None:
    """Return the existing dates that `text` can mean, or None if its form is unknown."""
    if _RELATIVE_DATE.fullmatch(text):
        return _run_dateparser(text, today, "relative-time")
    duration = parse_duration(text.removeprefix("in "))
    if duration and duration.is_whole_days:
        return _run_dateparser(f"in {format_duration(duration)}", today, "relative-time")
    if match := _ORDINAL_DAY.fullmatch(text):
        dates = (earliest_date + timedelta(days=n) for n in range(_MAX_DAYS_BETWEEN_ORDINALS))
        return [candidate for candidate in dates if candidate.day == int(match[1])][:1]
    if match := _NUMERIC_DATE.fullmatch(text):
        first, second, short_year = match.groups()
        year = short_year and f"20{short_year}"
        day_first_dates = _resolve_date(first, second, year, today)
        return sorted({*day_first_dates, *_resolve_date(second, first, year, today)})
    for pattern in _DAY_THEN_MONTH, _MONTH_THEN_DAY, _YEAR_FIRST:
        if match := pattern.fullmatch(text):
            return _resolve_date(match["day"], match["month"], match["year"], today)
    return None


def _resolve_date(day: str, month: str, year: str | None, today: date) -> list[date]:
    """Return the date with these parts, if it exists. Without `year`, it is not before `today`."""
    for candidate_year in [int(year)] if year else [today.year, today.year + 1]:
        for result in _run_dateparser(f"{day} {month} {candidate_year}", today, "absolute-time"):
            # dateparser reorders the parts of a date that does not exist.
            has_same_parts = (result.day, result.year) == (int(day), candidate_year)
            if has_same_parts and (year or result >= today):
                return [result]
    return []


def _run_dateparser(
    text: str, today: date, parser_name: Literal["absolute-time", "relative-time"]
) -> list[date]:
    """Return the date that dateparser reads in `text`, as a list that is empty if it reads none."""
    import dateparser

    settings = {
        "DATE_ORDER": "DMY",
        "PARSERS": [parser_name],
        "RELATIVE_BASE": datetime.combine(today, time()),
        "STRICT_PARSING": True,
        "TIMEZONE": "UTC",
    }
    result = dateparser.parse(text, languages=["en"], settings=settings)
    return [result.date()] if result else []
