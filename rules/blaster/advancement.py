"""Encounter Levels, which are this game's XP, and gaining a level."""

from collections.abc import Sequence
from enum import Enum

from rules.blaster.health import format_health
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import (
    HP_PER_LEVEL,
    LEVELS_PER_REROLL,
    MAX_LEVEL,
    PROFESSIONS,
    SKILLS,
    Attribute,
)
from rules.core.number_parsing import MAX_AMOUNT
from rules.core.results import ActionResult
from rules.core.wizard import Option, Wizard, ask_choice
from rules.errors import UserError
from rules.markdown import Text, format_count

XP_PER_LEVEL = 10
LEVELS_PER_ATTRIBUTE_POINT = 6


class SkillGrowth(Enum):
    """How a new level raises the skills. The value is the persisted label of its option."""

    ALL_SKILLS = "+1 to every skill"
    TWO_SKILLS = "+2 to two skills"


def get_required_xp(stats: BlasterStats) -> int:
    """Return the Encounter Levels that the character needs for the next level."""
    return XP_PER_LEVEL * stats.sheet.level


def get_xp_share(xp: int, party_size: int) -> int:
    """Return one character's share of `xp`, rounded towards 0."""
    share = abs(xp) // max(1, party_size)
    return share if xp >= 0 else -share


def award_xp(stats: BlasterStats, amount: int) -> Text:
    """Add `amount` Encounter Levels, and return the new total. The dead can only lose them."""
    sheet = stats.sheet
    if stats.is_dead and amount >= 0:
        return t"{stats.name} is dead, and gains nothing"
    sheet.encounter_levels = max(0, min(MAX_AMOUNT, sheet.encounter_levels + amount))
    line = t"{stats.name}: {amount:+,}, now {format_xp_progress(stats)}"
    return t"{line}, **enough for level {sheet.level + 1}**" if can_level_up(stats) else line


def format_xp_progress(stats: BlasterStats) -> Text:
    """Return the earned and the required Encounter Levels, such as "4/10 EL", or only "12 EL"."""
    if stats.sheet.encounter_levels >= get_required_xp(stats):
        return t"{stats.sheet.encounter_levels:,} EL"
    return t"{stats.sheet.encounter_levels:,}/{get_required_xp(stats)} EL"


def can_level_up(stats: BlasterStats) -> bool:
    return _find_level_up_error(stats) is None


def level_up(stats: BlasterStats) -> Wizard[ActionResult]:
    """Ask for the player's choices, then add a level. Surplus Encounter Levels are discarded.

    Raises `UserError` unless `can_level_up`.
    """
    if error_message := _find_level_up_error(stats):
        raise UserError(error_message)
    sheet = stats.sheet
    new_level = sheet.level + 1
    selected_skills = yield from _choose_skills(stats)
    attribute = None
    if new_level % LEVELS_PER_ATTRIBUTE_POINT == 0:
        attribute = yield from _choose_attribute(stats)

    sheet.level = new_level
    sheet.encounter_levels = 0
    gains = [f"+{HP_PER_LEVEL} HP", "+1 to attacks"]
    if selected_skills:
        # The new level has already added 1 to every rank.
        for skill in SKILLS:
            sheet.adjust_rank(skill, 1 if skill in selected_skills else -1)
        gains.append(f"+2 {' and '.join(selected_skills)}")
    else:
        gains.append(SkillGrowth.ALL_SKILLS.value)
    if new_level % LEVELS_PER_REROLL == 0:
        gains.append(f"{format_count(stats.rerolls_per_day, 're-roll')} a day")
    if attribute:
        sheet.scores[attribute] = sheet.get_score(attribute) + 1
        gains.append(f"{attribute} {sheet.scores[attribute]}")
    outcome = t"**{stats.name} reaches level {new_level}**"
    return ActionResult(outcome, [" · ".join(gains), format_health(stats)])


def advance_to_level(stats: BlasterStats, level: int) -> Wizard[None]:
    """Grant the Encounter Levels for one level at a time, until the character is of `level`."""
    while stats.sheet.level < level:
        stats.sheet.encounter_levels = get_required_xp(stats)
        yield from level_up(stats)


def list_skill_options(stats: BlasterStats, excluded_skill: str | None = None) -> list[Option]:
    """Return an option for each skill other than `excluded_skill`, in descending order of rank."""
    skills = [skill for skill in SKILLS if skill != excluded_skill]
    skills.sort(key=stats.get_rank, reverse=True)
    return [Option(skill, f"rank {stats.get_rank(skill)} now") for skill in skills]


def _find_level_up_error(stats: BlasterStats) -> str | None:
    sheet = stats.sheet
    if not sheet.profession or sheet.level >= MAX_LEVEL:
        return f"{stats.name} can rise no higher."
    required_xp = get_required_xp(stats)
    if sheet.encounter_levels < required_xp:
        return f"{stats.name} has {sheet.encounter_levels} of the {required_xp} EL needed."
    if condition := stats.injury_condition:
        return f"{stats.name} is {stats.format_condition(condition)}, and can't go up a level."
    return None


def _choose_skills(stats: BlasterStats) -> Wizard[Sequence[str]]:
    """Return the two skills that gain 2 ranks, or no skills if every skill gains 1."""
    growth_options = [
        Option(SkillGrowth.ALL_SKILLS.value),
        Option(SkillGrowth.TWO_SKILLS.value, "The other five stay as they are."),
    ]
    label = yield from ask_choice("skills", "How do your skills grow?", growth_options)
    if SkillGrowth(label) is SkillGrowth.ALL_SKILLS:
        return ()
    first_skill = yield from ask_choice("first", "+2 to which skill?", list_skill_options(stats))
    options = list_skill_options(stats, excluded_skill=first_skill)
    history = [f"+2 {first_skill}"]
    second_skill = yield from ask_choice("second", "And to which other?", options, history)
    return first_skill, second_skill


def _choose_attribute(stats: BlasterStats) -> Wizard[Attribute]:
    """Odd scores are listed first, because one more point raises their bonus."""
    sheet = stats.sheet
    attributes = sorted(
        PROFESSIONS[sheet.profession].attribute_priority,
        key=lambda attribute: sheet.get_score(attribute) % 2 == 0,
    )
    attributes_by_label: dict[str, Attribute] = {attribute: attribute for attribute in attributes}
    options = [
        Option(attribute, f"{sheet.get_score(attribute)} → {sheet.get_score(attribute) + 1}")
        for attribute in attributes
    ]
    label = yield from ask_choice("attribute", "Which attribute gains a point?", options)
    return attributes_by_label[label]
