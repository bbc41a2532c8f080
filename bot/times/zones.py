"""Time zones by IANA name, city, abbreviation or UTC offset."""

import re
import unicodedata
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rules.core.name_matching import build_not_found_error
from rules.errors import UserError

MAX_OFFSET_HOURS = 14

COMMON_ZONE_NAMES = (
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Athens",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
    "UTC",
)


class ZoneReference(NamedTuple):
    """A zone as a user named it."""

    zone: tzinfo
    stated_offset: timedelta | None = None
    """The UTC offset of an abbreviation such as EST, which `zone` has for part of the year."""


_OFFSET_HOURS_BY_ABBREVIATION: dict[str, dict[str, float]] = {
    "America/Los_Angeles": {"PST": -8, "PDT": -7},
    "America/Denver": {"MST": -7, "MDT": -6},
    "America/Chicago": {"CST": -6, "CDT": -5},
    "America/New_York": {"EST": -5, "EDT": -4},
    "America/Anchorage": {"AKST": -9, "AKDT": -8},
    "America/Halifax": {"AST": -4, "ADT": -3},
    "America/St_Johns": {"NST": -3.5, "NDT": -2.5},
    "Europe/London": {"GMT": 0, "BST": 1},
    "Europe/Lisbon": {"WET": 0, "WEST": 1},
    "Europe/Berlin": {"CET": 1, "CEST": 2},
    "Europe/Athens": {"EET": 2, "EEST": 3},
    "Australia/Adelaide": {"ACST": 9.5, "ACDT": 10.5},
    "Australia/Sydney": {"AEST": 10, "AEDT": 11},
    "Pacific/Auckland": {"NZST": 12, "NZDT": 13},
}
_ALIASES = {
    "America/Los_Angeles": ("PT", "Pacific", "San Francisco", "Seattle"),
    "America/Denver": ("MT", "Mountain"),
    "America/Chicago": ("CT", "Central", "Dallas", "Houston"),
    "America/New_York": ("ET", "Eastern", "NYC", "Boston", "Atlanta", "Miami"),
    "America/Sao_Paulo": ("BRT",),
    "Pacific/Honolulu": ("HST",),
    "Europe/London": ("UK", "Edinburgh"),
    "Europe/Berlin": ("Munich",),
    "Europe/Moscow": ("MSK",),
    "Africa/Johannesburg": ("SAST", "Cape Town"),
    "Asia/Kolkata": ("India", "Delhi", "New Delhi", "Mumbai"),
    "Asia/Shanghai": ("Beijing",),
    "Asia/Hong_Kong": ("HKT",),
    "Asia/Singapore": ("SGT",),
    "Asia/Seoul": ("KST",),
    "Asia/Tokyo": ("JST",),
    "Australia/Perth": ("AWST",),
    "Pacific/Auckland": ("Wellington",),
    "UTC": ("Z",),
}
_AMBIGUOUS_ABBREVIATIONS = {"ist": "Kolkata, Dublin or Jerusalem"}
_AREAS_WITHOUT_CITIES = ("Brazil/", "Canada/", "Chile/", "Etc/", "Mexico/", "US/")
_EXCLUDED_CITIES = {"center", "christmas", "easter", "midway", "north", "reunion", "south", "wake"}
"""These are more probably English words."""
_UTC_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")


def list_zone_names() -> list[str]:
    """Return the names to suggest, the most common first."""
    return list(dict.fromkeys([*COMMON_ZONE_NAMES, *_list_abbreviations(), *_list_iana_names()]))


def find_zone(text: str) -> ZoneReference | None:
    """Return the zone that all of `text` names, or None. Raises `UserError` if it is ambiguous."""
    text = unicodedata.normalize("NFKD", text).lower().replace("\u2212", "-").strip()
    if match := _UTC_OFFSET.fullmatch(text):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        if offset > timedelta(hours=MAX_OFFSET_HOURS):
            return None
        return ZoneReference(timezone(-offset if match[1] == "-" else offset))
    key = _build_key(text).removesuffix(" time")
    if cities := _AMBIGUOUS_ABBREVIATIONS.get(key):
        raise UserError(f"{key.upper()} is several time zones. Name a city: {cities}.")
    if not (name := _get_names_by_key().get(key)):
        return None
    hours = _OFFSET_HOURS_BY_ABBREVIATION.get(name, {}).get(key.upper())
    zone = UTC if name == "UTC" else ZoneInfo(name)
    return ZoneReference(zone, None if hours is None else timedelta(hours=hours))


def parse_zone(text: str) -> tzinfo:
    """Return the zone that `text` names, whose `str` parses to it too, or raise `UserError`."""
    if reference := find_zone(text):
        return reference.zone
    hint = "Give a large city near you, such as Berlin, or an offset, such as UTC+2."
    raise build_not_found_error(text, list_zone_names(), "I know no time zone called", hint)


def _build_key(name: str) -> str:
    letters = "".join(character for character in name if not unicodedata.combining(character))
    return " ".join(re.sub(r"[_.-]", " ", letters.lower()).split())


def _list_abbreviations() -> list[str]:
    return [name for offsets in _OFFSET_HOURS_BY_ABBREVIATION.values() for name in offsets]


@cache
def _list_iana_names() -> list[str]:
    # `zoneinfo.available_timezones` opens hundreds of files, which would block a store thread.
    names = resources.files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return sorted(name for name in names if name != "Factory")


@cache
def _get_names_by_key() -> dict[str, str]:
    """Return the IANA name for each accepted spelling."""
    names_by_key = {}
    for name in sorted(_list_iana_names(), key=len, reverse=True):  # a city's shortest name wins
        city = _build_key(name.rpartition("/")[2])
        if not name.startswith(_AREAS_WITHOUT_CITIES) and city not in _EXCLUDED_CITIES:
            names_by_key[city] = name
    names_by_key |= {_build_key(name): name for name in _list_iana_names()}
    for name, aliases in (*_ALIASES.items(), *_OFFSET_HOURS_BY_ABBREVIATION.items()):
        names_by_key |= {_build_key(alias): name for alias in aliases}
    return names_by_key
