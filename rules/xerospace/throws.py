"""Throws: a skill check, the opponent's resistance to it, and what it achieves."""

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.name_matching import normalize_name
from rules.core.number_parsing import validate_range
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult
from rules.core.roll_summaries import format_success_mark
from rules.errors import UserError
from rules.markdown import Text, format_count, join_text
from rules.xerospace import checks, health, recovery, roll_table
from rules.xerospace.checks import BoostResult, Check
from rules.xerospace.preparation import get_rolled_bonus
from rules.xerospace.sheet import Sheet
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import ALL_SKILLS, BOOST, CALM, MEDICAL, SKILLS, Skill, find_skill


def list_throw_names(stats: XerospaceStats) -> list[str]:
    """Return the usable skills: trained before untrained, and within those, combat skills last."""
    skills = [
        skill for skill in ALL_SKILLS.values() if stats.is_trained(skill) or skill.name in SKILLS
    ]
    skills.sort(key=lambda skill: (not stats.is_trained(skill), skill.maneuver_kind is not None))
    return [skill.name for skill in skills]


def resolve_throw(
    stats: XerospaceStats, throw: ThrowParameters[Sheet], *, is_boosted: bool = False
) -> ActionResult:
    """Make a check at the Effect `throw.difficulty`, after an attempt at Boost if `is_boosted`.

    Medical on an unconscious opponent is a revival. Raises `UserError` if the rules forbid it.
    """
    skill = find_skill(throw.name)
    opponent = _find_opponent(stats, throw)
    stats.require_able()
    if throw.opponent is stats.character:
        raise UserError(f"{stats.name} can't throw against themselves.")
    boost = checks.roll_boost(stats) if is_boosted else BoostResult()
    if opponent and skill is MEDICAL and health.is_unconscious(opponent):
        result = recovery.resolve_revival(
            stats,
            opponent,
            modifier=throw.modifier,
            boost_bonus=boost.bonus,
            manual_roll=throw.manual_roll,
        )
    elif _is_automatic(stats, skill, boost.bonus):
        result = _build_automatic_result(stats, skill, throw.difficulty)
    else:
        check = checks.roll_check(
            stats,
            skill,
            throw.difficulty,
            modifier=throw.modifier,
            boost_bonus=boost.bonus,
            is_single_attempt=skill is BOOST,
            manual_roll=throw.manual_roll,
        )
        opposing_skill = find_skill(throw.opposing_name) if throw.opposing_name else None
        result = _resolve_outcome(check, opponent, opposing_skill)
    result.breakdown = [*boost.breakdown, *result.breakdown]
    result.summary = [*boost.summary, *result.summary]
    return result


def roll_save(stats: XerospaceStats, save_name: str) -> tuple[bool, Text]:
    """Resist with the skill `save_name`. Return whether that succeeded, and its breakdown.

    Resistance has no Effect to declare, so it is one attempt. Raises `UserError` for a mutation.
    """
    skill = find_skill(save_name)
    # Otherwise any player could spend a foe's Energy, and discover its mutations.
    if skill.name not in SKILLS:
        raise UserError(f"{skill.name} can't be used to resist. Name a skill, such as Calm.")
    if condition := stats.condition:
        return False, t"{stats.name} can't resist: {stats.format_condition(condition)}"
    boost = checks.roll_free_boost(stats)
    check = checks.roll_check(stats, skill, boost_bonus=boost.bonus, is_single_attempt=True)
    breakdown = join_text("; ", [*boost.breakdown, *check.format_breakdown()])
    return check.is_success, t"{stats.name}: {breakdown}"


def can_throw_harm(stats: XerospaceStats, throw: ThrowParameters[Sheet]) -> bool:
    """Return whether `throw` is a revival, whose failure leaves the patient needing a hospital."""
    patient = _find_opponent(stats, throw)
    return (
        patient is not None
        and recovery.needs_first_aid(patient)
        and not stats.turn
        and normalize_name(throw.name) == normalize_name(MEDICAL.name)
    )


def _find_opponent(stats: XerospaceStats, throw: ThrowParameters[Sheet]) -> XerospaceStats | None:
    return XerospaceStats(throw.opponent, stats.context) if throw.opponent else None


