"""The text of a character's sheet and summaries."""

from rules.blaster.advancement import format_xp_progress, get_required_xp
from rules.blaster.ammunition import format_charges
from rules.blaster.attack import list_weapons_by_readiness
from rules.blaster.attack_modifiers import list_damage_modifiers, list_hit_modifiers
from rules.blaster.equipment import Weapon
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import ATTRIBUTES, SKILLS
from rules.core.modifiers import sum_modifiers
from rules.core.sheet_view import (
    SheetScore,
    SheetView,
    SheetWeapon,
    format_damage,
    format_titled_list,
)
from rules.markdown import Text, format_count


def format_summary(stats: BlasterStats) -> str:
    """Return the race, profession and level, or the name in a foe's stat block."""
    sheet = stats.sheet
    if sheet.stat_block:
        return sheet.stat_block.name
    return f"{sheet.race} {sheet.profession} {sheet.level}"


def format_defence(stats: BlasterStats) -> str:
    """Return the AC, and the Encounter Level that defeating the character awards."""
    return f"AC {stats.ac}, EL {stats.foe_encounter_level}"


def build_sheet_view(stats: BlasterStats) -> SheetView:
    """Return the sheet. A foe with a stat block has no scores."""
    scores = [
        SheetScore(attribute, stats.get_effective_score(attribute), stats.get_bonus(attribute))
        for attribute in ATTRIBUTES
    ]
    defences: list[Text] = [t"AC **{stats.ac}**", t"move {stats.move}"]
    if not stats.is_secret:
        defences.append(t"re-rolls {stats.remaining_reroll_count}/{stats.rerolls_per_day}")
    return SheetView(
        progress=[_format_progress(stats)],
        defences=defences,
        scores=[] if stats.sheet.stat_block else scores,
        weapons=[_build_weapon(stats, weapon) for weapon in list_weapons_by_readiness(stats)],
        abilities=_format_abilities(stats),
    )


def _format_progress(stats: BlasterStats) -> Text:
    if stats.is_secret:
        return t"Encounter Level {stats.foe_encounter_level}"
    if stats.sheet.encounter_levels > get_required_xp(stats):
        return t"{stats.sheet.encounter_levels:,} EL"
    return format_xp_progress(stats)


def _format_abilities(stats: BlasterStats) -> list[Text]:
    lines = format_titled_list("Skills", (t"{skill} {stats.get_rank(skill)}" for skill in SKILLS))
    if speciality := stats.sheet.speciality:
        doctor_suffix = t" (Doctor)" if stats.is_doctor else t""
        lines.append(t"**Speciality** {speciality}{doctor_suffix}")
    return lines


def _build_weapon(stats: BlasterStats, weapon: Weapon) -> SheetWeapon:
    attack_values: list[Text] = [t"{sum_modifiers(list_hit_modifiers(stats, weapon)):+}"]
    if weapon.damage:
        damage_bonus = sum_modifiers(list_damage_modifiers(stats, weapon))
        attack_values.append(format_damage(weapon.damage, damage_bonus))
    properties: list[Text] = []
    if charges := format_charges(stats, weapon):
        properties.append(charges)
    if weapon.can_stun:
        properties.append("stuns")
    if weapon.is_natural and weapon.range:
        properties.append(format_count(weapon.range, "square"))
    return SheetWeapon(weapon.name, attack_values, properties)
