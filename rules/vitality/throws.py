"""Throws: a check or a save against a DC, or against an opponent's check."""

from functools import partial

from rules.core import d20
from rules.core.name_matching import match_name, normalize_name
from rules.core.number_parsing import parse_int
from rules.core.parameters import ThrowParameters
from rules.core.result_summaries import build_opposed_result
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text
from rules.vitality.checks import (
    ABILITIES_BY_KEY,
    SAVES_BY_KEY,
    Check,
    build_check,
    list_check_names,
)
from rules.vitality.house_rules import DEFAULT_DC, MAX_DC
from rules.vitality.sheet import Sheet
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import SAVES

BONUS_NAMES = tuple(ABILITIES_BY_KEY)


def get_bonus(stats: VitalityStats, bonus_name: str) -> int:
    """Return the current ability bonus for `bonus_name`, which is one of `BONUS_NAMES`."""
    return stats.get_bonus(ABILITIES_BY_KEY[bonus_name])


def list_throw_names(stats: VitalityStats) -> list[str]:
    """Return every check, starting with the saves and the skills on the sheet."""
    return list(dict.fromkeys([*SAVES, *stats.sheet.skills, *list_check_names(stats)]))


def resolve_throw(stats: VitalityStats, throw: ThrowParameters[Sheet]) -> ActionResult:
    """Roll a check against the opponent of `throw`, its difficulty or the default DC.

    Raises `UserError` if a check is unknown or its character cannot make it, or if `throw` has
    both an opponent and a difficulty.
    """
    check = build_check(stats, throw.name, throw.modifier)
    check.require_possible()
    if not throw.opponent:
        return _resolve_check_against_dc(check, throw.difficulty, throw.manual_roll)
    if throw.difficulty is not None:
        raise UserError("An opposed check has no DC. Give a difficulty or an opponent, not both.")
    opponent = VitalityStats(throw.opponent, stats.context)
    opposing_check = build_check(opponent, throw.opposing_name or check.name)
    opposing_check.require_possible()
    return _resolve_opposed_check(check, opposing_check, throw.manual_roll)


def roll_save(stats: VitalityStats, save_text: str) -> tuple[bool, Text]:
    """Roll the save that `save_text` names, which may include a DC, as in "Reflex 18".

    Raises `UserError` if the save is unknown or the DC is out of range.
    """
    dc_match = d20.SAVE_WITH_DC_PATTERN.fullmatch(save_text.strip())
    save_name = dc_match[1] if dc_match else save_text
    key = normalize_name(save_name)
    save = SAVES_BY_KEY.get(key) or match_name(save_name, SAVES, "There is no save called")
    dc = parse_int(dc_match[2], "A DC", 0, MAX_DC) if dc_match else stats.get_house_rule(DEFAULT_DC)
    result = build_check(stats, save).roll_against(dc)
    return result.is_success, result.breakdown


def require_distinct_opponent(stats: VitalityStats, opponent: VitalityStats) -> None:
    """Raise `UserError` if `stats` and `opponent` are the same character."""
    if stats.character is opponent.character:
        raise UserError(f"{stats.name} can't throw against themselves.")


def _resolve_check_against_dc(
    check: Check, difficulty: int | None, manual_roll: int | None
) -> ActionResult:
    stats = check.stats
    dc = stats.get_house_rule(DEFAULT_DC) if difficulty is None else difficulty
    notes: list[Text] = []
    if difficulty is None:
        notes.append("The usual DC: give another as the difficulty")
    if not stats.has_hidden_rolls:
        notes.append(d20.format_chance(lambda face: check.meets_dc(dc, face)))
    face = d20.roll_d20(stats.dice, manual_roll)
    is_success = check.meets_dc(dc, face)
    outcome = "success" if is_success else "failure"
    natural_suffix = f", a natural {face}" if check.is_automatic(face) else ""
    return ActionResult(
        t"**{stats.name}, {check.name}: {outcome}**",
        [t"{check.format_breakdown(face)} against DC {dc}{natural_suffix}"],
        notes,
        summary=[t"{check.summarize_roll(face)} against DC {dc}{natural_suffix}"],
        is_success=is_success,
    )


def _resolve_opposed_check(
    check: Check, opposing_check: Check, manual_roll: int | None
) -> ActionResult:
    stats = check.stats
    opponent = opposing_check.stats
    require_distinct_opponent(stats, opponent)
    face = d20.roll_d20(stats.dice, manual_roll)
    opposing_face = d20.roll_d20(stats.dice)
    roll = check.summarize_roll(face)
    opposing_roll = opposing_check.summarize_roll(opposing_face)
    is_win = check.beats_check(opposing_check, face, opposing_face)
    is_loss = opposing_check.beats_check(check, opposing_face, face)
    title = t"{stats.name}, {check.name}"
    result = build_opposed_result(title, opponent, roll, opposing_roll, int(is_win) - int(is_loss))
    result.breakdown = [
        check.format_labelled_breakdown(face),
        t"Against {opposing_check.format_labelled_breakdown(opposing_face)}",
    ]
    if not (roll.is_hidden or opposing_roll.is_hidden):
        if roll.total == opposing_roll.total and (is_win or is_loss):
            result.summary.append("the higher bonus wins a tie")
        result.notes.append(d20.format_opposed_chance(partial(check.beats_check, opposing_check)))
    return result