def _is_automatic(stats: XerospaceStats, skill: Skill, boost_bonus: int) -> bool:
    """Return whether the character's Ideal Effect in `skill` makes a roll unnecessary."""
    if skill.automatic_effect is None:
        return False
    bonus = boost_bonus + get_rolled_bonus(stats).get_skill_modifier(skill)
    return roll_table.get_ideal_effect(stats.get_target(skill) + bonus) >= skill.automatic_effect


def _build_automatic_result(
    stats: XerospaceStats, skill: Skill, effect: int | None
) -> ActionResult:
    max_effect = roll_table.MAX_EFFECT
    effect = max_effect if effect is None else validate_range(effect, "The Effect", 1, max_effect)
    outcome = t"**{stats.name}'s {skill.name} succeeds**"
    if not stats.is_secret:
        outcome = t"{outcome} at Effect {effect}: {skill.effect_scale[effect - 1]}"
    return ActionResult(
        outcome, notes=[GM_DECIDES_LABEL], summary=["No roll is needed"], is_success=True
    )


def _resolve_outcome(
    check: Check, opponent: XerospaceStats | None, opposing_skill: Skill | None
) -> ActionResult:
    """Let `opponent` resist `check` if it succeeded, and describe the outcome."""
    stats = check.stats
    skill = check.skill
    title = t"{stats.name}'s {skill.name}"
    if opponent:
        title = t"{title} on {opponent.name}"
    result = check.build_result(t"**{title} fails**")
    if skill.is_mutation and stats.turn and not stats.is_secret:
        result.summary.append(t"{stats.energy} Energy left")
    if not check.is_success:
        _add_failure_notes(result, check)
    elif opponent and get_rolled_bonus(opponent).is_hidden_from(skill):
        result.outcome = t"**{title} finds nobody**"
        result.is_success = False
        result.notes.append("Invisibility hides them from telepathy")
    elif _resolve_resistance(result, check, opponent, opposing_skill):
        result.outcome = t"**{title} is resisted**"
        result.is_success = False
    else:
        result.outcome = t"**{title} succeeds**{_resolve_effect(check)}"
        if skill.effect_scale:
            result.notes.append(GM_DECIDES_LABEL)
    return result


def _resolve_resistance(
    result: ActionResult,
    check: Check,
    opponent: XerospaceStats | None,
    opposing_skill: Skill | None,
) -> bool:
    """Return whether `opponent` resists a successful `check`, and add their roll to `result`."""
    skill = check.skill
    if skill.min_resistible_effect and check.effect >= skill.min_resistible_effect:
        opposing_skill = opposing_skill or CALM
        if not opponent:
            result.summary.append("Calm can resist it")
            result.notes.append("Calm can resist it: name the target with against")
    if not opponent:
        return False
    if not opposing_skill:
        result.summary.append("Not resisted")
        result.notes.append("Not resisted: to let them try, name a skill with opposing")
        return False
    is_resisted, save_line = roll_save(opponent, opposing_skill.name)
    result.breakdown.append(save_line)
    mark = format_success_mark(is_resisted)
    result.summary.append(t"{opponent.name}'s {opposing_skill.name} {mark}")
    return is_resisted


def _add_failure_notes(result: ActionResult, check: Check) -> None:
    if not check.is_exhausted:
        result.summary.append(f"{format_count(check.max_attempts, 'attempt')} allowed")
        result.notes.append("Real dice are one attempt: throw again for the next")
    elif check.max_attempts > 1:
        result.summary.append("no attempts left")
        result.notes += [
            "No more tries at this task until the skill rises",
            f"{GM_DECIDES_LABEL} what counts as the same task",
        ]


def _resolve_effect(check: Check) -> Text:
    """Describe the Effect of a successful `check`, and roll its duration. A foe's is secret."""
    if check.stats.is_secret:
        return t""
    skill = check.skill
    text = t" at Effect {check.effect}"
    if skill.effect_scale:
        text = t"{text}: {skill.effect_scale[check.effect - 1]}"
    if unit := skill.get_duration_unit(check.effect):
        [duration] = check.stats.dice(1, 6)
        text = t"{text}, for {format_count(duration, unit)} (1d6)"
    return text
