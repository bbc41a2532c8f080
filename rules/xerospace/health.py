"""Losing and regaining Life and Energy."""

from enum import StrEnum

from rules.actions import UserAction
from rules.core.health_text import format_health_state
from rules.markdown import Text
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import Resource


class HealingKind(StrEnum):
    """What healing applies to. The value is the name that users select."""

    LIFE = "Life"
    ENERGY = "Energy"
    HOSPITAL = "hospital"


def apply_damage(target: XerospaceStats, amount: int, kind: str | None) -> Text:
    """Deduct `amount` of the `Resource` called `kind`, or of Life, and return the new health.

    Raises `UserError` if `target` is dead.
    """
    target.require_alive()
    refill_outside_combat(target)  # an imported or older sheet may have wounds
    if Resource(kind or Resource.LIFE) is Resource.ENERGY:
        target.sheet.spent_energy = min(target.sheet.spent_energy + amount, target.max_energy)
    else:
        add_wounds(target, amount)
    refill_outside_combat(target)
    return t"{format_health(target)}{format_refill_note(target)}"


def apply_healing(patient: XerospaceStats, amount: int, kind: str | None) -> Text:
    """Apply the `HealingKind` called `kind`, or restore Life, and return the new health."""
    healing_kind = HealingKind(kind or HealingKind.LIFE)
    if healing_kind is HealingKind.ENERGY:
        restore_resource(patient, Resource.ENERGY, amount)
    elif patient.is_standing:
        restore_resource(patient, Resource.LIFE, amount)
    elif is_unconscious(patient):
        if healing_kind is not HealingKind.HOSPITAL:
            hint = t"That takes Medical, or {UserAction.HEAL} with the kind hospital"
            return t"{format_health(patient)}. {hint}"
        restore_consciousness(patient)
    return format_health(patient)


def format_health(stats: XerospaceStats) -> Text:
    """Return the character's name and health."""
    return t"{stats.name}: {format_health_state(stats)}"


def format_refill_note(stats: XerospaceStats) -> str:
    """Return the suffix that explains why damage left no wounds, or "" if it did leave them."""
    return ". Outside a fight, it refills at once" if stats.is_standing and not stats.turn else ""


def is_unconscious(stats: XerospaceStats) -> bool:
    """Return whether the character is unconscious, whether or not Medical can revive them."""
    return stats.sheet.state in {"unconscious", "hospital"}


def add_wounds(stats: XerospaceStats, amount: int) -> None:
    """Deduct `amount` Life."""
    stats.sheet.wounds += amount
    apply_wound_limit(stats)


def apply_wound_limit(stats: XerospaceStats) -> None:
    """Cap the wounds at the maximum Life, at which a conscious character becomes unconscious."""
    sheet = stats.sheet
    max_life = stats.max_life
    sheet.wounds = min(sheet.wounds, max_life)
    if sheet.wounds == max_life and stats.is_standing:
        sheet.state = "unconscious"


def restore_resource(stats: XerospaceStats, resource: Resource, amount: int) -> None:
    """Restore up to `amount` of `resource`, without changing the character's state."""
    sheet = stats.sheet
    if resource is Resource.LIFE:
        sheet.wounds = max(sheet.wounds - amount, 0)
    else:
        sheet.spent_energy = max(sheet.spent_energy - amount, 0)


def restore_consciousness(stats: XerospaceStats) -> None:
    """Make the character conscious, with full Life."""
    stats.sheet.state = "awake"
    stats.sheet.unconscious_minutes = 0
    stats.sheet.wounds = 0


def refill_outside_combat(stats: XerospaceStats) -> None:
    """Call `refill_resources` unless the character is in a combat."""
    if not stats.turn:
        refill_resources(stats)


def refill_resources(stats: XerospaceStats) -> None:
    """Refill Life and Energy, which are full outside a combat. This does not revive anyone."""
    stats.sheet.spent_energy = 0
    stats.sheet.pyrokinesis_effect = 0
    if stats.is_standing:
        stats.sheet.wounds = 0
