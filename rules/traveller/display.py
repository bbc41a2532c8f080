"""A character's summary, sheet and combat values as text."""

from rules.core.modifiers import sum_modifiers
from rules.core.sheet_view import (
    SheetScore,
    SheetView,
    SheetWeapon,
)
from rules.markdown import Text, format_count
from rules.traveller.attack_modifiers import list_attacker_modifiers
from rules.traveller.characteristics import CHARACTERISTICS, format_upp
from rules.traveller.equipment import Weapon
from rules.traveller.recovery import DOCTOR_MEDICAL_LEVEL
from rules.traveller.sheet import Sheet
from rules.traveller.skills import format_skills, sort_skill_names
from rules.traveller.stats import TravellerStats
from rules.traveller.tables import NOBLE_TITLES_BY_SOC

MIN_SURGEON_DEX = 8

_MAX_HIGHLIGHTED_SKILLS = 4


def format_summary(stats: TravellerStats) -> str:
    """Return the career, the rank and the UPP, such as "Navy (Captain) 968B97"."""
    sheet = stats.sheet
    parts = [sheet.career_name] if sheet.career_name else []
    if sheet.career and (rank_title := sheet.career.get_rank_title(sheet.rank)):
        parts.append(f"({rank_title})")
    return " ".join([*parts, format_upp(sheet.scores)])


def build_sheet_view(stats: TravellerStats) -> SheetView:
    """Return the sheet. Its scores are the unwounded ones, since the health shows the wounds."""
    sheet = stats.sheet
    return SheetView(
        progress=[f"age {sheet.age}"],
        defences=[t"In **{stats.armour_name}**"],
        scores=[SheetScore(name, sheet.scores[name]) for name in CHARACTERISTICS],
        highlights=_format_best_skills(sheet),
        weapons=[_build_weapon(stats, weapon) for weapon in stats.list_weapons()],
        abilities=[
            t"**Skills** {format_skills(sheet.skills) or 'none'}",
            _format_background(sheet),
        ],
        history=[t"**Career**", *(t"-# {line}" for line in sheet.history)] if sheet.history else [],
    )


def format_defence(stats: TravellerStats) -> str:
    """Return the wielded weapon with its skill level, and the armour."""
    weapon = stats.wielded_weapon
    return f"{weapon.name}-{stats.sheet.get_skill_level(weapon.skill_name)}, {stats.armour_name}"


def _format_background(sheet: Sheet) -> str:
    """Return the age and the terms, with any rank, titles and pension."""
    parts = [f"Age {sheet.age}", format_count(sheet.term_count, "term")]
    if sheet.rank:
        parts.append(f"rank {sheet.rank}")
    if noble_title := NOBLE_TITLES_BY_SOC.get(sheet.scores["Soc"]):
        parts.append(noble_title)
    if sheet.get_skill_level("Medical") >= DOCTOR_MEDICAL_LEVEL:
        parts.append("Surgeon" if sheet.scores["Dex"] >= MIN_SURGEON_DEX else "Doctor")
    if sheet.career and (pension := sheet.career.get_pension(sheet.term_count)):
        parts.append(f"pension {pension:,} Cr a year, paid by the GM")
    return " · ".join(parts)


def _format_best_skills(sheet: Sheet) -> list[Text]:
    """Return a line with the highest skills, or no line if there are none."""
    names = sort_skill_names(sheet.skills)[:_MAX_HIGHLIGHTED_SKILLS]
    text = format_skills({name: sheet.skills[name] for name in names})
    if omitted_count := len(sheet.skills) - len(names):
        text += f" and {omitted_count} more"
    return [text] if text else []


def _build_weapon(stats: TravellerStats, weapon: Weapon) -> SheetWeapon:
    hit_dm = sum_modifiers(list_attacker_modifiers(stats, weapon, modes=(), extra_dm=0))
    properties = [] if stats.is_trained_with(weapon) else ["untrained"]
    return SheetWeapon(weapon.name, [t"DM {hit_dm:+}", t"{weapon.wound_dice_count}D"], properties)
