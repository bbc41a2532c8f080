"""The passage of time, and reviving the unconscious with Medical."""

from bisect import bisect_right
from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.results import ActionResult
from rules.core.round_events import SummaryLine
from rules.core.time_units import MINUTES_PER_DAY
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.xerospace import checks, health, roll_table
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MEDICAL

_REVIVAL_LIMITS_IN_MINUTES = (1, 15, 30, 60, MINUTES_PER_DAY)
"""For each Effect of Medical, the duration of unconsciousness at which it no longer works."""


def apply_rest(stats: XerospaceStats, days: int, minutes: int) -> Text:
    """Refill Life and Energy, end timed effects, and return the new health.

    A character who has been unconscious for a day then needs a hospital.
    """
    sheet = stats.sheet
    health.refill_resources(stats)
    sheet.effects = [effect for effect in sheet.effects if effect.rounds is None]
    if needs_first_aid(stats):
        total_minutes = sheet.unconscious_minutes + days * MINUTES_PER_DAY + minutes
        sheet.unconscious_minutes = min(total_minutes, MINUTES_PER_DAY)
        if sheet.unconscious_minutes == MINUTES_PER_DAY:
            sheet.state = "hospital"
    return health.format_health(stats)


def elapse_rounds(stats: XerospaceStats, round_count: int) -> list[Text]:
    """Count down the character's effects, and return a line for each that expires."""
    expired_effects = stats.sheet.count_down_effects(round_count)
    return [t"{stats.name}: {effect.name} ends" for effect in expired_effects]


def needs_first_aid(patient: XerospaceStats) -> bool:
    """Return whether `patient` is unconscious, and Medical can still revive them."""
    return patient.sheet.state == "unconscious"


def give_first_aid(patient: XerospaceStats, medics: Sequence[XerospaceStats]) -> Text:
    """Have the most skilled of the available `medics` try to revive `patient`."""
    available_medics = [medic for medic in medics if medic.can_act and not medic.turn]
    if not available_medics:
        return t"Nobody is awake to revive {patient.name}"
    best_medic = max(available_medics, key=lambda medic: medic.get_target(MEDICAL))
    boost = checks.roll_free_boost(best_medic)
    ideal_effect = roll_table.get_ideal_effect(best_medic.get_target(MEDICAL) + boost.bonus)
    if roll_table.count_attempts(ideal_effect, _get_revival_effect(patient)) < 1:
        outcome = t"{patient.name} has been out too long for anyone here to revive"
        return join_text("\n", [outcome, *boost.breakdown])
    result = resolve_revival(best_medic, patient, boost_bonus=boost.bonus)
    return join_text("\n", [result.outcome, t"{SummaryLine([*boost.summary, *result.summary])}"])


def resolve_revival(
    medic: XerospaceStats,
    patient: XerospaceStats,
    *,
    modifier: int = 0,
    boost_bonus: int = 0,
    manual_roll: int | None = None,
) -> ActionResult:
    """Roll Medical to revive `patient`, who needs a hospital if every attempt fails.

    Raises `UserError` during a combat, or if `patient` already needs a hospital.
    """
    if patient.sheet.state == "hospital":
        raise UserError(
            f"{patient.name} needs a hospital now: {UserAction.HEAL}, with the kind hospital."
        )
    if medic.turn or patient.turn:
        raise UserError("Nobody can be revived during a fight. Try when it is over.")
    check = checks.roll_check(
        medic,
        MEDICAL,
        _get_revival_effect(patient),
        modifier=modifier,
        boost_bonus=boost_bonus,
        manual_roll=manual_roll,
    )
    if check.is_success:
        health.restore_consciousness(patient)
        outcome = t"**{medic.name} revives {patient.name}**"
    elif check.is_exhausted:
        patient.sheet.state = "hospital"
        outcome = t"**{medic.name} can't revive {patient.name}**, who needs a hospital"
    else:
        outcome = t"**{medic.name} has not revived {patient.name} yet**"
    return check.build_result(outcome)


def _get_revival_effect(patient: XerospaceStats) -> int:
    return bisect_right(_REVIVAL_LIMITS_IN_MINUTES, patient.sheet.unconscious_minutes) + 1
