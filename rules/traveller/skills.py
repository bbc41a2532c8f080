"""The spellings of skills, and the "Pilot-2" notation for their levels."""

import re
from collections.abc import Iterable, Mapping

from rules.core.catalogue import Catalogue, Item
from rules.core.name_matching import normalize_name, validate_name
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.traveller.equipment import WEAPONS
from rules.traveller.sheet import MAX_SKILL_LEVEL, MAX_SKILLS
from rules.traveller.tables import CASCADES, SKILLS

MAX_SKILL_NAME_LENGTH = 30
NAME_AND_LEVEL_PATTERN = re.compile(r"(?P<name>.+?) ?-(?P<level>[0-9]+)")
"""Matches a skill with its level, or a career with a rank."""
SKILLS_BY_SPELLING = {weapon.skill_name: weapon.skill_name for weapon in WEAPONS.values()} | {
    spelling: skill.name for skill in SKILLS.values() for spelling in (skill.name, *skill.aliases)
}
"""The canonical name of each skill in the books, by every spelling."""
SPECIFIC_SKILL_NAMES = sorted(set(SKILLS_BY_SPELLING.values()) - CASCADES.keys())

_SKILLS_BY_KEY = {normalize_name(spelling): name for spelling, name in SKILLS_BY_SPELLING.items()}


def format_skills(skills: Mapping[str, int]) -> str:
    """Return `skills` as the books print them, starting with the highest level."""
    names = sort_skill_names(skills)
    return ", ".join(f"{name}-{skills[name]}" for name in names)


def sort_skill_names(skills: Mapping[str, int]) -> list[str]:
    """Return the names in `skills`, starting with the highest level."""
    return sorted(skills, key=skills.__getitem__, reverse=True)


def parse_skills(texts: Iterable[str], catalogue: Catalogue[Item]) -> dict[str, int]:
    """Return the level of each skill in `texts`, such as "Pilot-2", by its canonical name.

    A skill that is in neither the books nor `catalogue` keeps its spelling. Raises `UserError` if
    a name or a level is invalid, or if there are more than `MAX_SKILLS`.
    """
    skills = {}
    for text in texts:
        if not (match := NAME_AND_LEVEL_PATTERN.fullmatch(text)):
            raise UserError(f"Give each skill its level, as in Pilot-2. “{text[:30]}” has none.")
        if item := catalogue.get(match["name"]):
            spelling = item.name
        else:
            spelling = validate_name(match["name"], "A skill's name", MAX_SKILL_NAME_LENGTH)
        name = _SKILLS_BY_KEY.get(normalize_name(spelling), spelling)
        skills[name] = parse_int(match["level"], "A skill's level", 0, MAX_SKILL_LEVEL)
    validate_skill_count(len(skills))
    return skills


def validate_skill_count(skill_count: int) -> None:
    """Raise `UserError` if `skill_count` exceeds `MAX_SKILLS`."""
    if skill_count > MAX_SKILLS:
        raise UserError(f"A character can have {MAX_SKILLS} skills at most.")


def require_specific_skill(skill_name: str) -> None:
    """Raise `UserError`, listing the choices, if `skill_name` is a cascade."""
    if skill_name in CASCADES:
        raise UserError(f"Say which kind of {skill_name}: {', '.join(CASCADES[skill_name])}.")
