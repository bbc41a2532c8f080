"""The throws that users request by name: attributes, skills, saves and powers."""

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.character import Effect
from rules.core.name_matching import expand_name
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text, format_count
from rules.troopers import psychics
from rules.troopers.effects import EffectName
from rules.troopers.encumbrance import get_load, get_load_limit
from rules.troopers.power_names import PowerName
from rules.troopers.sheet import Sheet
from rules.troopers.skill_throw import (
    SkillThrow,
    build_action_result,
    build_skill_throw,
    resolve_skill_throw,
)
from rules.troopers.skills import (
    ATTRIBUTE_SAVES,
    ATTRIBUTE_SKILLS,
    ENDURANCE,
    can_use_skill,
    find_skill,
    is_skill_name,
    list_matchable_names,
    list_own_skill_names,
    list_skill_names,
)
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ATTRIBUTES, CLASSES, SKILLS, Attribute, Skill

ATTRIBUTES_BY_BONUS_NAME = {
    name.lower(): attribute
    for attribute, full_name in ATTRIBUTES.items()
    for name in (attribute, full_name)
}
SAVE_NAMES = (*ATTRIBUTES, *(skill.name for skill in SKILLS.values() if skill.is_event))

_PILOT_SKILL_NAMES = ("Piloting", "Ship maneuver")
"""They have no class bonus, but are a Pilot's most frequent throws."""


def list_throw_names(stats: TroopersStats) -> list[str]:
    """Return the character's own skills and saves, the attributes, the powers and the rest."""
    own_save_names = [
        save.name
        for attribute, save in ATTRIBUTE_SAVES.items()
        if _get_save_bonus(stats, attribute)
    ]
    names = [
        *(_PILOT_SKILL_NAMES if "Pilot" in stats.sheet.careers else ()),
        *list_own_skill_names(stats),
        *own_save_names,
        *ATTRIBUTES,
        *psychics.list_power_names(stats),
        *list_skill_names(stats),
    ]
    return list(dict.fromkeys(names))


def resolve_throw(
    stats: TroopersStats, opponent: TroopersStats | None, parameters: ThrowParameters[Sheet]
) -> ActionResult:
    """Make the throw that `parameters` describes. `opponent` opposes it, or is a power's target.

    Raises `UserError` if the character is dead, the name is unknown or another class's, or it
    names a skill and the character cannot act.
    """
    stats.require_alive()
    power = psychics.find_power(_expand_name(stats, parameters.name))
    skill = ATTRIBUTE_SKILLS["CHA"] if power else find_skill(stats, parameters.name)
    throw = build_skill_throw(stats, skill, parameters.modifier, parameters.difficulty or 0)
    if stats.is_immune_to(skill.name):
        return ActionResult(
            t"**{stats.name}, {skill.name}: success**", summary=["They are immune"], is_success=True
        )
    if power:
        return psychics.resolve_power(power, throw, opponent, parameters)
    if not can_use_skill(stats, skill):
        raise UserError(f"{skill.name} is for {skill.required_class}s.")
    # A plain attribute throw can be a save, which needs no action.
    if not skill.is_event and skill != ATTRIBUTE_SKILLS[skill.attribute]:
        stats.require_able()
    if skill.name == ENDURANCE and not opponent:
        return _resolve_endurance(throw, parameters.manual_roll)
    opposing_throw = None
    if opponent:
        opposing_name = parameters.opposing_name
        opposing_skill = find_skill(opponent, opposing_name) if opposing_name else skill
        opposing_throw = build_skill_throw(opponent, opposing_skill)
    result = resolve_skill_throw(throw, opposing_throw, parameters.manual_roll)
    result.notes += _list_skill_notes(stats, skill)
    return result


def _expand_name(stats: TroopersStats, query: str) -> str:
    """Return the only throw that `query` matches, or else `query`."""
    if is_skill_name(query) or psychics.find_power(query):
        return query
    return expand_name(query, list_matchable_names(stats))


def can_throw_harm(stats: TroopersStats, throw_name: str) -> bool:
    """Return whether `throw_name` is Revivify, which can cost its target INT."""
    power = psychics.find_power(_expand_name(stats, throw_name))
    return power is not None and power.name == PowerName.REVIVIFY


def roll_save(stats: TroopersStats, save_name: str) -> tuple[bool, Text]:
    """Return whether the save succeeded, and its breakdown. An attribute is thrown as an event.

    Raises `UserError` if `save_name` is unknown.
    """
    skill = find_skill(stats, save_name)
    if stats.is_immune_to(skill.name):
        return True, t"{stats.name} is immune"
    if skill == ATTRIBUTE_SKILLS[skill.attribute]:
        skill = ATTRIBUTE_SAVES[skill.attribute]
    result = build_skill_throw(stats, skill).roll_die()
    return result.is_success, result.named_breakdown


def _get_save_bonus(stats: TroopersStats, attribute: Attribute) -> int:
    return sum(CLASSES[name].save_bonuses.get(attribute, 0) for name in stats.sheet.careers)


def _list_skill_notes(stats: TroopersStats, skill: Skill) -> list[Text]:
    """Return notes of what a throw for `skill` does not include."""
    if skill.is_crew_station:
        return [f"{GM_DECIDES_LABEL} what it does to either ship"]
    is_plain_attribute = skill == ATTRIBUTE_SKILLS[skill.attribute]
    bonus = _get_save_bonus(stats, skill.attribute)
    if is_plain_attribute and bonus and not stats.is_secret:
        return [f"{ATTRIBUTE_SAVES[skill.attribute].name} would add {bonus}"]
    return []


def _resolve_endurance(throw: SkillThrow, manual_roll: int | None) -> ActionResult:
    """Roll `throw`. Under a full load, a failure forces a round of rest per point of shortfall."""
    stats = throw.stats
    result = throw.roll_die(manual_roll)
    action_result = build_action_result(result)
    if not result.is_success and get_load(stats) >= get_load_limit(stats):
        round_count = -result.margin
        stats.sheet.add_effect(
            Effect(name=EffectName.RESTING, rounds=round_count, is_helpless=True)
        )
        duration = "" if stats.is_secret else f" for {format_count(round_count, 'round')}"
        action_result.events.append(f"Under a full load, they must rest{duration}")
    return action_result
