"""Throws in play: 2D and a skill or a characteristic, against a target or an opponent."""

import re
from typing import NamedTuple

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero
from rules.core.name_matching import find_by_name, list_matching_names
from rules.core.number_parsing import parse_int
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult, format_percent
from rules.errors import UserError
from rules.markdown import Text
from rules.traveller.characteristics import CHARACTERISTICS, CHARACTERISTICS_BY_SPELLING
from rules.traveller.opposed_throws import OpposedOutcome, compare_throws, get_win_chance
from rules.traveller.sheet import Sheet
from rules.traveller.skills import (
    SKILLS_BY_SPELLING,
    SPECIFIC_SKILL_NAMES,
    require_specific_skill,
    sort_skill_names,
)
from rules.traveller.stats import TravellerStats
from rules.traveller.tables import CASCADES, SKILLS
from rules.traveller.throw_2d6 import MIN_ROLL, get_success_chance, roll_throw

DEFAULT_TARGET = 8
MORALE_TARGET = 7
MAX_TARGET = 30
AVERAGE_SCORE = 7

_MORALE = "Morale"
_PASSIVE_THROW_NAMES = frozenset({"", "End"})
"""A bare target and Endurance, which need no action and so apply to the unconscious too."""
_NAME_AND_TARGET_PATTERN = re.compile(r"(?:(?P<name>.*?),? )??(?P<target>[0-9]+)\+?")
_THROW_NAMES_BY_SPELLING = {**SKILLS_BY_SPELLING, **CHARACTERISTICS_BY_SPELLING, _MORALE: _MORALE}
_THROW_NAMES_BY_BONUS = {
    name.lower(): name
    for name in (*CHARACTERISTICS, *SKILLS)
    if name.isalpha() and name not in CASCADES
}
BONUS_NAMES = tuple(_THROW_NAMES_BY_BONUS)
"""The characteristics and the one-word skills, which dice notation accepts."""


class _ThrowSpecification(NamedTuple):
    """What a user asks to throw for."""

    name: str
    """A skill, a characteristic or morale. Empty if only a target is given."""
    stated_target: int | None

    @property
    def target(self) -> int:
        """The target of an unopposed throw."""
        return self.stated_target or (MORALE_TARGET if self.name == _MORALE else DEFAULT_TARGET)


def get_bonus(stats: TravellerStats, bonus_name: str) -> int:
    """Return the current score or the skill level for `bonus_name`, one of `BONUS_NAMES`."""
    name = _THROW_NAMES_BY_BONUS[bonus_name]
    if characteristic := CHARACTERISTICS_BY_SPELLING.get(name):
        return stats.get_current_score(characteristic)
    return stats.sheet.get_skill_level(name)


def list_throw_names(stats: TravellerStats) -> list[str]:
    """Return the character's skills by level, the characteristics, morale and the other skills."""
    own_skill_names = sort_skill_names(stats.sheet.skills)
    names = [*own_skill_names, *CHARACTERISTICS, _MORALE, *SPECIFIC_SKILL_NAMES]
    return list(dict.fromkeys(names))


def resolve_throw(stats: TravellerStats, parameters: ThrowParameters[Sheet]) -> ActionResult:
    """Throw against a target or, if `parameters` has an opponent, against their throw.

    Raises `UserError` if a name is unknown, or if the character or the opponent cannot throw.
    """
    specification = _parse_throw(stats, parameters.name)
    name = specification.name
    _require_can_throw(stats, name)
    if parameters.opponent:
        opponent = TravellerStats(parameters.opponent, stats.context)
        return _resolve_opposed_throw(stats, opponent, specification, parameters)

    modifiers = _list_modifiers(stats, name, parameters.modifier)
    difficulty = parameters.difficulty or 0
    base_target = specification.target
    target = base_target + difficulty
    throw = roll_throw(stats.dice, modifiers, target, parameters.manual_roll)
    notes: list[Text] = []
    if not stats.has_hidden_rolls:
        if difficulty:
            notes.append(t"Target {base_target}{ModifierText([(difficulty, 'difficulty')])}")
        notes.append(f"{format_percent(get_success_chance(modifiers, target))} chance")
    return ActionResult(
        t"**{_format_heading(stats, name)}: {'success' if throw.is_success else 'failure'}**",
        [throw.format_breakdown(is_hidden=stats.has_hidden_rolls)],
        notes + _list_rule_notes(stats, name),
        summary=[throw.format_summary(is_hidden=stats.has_hidden_rolls)],
        is_success=throw.is_success,
    )


def roll_save(stats: TravellerStats, save_name: str) -> tuple[bool, Text]:
    """Throw for `save_name`, which may have a target. Return the success and the breakdown.

    A character who cannot make that throw fails without rolling.
    """
    specification = _parse_throw(stats, save_name)
    name = specification.name
    try:
        _require_can_throw(stats, name)
    except UserError:
        return False, t"{stats.name}, {name or 'save'}: can't act, failed"
    throw = roll_throw(stats.dice, _list_modifiers(stats, name), specification.target)
    breakdown = throw.format_breakdown(is_hidden=stats.has_hidden_rolls)
    outcome = "made" if throw.is_success else "failed"
    return throw.is_success, t"{stats.name}, {name or 'save'}: {breakdown}, {outcome}"


