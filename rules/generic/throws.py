"""Throws, opposed throws, saves and initiative. Each is the campaign's dice plus a bonus."""

import re
from collections.abc import Sequence

from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.core.initiative import assign_initiatives
from rules.core.modifiers import filter_nonzero, sum_modifiers
from rules.core.name_matching import find_exact_name, normalize_name, validate_length
from rules.core.number_parsing import parse_int
from rules.core.parameters import ThrowParameters
from rules.core.result_summaries import build_opposed_result
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.generic.bonuses import INITIATIVE_BONUS_NAME, PLAIN_THROW_NAME
from rules.generic.formula import FormulaRoll
from rules.generic.house_rules import THROW_FORMULA
from rules.generic.sheet import MAX_DEFENCE, MIN_DEFENCE, GenericCharacter, Sheet
from rules.generic.stats import GenericStats
from rules.markdown import Text

MAX_THROW_NAME_LENGTH = 70
"""Enough for the longest name of a throw, and a difficulty."""

_PLAIN_THROW_KEYS = frozenset({"", "none", normalize_name(PLAIN_THROW_NAME)})
_NAME_AND_DIFFICULTY = re.compile(
    r"(?P<name>.*?) ?(?:\b(?:DC|vs) ?|(?<!\S))(?P<difficulty>[-−]?[0-9]+)", re.IGNORECASE
)
_NUMBER_OR_DICE = re.compile(r"\b(?:DC|[0-9]*d)?[0-9]+\b|\b[0-9]+dF\b", re.IGNORECASE)
_SIGNED_NUMBER = re.compile(r"[-+−] ?[0-9]")


def list_throw_names(stats: GenericStats) -> list[str]:
    return [*stats.sheet.bonuses, PLAIN_THROW_NAME]


def resolve_throw(stats: GenericStats, throw: ThrowParameters[Sheet]) -> ActionResult:
    """Throw against a difficulty, against an opponent or only for the total.

    A character who is down can throw, since many games have saves for the dying.
    """
    stats.require_alive()
    if throw.opponent:
        return _resolve_opposed_throw(stats, GenericStats(throw.opponent, stats.context), throw)
    name = _resolve_name(stats, throw.name)
    roll = _roll_throw(stats, name, throw.modifier, throw.manual_roll)
    is_hidden = stats.has_hidden_rolls
    verdict: Text = t"{roll.total}"
    difficulty_suffix: Text = ""
    is_success = None
    if throw.difficulty is not None:
        is_success = roll.total >= throw.difficulty
        verdict = "success" if is_success else "failure"
        difficulty_suffix = t" against {throw.difficulty}"
    elif is_hidden:  # the dice and the total together would disclose the bonus
        return ActionResult(t"**{_format_title(stats, name)}: {verdict}**")
    summary = t"{roll.summarize_roll(is_hidden=is_hidden)}{difficulty_suffix}"
    notes = _list_notes(stats, name)
    return ActionResult(
        t"**{_format_title(stats, name)}: {verdict}**",
        [t"{roll.format_breakdown(is_secret=is_hidden)}{difficulty_suffix}"],
        notes,
        summary=[summary, *notes],
        is_success=is_success,
    )


def roll_save(stats: GenericStats, text: str) -> tuple[bool, Text]:
    """Roll a save such as "Dodge 15" or "15". Raises `UserError` if it has no difficulty."""
    text = validate_length(text, "A save", MAX_THROW_NAME_LENGTH)
    if not (match := _NAME_AND_DIFFICULTY.fullmatch(text)):
        raise UserError("Give the save's bonus and its difficulty, as in Dodge 15.")
    difficulty = parse_int(match["difficulty"], "A difficulty", MIN_DEFENCE, MAX_DEFENCE)
    name = _resolve_name(stats, match["name"])
    roll = _roll_throw(stats, name)
    is_success = roll.total >= difficulty
    verdict = "saves" if is_success else "fails"
    breakdown = roll.format_breakdown(is_secret=stats.has_hidden_rolls)
    return is_success, t"{_format_title(stats, name)}: {breakdown}, {verdict}"


