"""Careers that run without a player, for ready-made characters, foes and NPCs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rules.actions import UserAction
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.name_matching import find_exact_name
from rules.core.number_parsing import validate_range
from rules.core.wizard import Answer, Question, get_default_answer, run_with_defaults
from rules.dice.rng import choose_randomly
from rules.errors import UserError
from rules.traveller.career import ReenlistmentChoice, attempt_enlistment, serve_career
from rules.traveller.creation_state import CreationState, QuestionKey
from rules.traveller.house_rules import IS_FAILED_SURVIVAL_FATAL
from rules.traveller.npc_filters import NpcFilter
from rules.traveller.sheet import Sheet
from rules.traveller.tables import CAREERS, Career, SkillTable
from rules.traveller.throw_2d6 import roll_die

MAX_NPC_COUNT = 20
MAX_SIMULATED_TERMS = 6_000
"""The limit of one search, which bounds its time. A career with no completed term counts as 1."""


def find_career_name(query: str) -> str | None:
    """Return the career that `query` names in the singular or the plural, or None."""
    return find_exact_name(query, CAREERS)


def generate_survivor(
    context: RulesContext, career_name: str | None, term_count: int | None = None
) -> CreationState:
    """Return the first generated character who joins the career and survives it.

    The career is random if `career_name` is None. They serve exactly `term_count` terms, if given.
    """
    if career_name:
        career = CAREERS[career_name]
    else:
        career = choose_randomly(context.dice, list(CAREERS.values()))
    while True:
        state = _simulate_career(context, career, (), term_count)
        if _has_completed_career(state):
            return state


def generate_npcs(
    context: RulesContext, career_name: str | None, count: int, filters: Sequence[NpcFilter] = ()
) -> list[NewCharacter[Sheet]]:
    """Return `count` characters who pass `filters`, or fewer if the search reaches its limit.

    Raises `UserError` if `count` is out of range, or if no character passes `filters`.
    """
    validate_range(count, "The count", 1, MAX_NPC_COUNT)
    if filters:
        states = list(islice(_iter_matching_states(context, career_name, filters), count))
    else:
        states = [generate_survivor(context, career_name) for _ in range(count)]
    if not states:
        raise UserError("Nobody like that turned up in hundreds of lives. Ask for less.")
    return [state.build_new_character() for state in states]


def _iter_matching_states(
    context: RulesContext, career_name: str | None, filters: Sequence[NpcFilter]
) -> Iterator[CreationState]:
    careers = _list_possible_careers(career_name, filters)
    simulated_term_count = 0
    while simulated_term_count < MAX_SIMULATED_TERMS:
        state = _simulate_career(context, choose_randomly(context.dice, careers), filters)
        simulated_term_count += max(1, state.term_count)
        if _has_completed_career(state) and not _list_unmet_filters(state, filters):
            yield state


def _list_possible_careers(career_name: str | None, filters: Sequence[NpcFilter]) -> list[Career]:
    """Return the careers, or only `career_name`, that can meet `filters`, or raise `UserError`."""
    candidates = [CAREERS[career_name]] if career_name else CAREERS.values()
    careers = [
        career
        for career in candidates
        if all(npc_filter.is_possible_in(career) for npc_filter in filters)
    ]
    if not careers:
        prefix = f"The {career_name} career can't give" if career_name else "No one career gives"
        raise UserError(
            f"{prefix} all of that. {UserAction.LOOK_UP} shows a career's ranks and skills."
        )
    return careers


def _simulate_career(
    context: RulesContext,
    career: Career,
    filters: Sequence[NpcFilter],
    term_count: int | None = None,
) -> CreationState:
    """Return the state of a new character after one attempt at `career`."""
    state = CreationState.roll_characteristics(context.dice)
    state.fixed_term_count = term_count
    if attempt_enlistment(state, career):
        strategy = _CareerStrategy(state, filters, planned_term_count=roll_die(context.dice) + 1)
        is_failure_fatal = IS_FAILED_SURVIVAL_FATAL.get_value(context.house_rules)
        wizard = serve_career(state, career, is_failure_fatal=is_failure_fatal)
        run_with_defaults(wizard, strategy.answer_question)
    return state


def _has_completed_career(state: CreationState) -> bool:
    return state.term_count > 0 and not state.is_dead


def _list_unmet_filters(state: CreationState, filters: Sequence[NpcFilter]) -> list[NpcFilter]:
    return [npc_filter for npc_filter in filters if not npc_filter.is_met_by(state)]


@dataclass(slots=True)
class _CareerStrategy:
    """Answers a career's questions so as to meet `filters`, and otherwise at random."""

    state: CreationState
    filters: Sequence[NpcFilter]
    planned_term_count: int
    """The character leaves after this many terms, unless a filter is still unmet."""

    def answer_question(self, question: Question) -> Answer:
        match question.key:
            case QuestionKey.SKILL_TABLE | QuestionKey.CASCADE:
                return self._choose_training(question)
            case QuestionKey.REENLISTMENT:
                return self._choose_reenlistment()
            case _:
                return get_default_answer(question)

    def _choose_reenlistment(self) -> ReenlistmentChoice:
        state = self.state
        if state.term_count < self.planned_term_count or _list_unmet_filters(state, self.filters):
            return ReenlistmentChoice.STAY
        return ReenlistmentChoice.LEAVE

    def _choose_training(self, question: Question) -> str:
        """Return the option that best helps a filter, or a known skill, or a random option."""
        state = self.state
        if unmet_filters := tuple(_list_unmet_filters(state, self.filters)):
            counts_by_label = {
                option.label: _count_useful_entries(
                    self._get_entries(question, option.label), unmet_filters
                )
                for option in question.options
            }
            best_label = max(counts_by_label, key=counts_by_label.__getitem__)
            if counts_by_label[best_label]:
                return best_label
        if (default_label := question.options[0].label) in state.skills:
            return default_label
        return choose_randomly(state.dice, question.options).label

    def _get_entries(self, question: Question, label: str) -> tuple[str, ...]:
        """Return the table entries that can result from choosing the option `label`."""
        if question.key == QuestionKey.SKILL_TABLE:
            return self.state.career.skill_tables[SkillTable(label)]
        return (label,)


@lru_cache(maxsize=4_096)
def _count_useful_entries(entries: tuple[str, ...], filters: tuple[NpcFilter, ...]) -> int:
    """Return how many of `entries` increase a filtered value, summed over `filters`."""
    return sum(
        1 for npc_filter in filters for entry in entries if npc_filter.is_increased_by(entry)
    )
