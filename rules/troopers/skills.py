"""The names of skills, attributes and events, and their resolution from users' text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.name_matching import (
    match_name,
    normalize_name,
    validate_name,
)
from rules.errors import UserError
from rules.troopers.equipment import WEAPONS
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ATTRIBUTES, SKILLS, Attribute, Skill

HAND_TO_HAND = "Hand-to-hand"
"""The skill that applies to every melee attack."""
SHIP_WEAPONS = "Ship weapons"
ENDURANCE = "Endurance"

ATTRIBUTE_SKILLS = {
    attribute: Skill(name=attribute, attribute=attribute) for attribute in ATTRIBUTES
}
ATTRIBUTE_SAVES = {
    attribute: Skill(name=f"{attribute} save", attribute=attribute, is_event=True)
    for attribute in ATTRIBUTES
}

MAX_SKILL_NAME_LENGTH = 30
_CUSTOM_SKILL_ATTRIBUTE: Attribute = "WIS"
_ATTRIBUTE_SUFFIX_PATTERN = re.compile(rf"(.+?)\s*\(({'|'.join(ATTRIBUTES)})\)\s*", re.IGNORECASE)


class ThrowName(NamedTuple):
    """The parts of a name such as "Climbing (STR)"."""

    name: str
    attribute: Attribute | None


def _build_skill_index() -> dict[str, Skill]:
    """Return every standard skill, attribute and save, by each of its normalized names."""
    skills_by_name = dict(SKILLS)
    for attribute, full_name in ATTRIBUTES.items():
        for name in attribute, full_name:
            skills_by_name[name] = ATTRIBUTE_SKILLS[attribute]
            skills_by_name[f"{name} save"] = ATTRIBUTE_SAVES[attribute]
    return {normalize_name(name): skill for name, skill in skills_by_name.items()}


_SKILLS_BY_KEY = _build_skill_index()


def can_use_skill(stats: TroopersStats, skill: Skill) -> bool:
    return not skill.required_class or skill.required_class in stats.sheet.careers


def list_own_skill_names(stats: TroopersStats) -> list[str]:
    """Return the skills and saves that have a bonus from the sheet or from a class."""
    careers = stats.sheet.careers
    class_skill_names = [
        skill.name
        for skill in SKILLS.values()
        if can_use_skill(stats, skill)
        and (
            careers.keys() & skill.class_bonuses.keys()
            or (skill.has_agent_bonus and "Agent" in careers)
        )
    ]
    return [*stats.sheet.skills, *class_skill_names]


def list_skill_names(stats: TroopersStats) -> list[str]:
    """Return the attributes, then the skills that have a bonus, then the other skills and saves."""
    available_names = [skill.name for skill in SKILLS.values() if can_use_skill(stats, skill)]
    save_names = [save.name for save in ATTRIBUTE_SAVES.values()]
    names = [*ATTRIBUTES, *list_own_skill_names(stats), *available_names, *save_names]
    return list(dict.fromkeys(names))


def parse_throw_name(text: str) -> ThrowName:
    """Split `text` into a name and its optional suffix, the attribute in parentheses."""
    if match := _ATTRIBUTE_SUFFIX_PATTERN.fullmatch(text):
        return ThrowName(match[1], _SKILLS_BY_KEY[normalize_name(match[2])].attribute)
    return ThrowName(text, None)


def find_skill(stats: TroopersStats, query: str) -> Skill:
    """Return the standard or custom skill that `query` names, with the attribute of any suffix.

    Raises `UserError` if the name is unknown and `query` has no attribute suffix.
    """
    name, attribute = parse_throw_name(query)
    custom_skills = {
        normalize_name(skill_name): Skill(name=skill_name, attribute=_CUSTOM_SKILL_ATTRIBUTE)
        for skill_name in stats.sheet.skills
    }
    key = normalize_name(name)
    if skill := _SKILLS_BY_KEY.get(key) or custom_skills.get(key):
        return skill.model_copy(update={"attribute": attribute}) if attribute else skill
    if attribute:
        return Skill(name=name, attribute=attribute)
    throw_names = list_matchable_names(stats)
    hint = "Name an attribute, or add one: Juggling (DEX)."
    full_name = match_name(name, throw_names, "There is no throw for", hint)
    if full_name in stats.sheet.powers:
        raise UserError(f"{full_name} is a power. {hint}")
    return find_skill(stats, full_name)


def is_skill_name(query: str) -> bool:
    """Return whether `query` is a full name of one of the book's skills or attributes."""
    return normalize_name(query) in _SKILLS_BY_KEY


def list_matchable_names(stats: TroopersStats) -> list[str]:
    """Return the throws that a partial name can match. None comes from a secret sheet."""
    if stats.is_secret:
        return [*ATTRIBUTE_SKILLS, *SKILLS]
    return [*list_skill_names(stats), *stats.sheet.powers]


def parse_skill_name(text: str, custom_names: Iterable[str] = ()) -> str:
    """Return the spelling of `text` in `custom_names` or the book, or else `text` itself.

    Raises `UserError` if `text` is blank or too long.
    """
    name = validate_name(text, "A skill's name", MAX_SKILL_NAME_LENGTH)
    key = normalize_name(name)
    known_names = (*custom_names, *SKILLS, HAND_TO_HAND, *(weapon.name for weapon in WEAPONS))
    return next((known for known in known_names if normalize_name(known) == key), name)
