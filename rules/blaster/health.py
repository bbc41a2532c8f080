"""Damage, healing and unconsciousness."""

from rules.blaster.sheet import UNCONSCIOUS_EFFECT_NAME
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import ROUNDS_PER_MINUTE
from rules.core.character import Effect
from rules.core.health import Condition
from rules.markdown import Text

UNCONSCIOUS_MINUTES = 10


def format_health(stats: BlasterStats) -> Text:
    """Return a sentence that states the character's health. A foe's hit points are omitted."""
    status = stats.get_health()
    is_dying = status.condition is Condition.DYING
    label = "incapacitated and dying" if is_dying else status.public_label
    if stats.is_secret:
        return t"{stats.name} is {label}"
    if status.is_down:
        return t"{stats.name} is **{label}** ({status.summary})"
    return t"{stats.name} has {status.summary}"


def apply_damage(stats: BlasterStats, amount: int) -> Text:
    """Deal `amount` of damage, and return the new state. Raises `UserError` if already dead."""
    stats.require_alive()
    deduct_hp(stats, amount)
    return format_health(stats)


def apply_healing(stats: BlasterStats, amount: int) -> Text:
    """Heal up to `amount` hit points, and return the new state. Raises `UserError` if dead."""
    stats.require_alive()
    restore_hp(stats, amount)
    return format_health(stats)


def deduct_hp(stats: BlasterStats, amount: int) -> None:
    """Deduct `amount` hit points, down to 0. Any damage to a character at 0 kills them."""
    if amount <= 0:
        return
    sheet = stats.sheet
    hp = stats.hp
    if hp == 0:
        sheet.is_dead = True
    lost_hp = min(amount, hp)
    sheet.damage += lost_hp
    sheet.untreated_damage += lost_hp


def restore_hp(stats: BlasterStats, amount: int) -> int:
    """Add `amount` hit points, up to the maximum. Return how many were added."""
    previous_hp = stats.hp
    set_hp(stats, min(stats.sheet.max_hp, previous_hp + amount))
    return stats.hp - previous_hp


def set_hp(stats: BlasterStats, hp: int) -> None:
    """Set the current hit points. A positive `hp` revives a character who is dying or dead."""
    sheet = stats.sheet
    sheet.damage = sheet.max_hp - hp
    sheet.untreated_damage = min(sheet.untreated_damage, sheet.damage)
    if hp:
        sheet.is_dead = False
        sheet.is_stable = False
        sheet.dying_round_count = 0


def apply_unconsciousness(stats: BlasterStats) -> None:
    """Make the character unconscious for `UNCONSCIOUS_MINUTES`."""
    round_count = UNCONSCIOUS_MINUTES * ROUNDS_PER_MINUTE
    effect = Effect(name=UNCONSCIOUS_EFFECT_NAME, rounds=round_count, is_helpless=True)
    stats.context.apply_effect(stats.character, effect)
