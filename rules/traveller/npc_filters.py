"""The filters that a generated NPC must pass, such as "Medical-3, Dex 8+, rank 2"."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from rules.core.name_matching import MAX_NAME_LENGTH, find_by_name
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import split_list
from rules.errors import UserError
from rules.traveller.characteristics import (
    CHARACTERISTICS_BY_SPELLING,
    MAX_SCORE,
    SCORE_CHANGES_BY_ENTRY,
)
from rules.traveller.creation_state import CreationState
from rules.traveller.skills import SKILLS_BY_SPELLING
from rules.traveller.tables import Career, can_entry_teach, expand_cascade

MAX_FILTERS = 6

_FILTER_PATTERN = re.compile(r"(?P<name>.*?)[ -]*(?P<minimum>[0-9]*)\+?")
_LEADING_TERM_COUNT_PATTERN = re.compile(r"^([0-9]+)\+? terms?$")


class FilterType(StrEnum):
    """The kind of value that a filter tests."""

    SKILL = auto()
    CHARACTERISTIC = auto()
    RANK = auto()
    TERMS = auto()


class NpcFilter(NamedTuple):
    """A minimum for one of a character's values."""

    filter_type: FilterType
    name: str
    """The canonical name of the value. A skill may be a cascade, which any choice satisfies."""
    minimum: int = 1

    def is_met_by(self, state: CreationState) -> bool:
        """Return whether the character in `state` has at least `minimum`."""
        match self.filter_type:
            case FilterType.SKILL:
                value = max(state.skills.get(name, 0) for name in expand_cascade(self.name))
            case FilterType.CHARACTERISTIC:
                value = state.scores[CHARACTERISTICS_BY_SPELLING[self.name]]
            case FilterType.RANK:
                value = state.rank
            case FilterType.TERMS:
                value = state.term_count
        return value >= self.minimum

    def is_possible_in(self, career: Career) -> bool:
        """Return whether `career` has the rank or teaches the skill that the filter needs."""
        if self.filter_type is FilterType.RANK:
            return self.minimum <= career.max_rank
        return self.filter_type is not FilterType.SKILL or career.can_teach(self.name)

    def is_increased_by(self, entry: str) -> bool:
        """Return whether the skill table entry `entry` can increase the value."""
        if change := SCORE_CHANGES_BY_ENTRY.get(entry):
            return change.characteristic == self.name and change.amount > 0
        return self.filter_type is FilterType.SKILL and can_entry_teach(entry, self.name)


_FILTERS_BY_SPELLING = {
    **{
        spelling: NpcFilter(FilterType.SKILL, skill_name)
        for spelling, skill_name in SKILLS_BY_SPELLING.items()
    },
    **{
        spelling: NpcFilter(FilterType.CHARACTERISTIC, characteristic)
        for spelling, characteristic in CHARACTERISTICS_BY_SPELLING.items()
    },
    "rank": NpcFilter(FilterType.RANK, "rank"),
    "terms": NpcFilter(FilterType.TERMS, "terms"),
}


def parse_filters(text: str) -> list[NpcFilter]:
    """Return the filters in `text`, such as "Medical-3, Dex 8+, rank 2, terms 4".

    Raises `UserError` if one is invalid, or if there are more than `MAX_FILTERS`.
    """
    filter_texts = split_list(text)
    if len(filter_texts) > MAX_FILTERS:
        raise UserError(f"Give {MAX_FILTERS} filters at most.")
    return [_parse_filter(filter_text[:MAX_NAME_LENGTH]) for filter_text in filter_texts]


def _parse_filter(text: str) -> NpcFilter:
    match = _FILTER_PATTERN.fullmatch(_LEADING_TERM_COUNT_PATTERN.sub(r"terms \1", text))
    assert match, f"text {text!r} must match, because every part of the pattern is optional"
    hint = "Write filters as Medical-3, Dex 8+, rank 2 or terms 4."
    npc_filter = find_by_name(match["name"], _FILTERS_BY_SPELLING, "There is no filter for", hint)
    minimum = parse_int(match["minimum"] or "1", f"A filter's {npc_filter.name}", 1, MAX_SCORE)
    return npc_filter._replace(minimum=minimum)
