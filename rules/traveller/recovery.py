"""Recovery from wounds through time, rest and first aid."""

from collections.abc import Iterable
from math import ceil

from rules.actions import UserAction
from rules.core.health import Condition
from rules.core.health_text import format_health
from rules.errors import UserError
from rules.markdown import Text
from rules.traveller.characteristics import PHYSICAL_CHARACTERISTICS
from rules.traveller.health import clear_wounds, set_current_score
from rules.traveller.stats import TravellerStats

ROUNDS_PER_MINUTE = 4
ROUNDS_PER_HOUR = 60 * ROUNDS_PER_MINUTE
ROUNDS_PER_DAY = 24 * ROUNDS_PER_HOUR
RECOVERY_DAYS = 3
SERIOUS_RECOVERY_DAYS = 30
FIRST_AID_MEDICAL_LEVEL = 1
DOCTOR_MEDICAL_LEVEL = 3
"""The level of Medical that earns the title of Doctor, and that can treat serious wounds."""

_ROUNDS_TO_WAKE = {
    Condition.UNCONSCIOUS: 10 * ROUNDS_PER_MINUTE,
    Condition.SERIOUSLY_WOUNDED: 3 * ROUNDS_PER_HOUR,
}


def elapse_rounds(stats: TravellerStats, round_count: int) -> list[Text]:
    """Advance effects, waking and recovery by `round_count`. Return a line for each event."""
    sheet = stats.sheet
    if not (sheet.wounds or sheet.effects) or stats.is_dead:
        return []
    lines: list[Text] = [
        t"{stats.name}: {effect.name} ends" for effect in sheet.count_down_effects(round_count)
    ]
    condition = stats.injury_condition
    is_resting = round_count > 1  # A single round is a round of combat.
    if condition or (sheet.wounds and is_resting):
        sheet.recovery_rounds += round_count
    if condition and sheet.recovery_rounds >= _ROUNDS_TO_WAKE[condition]:
        _regain_consciousness(stats, condition)
        lines.append(t"{stats.name} wakes")
    if sheet.recovery_rounds >= _get_recovery_days(stats) * ROUNDS_PER_DAY:
        clear_wounds(stats)
    return lines


def apply_rest(stats: TravellerStats, days: int, minutes: int) -> Text:
    """Rest for `days` and `minutes`. Return the new health and the time to recovery."""
    elapse_rounds(stats, days * ROUNDS_PER_DAY + minutes * ROUNDS_PER_MINUTE)
    stats.sheet.wounds_before_combat = None
    return _format_prognosis(stats)


def needs_first_aid(stats: TravellerStats) -> bool:
    """Return whether the character is wounded and alive."""
    return bool(stats.sheet.wounds) and not stats.is_dead


def give_first_aid(patient: TravellerStats, medics: Iterable[TravellerStats]) -> Text:
    """Have the first qualified one of `medics` heal all wounds, and return the result.

    Raises `UserError` if `patient` is dead or unwounded.
    """
    patient.require_alive()
    if not patient.sheet.wounds:
        raise UserError(f"{patient.name} has no wounds to treat.")
    is_serious = patient.sheet.has_serious_wounds
    required_level = DOCTOR_MEDICAL_LEVEL if is_serious else FIRST_AID_MEDICAL_LEVEL
    for medic in medics:
        if medic.sheet.get_skill_level("Medical") >= required_level and medic.can_act:
            clear_wounds(patient)
            return t"{medic.name} treats the wounds: {format_health(patient)}"
    return t"It takes someone awake with Medical-{required_level}. {_format_prognosis(patient)}"


def _regain_consciousness(stats: TravellerStats, condition: Condition) -> None:
    """Raise each physical score to at least 1 and, if merely unconscious, halfway to full."""
    for characteristic in PHYSICAL_CHARACTERISTICS:
        score = stats.get_current_score(characteristic)
        if condition is Condition.UNCONSCIOUS:
            score = (score + stats.sheet.scores[characteristic]) // 2
        set_current_score(stats, characteristic, max(1, score))


def _format_prognosis(stats: TravellerStats) -> Text:
    """Return the character's health, with the time until they wake or have recovered."""
    health_text = format_health(stats)
    if stats.is_secret or not needs_first_aid(stats):
        return health_text
    elapsed_rounds = stats.sheet.recovery_rounds
    if condition := stats.injury_condition:
        remaining_rounds = _ROUNDS_TO_WAKE[condition] - elapsed_rounds
        minutes = max(1, ceil(remaining_rounds / ROUNDS_PER_MINUTE))
        return t"{health_text}. Minutes of {UserAction.REST} until they wake: {minutes}"
    days = _get_recovery_days(stats) - elapsed_rounds // ROUNDS_PER_DAY
    return t"{health_text}. Days of {UserAction.REST} until they are whole: {days} (ours)"


def _get_recovery_days(stats: TravellerStats) -> int:
    return SERIOUS_RECOVERY_DAYS if stats.sheet.has_serious_wounds else RECOVERY_DAYS
