"""First aid, rest and the passage of time."""

from collections.abc import Iterable
from enum import StrEnum
from math import ceil

from rules.actions import UserAction
from rules.blaster.health import format_health, restore_hp
from rules.blaster.rerolls import get_own_dice
from rules.blaster.skill_rolls import RollTotal, build_skill_roll
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import ROUNDS_PER_MINUTE
from rules.blaster.tasks import FIRST_AID_TASK
from rules.core.context import RulesContext
from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.result_summaries import format_inline_result
from rules.core.results import ActionResult
from rules.core.time_units import MINUTES_PER_DAY
from rules.errors import UserError
from rules.markdown import Text, format_count

MEDICAL_KIT = "Medical Kit"
FIRST_AID_KIT = "First Aid Kit"
FIRST_AID_KITS = (FIRST_AID_KIT, MEDICAL_KIT)
FIRST_AID_DC = 15
DOCTOR_HEALING_MULTIPLIER = 2


class CareProvider(StrEnum):
    """The source of medical care during a rest."""

    DOCTOR = "Doctor"
    MEDBAY = "Medbay"


def has_first_aid_kit(stats: BlasterStats) -> bool:
    return any(stats.has_item(kit_name) for kit_name in FIRST_AID_KITS)


def needs_first_aid(patient: BlasterStats) -> bool:
    """Return whether `patient` is dying, or is alive and has an untreated set of wounds."""
    return patient.is_dying or (patient.sheet.untreated_damage > 0 and not patient.is_dead)


def resolve_first_aid(
    medic: BlasterStats, patient: BlasterStats, modifier: int = 0, manual_roll: int | None = None
) -> ActionResult:
    """Make the one attempt that a set of wounds allows. Any attempt stabilizes a dying `patient`.

    Raises `UserError` in a combat, if there is nothing to treat, or if `medic` cannot treat it.
    """
    _validate_first_aid(medic, patient)
    if patient.is_dying:
        patient.sheet.is_stable = True
    if not has_first_aid_kit(medic):
        outcome = t"**{medic.name} stops the bleeding**: {format_health(patient)}"
        return ActionResult(outcome, notes=["It takes a kit to heal"])

    skill_roll = build_skill_roll(medic, FIRST_AID_TASK, modifier)
    is_success, summary, breakdown = skill_roll.roll_against_dc(FIRST_AID_DC, manual_roll)
    notes = skill_roll.list_chance_notes(FIRST_AID_DC)
    patient.sheet.untreated_damage = 0
    if not is_success:
        outcome = t"**{medic.name}'s first aid heals nothing**: {format_health(patient)}"
        return ActionResult(outcome, [breakdown], notes, summary=[summary], is_success=False)

    healing = _roll_first_aid_healing(medic)
    if medic.is_doctor and not medic.has_item(MEDICAL_KIT):
        notes.append(f"With a {MEDICAL_KIT}, a Doctor adds MIND")
    restored_hp = restore_hp(patient, healing.total)
    outcome = t"**{medic.name}'s first aid heals {restored_hp}**: {format_health(patient)}"
    return ActionResult(
        outcome,
        [breakdown, healing.breakdown],
        notes,
        summary=[summary, healing.breakdown],
        is_success=True,
    )


def give_first_aid(patient: BlasterStats, medics: Iterable[BlasterStats]) -> Text:
    """Have the best of `medics` treat `patient`, and return a description of the result."""
    candidates = [medic for medic in medics if _can_treat(medic, patient)]
    if not candidates:
        requirement = "is on their feet" if patient.is_dying else "has a First Aid Kit"
        return t"{patient.name} goes untreated: nobody {requirement}"
    best_medic = max(
        candidates,
        key=lambda medic: (has_first_aid_kit(medic), build_skill_roll(medic, FIRST_AID_TASK).bonus),
    )
    return format_inline_result(resolve_first_aid(best_medic, patient))


def find_party_doctor(context: RulesContext) -> BlasterStats | None:
    """Return a Doctor of the party who can act and is not fighting, or None."""
    party = (BlasterStats(character, context) for character in context.list_party())
    return next((stats for stats in party if stats.is_doctor and _is_available(stats)), None)


def validate_medbay_capacity(
    patients: Iterable[BlasterStats], autodoc_count: int, day_count: int
) -> None:
    """Raise `UserError` unless each wounded one of `patients` can have a day in an Autodoc."""
    wounded_count = sum(1 for patient in patients if patient.sheet.damage)
    if wounded_count > autodoc_count * day_count:
        required_days = format_count(ceil(wounded_count / autodoc_count), "day")
        raise UserError(
            f"An Autodoc takes one patient a day, so {wounded_count} need {required_days}. "
            "Give more days, or fewer patients."
        )


