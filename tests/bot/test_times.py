"""Durations, time zones and schedules."""

import random
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.times.durations import Duration, format_duration, parse_duration
from bot.times.expressions import MAX_TIME_LENGTH
from bot.times.parsing import Interpretation, parse_english_time, parse_exact_time
from bot.times.schedules import format_schedule, get_next_due, is_valid_recurrence
from bot.times.zones import list_zone_names, parse_zone
from rules.errors import UserError

BERLIN = ZoneInfo("Europe/Berlin")


def get_unix_time(local_text):
    return int(datetime.fromisoformat(local_text).replace(tzinfo=BERLIN).timestamp())


def format_berlin_time(unix_time):
    return f"{datetime.fromtimestamp(unix_time, BERLIN):%Y-%m-%d %H:%M}"


NOW = get_unix_time("2027-01-08 14:00")  # a Friday


def parse_time(text):
    if schedule := parse_exact_time(text, NOW, BERLIN):
        return Interpretation([schedule])
    return parse_english_time(text, NOW, BERLIN)


@pytest.mark.parametrize(
    ("expected_time", "texts"),
    [
        ("2027-01-08 15:30", "1h30m|1.5 hours|in 1 hour and 30 mins|90m.|an hour, half an hour"),
        ("2027-01-08 19:00", "7pm|friday 19:00|tonight at 7|7 P.M.|this evening at 7|1pm EST"),
        ("2027-01-08 19:00", "jan 8 7pm|\uff11\uff19\uff1a\uff10\uff10|<t:1799431200:F>|8th 7pm"),
        ("2027-01-09 00:00", "midnight|tonight at midnight|12am"),
        ("2027-01-09 09:00", "9am|“Tomorrow\u00a09AM”|tmrw @ 9am|sat morning at 9|09:00"),
        ("2027-01-11 12:00", "in 3 days at noon|on Monday, 12pm|6am New York time on monday"),
        ("2027-01-11 18:00", "monday next week 6pm|next monday 6pm"),
        ("2027-01-15 09:30", "friday 9.30am|next friday 09:30|next week 9:30am"),
        ("2027-02-08 14:00", "1 month|a month from now"),
        ("2027-03-05 19:00", "2027-03-05 19:00+01:00|2027-03-05 18:00 UTC|20270305T1800Z"),
        ("2027-03-05 19:00", "2027-03-05 19:00 CET|2027-03-05T19:00|Fri, March 5th, 2027 at 7pm"),
        ("2027-03-05 19:00", "the 5th of Mar. 1pm (UTC\u22125)|5 march 3pm São Paulo"),
        ("2027-03-25 19:00", "25/03/2027 7pm|3/25 7pm|25.3.27 19:00|2027/3/25 \u2013 7pm"),
        ("2027-07-05 01:00", "july 4 7pm ET|july 4 7pm EDT"),
        ("2027-10-31 02:30", "31 oct 02:30 CET|31 oct 02:30 CEST"),
        ("2028-01-02 19:00", "2 jan 7pm"),
    ],
)
def test_unambiguous_time_is_parsed(expected_time, texts):
    for text in texts.split("|"):
        interpretation = parse_time(text)
        assert not interpretation.is_ambiguous, text
        assert format_berlin_time(interpretation.schedules[0].due) == expected_time, text


@pytest.mark.parametrize(
    ("text", "expected_times"),
    [
        ("at 7", ["01-08 19:00", "01-09 07:00"]),
        ("sunday 7:30", ["01-10 07:30", "01-10 19:30"]),
        ("today at 7", ["01-08 19:00"]),
        ("03/04/2027 7pm", ["03-04 19:00", "04-03 19:00"]),
        ("05/01/2027 7pm", ["05-01 19:00"]),
        ("next sunday 7pm", ["01-10 19:00", "01-17 19:00"]),
        ("every 3rd friday 7pm", ["01-08 19:00", "01-15 19:00"]),
        ("every second sunday 7pm from 17 jan", ["01-17 19:00", "02-14 19:00"]),
        ("july 4 7pm EST", ["07-05 01:00", "07-05 02:00"]),
        ("31 oct 02:30", ["10-31 02:30", "10-31 02:30"]),
        ("tomorrow", ["01-09 09:00", "01-09 12:00", "01-09 19:00"]),
    ],
)
def test_ambiguous_time_lists_its_future_readings(text, expected_times):
    interpretation = parse_time(text)
    due_times = [schedule.due for schedule in interpretation.schedules]
    assert interpretation.is_ambiguous
    assert len(set(due_times)) == len(expected_times)
    assert [format_berlin_time(due).removeprefix("2027-") for due in due_times] == expected_times


