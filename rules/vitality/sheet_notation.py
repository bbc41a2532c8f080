"""The text forms of a sheet's skills and resistances. Each parser is its formatter's inverse."""

import re
from collections.abc import Mapping

from rules.core.name_matching import match_name, normalize_name, validate_name
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import parse_bonuses, split_list
from rules.errors import UserError
from rules.vitality.checks import get_canonical_skill_name, is_reserved_name
from rules.vitality.sheet import MAX_BONUS, MIN_BONUS, Resistances
from rules.vitality.tables import DAMAGE_TYPES, DAMAGE_TYPES_BY_GROUP

MAX_SKILLS = 30
MAX_SKILL_NAME_LENGTH = 30
MAX_RESISTANCE = 999
_MAX_EXCERPT_LENGTH = 30

_RESISTANCE_PATTERN = re.compile(
    r"immune(?: to)? (?P<immune_type>.+)|(?P<type>.+?):? ?(?:immune|(?P<amount>[0-9]+))",
    re.IGNORECASE,
)


def format_skills(skills: Mapping[str, int]) -> str:
    """Return `skills` as a list such as "Climb +2, Hide -1"."""
    return ", ".join(f"{name} {bonus:+}" for name, bonus in skills.items())


def parse_skills(text: str) -> dict[str, int]:
    """Return the bonus of each skill in `text`, or raise `UserError`. The last duplicate counts."""
    entries_by_key = {}
    for name_text, bonus_text in parse_bonuses(text, "skill"):
        valid_name = validate_name(name_text, "A skill's name", MAX_SKILL_NAME_LENGTH)
        name = get_canonical_skill_name(valid_name)
        if is_reserved_name(name):
            raise UserError(f"{name} is not a skill, and has its own place on the sheet.")
        bonus = parse_int(bonus_text, f"{name}'s bonus", MIN_BONUS, MAX_BONUS)
        entries_by_key[normalize_name(name)] = (name, bonus)
    if len(entries_by_key) > MAX_SKILLS:
        raise UserError(f"A character can have {MAX_SKILLS} skills at most.")
    return dict(entries_by_key.values())


def format_resistances(resistances: Resistances) -> str:
    """Return `resistances` as a list such as "fire 5, poison immune"."""
    return ", ".join(f"{type_name} {amount}" for type_name, amount in resistances.items())


def parse_resistances(text: str) -> Resistances:
    """Return the resistances in `text`, or raise `UserError`. The last duplicate counts."""
    resistances: Resistances = {}
    for entry in split_list(text):
        if not (match := _RESISTANCE_PATTERN.fullmatch(entry)):
            excerpt = entry[:_MAX_EXCERPT_LENGTH]
            raise UserError(f"I can't read “{excerpt}”. Write it as fire 5, or poison immune.")
        type_name = match_name(
            match["immune_type"] or match["type"],
            [*DAMAGE_TYPES, *DAMAGE_TYPES_BY_GROUP],
            "There is no damage type",
        )
        if match["amount"]:
            resistances[type_name] = parse_int(match["amount"], "A resistance", 1, MAX_RESISTANCE)
        else:
            resistances[type_name] = "immune"
    return resistances
