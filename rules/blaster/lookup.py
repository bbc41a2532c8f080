"""The lookup entries for professions, races, rules, foes, hulls and ship modules."""

from functools import cache

from rules.blaster.ships import HULL_TONNAGES, MODULES, Hull, Module
from rules.blaster.tables import (
    CREDITS_PER_BENEFIT_POINT,
    MIN_BENEFIT_ROLL,
    PROFESSIONS,
    RACES,
    READY_FOES,
    TOPICS,
    Benefit,
    Profession,
    Race,
    ReadyFoe,
    list_alternative_names,
)
from rules.core.catalogue import LookupEntry
from rules.markdown import Text


@cache
def list_entries() -> list[LookupEntry]:
    """Return every entry other than those of the catalogue."""
    hull_lines = [_format_hull(Hull(tonnes)) for tonnes in HULL_TONNAGES]
    return [
        *(_build_profession_entry(profession) for profession in PROFESSIONS.values()),
        *(_build_race_entry(race) for race in RACES.values()),
        *(
            LookupEntry(
                topic.name, "Rule", [topic.text], topic.aliases, is_gm_decided=topic.is_gm_decided
            )
            for topic in TOPICS.values()
        ),
        LookupEntry("Hulls", "Starships", hull_lines, ("Ship", "Starship", "Fuel", "Crew")),
        *(_build_foe_entry(foe) for foe in READY_FOES.values()),
        *(_build_module_entry(module) for module in MODULES),
    ]


def _build_profession_entry(profession: Profession) -> LookupEntry:
    lines: list[Text] = [
        " · ".join(profession.list_features()),
        t"**Benefits**, on 2d6, MIND bonus + 1 times",
    ]
    for total, benefit in enumerate(profession.benefits, MIN_BENEFIT_ROLL):
        lines.append(t"{total}: {_format_benefit(benefit)}")
    return LookupEntry(profession.name, "Profession", lines, list_alternative_names(profession))


def _build_race_entry(race: Race) -> LookupEntry:
    lines: list[Text] = [race.traits, t"-# Ours, as a house rule: {race.format_modifiers()}"]
    return LookupEntry(race.name, "Race", lines, list_alternative_names(race), is_gm_decided=True)


def _build_module_entry(module: Module) -> LookupEntry:
    lines = [module.format_summary()]
    if module.effect:
        lines.append(module.effect)
    return LookupEntry(
        module.name, "Ship module", lines, module.aliases, is_gm_decided=module.is_gm_decided
    )


def _build_foe_entry(foe: ReadyFoe) -> LookupEntry:
    lines: list[Text] = [
        foe.description,
        foe.stat_line,
        t"-# Ours, not the book's, which has no foes",
    ]
    return LookupEntry(foe.name, "Foe", lines, is_creature=True)


def _format_benefit(benefit: Benefit) -> str:
    if benefit.item_name:
        return f"{benefit.item_name}, once" if benefit.is_unique else benefit.item_name
    if benefit.credit_dice_count:
        return f"{benefit.credit_dice_count}d6 × {CREDITS_PER_BENEFIT_POINT} Cr"
    if benefit.marksmanship_bonus:
        return f"+{benefit.marksmanship_bonus} to ranged attacks"
    return f"+{benefit.skill_bonus} to {benefit.skill or 'a skill'}"


def _format_hull(hull: Hull) -> Text:
    capacities = t"fuel {hull.fuel_tonnes} t · {hull.free_tonnes} t free · crew {hull.crew_count}"
    estimate_suffix = t" (price and crew are ours)" if hull.is_estimated else t""
    return t"**{hull.tonnes} t** {hull.price:,} Cr · {capacities}{estimate_suffix}"
