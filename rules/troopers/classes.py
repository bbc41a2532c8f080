"""A character's classes: their restrictions, and their conversion to and from text."""

import re

from rules.core.name_matching import find_by_name
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import split_list
from rules.errors import UserError
from rules.troopers.sheet import Career, PilotType, Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, MAX_LEVEL, RACES

MAX_ZEALOT_TROOPER_LEVEL = 6

_MIN_AWAKENING_LEVEL = 2
_CLASS_PATTERN = re.compile(
    r"(?:(?P<pilot_type>free|true)\s*)?(?P<name>.*?)\s*(?:level\s*)?(?P<level>[0-9]*)",
    re.IGNORECASE,
)


def find_class_error(sheet: Sheet, class_name: str, level: int) -> str | None:
    """Return the reason that `sheet` cannot have `class_name` at `level`, or None if it can."""
    if class_name in RACES[sheet.race].barred_classes:
        return f"A {sheet.race} can't be a {class_name}."
    if class_name == "Trooper" and sheet.is_zealot and level > MAX_ZEALOT_TROOPER_LEVEL:
        return f"A Zealot can't pass Trooper {MAX_ZEALOT_TROOPER_LEVEL}."
    if level > MAX_LEVEL:
        return f"Levels go up to {MAX_LEVEL}."
    return None


def validate_class(sheet: Sheet, class_name: str, level: int) -> None:
    """Raise `UserError` if `sheet` cannot have `class_name` at `level`."""
    if error_message := find_class_error(sheet, class_name, level):
        raise UserError(error_message)


def can_be_psychic(stats: TroopersStats) -> bool:
    return (
        stats.highest_level >= _MIN_AWAKENING_LEVEL
        and stats.sheet.race != "Synthetic"
        and stats.sheet.pilot_type != "Free"
    )


def validate_character(stats: TroopersStats) -> None:
    """Raise `UserError` if the book forbids the combination of race, classes and psychic powers."""
    sheet = stats.sheet
    for class_name, career in sheet.careers.items():
        validate_class(sheet, class_name, career.level)
    if sheet.race == "Synthetic" and sheet.pilot_type == "True":
        raise UserError("A Synthetic can only be a Free Pilot.")
    if sheet.is_psychic and not can_be_psychic(stats):
        raise UserError("A psychic is level 2 or more, and is not a Synthetic or a Free Pilot.")


def format_classes(stats: TroopersStats) -> str:
    """Return text such as "True Pilot 3, Agent 2", with the advancing class last."""
    sheet = stats.sheet
    parts = []
    for class_name in sorted(sheet.careers, key=lambda name: name == sheet.advancing_class):
        label = f"{sheet.pilot_type} Pilot" if class_name == "Pilot" else class_name
        parts.append(f"{label} {stats.get_level(class_name)}")
    return ", ".join(parts)


def set_classes(stats: TroopersStats, text: str) -> None:
    """Replace the classes with those in `text`, which has the form that `format_classes` returns.

    A class whose level changes gets the minimum XP for it. Raises `UserError` if `text` is invalid.
    """
    sheet = stats.sheet
    careers: dict[str, Career] = {}
    for part in split_list(text.replace("/", ",")):
        match = _CLASS_PATTERN.fullmatch(part)
        assert match, f"_CLASS_PATTERN must match any text, but does not match {part!r}"
        character_class = find_by_name(match["name"], CLASSES, "There is no class called")
        level = parse_int(match["level"] or "1", "A level", 1, MAX_LEVEL)
        career = sheet.careers.get(character_class.name)
        if not career or career.level != level:
            career = Career(level=level, xp=character_class.get_required_xp(level))
        careers[character_class.name] = career
        sheet.advancing_class = character_class.name
        if character_class.name == "Pilot":
            sheet.pilot_type = _parse_pilot_type(sheet, match["pilot_type"])
    if not careers:
        raise UserError("Name a class and its level, as in Hunter 4.")
    if "Mercenary" in sheet.careers and "Mercenary" not in careers:
        sheet.specialty = ""
    if "Pilot" not in careers:
        sheet.pilot_type = None
    sheet.careers = careers
    validate_character(stats)


def _parse_pilot_type(sheet: Sheet, text: str | None) -> PilotType:
    """Return the type that `text` names, or else the current type, or else the race's default."""
    if text:
        return "Free" if text.lower() == "free" else "True"
    return sheet.pilot_type or ("Free" if sheet.race == "Synthetic" else "True")
