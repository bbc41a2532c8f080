"""The entries that users can look up: rules, abilities, foes and professions."""

from functools import cache

from rules.core.catalogue import LookupEntry
from rules.markdown import Text
from rules.vitality.tables import (
    ABILITIES_BY_SAVE,
    ABILITY_NAMES,
    DAMAGE_TYPES,
    DAMAGE_TYPES_BY_GROUP,
    FOE_TEMPLATES,
    PROFESSIONS,
    RULE_TOPICS,
    SKILLS,
    Ability,
    FoeTemplate,
    Profession,
    RuleTopic,
)

_UNOFFICIAL_NOTE = t"-# Ours, not the text's"
_USES_BY_ABILITY: dict[Ability, str] = {
    "STR": "It adds to melee attacks and their damage.",
    "DEX": "It adds to ranged attacks, AC and initiative.",
    "CON": "The score is your wounds, and the bonus adds to vitality at each level.",
    "INT": "It adds to the damage of a scoped shot.",
}


@cache
def list_entries() -> list[LookupEntry]:
    """Return every entry. The list is cached, so callers must not modify it."""
    return [
        *map(_build_rule_entry, RULE_TOPICS.values()),
        _build_damage_types_entry(),
        *map(_build_ability_entry, ABILITY_NAMES),
        *map(_build_foe_entry, FOE_TEMPLATES.values()),
        *map(_build_profession_entry, PROFESSIONS.values()),
    ]


def _build_rule_entry(topic: RuleTopic) -> LookupEntry:
    return LookupEntry(
        topic.name, "Rule", [topic.text], topic.aliases, is_gm_decided=topic.is_gm_decided
    )


def _build_damage_types_entry() -> LookupEntry:
    lines: list[Text] = [
        t"**{group.capitalize()}** {', '.join(damage_types)}"
        for group, damage_types in DAMAGE_TYPES_BY_GROUP.items()
    ]
    lines.append("One hit may deal several, and they add up.")
    aliases = ["Damage", *DAMAGE_TYPES_BY_GROUP, *DAMAGE_TYPES]
    return LookupEntry("Damage types", "Rule", lines, aliases)


def _build_ability_entry(ability: Ability) -> LookupEntry:
    lines: list[Text] = ["Its bonus is (score − 10) / 2, rounded down."]
    if use := _USES_BY_ABILITY.get(ability):
        lines.append(use)
    lines += [
        t"**Save** {save}"
        for save, key_ability in ABILITIES_BY_SAVE.items()
        if key_ability == ability
    ]
    skill_names = [skill.name for skill in SKILLS.values() if skill.ability == ability]
    lines.append(t"**Skills** {', '.join(skill_names)}")
    return LookupEntry(ABILITY_NAMES[ability], "Ability", lines, [ability])


def _build_foe_entry(template: FoeTemplate) -> LookupEntry:
    lines: list[Text] = [*template.description.split("; "), _UNOFFICIAL_NOTE]
    return LookupEntry(template.name, "Foe", lines, is_creature=True)


def _build_profession_entry(profession: Profession) -> LookupEntry:
    lines: list[Text] = [
        f"Vitality {profession.hit_die} + CON · attack {profession.attack_bonus_per_level:+} · "
        f"sealed armour {profession.armour_bonus:+}",
        t"{profession.blade}, and one of:",
        *(t"- {gun}" for gun in profession.guns),
        _UNOFFICIAL_NOTE,
    ]
    return LookupEntry(profession.name, "Profession", lines)
