"""Damage, healing and death."""

from dataclasses import dataclass

from rules.actions import UserAction
from rules.core.health_text import format_health
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.troopers.effects import MARGIN_KEY, EffectName
from rules.troopers.skill_throw import roll_attribute_throw
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import MIN_SCORE, Attribute


@dataclass(frozen=True, slots=True)
class DamageKind:
    is_lethal: bool
    is_reduced_by_dr: bool


@dataclass(frozen=True, slots=True)
class HealingKind:
    can_heal_lethal: bool
    can_heal_nonlethal: bool


_LETHAL_DAMAGE = DamageKind(is_lethal=True, is_reduced_by_dr=False)
_ANY_HEALING = HealingKind(can_heal_lethal=True, can_heal_nonlethal=True)

DAMAGE_KINDS = {
    "lethal": _LETHAL_DAMAGE,
    "non-lethal": DamageKind(is_lethal=False, is_reduced_by_dr=False),
    "lethal, less DR": DamageKind(is_lethal=True, is_reduced_by_dr=True),
    "non-lethal, less DR": DamageKind(is_lethal=False, is_reduced_by_dr=True),
}
HEALING_KINDS = {
    "any": _ANY_HEALING,
    "lethal": HealingKind(can_heal_lethal=True, can_heal_nonlethal=False),
    "non-lethal": HealingKind(can_heal_lethal=False, can_heal_nonlethal=True),
}


def apply_damage(target: TroopersStats, amount: int, kind_name: str | None) -> Text:
    """Deal damage of one of `DAMAGE_KINDS`, lethal by default, and return the new state.

    Raises `UserError` if `target` is dead.
    """
    target.require_alive()
    kind = DAMAGE_KINDS[kind_name] if kind_name else _LETHAL_DAMAGE
    absorbed = min(amount, target.dr) if kind.is_reduced_by_dr else 0
    reactions = add_damage(target, amount - absorbed, is_lethal=kind.is_lethal)
    state = format_health(target)
    if absorbed:
        absorption = "armour absorbs some" if target.is_secret else f"after DR {absorbed}"
        state = t"{state}, {absorption}"
    return join_text("\n", [*reactions, state])


def apply_healing(patient: TroopersStats, amount: int, kind_name: str | None) -> Text:
    """Heal damage of one of `HEALING_KINDS`, any by default, and return the new state.

    Raises `UserError` if `patient` is dead, or is a vehicle.
    """
    if patient.is_vehicle:
        raise UserError(f"{patient.name} is a vehicle. Use {UserAction.REPAIR_VEHICLE}.")
    heal_damage(patient, amount, HEALING_KINDS[kind_name] if kind_name else _ANY_HEALING)
    return format_health(patient)


def add_damage(target: TroopersStats, amount: int, *, is_lethal: bool = True) -> list[Text]:
    """Record `amount` of damage, from which any DR has already been subtracted.

    Return a line for the throw against paralysis, if the damage allows one.
    """
    sheet = target.sheet
    if amount <= 0 or sheet.is_dead:
        return []
    if target.is_vehicle:
        return _add_vehicle_damage(target, amount) if is_lethal else []
    if turn := target.turn:
        turn.was_hurt = True
    if is_lethal:
        sheet.lethal += amount
        sheet.unbound_damage += amount
        sheet.is_stable = False
        update_death(target)
    else:
        sheet.nonlethal += amount
    return _resolve_paralysis_throw(target) if sheet.effects else []


def _add_vehicle_damage(vehicle: TroopersStats, amount: int) -> list[Text]:
    """Record `amount` of damage, and return a line if that removes the crew from `vehicle`."""
    had_crew = bool(vehicle.list_crew())
    vehicle.sheet.lethal += amount
    update_death(vehicle)
    if not (had_crew and vehicle.sheet.is_dead):
        return []
    return [t"The crew of {vehicle.name} is **put out**, unhurt (ours, not the book's)"]


def _resolve_paralysis_throw(target: TroopersStats) -> list[Text]:
    paralysis = target.sheet.find_effect(EffectName.PARALYZED)
    if not paralysis or target.is_dead:
        return []
    result = roll_attribute_throw(target, "CON")
    if result.margin <= paralysis.modifiers.get(MARGIN_KEY, 0):
        return [t"{target.name} stays paralyzed: {result.summary}"]
    target.sheet.remove_effect(EffectName.PARALYZED)
    return [t"{target.name} can move again: {result.summary}"]


def heal_damage(patient: TroopersStats, amount: int, kind: HealingKind = _ANY_HEALING) -> int:
    """Remove up to `amount` of damage, lethal first, and return the amount removed.

    Raises `UserError` if `patient` is dead.
    """
    patient.require_alive()
    if patient.is_vehicle:
        return 0
    sheet = patient.sheet
    lethal_amount = min(amount, sheet.lethal) if kind.can_heal_lethal else 0
    remainder = amount - lethal_amount
    nonlethal_amount = min(remainder, sheet.nonlethal) if kind.can_heal_nonlethal else 0
    sheet.lethal -= lethal_amount
    sheet.nonlethal -= nonlethal_amount
    sheet.unbound_damage = min(sheet.unbound_damage, sheet.lethal)
    if sheet.lethal <= patient.max_hp:
        sheet.dying_round_count = 0
        sheet.is_stable = False
    return lethal_amount + nonlethal_amount


def update_death(stats: TroopersStats) -> None:
    """Mark a creature as dead at 0 HP, and a character when no rounds to live remain.

    A destroyed vehicle loses its crew.
    """
    if stats.sheet.creature:
        is_fatal = stats.sheet.lethal >= stats.max_hp
    else:
        rounds_to_live = stats.rounds_to_live
        is_fatal = rounds_to_live is not None and rounds_to_live <= 0
    if is_fatal:
        stats.sheet.is_dead = True
        if stats.is_vehicle:
            for member in stats.list_crew():
                member.character.profile.vehicle_id = None


def reset_hp(stats: TroopersStats, hp: int) -> None:
    """Set the current hit points to `hp`, and clear death and all other state of injury."""
    sheet = stats.sheet
    sheet.is_dead = False
    sheet.is_stable = False
    sheet.dying_round_count = 0
    sheet.nonlethal = 0
    sheet.unbound_damage = 0
    sheet.lethal = max(0, stats.max_hp - hp)


def set_max_hp(stats: TroopersStats, max_hp: int) -> None:
    """Adjust `Sheet.extra_hp` so that the maximum hit points equal `max_hp`."""
    # The clamped value would hide the part of the difference that is below 1.
    stats.sheet.extra_hp += max_hp - stats.unclamped_max_hp


def stabilise_patient(patient: TroopersStats) -> None:
    """Stop the countdown to death, if `patient` is dying."""
    patient.sheet.is_stable = patient.rounds_to_live is not None


def cure_poison_and_disease(patient: TroopersStats) -> None:
    patient.sheet.remove_effect(EffectName.DISEASED)
    patient.sheet.remove_effect(EffectName.POISONED)


def reduce_score(stats: TroopersStats, attribute: Attribute, amount: int) -> None:
    """Permanently subtract `amount` from `attribute`, down to `MIN_SCORE`."""
    stats.sheet.scores[attribute] = max(MIN_SCORE, stats.get_base_score(attribute) - amount)
