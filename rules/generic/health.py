"""Damage, healing, rest and the passing of rounds."""

from collections.abc import Iterable

from rules.core.time_units import MINUTES_PER_DAY
from rules.generic.stats import GenericStats
from rules.markdown import Text

ROUNDS_PER_MINUTE = 10


def apply_damage(stats: GenericStats, amount: int) -> Text:
    """Deal `amount` of damage, and return the new state. Raises `UserError` if already dead."""
    stats.require_alive()
    deduct_hp(stats, amount, can_kill=True)
    return _format_health(stats)


def deduct_hp(stats: GenericStats, amount: int, *, can_kill: bool) -> None:
    """Deduct `amount` HP, down to 0.

    If `can_kill`, an `amount` of at least their maximum HP kills a character who is already at 0.
    """
    sheet = stats.sheet
    if can_kill and not sheet.hp and amount >= sheet.max_hp:
        sheet.is_dead = True
    sheet.damage += min(amount, sheet.hp)


def apply_healing(stats: GenericStats, amount: int) -> Text:
    """Restore up to `amount` HP, and return the new state. Raises `UserError` if dead."""
    stats.require_alive()
    sheet = stats.sheet
    sheet.damage = max(0, sheet.max_hp - sheet.hp - amount)
    return _format_health(stats)


def apply_rest(stats: GenericStats, days: int, minutes: int) -> Text:
    """Count down effects and, after a day or more, restore all HP. Return the new state."""
    total_minutes = days * MINUTES_PER_DAY + minutes
    stats.sheet.count_down_effects(total_minutes * ROUNDS_PER_MINUTE)
    if total_minutes >= MINUTES_PER_DAY and not stats.is_dead:
        stats.sheet.damage = 0
    return _format_health(stats)


def end_round(combatants: Iterable[GenericStats]) -> list[Text]:
    """Count down each effect by one round, and return a line for each that expires."""
    return [
        t"{stats.name}: {effect.name} ends"
        for stats in combatants
        for effect in stats.sheet.count_down_effects(1)
    ]


def _format_health(stats: GenericStats) -> Text:
    status = stats.get_health()
    if stats.is_secret:
        return t"{stats.name} is {status.public_label}"
    condition_suffix = t", and is **{status.condition_label}**" if status.is_down else t""
    return t"{stats.name} has {status.summary}{condition_suffix}"
