"""The passage of time: dying, first aid and rest."""

from collections.abc import Iterable

from rules.actions import UserAction
from rules.core.result_summaries import format_inline_result
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text
from rules.vitality.checks import build_check
from rules.vitality.health import HealthPool, format_health, restore_points
from rules.vitality.stats import VitalityStats

STABILISE_DC = 15
STABILISE_PERCENT_PER_ROUND = 10
ROUNDS_PER_MINUTE = 10
ROUNDS_PER_DAY = 24 * 60 * ROUNDS_PER_MINUTE
FIRST_AID_SKILL = "Heal"


def elapse_rounds(stats: VitalityStats, round_count: int) -> list[Text]:
    """Let `round_count` rounds pass. Return a line for each expired effect and round of dying."""
    lines: list[Text] = []
    # An effect on CON can start or stop a character dying, so time advances one event at a time.
    while round_count and not stats.is_dead:
        step = _count_rounds_to_next_event(stats, round_count)
        round_count -= step
        expired_effects = stats.sheet.count_down_effects(step)
        lines += [t"{stats.name}: {effect.name} ends" for effect in expired_effects]
        if stats.is_dying:
            lines.append(_resolve_dying_round(stats))
    return lines


def _count_rounds_to_next_event(stats: VitalityStats, max_round_count: int) -> int:
    """Return the rounds until a roll for dying or an effect's expiry, up to `max_round_count`."""
    if max_round_count == 1 or stats.is_dying:
        return 1
    durations = [effect.rounds for effect in stats.sheet.effects if effect.rounds]
    return min([max_round_count, *durations])


def apply_rest(stats: VitalityStats, days: int, minutes: int) -> Text:
    """Let time pass, restoring the character's level in each pool per day. Return the new state.

    Raises `UserError` if the character is dying, and `days` and `minutes` total a day or more.
    """
    round_count = days * ROUNDS_PER_DAY + minutes * ROUNDS_PER_MINUTE
    day_count = round_count // ROUNDS_PER_DAY
    if day_count and stats.is_dying:
        raise UserError(
            f"{stats.name} is dying. Use {UserAction.STABILISE} or {UserAction.HEAL} first."
        )
    elapse_rounds(stats, round_count)
    if not stats.is_dead:
        restore_points(stats, day_count * stats.sheet.level, HealthPool.BOTH)
    return format_health(stats)


def give_first_aid(patient: VitalityStats, medics: Iterable[VitalityStats]) -> Text:
    """Have the best of `medics` try to stabilise `patient`.

    Raises `UserError` unless one of them can act and is outside a combat.
    """
    available_medics = [medic for medic in medics if medic.can_act and not medic.turn]
    if not available_medics:
        raise UserError(
            f"Nobody is able to help {patient.name}. {UserAction.REST} a minute to see it out."
        )
    best_medic = max(available_medics, key=lambda medic: build_check(medic, FIRST_AID_SKILL).bonus)
    return format_inline_result(stabilise_patient(best_medic, patient))


def stabilise_patient(
    medic: VitalityStats, patient: VitalityStats, modifier: int = 0
) -> ActionResult:
    """Spend the turn of `medic` on a Heal check to stabilise `patient`.

    Outside a combat nothing else counts the rounds, so a failure costs `patient` a round of dying.
    Raises `UserError` if `patient` is not dying, or if `medic` cannot take the action.
    """
    if not patient.is_dying:
        raise UserError(f"{patient.name} is not dying.")
    medic.require_able()
    medic.context.require_turn(medic.character)
    if turn := medic.turn:
        if turn.weapons_used and not turn.is_over:
            raise UserError(f"{medic.name} has attacked this turn, and has no time for first aid.")
        turn.is_over = True
    check = build_check(medic, FIRST_AID_SKILL, modifier)
    is_success, summary, breakdown = check.roll_against(STABILISE_DC)
    patient.sheet.is_stable = is_success
    verb = "stabilises" if is_success else "fails to stabilise"
    result = ActionResult(
        t"**{medic.name} {verb} {patient.name}**",
        [breakdown],
        summary=[summary],
        is_success=is_success,
    )
    if not is_success and not patient.turn:
        result.events.append(_resolve_dying_round(patient))
    return result


def _resolve_dying_round(stats: VitalityStats) -> Text:
    """Roll whether a dying character becomes stable or loses a wound."""
    [face] = stats.dice(1, 100)
    if face <= STABILISE_PERCENT_PER_ROUND:
        stats.sheet.is_stable = True
    else:
        stats.sheet.wounds_lost += 1
    return (
        t"d100 ({face}), {STABILISE_PERCENT_PER_ROUND} or less to stabilise: {format_health(stats)}"
    )
