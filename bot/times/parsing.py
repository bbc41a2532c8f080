"""From what a user types to the schedules that it can mean."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from bot.times.dates import parse_dates
from bot.times.durations import SECONDS_PER_DAY, Duration, parse_duration
from bot.times.expressions import Repetition, normalize_time_text, parse_expression
from bot.times.schedules import (
    MAX_DELAY_SECONDS,
    MONTHS_PER_YEAR,
    Recurrence,
    Schedule,
    add_months,
    get_next_due,
)
from bot.times.zones import ZoneReference
from rules.errors import UserError

_DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::\w)?>")
_SUGGESTED_TIMES = (time(9), time(12), time(19))
"""Offered for a date that has no time of day."""
_RANGE_MESSAGE = "A reminder is for the future, up to a year ahead."


@dataclass(frozen=True, slots=True)
class Interpretation:
    schedules: list[Schedule]
    """The readings that are in the next year. There is at least one."""
    is_ambiguous: bool = False
    """Whether the text has several readings, including any that is out of range."""


def parse_exact_time(text: str, now: int, zone: tzinfo | None) -> Schedule | None:
    """Return the schedule for a duration, a Discord timestamp or an ISO time with its offset.

    Returns None for any other form. Raises `UserError` unless the time is in the next year.
    """
    text = normalize_time_text(text).removeprefix("in ")
    if duration := parse_duration(text.removesuffix(" from now")):
        due = _add_duration(now, duration, zone or UTC)
    elif match := _DISCORD_TIMESTAMP.fullmatch(text):
        due = int(match[1])
    else:
        try:
            due_time = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
        except ValueError:
            return None
        if not due_time.tzinfo:
            return None
        due = int(due_time.timestamp())
    if not _is_in_range(due, now):
        raise UserError(_RANGE_MESSAGE)
    return Schedule(due)


def parse_english_time(text: str, now: int, default_zone: tzinfo | None) -> Interpretation | None:
    """Return the readings of `text`, or None if it needs a zone and has none. This is slow.

    Raises `UserError` if a word is not understood, or no reading is in the next year.
    """
    text = normalize_time_text(text)
    if text.removeprefix("in ").isdecimal():
        raise UserError("A number can be a wait or a time. Add a unit, as in 7h, 7d or 7pm.")
    expression = parse_expression(text)
    repetitions = expression.repetitions
    clock_times = expression.clock_times
    if not (repetitions or clock_times or expression.date_text):
        raise UserError("Give a wait, such as 2h or 3 days, or a time, such as friday 7pm.")
    reference = expression.zone_reference or ZoneReference(default_zone or UTC)
    local_now = datetime.fromtimestamp(now, reference.zone)
    is_relative_to_now = not (clock_times or expression.date_text)
    needs_zone = not (expression.zone_reference or default_zone)
    if repetitions and is_relative_to_now and not repetitions[0].weekdays:
        [repetition] = repetitions
        if needs_zone and repetition.interval.is_whole_days:
            return None
        return Interpretation([_build_schedule(local_now, repetition, now)])
    local_times = [
        datetime.combine(local_date, clock_time, reference.zone)
        for clock_time in clock_times or _SUGGESTED_TIMES
        for local_date in parse_dates(
            expression.date_text, _get_earliest_date(local_now, clock_time), local_now.date()
        )
    ]
    if needs_zone:
        return None
    optional_repetitions: list[Repetition | None] = [*repetitions] or [None]
    schedules = [
        _build_schedule(reading, repetition, now)
        for local_time in sorted(local_times)
        if abs(local_time.year - local_now.year) <= 1
        for reading in _list_zone_readings(local_time, reference, is_repeating=bool(repetitions))
        for repetition in optional_repetitions
    ]
    future_schedules = [schedule for schedule in schedules if _is_in_range(schedule.due, now)]
    if not future_schedules:
        raise UserError(_RANGE_MESSAGE)
    return Interpretation(future_schedules, is_ambiguous=max(len(schedules), len(local_times)) > 1)


def _is_in_range(due: int, now: int) -> bool:
    return now < due <= now + MAX_DELAY_SECONDS


def _add_duration(now: int, duration: Duration, zone: tzinfo) -> int:
    if duration.month_count > MONTHS_PER_YEAR:
        raise UserError(_RANGE_MESSAGE)
    start_time = add_months(datetime.fromtimestamp(now, zone), duration.month_count)
    return int(start_time.timestamp()) + duration.second_count


def _get_earliest_date(local_now: datetime, clock_time: time) -> date:
    """Return the first date on which `clock_time` is after `local_now`."""
    return local_now.date() + timedelta(days=0 if clock_time > local_now.time() else 1)


def _list_zone_readings(
    local_time: datetime, reference: ZoneReference, *, is_repeating: bool
) -> list[datetime]:
    """Return the instants that `local_time` can mean. Raises `UserError` if there is none."""
    offset = local_time.utcoffset() or timedelta()
    offset_after_transition = local_time.replace(fold=1).utcoffset() or timedelta()
    stated_offset = reference.stated_offset
    if is_repeating or offset == offset_after_transition:
        if stated_offset is None or stated_offset == offset:
            return [local_time]
        return [local_time, local_time.replace(tzinfo=timezone(stated_offset))]
    if offset < offset_after_transition:
        raise UserError(
            f"{reference.zone} has no {local_time:%H:%M} on {local_time.day} {local_time:%B}: "
            "the clocks go forward. Choose another time."
        )
    offsets = [offset, offset_after_transition] if stated_offset is None else [stated_offset]
    return [local_time.replace(tzinfo=timezone(candidate)) for candidate in offsets]


def _build_schedule(local_time: datetime, repetition: Repetition | None, now: int) -> Schedule:
    if not repetition:
        return Schedule(int(local_time.timestamp()), str(local_time.tzinfo))
    weekdays = list(repetition.weekdays)
    is_weekly = len(weekdays) == 1 and not repetition.weekday_ordinal
    if is_weekly and weekdays.pop() != local_time.weekday():
        raise UserError(f"{local_time.day} {local_time:%B is a %A}. Start on the day that repeats.")
    if not repetition.interval.is_whole_days:
        local_time = local_time.astimezone(UTC)  # an interval in hours is elapsed time
    recurrence = Recurrence(
        local_start=int(local_time.replace(tzinfo=UTC).timestamp()),
        zone_name=str(local_time.tzinfo),
        month_count=repetition.interval.month_count,
        second_count=repetition.interval.second_count,
        weekdays=weekdays,
        weekday_ordinal=repetition.weekday_ordinal,
    )
    due = get_next_due(recurrence, now)
    if weekdays:  # A menu shows the start, so it must be an occurrence.
        day_count = (datetime.fromtimestamp(due, local_time.tzinfo).date() - local_time.date()).days
        recurrence.local_start += day_count * SECONDS_PER_DAY
    return Schedule(due, recurrence.zone_name, recurrence)