def _resolve_opposed_throw(
    stats: TravellerStats,
    opponent: TravellerStats,
    specification: _ThrowSpecification,
    parameters: ThrowParameters[Sheet],
) -> ActionResult:
    """Compare two throws. Only a stated target applies, so the difficulty is a negative DM."""
    if opponent.character is stats.character:
        raise UserError(f"{stats.name} can't throw against themselves.")
    opposing_specification = specification
    if parameters.opposing_name:
        opposing_specification = _parse_throw(opponent, parameters.opposing_name)
    opposing_name, opposing_target = opposing_specification
    _require_can_throw(opponent, opposing_name)

    name, target = specification
    modifiers = _list_modifiers(stats, name, parameters.modifier)
    if parameters.difficulty:
        modifiers.append((-parameters.difficulty, "difficulty"))
    throw = roll_throw(stats.dice, modifiers, target, parameters.manual_roll)
    opposing_modifiers = _list_modifiers(opponent, opposing_name)
    opposing_throw = roll_throw(stats.dice, opposing_modifiers, opposing_target)
    outcome = compare_throws(throw, opposing_throw)

    is_opponent_hidden = opponent.has_hidden_rolls
    notes: list[Text] = []
    if not (stats.has_hidden_rolls or is_opponent_hidden):
        notes.append(f"{format_percent(get_win_chance(throw, opposing_throw))} chance")
    if target or opposing_target:
        notes.append("Ours, not the book's: a throw below its target can't win")
    return ActionResult(
        t"**{_format_heading(stats, name)}: {outcome.value} {opponent.name}**",
        [
            t"{stats.name}: {throw.format_breakdown(is_hidden=stats.has_hidden_rolls)}",
            t"{opponent.name}: {opposing_throw.format_breakdown(is_hidden=is_opponent_hidden)}",
        ],
        notes + _list_rule_notes(stats, name),
        summary=[
            throw.format_summary(is_hidden=stats.has_hidden_rolls),
            t"{opponent.name} {opposing_throw.format_summary(is_hidden=is_opponent_hidden)}",
        ],
        is_success=None if outcome is OpposedOutcome.TIE else outcome is OpposedOutcome.WIN,
    )


def _parse_throw(stats: TravellerStats, text: str) -> _ThrowSpecification:
    """Parse `text` such as "Pilot", "Pilot 10+" or "10+", or raise `UserError`."""
    if not (match := _NAME_AND_TARGET_PATTERN.fullmatch(text.strip())):
        return _ThrowSpecification(_find_throw_name(stats, text), stated_target=None)
    name = _find_throw_name(stats, match["name"] or "")
    return _ThrowSpecification(name, parse_int(match["target"], "A target", MIN_ROLL, MAX_TARGET))


def _require_can_throw(stats: TravellerStats, name: str) -> None:
    """Raise `UserError` if the character is dead, or cannot act and the throw `name` is active."""
    stats.require_alive()
    if name not in _PASSIVE_THROW_NAMES:
        stats.require_able()


def _find_throw_name(stats: TravellerStats, query: str) -> str:
    """Return the canonical spelling of `query`, which may be a skill that is only on the sheet."""
    if not query:
        return ""
    own_names = list(stats.sheet.skills)
    if stats.is_secret:  # a partial match or a suggestion would disclose a skill
        own_names = list_matching_names(query, own_names, predicates=())
    names_by_spelling = {name: name for name in own_names} | _THROW_NAMES_BY_SPELLING
    hint = "Name a skill or a characteristic, with or without a target: Pilot 10+."
    name = find_by_name(query, names_by_spelling, "There is no throw for", hint)
    require_specific_skill(name)
    return name


def _list_modifiers(stats: TravellerStats, name: str, extra_dm: int = 0) -> Modifiers:
    if characteristic := CHARACTERISTICS_BY_SPELLING.get(name):
        score = stats.get_current_score(characteristic)
        modifiers = [(score - AVERAGE_SCORE, f"for {name} {score}")]
    else:
        modifiers = filter_nonzero((stats.sheet.get_skill_level(name), name))
    modifiers += filter_nonzero((extra_dm, "modifier"))
    return modifiers + stats.sheet.list_effect_modifiers("throws")


def _format_heading(stats: TravellerStats, name: str) -> Text:
    return t"{stats.name}, {name}" if name else t"{stats.name}"


def _list_rule_notes(stats: TravellerStats, name: str) -> list[Text]:
    """Return the notes on what the book leaves open in this character's throw for `name`."""
    if name in CHARACTERISTICS:
        return [t"Ours, not the book's: the DM is the score less {AVERAGE_SCORE}"]
    notes: list[Text] = []
    if name not in {"", _MORALE, *stats.sheet.skills} and not stats.is_secret:
        notes.append("No such skill: any penalty is the GM's to give")
    if name in SKILLS and SKILLS[name].is_gm_decided:
        notes.append(GM_DECIDES_LABEL)
    return notes
