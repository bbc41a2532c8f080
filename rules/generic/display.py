"""The text of a character's sheet and summaries."""

from rules.core.modifiers import sum_modifiers
from rules.core.sheet_view import (
    SheetScore,
    SheetView,
    SheetWeapon,
    format_damage,
    format_titled_list,
)
from rules.generic.bonuses import DEFENCE_TERMS
from rules.generic.house_rules import THROW_FORMULA
from rules.generic.loadout import Attack, list_attack_names, select_attack
from rules.generic.stats import GenericStats

_MAX_SCORES = 6
_MAX_SCORE_NAME_LENGTH = 20


def format_summary(stats: GenericStats) -> str:
    return "GM's character" if stats.is_secret else "Adventurer"


def format_defence(stats: GenericStats) -> str:
    if stats.defence is not None:
        return f"defence {stats.defence}"
    has_modifiers = stats.sheet.list_effect_modifiers(*DEFENCE_TERMS)
    return "no defence for effects to modify" if has_modifiers else "no defence"


def build_sheet_view(stats: GenericStats) -> SheetView:
    """Return the sheet. The main page has the first bonuses, and the abilities page has all."""
    bonuses = [t"{name} **{stats.find_bonus(name):+}**" for name in stats.sheet.bonuses]
    aligned_names = [name for name in stats.sheet.bonuses if _can_align_name(name)]
    scores = [
        SheetScore(name, None, stats.find_bonus(name)) for name in aligned_names[:_MAX_SCORES]
    ]
    omitted_count = len(bonuses) - len(scores)
    default_name, *other_names = list_attack_names(stats)
    return SheetView(
        progress=[] if stats.is_secret else [t"{stats.sheet.xp:,} XP"],
        defences=[format_defence(stats).capitalize()],
        scores=scores,
        highlights=[t"-# Abilities lists every bonus"] if omitted_count else [],
        weapons=[
            _build_weapon(stats, default_name, select_attack(stats, None)),
            *(_build_weapon(stats, name, select_attack(stats, name)) for name in other_names),
        ],
        abilities=format_titled_list("Bonuses", bonuses) if omitted_count else [],
    )


def _can_align_name(name: str) -> bool:
    """Return whether `name` is valid for a `SheetScore`, and fits on one row."""
    return len(name) <= _MAX_SCORE_NAME_LENGTH and name.replace(" ", "").isalnum()


def _build_weapon(stats: GenericStats, name: str, attack: Attack) -> SheetWeapon:
    hit_bonus = sum_modifiers(attack.hit_modifiers)
    hit_roll = format_damage(str(stats.get_house_rule(THROW_FORMULA)), hit_bonus)
    return SheetWeapon(name, [t"{hit_roll} to hit", t"{attack.damage} damage"])
