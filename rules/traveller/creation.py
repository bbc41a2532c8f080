"""The character creation wizard: the method, the choice of a career and the result."""

from enum import StrEnum
from fractions import Fraction

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.results import format_percent
from rules.core.wizard import Option, Wizard, ask_choice
from rules.markdown import Text
from rules.traveller.career import attempt_enlistment, serve_career
from rules.traveller.characteristics import Scores, format_upp
from rules.traveller.creation_state import CreationState, QuestionKey
from rules.traveller.house_rules import IS_FAILED_SURVIVAL_FATAL
from rules.traveller.npc_generator import generate_survivor
from rules.traveller.sheet import Sheet
from rules.traveller.starting_weapon import buy_starting_weapon
from rules.traveller.tables import CAREERS, MIN_NOBLE_SOC, SERVICES_BY_DRAFT_ROLL, Career
from rules.traveller.throw_2d6 import get_success_chance, roll_die

_OTHER_CAREER_OPTION = Option("Another career")


class CreationMethod(StrEnum):
    """Who makes the choices of a career. The values are option labels, which drafts store."""

    READY_MADE = "Ready-made"
    TERM_BY_TERM = "Term by term"


def create_character(context: RulesContext, career_name: str | None) -> Wizard[NewCharacter[Sheet]]:
    """Create a character, preferably of `career_name`. One made term by term may die."""
    is_failure_fatal = IS_FAILED_SURVIVAL_FATAL.get_value(context.house_rules)
    method = yield from _ask_method(is_failure_fatal=is_failure_fatal)
    if method is CreationMethod.READY_MADE:
        state = generate_survivor(context, career_name)
    else:
        state = CreationState.roll_characteristics(context.dice)
        career = yield from _join_career(state, career_name)
        yield from serve_career(state, career, is_failure_fatal=is_failure_fatal)

    new_character = state.build_new_character()
    if state.is_dead:
        new_character.death_message = t"dies at {state.age}"
        new_character.creation_log = _format_death_log(state)
    else:
        new_character.needs_shopping = state.cash > 0 and not new_character.sheet.equipped
    if method is CreationMethod.READY_MADE and not new_character.sheet.equipped:
        buy_starting_weapon(new_character)
    return new_character


def get_enlistment_chance(career: Career, scores: Scores) -> Fraction:
    """Return the probability that `career` accepts a character with `scores`."""
    if not career.enlistment:
        return Fraction(1 if scores["Soc"] >= MIN_NOBLE_SOC else 0)
    return get_success_chance(career.enlistment.list_modifiers(scores), career.enlistment.target)


def get_survival_chance(career: Career, scores: Scores, term_number: int = 1) -> Fraction:
    """Return the probability that a character with `scores` survives the term `term_number`."""
    modifiers = career.list_survival_modifiers(scores, term_number)
    return get_success_chance(modifiers, career.survival.target)


def _ask_method(*, is_failure_fatal: bool) -> Wizard[CreationMethod]:
    risk = "You may die before play begins." if is_failure_fatal else "An injury may cut it short."
    descriptions = {
        CreationMethod.READY_MADE: "A whole career at once, by someone who came through it alive.",
        CreationMethod.TERM_BY_TERM: f"Every choice is yours, and every throw stands. {risk}",
    }
    options = [Option(method.value, description) for method, description in descriptions.items()]
    label = yield from ask_choice("way", "How will you live your career?", options)
    return CreationMethod(label)


def _join_career(state: CreationState, preferred_name: str | None) -> Wizard[Career]:
    """Ask for careers until one accepts the character, and return it.

    Each career can be tried once. Rejection by a service leads to the draft.
    """
    state.log.append(t"Your UPP is **{format_upp(state.scores)}**")
    untried_options = _build_career_options(state.scores)
    options = list(untried_options.values())
    if preferred_name in untried_options:
        options = [untried_options[preferred_name], _OTHER_CAREER_OPTION]
    elif preferred_name:
        state.log.append(t"A {preferred_name} needs Soc {MIN_NOBLE_SOC}+")
    while True:
        prompt = "Which career will you try for?"
        label = yield from state.ask_question(QuestionKey.CAREER, prompt, options)
        if career := CAREERS.get(label):
            if attempt_enlistment(state, career):
                return career
            if career.is_service:
                return _roll_draft(state)
            state.pending_events.append(f"turned down as a {career.name}")
            del untried_options[career.name]
        options = list(untried_options.values())


def _build_career_options(scores: Scores) -> dict[str, Option]:
    """Return the option for each career that `scores` can join, by name, the likeliest first."""

    def get_first_term_chance(career: Career) -> Fraction:
        return get_enlistment_chance(career, scores) * get_survival_chance(career, scores)

    careers = [career for career in CAREERS.values() if get_enlistment_chance(career, scores)]
    careers.sort(key=get_first_term_chance, reverse=True)
    return {career.name: _build_career_option(career, scores) for career in careers}


def _build_career_option(career: Career, scores: Scores) -> Option:
    enlistment_chance = get_enlistment_chance(career, scores)
    survival_chance = get_survival_chance(career, scores)
    draft_text = ", or else the draft" if career.is_service and enlistment_chance < 1 else ""
    return Option(
        career.name,
        f"{format_percent(enlistment_chance)} to get in{draft_text}. "
        f"{format_percent(survival_chance)} to survive term 1.",
    )


def _roll_draft(state: CreationState) -> Career:
    roll = roll_die(state.dice)
    service = SERVICES_BY_DRAFT_ROLL[roll]
    state.is_drafted = True
    state.log.append(t"The draft ({roll}): **{service.name}**")
    return service


def _format_death_log(state: CreationState) -> list[Text]:
    """Return the cause of death, the fatal throw, a summary of the character and their history."""
    career = state.career
    summary_parts = (career.name, career.get_rank_title(state.rank), format_upp(state.scores))
    summary = ", ".join(part for part in summary_parts if part)
    return [
        t"*{state.death_description}*",
        state.log[-1],
        t"-# {summary}",
        *(t"-# {line}" for line in state.history),
    ]