def rest_with_party(stats: BlasterStats, days: int, minutes: int) -> Text:
    """Call `apply_rest`, with the party's Doctor attending to a wounded hero's full days."""
    needs_care = stats.sheet.damage > 0 and not (stats.is_secret or stats.is_dead)
    has_full_day = days > 0 or minutes >= MINUTES_PER_DAY
    if needs_care and has_full_day and (doctor := find_party_doctor(stats.context)):
        state = apply_rest(stats, days, minutes, CareProvider.DOCTOR)
        return t"{state}, in {doctor.name}'s care"
    return apply_rest(stats, days, minutes)


def apply_rest(
    stats: BlasterStats, days: int, minutes: int, provider: CareProvider | None = None
) -> Text:
    """Let `days` and `minutes` pass, and return the new state.

    A full day heals and restores re-rolls. A `provider` stabilizes a dying character; without
    one, a rest of `days` raises `UserError` for them.
    """
    sheet = stats.sheet
    if stats.is_dying:
        if provider:
            sheet.is_stable = True
        elif days:
            raise UserError(
                f"{stats.name} is dying, and would not last a day. "
                f"Treat them first: {UserAction.THROW} First aid, with them as against."
            )
    total_minutes = days * MINUTES_PER_DAY + minutes
    elapse_rounds(stats, total_minutes * ROUNDS_PER_MINUTE)
    day_count = total_minutes // MINUTES_PER_DAY
    if day_count and not stats.is_dead:
        restore_hp(stats, day_count * _get_healing_per_day(stats, provider))
        sheet.untreated_damage = 0
        sheet.used_reroll_count = 0
    return format_health(stats)


def elapse_rounds(stats: BlasterStats, round_count: int) -> list[Text]:
    """Let `round_count` rounds pass, and return a line for each thing that happened.

    Effects expire, and a character dies once they have been dying for more than STR minutes.
    """
    sheet = stats.sheet
    if sheet.is_dead:
        return []
    expired_effects = sheet.count_down_effects(round_count)
    lines: list[Text] = [t"{stats.name}: {effect.name} ends" for effect in expired_effects]
    if stats.is_dying:
        sheet.dying_round_count += round_count
        if sheet.dying_round_count > sheet.get_score("STR") * ROUNDS_PER_MINUTE:
            sheet.is_dead = True
            lines.append(t"{stats.name} dies of shock and blood loss")
    return lines


def end_round(combatants: Iterable[BlasterStats]) -> list[Text]:
    """Let one round pass for all `combatants`, and return a line for each thing that happened."""
    return [line for stats in combatants for line in elapse_rounds(stats, 1)]


def _validate_first_aid(medic: BlasterStats, patient: BlasterStats) -> None:
    medic.require_able()
    patient.require_alive()
    if medic.turn or patient.turn:
        raise UserError("First aid takes five minutes, so it must wait until the fight is over.")
    if not needs_first_aid(patient):
        raise UserError(f"{patient.name} has no new wounds. Each set can be treated only once.")
    if not _is_equipped_to_treat(medic, patient):
        raise UserError(f"{medic.name} needs a First Aid Kit. Buy one, or take one from the hold.")


def _can_treat(medic: BlasterStats, patient: BlasterStats) -> bool:
    return _is_available(medic) and _is_equipped_to_treat(medic, patient)


def _is_available(medic: BlasterStats) -> bool:
    return medic.can_act and not medic.turn


def _is_equipped_to_treat(medic: BlasterStats, patient: BlasterStats) -> bool:
    """Healing requires a kit, but stabilizing a dying `patient` does not."""
    return patient.is_dying or has_first_aid_kit(medic)


def _roll_first_aid_healing(medic: BlasterStats) -> RollTotal:
    [face] = get_own_dice(medic, "healing")(1, 4)
    modifiers: Modifiers = []
    if medic.is_doctor and medic.has_item(MEDICAL_KIT):
        modifiers = filter_nonzero((medic.get_bonus("MIND"), "MIND"))
    total = max(1, face + sum_modifiers(modifiers))
    return RollTotal(total, t"d4 ({face}){ModifierText(modifiers)} = **{total}**")


def _get_healing_per_day(stats: BlasterStats, provider: CareProvider | None) -> int:
    natural_healing = max(1, stats.sheet.level * stats.get_bonus("STR"))
    match provider:
        case None:
            return natural_healing
        case CareProvider.DOCTOR:
            return DOCTOR_HEALING_MULTIPLIER * natural_healing
        case CareProvider.MEDBAY:
            return stats.sheet.max_hp
