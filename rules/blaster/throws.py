"""Throws against a DC or an opponent, saving throws, negotiation and initiative."""

from collections.abc import Sequence

from rules.blaster.foes import build_opponent
from rules.blaster.house_rules import DEFAULT_DC, MAX_DC
from rules.blaster.recovery import has_first_aid_kit, resolve_first_aid
from rules.blaster.sheet import BlasterCharacter, Sheet
from rules.blaster.skill_rolls import RollOutcome, SkillRoll, build_skill_roll, roll_save_against_dc
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import SKILLS, TASKS
from rules.blaster.tasks import FIRST_AID_TASK, find_task, list_task_names
from rules.core import d20
from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.core.name_matching import list_matching_names
from rules.core.number_parsing import parse_int
from rules.core.parameters import ThrowParameters
from rules.core.result_summaries import build_opposed_result
from rules.core.results import ActionResult, NegotiationOutcome, NegotiationResult
from rules.errors import UserError
from rules.markdown import Text

AVERAGE_LEADER_BONUS = 1


def list_throw_names(stats: BlasterStats) -> list[str]:
    """Return the skills, first aid if the character has a kit, the saves and the other tasks."""
    first_aid_names = [FIRST_AID_TASK.name] if has_first_aid_kit(stats) else []
    save_names = [name for name, task in TASKS.items() if task.is_save]
    return list(dict.fromkeys([*SKILLS, *first_aid_names, *save_names, *list_task_names(stats)]))


def resolve_throw(stats: BlasterStats, throw: ThrowParameters[Sheet]) -> ActionResult:
    """Resolve first aid, an opposed throw or a throw against a DC.

    Raises `UserError` if the character cannot act. A save requires only that they are alive.
    """
    opponent = BlasterStats(throw.opponent, stats.context) if throw.opponent else None
    matching_names = list_matching_names(throw.name, [*list_task_names(stats), FIRST_AID_TASK.name])
    if matching_names == [FIRST_AID_TASK.name]:
        if throw.difficulty is not None:
            raise UserError("First aid always has the same DC. Give a modifier instead.")
        return resolve_first_aid(stats, opponent or stats, throw.modifier, throw.manual_roll)

    task = find_task(stats, throw.name)
    if task.is_save:
        stats.require_alive()
    else:
        stats.require_able()
    skill_roll = build_skill_roll(stats, task, throw.modifier)
    if not opponent:
        return _resolve_unopposed_roll(skill_roll, throw.difficulty, throw.manual_roll)

    if throw.difficulty is not None:
        raise UserError("An opposed throw has no DC. Give a modifier instead.")
    opposing_task = find_task(opponent, throw.opposing_name) if throw.opposing_name else task
    opposing_roll = build_skill_roll(opponent, opposing_task, roll_kind="opposing throw")
    return _resolve_opposed_roll(skill_roll, opposing_roll, throw.manual_roll)


def roll_save(stats: BlasterStats, save_name: str) -> RollOutcome:
    """Roll the save `save_name`, which may end with its DC, as in "Reflex 18"."""
    if match := d20.SAVE_WITH_DC_PATTERN.fullmatch(save_name.strip()):
        task = find_task(stats, match[1])
        dc = parse_int(match[2], "A DC", 0, MAX_DC)
    else:
        task = find_task(stats, save_name)
        dc = stats.get_house_rule(DEFAULT_DC)
    return roll_save_against_dc(stats, task, dc)


def resolve_negotiation(
    stats: BlasterStats, leader: BlasterCharacter | None, modifier: int
) -> NegotiationResult:
    """Make an opposed Communication throw against `leader`, or an average leader if None."""
    stats.require_able()
    task = TASKS["Communication"]
    opponent = BlasterStats(leader or build_opponent(AVERAGE_LEADER_BONUS), stats.context)
    result = _resolve_opposed_roll(
        build_skill_roll(stats, task, modifier),
        build_skill_roll(opponent, task, roll_kind="opposing throw"),
    )
    attitude: NegotiationOutcome = "peace" if result.is_success else "talking"
    phrase = "talks them into peace" if result.is_success else "fails to persuade them"
    return NegotiationResult(
        t"**{stats.name} {phrase}**",
        result.breakdown,
        result.notes,
        summary=result.summary,
        is_success=bool(result.is_success),
        attitude=attitude,
    )


def roll_initiative(
    context: RulesContext, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
) -> list[Text]:
    """Roll d20 + DEX for each of `joining`. Return no lines, since the turn order shows it."""

    def get_dexterity_bonus(character: BlasterCharacter) -> int:
        return BlasterStats(character, context).get_bonus("DEX")

    d20.roll_initiative(joining, present, get_dexterity_bonus, context.dice)
    return []


def _resolve_unopposed_roll(
    skill_roll: SkillRoll, difficulty: int | None, manual_roll: int | None
) -> ActionResult:
    stats = skill_roll.stats
    dc = stats.get_house_rule(DEFAULT_DC) if difficulty is None else difficulty
    is_success, summary, breakdown = skill_roll.roll_against_dc(dc, manual_roll)
    result_label = "success" if is_success else "failure"
    notes = skill_roll.list_chance_notes(dc)
    if difficulty is None:
        notes.append("The usual DC: give another as the difficulty")
    outcome = t"**{stats.name}, {skill_roll.task_name}: {result_label}**"
    return ActionResult(outcome, [breakdown], notes, summary=[summary], is_success=is_success)


def _resolve_opposed_roll(
    skill_roll: SkillRoll, opposing_roll: SkillRoll, manual_roll: int | None = None
) -> ActionResult:
    stats = skill_roll.stats
    opponent = opposing_roll.stats
    if stats.character is opponent.character:
        raise UserError(f"{stats.name} can't throw against themselves.")
    opposing_summary, opposing_breakdown = opposing_roll.roll_total()
    summary, breakdown = skill_roll.roll_total(manual_roll)
    margin = summary.total - opposing_summary.total
    title = t"{stats.name}, {skill_roll.task_name}"
    result = build_opposed_result(title, opponent, summary, opposing_summary, margin)
    result.breakdown = [
        t"{title}: {breakdown}",
        t"Against {opponent.name}, {opposing_roll.task_name}: {opposing_breakdown}",
    ]
    if not margin:
        result.notes.append("A tie changes nothing")
    if not (summary.is_hidden or opposing_summary.is_hidden):
        bonus_difference = skill_roll.bonus - opposing_roll.bonus
        result.notes.append(
            d20.format_opposed_chance(
                lambda face, opposing_face: face + bonus_difference > opposing_face
            )
        )
    return result
