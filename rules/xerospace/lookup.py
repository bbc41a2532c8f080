"""The reference entries: skills, maneuvers, Psi-Wolves and rules."""

from functools import cache

from rules.core.catalogue import GM_DECIDES_LABEL, LookupEntry
from rules.markdown import Text
from rules.xerospace import maneuvers, roll_table
from rules.xerospace.preparation import PREPARATIONS
from rules.xerospace.tables import (
    ABILITY_NAMES_BY_TRAIT,
    ALL_SKILLS,
    ENGINEERING,
    MANEUVERS_BY_SKILL,
    PSI_WOLVES,
    SUB_TRAITS,
    TOPICS,
    TRAITS,
    Creature,
    Maneuver,
    PreparationKind,
    Skill,
    Topic,
)

_PREPARATION_SUMMARIES = {
    PreparationKind.PHASE: "phased for the turn",
    PreparationKind.BOOST: "+Effect to one trait, for the turn",
}
"""These replace the descriptions of a skill's individual preparations."""
_TRAIT_ALIASES = {
    "Dexterity": ["Dex"],
    "Movement": ["Mov"],
    "Size": [],
    "Perception": ["Per"],
    "Tech": ["Technology"],
    "Psionic": ["Psi"],
    "Focus": ["Foc"],
    "Power": ["Pow"],
    "Telepathy": ["Tele"],
}
_RULE_ALIASES = {"Jump", "Roll"}
"""Aliases of Ambulate maneuvers that open the entry of a rule instead."""


@cache
def list_entries() -> list[LookupEntry]:
    """Return every entry. A maneuver that has its skill's name is in the skill's entry."""
    maneuver_entries = [
        _build_maneuver_entry(maneuver)
        for skill_maneuvers in MANEUVERS_BY_SKILL.values()
        for maneuver in skill_maneuvers
        if maneuver.name not in ALL_SKILLS
    ]
    return [
        *map(_build_skill_entry, ALL_SKILLS.values()),
        *maneuver_entries,
        *map(_build_psi_wolf_entry, PSI_WOLVES.values()),
        *map(_build_trait_entry, (*TRAITS, *SUB_TRAITS)),
        *map(_build_topic_entry, TOPICS.values()),
        _build_roll_table_entry(),
    ]


def _build_skill_entry(skill: Skill) -> LookupEntry:
    lines: list[Text] = [skill.description]
    for effect, description in enumerate(skill.effect_scale, 1):
        line = t"Effect {effect}: {description}"
        unit = skill.get_duration_unit(effect)
        lines.append(t"{line}, for 1d6 {unit}s" if unit else line)
    if skill.min_resistible_effect:
        lines.append(t"From Effect {skill.min_resistible_effect}, one Calm roll resists it.")
    if skill.preparation_kind:
        lines.append(_format_preparation(skill, skill.preparation_kind))
    if skill.whole_turn_name:
        lines.append(t"**The whole turn**: {_format_whole_turn(skill)}")
    lines += [
        t"Effect {maneuver.effect}, **{maneuver.name}**: {maneuvers.format_amount(maneuver)}"
        for maneuver in MANEUVERS_BY_SKILL[skill.name]
    ]
    if skill.is_mutation:
        lines.append(t"-# In a fight, each use costs its Effect in Energy")
    category = "mutation" if skill.is_mutation else "skill"
    return LookupEntry(
        skill.name,
        f"{skill.trait} {category}",
        lines,
        skill.aliases,
        is_gm_decided=skill.gm_decides,
    )


def _build_trait_entry(trait: str) -> LookupEntry:
    is_sub_trait = trait in SUB_TRAITS
    lines: list[Text] = [t"It adds to the target of {', '.join(ABILITY_NAMES_BY_TRAIT[trait])}."]
    if is_sub_trait:
        lines.append("It starts at Psionic, +1 for each starting mutation under it, up to 10.")
    else:
        lines.append("It starts at 7, 6 or 5, +1 for each starting skill under it.")
    return LookupEntry(
        trait, "Sub-trait" if is_sub_trait else "Trait", lines, _TRAIT_ALIASES[trait]
    )


def _build_topic_entry(topic: Topic) -> LookupEntry:
    return LookupEntry(
        topic.name, "Rule", topic.lines, topic.aliases, is_gm_decided=topic.gm_decides
    )


def _format_preparation(skill: Skill, kind: PreparationKind) -> Text:
    description = _PREPARATION_SUMMARIES.get(kind) or "; or ".join(
        preparation.description_template.format(effect="Effect")
        for preparation in PREPARATIONS.values()
        if preparation.skill is skill
    )
    condition = "ship to ship" if kind is PreparationKind.GUNNERY else skill.preparation_condition
    if condition:
        return t"**Preparation**, {condition}: {description}"
    return t"**Preparation**: {description}"


def _format_whole_turn(skill: Skill) -> str:
    if skill.is_attack:
        return "three of one maneuver, a step higher each turn, up to Ideal Effect"
    text = f"three rolls, each restoring Ideal Effect in {skill.restored_resource}"
    return f"{text}, ship to ship" if skill is ENGINEERING else text


def _build_maneuver_entry(maneuver: Maneuver) -> LookupEntry:
    skill = maneuver.skill
    lines: list[Text] = [
        t"Needs Ideal Effect {maneuver.effect}. It {maneuvers.format_amount(maneuver)}."
    ]
    if skill.is_attack:
        lines.append("Close combat." if maneuver.is_close_combat else "Ranged.")
    if maneuver.aliases:
        lines.append(t"Also called {' or '.join(maneuver.aliases)}.")
    if maneuver.requires_distance:
        lines.append("Not at hand-to-hand range.")
    if description := skill.hit_descriptions.get(maneuver.name):
        lines.append(t"A hit {description}. {GM_DECIDES_LABEL} what follows.")
    if maneuver.energy_cost:
        lines.append(t"Costs {maneuver.energy_cost} Energy, hit or miss.")
    if skill.whole_turn_name:
        lines.append(t"{skill.name} is {_format_whole_turn(skill)}.")
    aliases = [alias for alias in maneuver.aliases if alias not in _RULE_ALIASES]
    return LookupEntry(maneuver.name, f"{skill.name} maneuver", lines, aliases)


def _build_psi_wolf_entry(wolf: Creature) -> LookupEntry:
    lines: list[Text] = [t"Life {wolf.life} · Energy {wolf.energy}"]
    lines += [
        t"{skill_name}: Die Roll {digits} (target {roll_table.parse_roll(digits).result})"
        for skill_name, digits in wolf.die_rolls.items()
    ]
    lines.append(t"Each turn: Phase, then {', '.join(wolf.routine)}. It can attack while phased.")
    return LookupEntry(
        wolf.name, "Creature", lines, [wolf.name.replace("Psi-", "")], is_creature=True
    )


def _build_roll_table_entry() -> LookupEntry:
    lines = [
        t"**{roll.result}**: dice {roll.low} and {roll.high} · "
        t"Effect {roll_table.get_ideal_effect(roll.result)} · "
        t"{roll_table.format_success_chance(roll.result)}"
        for roll in roll_table.ROLLS
    ]
    aliases = ["Die Results Table", "Die Roll", "Roll"]
    return LookupEntry("Roll Results Table", "Rule", lines, aliases)
