"""The passing of time, rest and first aid."""

from collections.abc import Iterable

from rules.core.character import Effect
from rules.core.health import Condition
from rules.core.health_text import format_health
from rules.core.modifiers import sum_modifiers
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.troopers.effects import (
    COMBAT_ONLY_EFFECT_NAMES,
    EMPATHIC_BOOST_NAMES,
    PENDING_HEALING_KEY,
)
from rules.troopers.hazards import advance_disease, list_disease_penalties
from rules.troopers.health import heal_damage, update_death
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ROUNDS_PER_DAY, ROUNDS_PER_MINUTE

_DAYS_TO_HEAL_FULLY = 28
_DEPLETION_ROUNDS = 30 * ROUNDS_PER_MINUTE
_BOOSTED_ATTRIBUTES = {name: attribute for attribute, name in EMPATHIC_BOOST_NAMES.items()}


def apply_rest(stats: TroopersStats, days: int, minutes: int) -> Text:
    """Let time pass, heal 1 HP per day and all non-lethal damage, and return the new state.

    Raises `UserError` if the character is dying and would die during the rest.
    """
    sheet = stats.sheet
    round_count = days * ROUNDS_PER_DAY + minutes * ROUNDS_PER_MINUTE
    rounds_to_live = stats.rounds_to_live
    if not sheet.is_stable and rounds_to_live is not None and rounds_to_live <= round_count:
        raise UserError(f"{stats.name} is dying, and would not last that long. Heal them first.")
    elapse_rounds(stats, round_count)
    if not sheet.is_dead:
        sheet.nonlethal = 0
        if days:
            sheet.unbound_damage = 0
            heal_damage(stats, sheet.lethal if days >= _DAYS_TO_HEAL_FULLY else days)
    penalties = list_disease_penalties(stats)
    return join_text(", ", [format_health(stats), *penalties])


def elapse_rounds(stats: TroopersStats, round_count: int) -> list[Text]:
    """Advance effects, disease, dying and unconsciousness, and return a line for each change."""
    sheet = stats.sheet
    if sheet.is_dead or (not sheet.effects and stats.is_standing):
        return []
    initial_cause = _find_cause_of_inaction(stats)
    lines = [_end_effect(stats, effect) for effect in sheet.count_down_effects(round_count)]
    advance_disease(stats, round_count)
    if stats.injury_condition is Condition.DYING:
        sheet.dying_round_count += round_count
        update_death(stats)
    if sheet.nonlethal and stats.hp <= 0:
        # Non-lethal damage decreases by 1 per round, until the character has 1 HP.
        sheet.nonlethal -= min(round_count, 1 - stats.hp, sheet.nonlethal)
    if _find_cause_of_inaction(stats) is not initial_cause:
        lines.append(format_health(stats))
    return lines


def recover_from_combat(stats: TroopersStats) -> None:
    """Apply pending healing, and clear non-lethal damage and the effects limited to a combat."""
    sheet = stats.sheet
    if not sheet.is_dead:
        heal_damage(stats, sum_modifiers(sheet.list_effect_modifiers(PENDING_HEALING_KEY)))
    sheet.nonlethal = 0
    sheet.effects = [
        effect for effect in sheet.effects if effect.name not in COMBAT_ONLY_EFFECT_NAMES
    ]


def needs_first_aid(patient: TroopersStats) -> bool:
    return patient.sheet.unbound_damage > 0 and not patient.is_dead


def require_able_medic(medics: Iterable[TroopersStats]) -> None:
    """Raise `UserError` unless one of `medics` can act."""
    if not any(medic.can_act for medic in medics):
        raise UserError("Nobody in the party is in a state to give first aid.")


def give_first_aid(patient: TroopersStats) -> Text:
    """Bind wounds, which heals 1d4 of the latest combat's damage, and return the result.

    Raises `UserError` if `patient` is dead or has no unbound damage.
    """
    patient.require_alive()
    if not (unbound_damage := patient.sheet.unbound_damage):
        raise UserError(f"{patient.name} has no fresh wounds. Binding helps once after each fight.")
    [face] = patient.dice(1, 4)
    healed = heal_damage(patient, min(face, unbound_damage))
    patient.sheet.unbound_damage = 0
    return t"d4 ({face}) heals **{healed}**: {format_health(patient)}"


def _find_cause_of_inaction(stats: TroopersStats) -> Condition | Effect | None:
    """Return the injury, or else the first effect, that prevents the character from acting."""
    disabling_effects = (effect for effect in stats.sheet.effects if effect.is_helpless)
    return stats.injury_condition or next(disabling_effects, None)


def _end_effect(stats: TroopersStats, effect: Effect) -> Text:
    """Apply the consequence of the expiry of `effect`, and return its description."""
    if amount := effect.modifiers.get(PENDING_HEALING_KEY):
        heal_damage(stats, amount)
        return t"The Med Kit heals {amount}: {format_health(stats)}"
    # `effect.rounds` is now 0 or negative: the depletion has already lasted for the overrun.
    depletion_rounds = _DEPLETION_ROUNDS + (effect.rounds or 0)
    if (attribute := _BOOSTED_ATTRIBUTES.get(effect.name)) and depletion_rounds > 0:
        loss = sum(stats.dice(2, 6))
        name = f"Depleted ({attribute})"
        depletion = Effect(name=name, rounds=depletion_rounds, modifiers={attribute: -loss})
        stats.sheet.add_effect(depletion)
        return t"{stats.name}'s boost fades: −{loss} {attribute} for 30 minutes"
    return t"{stats.name}: {effect.name} ends"