def roll_initiative(
    context: RulesContext, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
) -> list[Text]:
    """Roll for each of `joining`. Return no lines, since the turn order shows the totals."""
    formula = THROW_FORMULA.get_value(context.house_rules)

    def get_bonus(character: GenericCharacter) -> int:
        stats = GenericStats(character, context)
        return sum_modifiers(stats.list_bonus_modifiers(INITIATIVE_BONUS_NAME))

    assign_initiatives(
        joining, present, get_bonus, lambda: formula.roll_total(context.dice, []).total
    )
    return []


def _resolve_opposed_throw(
    stats: GenericStats, opponent: GenericStats, throw: ThrowParameters[Sheet]
) -> ActionResult:
    if throw.difficulty is not None:
        raise UserError("An opposed throw has no difficulty. Give a modifier instead.")
    if stats.character is opponent.character:
        raise UserError(f"{stats.name} can't throw against themselves.")
    opponent.require_alive()
    name = _resolve_name(stats, throw.name)
    opposing_name = _resolve_name(opponent, throw.opposing_name or name)
    roll = _roll_throw(stats, name, throw.modifier, throw.manual_roll)
    opposing_roll = _roll_throw(opponent, opposing_name)
    title = _format_title(stats, name)
    result = build_opposed_result(
        title,
        opponent,
        roll.summarize_roll(is_hidden=stats.has_hidden_rolls),
        opposing_roll.summarize_roll(is_hidden=opponent.has_hidden_rolls),
        roll.total - opposing_roll.total,
    )
    opposing_breakdown = opposing_roll.format_breakdown(is_secret=opponent.has_hidden_rolls)
    result.breakdown = [
        t"{title}: {roll.format_breakdown(is_secret=stats.has_hidden_rolls)}",
        t"Against {_format_title(opponent, opposing_name)}: {opposing_breakdown}",
    ]
    result.notes += _list_notes(stats, name)
    if opponent.character.id:  # an unsaved opponent is only a number
        result.notes += _list_notes(opponent, opposing_name)
    result.summary += result.notes
    return result


def _resolve_name(stats: GenericStats, text: str) -> str:
    """Return the name of the bonus in `text`, or an empty string for a throw with none."""
    name = validate_length(text, "A throw", MAX_THROW_NAME_LENGTH)
    if normalize_name(name) in _PLAIN_THROW_KEYS:
        return ""
    if _SIGNED_NUMBER.search(name):
        raise UserError("Give only the bonus's name. A number goes in the modifier option.")
    if _NUMBER_OR_DICE.search(name) and not stats.find_bonus_name(name):
        raise UserError(
            "Give only the bonus's name. The dice are a house rule, and the number to reach goes "
            "in the difficulty option."
        )
    if stats.is_secret:  # the sheet's spelling would show that it has the bonus
        return name
    # Any name is a valid throw, so a part of a bonus's name gets only a suggestion.
    return stats.find_bonus_name(name) or find_exact_name(name, stats.sheet.bonuses) or name


def _roll_throw(
    stats: GenericStats, name: str, modifier: int = 0, manual_roll: int | None = None
) -> FormulaRoll:
    modifiers = [
        *stats.list_bonus_modifiers(name),
        *stats.sheet.list_effect_modifiers("throws"),
        *filter_nonzero((modifier, "modifier")),
    ]
    return stats.get_house_rule(THROW_FORMULA).roll_total(stats.dice, modifiers, manual_roll)


def _format_title(stats: GenericStats, name: str) -> Text:
    return t"{stats.name}, {name}" if name else t"{stats.name}"


def _list_notes(stats: GenericStats, name: str) -> list[Text]:
    return stats.describe_missing_bonus(name) if name else []