@pytest.mark.parametrize(
    ("expected_error", "texts"),
    [
        ("Add a unit", "7|in 7|1900"),
        ("can't read", ".5h|1,5h|1h30|3 days ago|march 7pm|last friday 7pm|friday 7pm XYZ"),
        ("can't read", "friday or saturday 7pm|7-9pm|7pm christmas|7pm EST PST|every 5th friday"),
        ("can't read", "every day except sunday 9am|every friday 7pm until march"),
        ("no date", "31 april 7pm|13/13/2027 7pm|2027-13-01 19:00|2027-02-29 19:00"),
        ("is a Friday", "monday 5 march 7pm|every monday 7pm from 5 march"),
        ("not a time of day", "25:00|19:60|13pm"),
        ("several times", "7pm 8pm"),
        ("clocks go forward", "28 march 02:30|14 march 2:30am New York"),
        ("for the future", "0m|400d|13 months|today 9am|2026-03-05 19:00|1 jan 9999 7pm"),
        ("once an hour", "every 59 minutes|every 0 days"),
        ("once a year", "every 2 years"),
        ("whole months", "1.5 months"),
        ("Midnight", "friday midnight"),
        ("several time zones", "7pm IST"),
        ("200 characters", "1" * (MAX_TIME_LENGTH + 1)),
    ],
)
def test_invalid_time_is_rejected_with_its_cause(expected_error, texts):
    for text in texts.split("|"):
        with pytest.raises(UserError, match=expected_error):
            parse_time(text)


@pytest.mark.parametrize(
    ("text", "expected_times"),
    [
        ("every sunday 20:00", ["01-10 20:00", "01-17 20:00"]),
        ("Sundays at 8pm", ["01-10 20:00", "01-17 20:00"]),
        ("every 2 weeks", ["01-22 14:00", "02-05 14:00"]),
        ("9am daily", ["01-09 09:00", "01-10 09:00"]),
        ("every other friday 7pm", ["01-08 19:00", "01-22 19:00"]),
        ("weekdays 9am", ["01-11 09:00", "01-12 09:00"]),
        ("every mon & thu 6pm", ["01-11 18:00", "01-14 18:00", "01-18 18:00"]),
        ("every mon - fri 9am", ["01-11 09:00", "01-12 09:00"]),
        ("every sat to mon 9am", ["01-09 09:00", "01-10 09:00", "01-11 09:00", "01-16 09:00"]),
        ("first sunday of the month 7pm", ["02-07 19:00", "03-07 19:00", "04-04 19:00"]),
        ("monthly on the 2nd friday at 7pm", ["01-08 19:00", "02-12 19:00"]),
        ("last sunday of every month 02:30", ["01-31 02:30", "02-28 02:30", "03-28 03:30"]),
        ("15th of every month 7pm", ["01-15 19:00", "02-15 19:00"]),
        ("monthly on the 31st 7pm", ["01-31 19:00", "02-28 19:00", "03-31 19:00"]),
        ("daily 02:30 from 27 march", ["03-27 02:30", "03-28 03:30", "03-29 02:30"]),
        ("daily 02:30 from 30 oct", ["10-30 02:30", "10-31 02:30", "11-01 02:30"]),
        ("every 6h from 27 march 23:00", ["03-27 23:00", "03-28 06:00"]),
        ("weekly 1pm EST starting 7 march", ["03-07 19:00", "03-14 18:00"]),
    ],
)
def test_recurrence_yields_its_occurrences(text, expected_times):
    [schedule] = parse_time(text).schedules
    due = schedule.due
    for expected_time in expected_times:
        assert format_berlin_time(due) == f"2027-{expected_time}"
        due = get_next_due(schedule.recurrence, due)


@pytest.mark.parametrize(
    ("text", "expected_name"),
    [
        ("new york", "America/New_York"),
        ("est", "America/New_York"),
        ("EUROPE/BERLIN", "Europe/Berlin"),
        ("Zürich", "Europe/Zurich"),
        ("GMT+5:30", "UTC+05:30"),
    ],
)
def test_zone_is_parsed(text, expected_name):
    assert str(parse_zone(text)) == expected_name


def test_every_suggested_zone_round_trips():
    for name in list_zone_names():
        zone = parse_zone(name)
        assert parse_zone(str(zone)) == zone


def test_formatted_duration_round_trips():
    generator = random.Random(1)
    for _ in range(100):
        duration = Duration(generator.randrange(30), generator.randrange(10**7))
        assert parse_duration(format_duration(duration)) == duration


def test_any_text_is_rejected_or_gives_future_schedules_that_round_trip():
    vocabulary = (
        "every 2nd friday|every last sun|every mon-thu|"
        "every|every other|daily|monthly|from|next|friday|mon|tomorrow|at 7|7pm|02:30|19:00|noon|"
        "28 march|31 oct|03/04|31st|0|9999|999999 days|2 weeks|5h|EST|BST|UTC-3|Tokyo|night|\u0663"
    )
    generator = random.Random(1)
    schedules = []
    for _ in range(500):
        words = generator.choices(vocabulary.split("|"), k=generator.randint(1, 4))
        with suppress(UserError):
            schedules += parse_time(" ".join(words)).schedules
    assert len(schedules) > 100
    for schedule in schedules:
        interpretation = parse_time(format_schedule(schedule))
        [parsed] = interpretation.schedules
        assert not interpretation.is_ambiguous
        assert (parsed.due, parsed.recurrence) == (schedule.due, schedule.recurrence)
        assert schedule.due > NOW
        assert not schedule.recurrence or is_valid_recurrence(schedule.recurrence)


def test_importing_the_parser_does_not_import_dateparser():
    script = "import sys, bot.times.parsing; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
