"""A character's race and the Zealot creed: score modifiers, and conversion to and from text."""

import re

from rules.core.name_matching import find_by_name
from rules.errors import UserError
from rules.troopers.classes import validate_character
from rules.troopers.sheet import Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ATTRIBUTES, MIN_SCORE, RACES, Race, Scores

RACES_BY_NAME = {
    name: race for race in RACES.values() for name in (race.name, race.nickname) if name
}
"""Each race by its name and by its nickname."""

_ZEALOT_SCORE_MODIFIERS: Scores = {"STR": 2, "CHA": -2}
_MAX_STARTING_STR = 18
_MAX_STARTING_LUR_STR = 20
_ZEALOT_PATTERN = re.compile(r"\(?zealot\)?", re.IGNORECASE)


def can_be_zealot(race: Race) -> bool:
    return race.name != "Synthetic"


def apply_race_modifiers(scores: Scores, race: Race, *, is_zealot: bool) -> Scores:
    """Return a copy of `scores`, which has every attribute, with the modifiers and limits."""
    modified_scores: Scores = {}
    for attribute in ATTRIBUTES:
        score = scores[attribute] + race.score_modifiers.get(attribute, 0)
        if is_zealot:
            score += _ZEALOT_SCORE_MODIFIERS.get(attribute, 0)
        modified_scores[attribute] = max(MIN_SCORE, score)
    max_str = _MAX_STARTING_LUR_STR if race.name == "Lur" else _MAX_STARTING_STR
    modified_scores["STR"] = min(modified_scores["STR"], max_str)
    return modified_scores


def set_starting_scores(sheet: Sheet, scores: Scores) -> None:
    """Store `scores`, as rolled or assigned, with the modifiers of the race and the creed."""
    race = RACES[sheet.race]
    sheet.scores = apply_race_modifiers(scores, race, is_zealot=sheet.is_zealot)
    unclamped_dex = scores["DEX"] + race.score_modifiers.get("DEX", 0)
    sheet.unapplied_dex_penalty = sheet.scores["DEX"] - unclamped_dex


def format_race(sheet: Sheet) -> str:
    """Return text such as "Human" or "Lur Zealot"."""
    return f"{sheet.race} Zealot" if sheet.is_zealot else sheet.race


def set_race(stats: TroopersStats, text: str) -> None:
    """Set the race and the creed from `text`, without changing the scores. The default is Human.

    Raises `UserError` if the race is unknown, or conflicts with the rest of the sheet.
    """
    is_zealot = _ZEALOT_PATTERN.search(text) is not None
    race_name = _ZEALOT_PATTERN.sub("", text).strip(" ,") or "Human"
    race = find_by_name(race_name, RACES_BY_NAME, "There is no race called")
    if is_zealot and not can_be_zealot(race):
        raise UserError(f"A {race.name} can't be a Zealot.")
    stats.sheet.race = race.name
    stats.sheet.is_zealot = is_zealot
    validate_character(stats)
