"""Losing and regaining vitality and wounds."""

from enum import Flag, auto
from typing import NamedTuple

from rules.markdown import Text
from rules.vitality.stats import MIN_WOUNDS, VitalityStats
from rules.vitality.tables import DAMAGE_TYPES, DamageType


class DamageKind(NamedTuple):
    """How damage that does not come from an attack is applied."""

    damage_type: DamageType | None = None
    bypasses_vitality: bool = False


class HealthPool(Flag):
    VITALITY = auto()
    WOUNDS = auto()
    BOTH = VITALITY | WOUNDS


DAMAGE_KINDS: dict[str, DamageKind] = {
    "wounds": DamageKind(bypasses_vitality=True),
    **{damage_type: DamageKind(damage_type) for damage_type in DAMAGE_TYPES},
    **{
        f"{damage_type}, to wounds": DamageKind(damage_type, bypasses_vitality=True)
        for damage_type in DAMAGE_TYPES
    },
}
HEALING_KINDS = {
    "both": HealthPool.BOTH,
    "vitality": HealthPool.VITALITY,
    "wounds": HealthPool.WOUNDS,
}


def format_health(stats: VitalityStats) -> Text:
    """Return a sentence about the character's health. It has no numbers if they are secret."""
    health = stats.get_health()
    if stats.is_secret:
        seal_suffix = t", seal breached" if stats.has_breached_seal else t""
        return t"{stats.name} is {health.public_label}{seal_suffix}"
    if health.is_down:
        return t"{stats.name} is **{health.condition_label}** ({health.summary})"
    return t"{stats.name} has {health.summary}"


def format_breach_warning(stats: VitalityStats) -> Text:
    return t"⚠️ {stats.name}'s seal is breached. In a vacuum, the GM deals the damage"


def apply_damage(stats: VitalityStats, amount: int, kind: str | None) -> Text:
    """Deal `amount` damage, less resistances, and return the new state.

    `kind` is a key of `DAMAGE_KINDS`, or None for untyped damage. Raises `UserError` if the
    character is dead.
    """
    stats.require_alive()
    damage_type, bypasses_vitality = DAMAGE_KINDS[kind] if kind else DamageKind()
    resisted_amount = stats.get_resisted_damage(amount, damage_type)
    is_breach = deduct_points(stats, amount - resisted_amount, bypasses_vitality=bypasses_vitality)
    text = format_health(stats)
    if resisted_amount:
        text = t"{text}, after resisting {'some' if stats.is_secret else resisted_amount}"
    return t"{text}\n{format_breach_warning(stats)}" if is_breach else text


def deduct_points(stats: VitalityStats, amount: int, *, bypasses_vitality: bool) -> bool:
    """Take `amount` from vitality and then from wounds, without applying resistances.

    Return whether that breached the seal of a character who survives.
    """
    sheet = stats.sheet
    vitality_damage = min(amount, stats.vitality)
    if bypasses_vitality and not sheet.is_monster:
        vitality_damage = 0
    sheet.vitality_lost += vitality_damage
    wound_damage = amount - vitality_damage
    if sheet.is_monster or not wound_damage:
        return False
    sheet.wounds_lost += min(wound_damage, stats.wounds - MIN_WOUNDS)
    sheet.is_stable = False
    if sheet.seal != "intact":
        return False
    sheet.seal = "breached"
    return not stats.is_dead


def apply_healing(stats: VitalityStats, amount: int, kind: str | None) -> Text:
    """Heal `amount` points, and return the new state.

    `kind` is a key of `HEALING_KINDS`, or None for both pools. Raises `UserError` if the character
    is dead.
    """
    stats.require_alive()
    restore_points(stats, amount, HEALING_KINDS[kind] if kind else HealthPool.BOTH)
    return format_health(stats)


def restore_points(stats: VitalityStats, amount: int, pools: HealthPool) -> None:
    """Add the full `amount` to each of `pools`. Restoring any wounds stops a character dying."""
    sheet = stats.sheet
    if sheet.is_monster:
        pools = HealthPool.VITALITY
    if HealthPool.VITALITY in pools and amount:
        # `vitality_lost` exceeds the maximum if an effect on CON has lowered that since.
        sheet.vitality_lost = max(0, min(sheet.vitality_lost, stats.max_vitality) - amount)
    if HealthPool.WOUNDS in pools and amount:
        sheet.wounds_lost = max(0, sheet.wounds_lost - amount)
        sheet.is_stable = stats.wounds <= 0
