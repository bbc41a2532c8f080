"""The reference entries for classes, races, powers, creatures, rules, skills and the setting."""

from dataclasses import replace
from functools import cache

from rules.core.catalogue import LookupEntry, format_price
from rules.core.currency import DEFAULT_CURRENCY
from rules.markdown import Text
from rules.troopers.display import format_creature
from rules.troopers.equipment import EQUIPMENT
from rules.troopers.foes import CREATURES
from rules.troopers.sheet import Creature
from rules.troopers.tables import (
    CLASSES,
    MAX_TABLE_LEVEL,
    POWERS,
    RACES,
    SKILLS,
    SPECIALISTS,
    UNARMOURED_AC,
    CharacterClass,
    Power,
    Race,
    Skill,
    Specialist,
)
from rules.troopers.topics import FEATURES, SYNONYMS, TOPICS, Synonym, Topic


@cache
def list_entries() -> list[LookupEntry]:
    """Return every entry apart from those of the catalogue."""
    skills = [skill for skill in SKILLS.values() if skill.name not in TOPICS]
    specialist_lines = [_format_specialist(specialist) for specialist in SPECIALISTS.values()]
    entries = [
        *map(_build_class_entry, CLASSES.values()),
        *map(_build_race_entry, RACES.values()),
        *map(_build_power_entry, POWERS.values()),
        *map(_build_creature_entry, CREATURES.values()),
        *map(_build_topic_entry, (*TOPICS.values(), *FEATURES.values())),
        *map(_build_skill_entry, skills),
        LookupEntry("Specialists", "Rule", specialist_lines, list(SPECIALISTS)),
    ]
    families = [synonym for synonym in SYNONYMS.values() if synonym.item_names]
    return [*map(_add_aliases, entries), *map(_build_family_entry, families)]


def _add_aliases(entry: LookupEntry) -> LookupEntry:
    synonym = SYNONYMS.get(entry.name)
    return replace(entry, aliases=[*entry.aliases, *synonym.aliases]) if synonym else entry


def _build_family_entry(synonym: Synonym) -> LookupEntry:
    """Return the price list of the items in `synonym.item_names`."""
    items = [EQUIPMENT[name] for name in synonym.item_names]
    lines = [t"**{item.name}** {format_price(item, DEFAULT_CURRENCY)}" for item in items]
    lines.append(t"-# Each has its own entry")
    return LookupEntry(synonym.name, items[0].category, lines, synonym.aliases)


def _build_class_entry(character_class: CharacterClass) -> LookupEntry:
    lines = [
        f"Prime {character_class.prime_attribute} · d{character_class.hit_die_sides} hit dice",
        character_class.abilities,
        _format_feature_names(character_class.name),
        *(_format_level(character_class, level) for level in range(1, MAX_TABLE_LEVEL + 1)),
    ]
    return LookupEntry(character_class.name, "Class", lines)


def _format_feature_names(owner_name: str) -> Text:
    names = [feature.name for feature in FEATURES.values() if owner_name in feature.owner_names]
    return t"-# See {', '.join(names)}"


def _format_level(character_class: CharacterClass, level: int) -> Text:
    index = level - 1
    phrases = [
        f"{character_class.xp[index]:,} XP",
        f"BHB +{character_class.bhb[index]}",
        f"ST {character_class.st[index]}",
    ]
    if character_class.skill_bonus:
        phrases.append(f"skill +{character_class.skill_bonus[index]}")
    columns = {"skills": character_class.skill_counts, "slots": character_class.module_slot_counts}
    for label, column in columns.items():
        if column and column[index]:
            phrases.append(f"{label} {'/'.join(map(str, column[index]))}")
    if character_class.call_back_percent and character_class.call_back_percent[index]:
        phrases.append(f"call-back {character_class.call_back_percent[index]}%")
    return t"**{level} {character_class.get_title(level)}** {' · '.join(phrases)}"


def _build_race_entry(race: Race) -> LookupEntry:
    phrases = [f"{attribute} {modifier:+}" for attribute, modifier in race.score_modifiers.items()]
    if race.ac > UNARMOURED_AC:
        phrases.append(f"AC {race.ac}")
    if race.dr:
        phrases.append(f"DR {race.dr}")
    phrases.append(f"moves {'/'.join(map(str, race.movement))} ft")
    lines: list[Text] = [" · ".join(phrases)]
    if race.traits:
        lines.append(race.traits)
    if race.barred_classes:
        lines.append(f"Never a {' or '.join(race.barred_classes)}.")
    if race.martial_arts_classes:
        lines.append(f"Martial Arts for: {', '.join(race.martial_arts_classes)}.")
    lines.append(_format_feature_names(race.name))
    # "Bug" is the name of a creature too, whose entry takes precedence.
    has_alias = race.nickname and race.nickname not in CREATURES
    return LookupEntry(race.name, "Race", lines, [race.nickname] if has_alias else [])


def _build_power_entry(power: Power) -> LookupEntry:
    parameters = f"Range: {power.range} · Lasts: {power.duration}"
    if power.resisting_attribute:
        parameters += f" · Resisted with {power.resisting_attribute}"
    kind = f"Rank {power.rank} power"
    lines = [parameters, power.effect]
    return LookupEntry(power.name, kind, lines, is_gm_decided=power.is_gm_decided)


def _build_creature_entry(creature: Creature) -> LookupEntry:
    lines = [f"AC {creature.ac} · ST {creature.st}", *format_creature(creature)]
    return LookupEntry(creature.name, "Creature", lines, is_creature=True)


def _build_topic_entry(topic: Topic) -> LookupEntry:
    lines: list[Text] = [topic.text]
    if topic.unofficial_note:
        lines.append(t"-# Ours, not the book's: {topic.unofficial_note}")
    return LookupEntry(
        topic.name, topic.kind, lines, topic.aliases, is_gm_decided=topic.is_gm_decided
    )


def _build_skill_entry(skill: Skill) -> LookupEntry:
    throw_kind = "saving throw" if skill.is_event else "Skill Throw"
    sentences = [f"A {throw_kind} on {skill.attribute}."]
    sentences += [
        f"{class_name}s add {bonus}." for class_name, bonus in skill.class_bonuses.items()
    ]
    if skill.has_agent_bonus:
        sentences.append("An Agent's skill bonus applies.")
    return LookupEntry(skill.name, "Skill", [" ".join(sentences)])


def _format_specialist(specialist: Specialist) -> str:
    upkeep = f", and {specialist.upkeep:,} upkeep" if specialist.upkeep else ""
    return f"{specialist.name}: {specialist.wage:,} Cr a {specialist.pay_period}{upkeep}"
