"""Prior service, one term at a time: survival, rank, skills, ageing and re-enlistment."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from rules.core.modifiers import sum_modifiers
from rules.core.results import format_percent
from rules.core.wizard import Option, Wizard
from rules.traveller.characteristics import Characteristic
from rules.traveller.creation_state import CreationState, QuestionKey
from rules.traveller.mustering_out import muster_out
from rules.traveller.tables import (
    MIN_NOBLE_SOC,
    MIN_RETIREMENT_TERMS,
    YEARS_PER_TERM,
    AgeingStage,
    Career,
    CareerThrow,
    find_ageing_stage,
)
from rules.traveller.throw_2d6 import get_success_chance, roll_throw
from rules.traveller.training import grant_automatic_skill, roll_skills

FIRST_TERM_SKILL_ROLLS = 2
MAX_VOLUNTARY_TERMS = 7
MANDATORY_REENLISTMENT_ROLL = 12
AGEING_CRISIS_THROW = CareerThrow(target=8)


class ReenlistmentChoice(StrEnum):
    """The choice at the end of a term. The values are option labels, which drafts store."""

    STAY = "Serve another term"
    LEAVE = "Muster out"


def attempt_enlistment(state: CreationState, career: Career) -> bool:
    """Return whether `career` accepts the character. Without a throw, it needs noble birth."""
    if not career.enlistment:
        return state.scores["Soc"] >= MIN_NOBLE_SOC
    return state.resolve_throw(f"Enlistment, {career.name}", career.enlistment).is_success


def serve_career(state: CreationState, career: Career, *, is_failure_fatal: bool) -> Wizard[None]:
    """Serve in `career` until mustering out or death.

    A failed survival throw is death if `is_failure_fatal`, and otherwise a discharge.
    """
    state.career = career
    state.age = career.starting_age
    yield from grant_automatic_skill(state)
    state.add_history_line(f"{'Drafted' if state.is_drafted else 'Began'} at {state.age}")
    is_serving = True
    while is_serving:
        term_number = state.term_count + 1
        state.log.append(t"**Term {term_number}**, {career.name}, age {state.age}")
        if _attempt_survival(state, term_number):
            yield from _complete_term(state)
            is_serving = _resolve_ageing(state) and (yield from _resolve_reenlistment(state))
        else:
            _apply_failed_survival(state, is_fatal=is_failure_fatal)
            is_serving = False
        state.add_history_line(f"Term {term_number}")
    if not state.is_dead:
        yield from muster_out(state)


# Survival, rank and skills


def _attempt_survival(state: CreationState, term_number: int) -> bool:
    if state.fixed_term_count:
        return True
    modifiers = state.career.list_survival_modifiers(state.scores, term_number)
    return state.resolve_throw("Survival", state.career.survival, modifiers).is_success


def _apply_failed_survival(state: CreationState, *, is_fatal: bool) -> None:
    """End the career halfway through the term, which does not count."""
    state.age += YEARS_PER_TERM // 2
    if is_fatal:
        state.pending_events.append("killed")
        state.death_description = state.career.death_description
    else:
        state.pending_events.append("injured and discharged")
        state.log.append(t"**Injured**, and discharged at {state.age}")


def _complete_term(state: CreationState) -> Wizard[None]:
    """Throw for position and promotion, each of which earns a skill roll, and roll for skills."""
    is_first_term = state.term_count == 0
    skill_roll_count = FIRST_TERM_SKILL_ROLLS if is_first_term else state.career.skills_per_term
    for attempt_rank in _attempt_position, _attempt_promotion:
        if attempt_rank(state):
            skill_roll_count += 1
            yield from _increase_rank(state)
    yield from roll_skills(state, skill_roll_count)
    state.term_count += 1
    state.age += YEARS_PER_TERM


def _attempt_position(state: CreationState) -> bool:
    """Return whether the character gains rank 1. A draftee cannot in their first term."""
    career = state.career
    if not career.position or state.rank or (state.is_drafted and state.term_count == 0):
        return False
    return state.resolve_throw(career.position_label, career.position).is_success


def _attempt_promotion(state: CreationState) -> bool:
    career = state.career
    if not career.promotion or not 0 < state.rank < career.max_rank:
        return False
    return state.resolve_throw("Promotion", career.promotion).is_success


def _increase_rank(state: CreationState) -> Wizard[None]:
    """Add a rank. In a hereditary career, the lower of rank and Soc rises to match the other."""
    state.rank += 1
    if state.career.is_hereditary:
        state.rank = max(state.rank, state.scores["Soc"] - MIN_NOBLE_SOC)
        state.scores["Soc"] = MIN_NOBLE_SOC + state.rank
    title = state.career.get_rank_title(state.rank)
    state.log.append(t"Now **{title}**")
    state.pending_events.append(f"made {title}")
    yield from grant_automatic_skill(state)


# Ageing


def _resolve_ageing(state: CreationState) -> bool:
    """Apply ageing, and return whether the career can continue.

    A score of 0 is a crisis, which may be fatal. Surviving one ends any career but a service.
    """
    if not (stage := find_ageing_stage(state.age)):
        return True
    _roll_ageing_saves(state, stage)
    zero_characteristics = [name for name in stage.save_targets if state.scores[name] == 0]
    for characteristic in zero_characteristics:
        _resolve_ageing_crisis(state, characteristic)
        if state.is_dead:
            return False
    return not zero_characteristics or state.career.is_service or bool(state.fixed_term_count)


def _roll_ageing_saves(state: CreationState, stage: AgeingStage) -> None:
    for characteristic, target in stage.save_targets.items():
        throw = roll_throw(state.dice, [], target)
        if throw.is_success:
            state.log.append(t"✓ Ageing, {characteristic}: {throw}")
        else:
            loss = stage.losses[characteristic]
            state.log.append(t"✗ Ageing, **−{loss} {characteristic}**: {throw}")
            state.scores[characteristic] = max(0, state.scores[characteristic] - loss)
            state.pending_events.append(f"−{loss} {characteristic} from age")


def _resolve_ageing_crisis(state: CreationState, characteristic: Characteristic) -> None:
    label = f"Ageing crisis, {characteristic}"
    if state.fixed_term_count or state.resolve_throw(label, AGEING_CRISIS_THROW).is_success:
        state.scores[characteristic] = 1
        state.pending_events.append("survived an ageing crisis")
    else:
        state.pending_events.append("died of an ageing crisis")
        state.death_description = "The years did what the career could not."


# Re-enlistment


def _resolve_reenlistment(state: CreationState) -> Wizard[bool]:
    """Return whether the character serves another term, by choice or by compulsion."""
    career = state.career
    if state.fixed_term_count:
        return state.term_count < state.fixed_term_count
    if career.needs_permission_to_leave and state.term_count < MIN_RETIREMENT_TERMS:
        return (yield from _ask_to_stay(state)) or not _attempt_to_leave(state)
    throw = state.resolve_throw("Re-enlistment", career.reenlistment)
    if throw.natural_roll == MANDATORY_REENLISTMENT_ROLL:
        _record_mandatory_reenlistment(state)
        return True
    if state.term_count >= MAX_VOLUNTARY_TERMS:
        state.log.append(t"After {state.term_count} terms, it is time to go")
        return False
    if not throw.is_success:
        state.pending_events.append("not kept on")
        return False
    return (yield from _ask_to_stay(state))


def _attempt_to_leave(state: CreationState) -> bool:
    """Return whether the character gets permission to leave before retirement."""
    throw = state.resolve_throw("Permission to leave", state.career.reenlistment)
    if throw.is_success and throw.natural_roll != MANDATORY_REENLISTMENT_ROLL:
        return True
    _record_mandatory_reenlistment(state)
    return False


def _record_mandatory_reenlistment(state: CreationState) -> None:
    state.log.append(t"**They will not let you go**")
    state.pending_events.append("made to stay")


def _ask_to_stay(state: CreationState) -> Wizard[bool]:
    career = state.career
    survival_modifiers = career.list_survival_modifiers(state.scores, state.term_count + 1)
    options = _list_reenlistment_options(
        min_survival_roll=career.survival.target - sum_modifiers(survival_modifiers),
        pension=career.get_pension(state.term_count),
        has_ageing=find_ageing_stage(state.age + YEARS_PER_TERM) is not None,
    )
    prompt = t"You are {state.age}, and term {state.term_count} is over. What now?"
    label = yield from state.ask_question(QuestionKey.REENLISTMENT, prompt, options)
    return ReenlistmentChoice(label) is ReenlistmentChoice.STAY


@cache
def _list_reenlistment_options(
    *, min_survival_roll: int, pension: int, has_ageing: bool
) -> Sequence[Option]:
    """Return both choices. Leaving is the default if the next term ends with ageing."""
    survival_percent = format_percent(get_success_chance([], min_survival_roll))
    ageing_text = ", then throws for ageing" if has_ageing else ""
    stay_description = f"{survival_percent} to survive it{ageing_text}."
    leave_description = f"Retire on {pension:,} Cr a year." if pension else "Take your benefits."
    stay_option = Option(ReenlistmentChoice.STAY.value, stay_description)
    leave_option = Option(ReenlistmentChoice.LEAVE.value, leave_description, display_index=1)
    return [leave_option, stay_option] if has_ageing else [stay_option, leave_option]
