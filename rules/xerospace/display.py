"""A character as text: the summary, the sheet and the GM's line in a combat."""

from dataclasses import replace

from rules.core.sheet_view import (
    PowerTargeting,
    SheetPower,
    SheetScore,
    SheetView,
    SheetWeapon,
    format_titled_list,
)
from rules.markdown import Text, format_count
from rules.xerospace.advancement import format_level_progress
from rules.xerospace.attack import list_weapon_names
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import ALL_SKILLS, SUB_TRAITS, TRAITS, Skill

_TRAIT_ABBREVIATION_LENGTH = 3


def format_summary(stats: XerospaceStats) -> str:
    """Return a creature's name, or text such as "Gator 3"."""
    creature = stats.sheet.creature
    return creature.name if creature else f"Gator {stats.level}"


def build_sheet_view(stats: XerospaceStats) -> SheetView:
    """Return the sheet. A creature has no traits, doubles or level."""
    sheet = stats.sheet
    trained_skills = [skill for skill in ALL_SKILLS.values() if stats.is_trained(skill)]
    skills = [skill for skill in trained_skills if not skill.is_mutation]
    mutations = [skill for skill in trained_skills if skill.is_mutation]
    artifacts = (
        f"{artifact.name} ({artifact.skill_name} +{artifact.bonus})" for artifact in sheet.artifacts
    )
    view = SheetView(
        weapons=[
            SheetWeapon(name, [_format_check_values(stats, ALL_SKILLS[name])])
            for name in list_weapon_names(stats)
        ],
        powers=[_build_power(mutation) for mutation in mutations],
        power_noun="mutation",
        abilities=[
            *_format_skill_section(stats, "Skills", skills),
            *_format_skill_section(stats, "Mutations", mutations),
            *format_titled_list("Artifacts", artifacts),
        ],
    )
    if sheet.creature:
        return view
    return replace(
        view,
        progress=[format_count(sheet.doubles, "double"), format_level_progress(stats)],
        scores=[
            SheetScore(trait[:_TRAIT_ABBREVIATION_LENGTH].upper(), sheet.traits[trait])
            for trait in (*TRAITS, *SUB_TRAITS)
        ],
    )


def format_defence(stats: XerospaceStats) -> str:
    """Return this turn's declaration, if there is one. Xerospace has no defence scores."""
    if not (declaration := stats.sheet.find_declaration(stats.turn)):
        return ""
    names = [declaration.preparation_name, *declaration.maneuver_names]
    return f"declared {', '.join(name for name in names if name)}"


def _build_power(mutation: Skill) -> SheetPower:
    targeting = PowerTargeting.OPTIONAL if mutation.min_resistible_effect else PowerTargeting.NONE
    return SheetPower(mutation.name, mutation.description, targeting)


def _format_skill_section(stats: XerospaceStats, title: str, skills: list[Skill]) -> list[Text]:
    lines = [_format_skill_line(stats, skill) for skill in skills]
    return [t"**{title}**", *lines] if lines else []


def _format_skill_line(stats: XerospaceStats, skill: Skill) -> Text:
    score = stats.sheet.skills.get(skill.name)
    label = f"{skill.name} {score}" if score else skill.name
    return t"{label}: {_format_check_values(stats, skill)}"


def _format_check_values(stats: XerospaceStats, skill: Skill) -> Text:
    return t"target {stats.get_target(skill)}, Effect {stats.get_ideal_effect(skill)}"
