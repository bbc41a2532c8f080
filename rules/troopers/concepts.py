"""A new character's concept: a class, with an optional race and level."""

import re
from typing import NamedTuple

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.name_matching import match_name, normalize_whitespace
from rules.core.number_parsing import parse_int
from rules.core.wizard import Wizard
from rules.troopers import creation
from rules.troopers.advancement import level_up
from rules.troopers.classes import validate_class
from rules.troopers.races import RACES_BY_NAME, format_race, set_race
from rules.troopers.sheet import Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, MAX_LEVEL

_LEVEL = re.compile(
    r"(?:\b(?:level|lvl) ?)?([0-9]+)(?:(?:st|nd|rd|th)(?:[ -]level)?)?", re.IGNORECASE
)
_RACE = re.compile(rf"\b(?:{'|'.join(RACES_BY_NAME)}|Zealot)\b", re.IGNORECASE)


class Concept(NamedTuple):
    race_text: str
    """Empty if the player is to choose the race."""
    class_name: str
    level: int

    def __str__(self) -> str:
        level = self.level if self.level > 1 else ""
        return f"{self.race_text} {self.class_name} {level}".strip()


def parse_concept(context: RulesContext, text: str) -> Concept:
    """Parse "Hunter 3" or "Zassarian Pilot". Raises `UserError` unless the book allows it."""
    text = normalize_whitespace(text)
    level_match = _LEVEL.search(text)
    level = parse_int(level_match[1], "A level", 1, MAX_LEVEL) if level_match else 1
    class_text = _RACE.sub("", _LEVEL.sub("", text, count=1)).strip(" ,.()")
    class_name = match_name(class_text or text, CLASSES, "This game has no")
    race_text = " ".join(_RACE.findall(text))
    sheet = _build_race_sheet(context, race_text)
    validate_class(sheet, class_name, level)
    return Concept(format_race(sheet) if race_text else "", class_name, level)


def create_character(context: RulesContext, text: str | None) -> Wizard[NewCharacter[Sheet]]:
    """Create a character of the concept `text`, and ask for the choices of each later level."""
    if not text:
        return (yield from creation.create_character(context, None))
    race_text, class_name, level = parse_concept(context, text)
    race_sheet = _build_race_sheet(context, race_text) if race_text else None
    new_character = yield from creation.create_character(context, class_name, race_sheet, level)
    yield from advance_to_level(context, new_character.sheet, class_name, level)
    return new_character


def advance_to_level(
    context: RulesContext, sheet: Sheet, class_name: str, level: int
) -> Wizard[None]:
    """Advance the level 1 `sheet` to `level`, with the minimum XP for it."""
    stats = TroopersStats.from_sheet(sheet, context)
    for next_level in range(2, level + 1):
        sheet.careers[class_name].xp = CLASSES[class_name].get_required_xp(next_level)
        yield from level_up(stats)


def _build_race_sheet(context: RulesContext, race_text: str) -> Sheet:
    stats = TroopersStats.from_sheet(Sheet(), context)
    set_race(stats, race_text)
    return stats.sheet
