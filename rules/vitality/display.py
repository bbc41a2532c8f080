"""The text of a character's sheet."""

from collections.abc import Iterable

from rules.core.modifiers import sum_modifiers
from rules.core.sheet_view import (
    SheetScore,
    SheetView,
    SheetWeapon,
    format_titled_list,
    format_weapon_lines,
)
from rules.markdown import Markup, Text, format_lines, join_text
from rules.vitality.advancement import format_xp_progress
from rules.vitality.attack_modifiers import list_iterative_modifiers, list_weapon_modifiers
from rules.vitality.checks import INITIATIVE, build_check
from rules.vitality.loadout import find_weapon, list_owned_weapons
from rules.vitality.sheet_notation import format_resistances
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import ABILITIES, SAVES
from rules.vitality.weapons import Weapon


def format_summary(stats: VitalityStats) -> str:
    """Return the profession with the level or challenge rating, such as "Soldier, level 1"."""
    sheet = stats.sheet
    summary = f"{sheet.profession}, {'CR' if sheet.is_foe else 'level'} {sheet.level}"
    if sheet.challenge_rating != sheet.level:
        summary += f", CR {sheet.challenge_rating}"
    return summary


def format_defence(stats: VitalityStats) -> str:
    """Return the current AC and touch AC, and any resistances."""
    text = f"AC {stats.ac}, touch {stats.touch_ac}"
    if stats.sheet.resistances:
        text += f", resists {format_resistances(stats.sheet.resistances)}"
    return text


def build_sheet_view(stats: VitalityStats) -> SheetView:
    """Return the sheet. Every score and bonus includes fatigue and effects."""
    sheet = stats.sheet
    defences: list[Text] = [t"AC **{stats.ac}**", t"touch **{stats.touch_ac}**"]
    if sheet.resistances:
        defences.append(t"resists {format_resistances(sheet.resistances)}")
    if sheet.seal == "intact":
        defences.append("sealed")
    highlights: list[Text] = [join_text(" · ", _list_check_bonuses(stats, SAVES))]
    if sheet.lock:
        # With a reference to the target, the sheet would be as secret as that foe.
        target_name = Markup(format_lines([sheet.lock.target_name]))
        highlights.append(t"**Missile lock** on {target_name}")
    return SheetView(
        progress=[] if sheet.is_foe else [format_xp_progress(stats)],
        defences=defences,
        scores=[
            SheetScore(ability, stats.get_current_score(ability), stats.get_bonus(ability))
            for ability in ABILITIES
        ],
        highlights=highlights,
        weapons=_build_weapons(stats),
        abilities=[
            *_list_check_bonuses(stats, [INITIATIVE]),
            *format_titled_list("Skills", _list_check_bonuses(stats, sheet.skills)),
        ],
    )


def format_weapons(stats: VitalityStats) -> list[Text]:
    """Return the lines of each owned weapon, or of the unarmed strike if there is none."""
    return [line for weapon in _build_weapons(stats) for line in format_weapon_lines(weapon)]


def _build_weapons(stats: VitalityStats) -> list[SheetWeapon]:
    weapons = list_owned_weapons(stats) or [find_weapon(stats, None)]
    return [_build_weapon(stats, weapon) for weapon in weapons]


def _build_weapon(stats: VitalityStats, weapon: Weapon) -> SheetWeapon:
    bonus = sum_modifiers(list_weapon_modifiers(stats, weapon))
    attack_bonuses = (t"{bonus + modifier:+}" for modifier in list_iterative_modifiers(stats))
    attack_values: list[Text] = [join_text("/", attack_bonuses)]
    if weapon.name in stats.sheet.jammed_weapon_names:
        attack_values.append(t"**jammed**")
    return SheetWeapon(weapon.name, attack_values, [weapon.format_attributes()])


def _list_check_bonuses(stats: VitalityStats, check_names: Iterable[str]) -> list[Text]:
    return [t"{name} {build_check(stats, name).bonus:+}" for name in check_names]
