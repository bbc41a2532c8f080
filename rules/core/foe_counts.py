"""The count in a foe's description, as in "6 Gangboys", "1d6 Gangboys" or "Gangboy x3"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.name_matching import normalize_name
from rules.core.plurals import list_singulars

_COUNT = r"(?P<count>\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?|\d{1,3})"
_LEADING_COUNT = re.compile(rf"{_COUNT}(?P<times> ?[x×])? (?P<description>\D.*)", re.IGNORECASE)
_TRAILING_COUNT = re.compile(
    rf"(?P<description>\D+?(?: \d{{1,3}})?),? \(?[x×] ?{_COUNT}\)?\.?", re.IGNORECASE
)
"""After more numbers than a level, "x3" belongs to a weapon or an item."""
_NAME_WITHOUT_STATISTICS = re.compile(r"\D+(?:(?<! hp) \d{1,2}(?: terms?)?\.?)?", re.IGNORECASE)
_PLURAL_THEN_STATISTIC = re.compile(
    r"\D*?(?:(?<!s)s|men)[:,]? \(?(?:[^\d ]{1,12} ){0,2}[^\d ]{0,5}\d", re.IGNORECASE
)
_NAME_AND_LEVEL = re.compile(r"(?P<name>\D+?)(?P<level> \d+)?\.?")
_PREPOSITION = re.compile(r" (?:of|from|in|on|with) ", re.IGNORECASE)
_REGULAR_PLURAL = re.compile(
    r"[^\W\d]{2}[^\W\daiosu]s(?<!clops)(?<!atops)(?<!ceps)$", re.IGNORECASE
)
"""It excludes the suffixes that singulars also have, as in "Atlas", "Colossus" and "Cyclops"."""


class CountedDescription(NamedTuple):
    description: str
    count_text: str
    """A number or dice notation, or empty if there is no count."""


def split_foe_count(text: str) -> CountedDescription:
    """Separate the count from `text`, which is on one line.

    Before statistics, a bare number is a count only with a plural: "3 Eyed Beast HP 9" is a name.
    """
    match = _LEADING_COUNT.fullmatch(text)
    if match and match["count"].isdecimal() and not match["times"]:
        description = match["description"]
        has_statistics = not _NAME_WITHOUT_STATISTICS.fullmatch(description)
        if has_statistics and not _PLURAL_THEN_STATISTIC.match(description):
            match = None
    if not (match := match or _TRAILING_COUNT.fullmatch(text)):
        return CountedDescription(text, "")
    count_text = re.sub(r"\d", lambda digit: str(int(digit[0])), match["count"])
    return CountedDescription(match["description"], count_text)


def convert_to_singular(description: str, foe_names: Iterable[str]) -> str:
    """Return `description` in the singular if it is the plural of one of `foe_names`.

    Any level is kept, so "Mercenaries 3" gives "Mercenary 3".
    """
    if not (match := _NAME_AND_LEVEL.fullmatch(description)):
        return description
    known_keys = {normalize_name(name.removesuffix(" 1")) for name in foe_names}
    name = match["name"]
    for candidate in name, *list_singulars(name):
        if normalize_name(candidate) in known_keys:
            return f"{candidate}{match['level'] or ''}"
    return description


def find_regular_singular(name: str) -> str | None:
    """Return `name` without the "s" of its plural noun, or None if the singular is ambiguous.

    "Raiders of Mars" gives "Raider of Mars". "Zombies" gives None, since "Zomby" is as regular.
    """
    preposition = _PREPOSITION.search(name)
    noun = name[: preposition.start()] if preposition else name
    singulars = list_singulars(noun)
    if len(singulars) != 1 or not _REGULAR_PLURAL.search(noun):
        return None
    return singulars[0] + name[len(noun) :]
