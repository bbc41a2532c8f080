"""When something is due, and how it repeats."""

import calendar
import itertools
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import Field

from bot.times.durations import SECONDS_PER_DAY, SECONDS_PER_HOUR, Duration, format_duration
from bot.times.zones import parse_zone
from rules.core.bounds import Bounds
from rules.core.models import StoredModel
from rules.errors import UserError

MIN_INTERVAL_SECONDS = SECONDS_PER_HOUR
MAX_DELAY_SECONDS = 366 * SECONDS_PER_DAY
MONTHS_PER_YEAR = 12
DAYS_PER_WEEK = 7
WEEKDAY_NAMES = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
DAILY = Duration(second_count=SECONDS_PER_DAY)
LAST_ORDINAL = -1
ORDINAL_NAMES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", LAST_ORDINAL: "last"}

_MAX_UNIX_TIME = 2**33
_MAX_SECONDS_PER_MONTH = 31 * SECONDS_PER_DAY


class Recurrence(StoredModel):
    """Occurrences at a fixed interval of local time, which daylight saving does not shift."""

    local_start: Annotated[int, Bounds(0, _MAX_UNIX_TIME)] = Field(alias="start")
    """The first occurrence's local date and time, as the Unix time of that reading in UTC."""
    zone_name: str = Field(alias="zone")
    month_count: Annotated[int, Bounds(0, MONTHS_PER_YEAR)] = Field(default=0, alias="months")
    second_count: Annotated[int, Bounds(0, MAX_DELAY_SECONDS)] = Field(default=0, alias="seconds")
    weekdays: list[int] = Field(default_factory=list)
    """If not empty, a daily recurrence occurs on these days only. Monday is 0."""
    weekday_ordinal: int = Field(default=0, alias="ordinal")
    """If not 0, a key of `ORDINAL_NAMES`: which of a month's instances of the weekday occurs."""

    @property
    def interval(self) -> Duration:
        return Duration(self.month_count, self.second_count)

    @property
    def start_time(self) -> datetime:
        local_start = datetime.fromtimestamp(self.local_start, UTC)
        return local_start.replace(tzinfo=parse_zone(self.zone_name))


@dataclass(frozen=True, slots=True)
class Schedule:
    due: int
    """The Unix time of the next occurrence."""
    zone_name: str = ""
    """The zone in which a local time was read, if any."""
    recurrence: Recurrence | None = None


def add_months(start_time: datetime, month_count: int) -> datetime:
    """Return the same local time `month_count` months later, on the last day of a shorter month."""
    year_count, month_index = divmod(start_time.month - 1 + month_count, MONTHS_PER_YEAR)
    year = start_time.year + year_count
    _, day_count = calendar.monthrange(year, month_index + 1)
    return start_time.replace(year=year, month=month_index + 1, day=min(start_time.day, day_count))


def validate_interval(interval: Duration) -> None:
    """Raise `UserError` unless a recurrence can have `interval`."""
    if interval.month_count and interval.second_count:
        raise UserError("A reminder repeats in months or in shorter units, not in both.")
    if interval.month_count > MONTHS_PER_YEAR or interval.second_count > MAX_DELAY_SECONDS:
        raise UserError("A reminder repeats at least once a year.")
    if not interval.month_count and interval.second_count < MIN_INTERVAL_SECONDS:
        raise UserError("A reminder repeats at most once an hour.")


def is_valid_recurrence(recurrence: Recurrence) -> bool:
    """Return whether `get_next_due` accepts `recurrence`, which may come from a file."""
    try:
        validate_interval(recurrence.interval)
        parse_zone(recurrence.zone_name)
    except UserError:
        return False
    if (ordinal := recurrence.weekday_ordinal) and (
        ordinal not in ORDINAL_NAMES or len(recurrence.weekdays) != 1
    ):
        return False
    if not recurrence.weekdays:
        return True
    return recurrence.interval == DAILY and set(recurrence.weekdays) <= set(range(DAYS_PER_WEEK))


def get_next_due(recurrence: Recurrence, now: int) -> int:
    """Return the Unix time of the first occurrence after `now`.

    A local time that daylight saving skips moves forward by the gap. One that it repeats is the
    earlier of the two.
    """
    start_time = recurrence.start_time
    max_interval_seconds = recurrence.month_count * _MAX_SECONDS_PER_MONTH + recurrence.second_count
    first_index = max(0, (now - int(start_time.timestamp())) // max_interval_seconds - 1)
    occurrences = (
        add_months(start_time, index * recurrence.month_count)
        + timedelta(seconds=index * recurrence.second_count)
        for index in itertools.count(first_index)
    )
    return next(
        int(occurrence.timestamp())
        for occurrence in occurrences
        if occurrence.timestamp() > now and _is_included_date(recurrence, occurrence)
    )


def _is_included_date(recurrence: Recurrence, local_time: datetime) -> bool:
    """Return whether `local_time` matches the `weekdays` and `weekday_ordinal` of `recurrence`."""
    if recurrence.weekdays and local_time.weekday() not in recurrence.weekdays:
        return False
    if recurrence.weekday_ordinal == LAST_ORDINAL:
        return (local_time + timedelta(weeks=1)).month != local_time.month
    return recurrence.weekday_ordinal in {0, (local_time.day - 1) // DAYS_PER_WEEK + 1}


def format_interval(recurrence: Recurrence) -> str:
    """Return how often `recurrence` occurs, such as "every 2 weeks" or "every Mon, Thu"."""
    weekday_text = ", ".join(WEEKDAY_NAMES[weekday] for weekday in recurrence.weekdays)
    if recurrence.weekday_ordinal:
        return f"every {ORDINAL_NAMES[recurrence.weekday_ordinal]} {weekday_text} of the month"
    if weekday_text:
        return f"every {weekday_text}"
    text = format_duration(recurrence.interval)
    return f"every {text.removeprefix('1 ') if text.count(' ') == 1 else text}"


def format_schedule(schedule: Schedule) -> str:
    """Return a text that parses to `schedule`, and to nothing else."""
    if recurrence := schedule.recurrence:
        return f"{format_interval(recurrence)} from {_format_local_time(recurrence.start_time)}"
    return _format_local_time(
        datetime.fromtimestamp(schedule.due, parse_zone(schedule.zone_name or "UTC"))
    )


def _format_local_time(local_time: datetime) -> str:
    clock_text = local_time.time().isoformat("seconds" if local_time.second else "minutes")
    return f"{local_time:%a} {local_time.day} {local_time:%b %Y} {clock_text} {local_time.tzinfo}"
