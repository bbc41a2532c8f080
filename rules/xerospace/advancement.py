"""Sharing and spending doubles, and the rewards of each level."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.context import RulesContext
from rules.core.results import ActionResult
from rules.core.wizard import Option, Wizard, ask_choice
from rules.errors import UserError
from rules.markdown import Text, format_count, join_text
from rules.xerospace import creation, levels, roll_table
from rules.xerospace.sheet import MAX_DOUBLES
from rules.xerospace.stats import XerospaceStats, get_doubles_pool
from rules.xerospace.tables import ABILITIES, MAX_SCORE, MUTATIONS, SKILLS, SUB_TRAITS

_STOP_OPTION = Option("Keep the rest")


def can_level_up(stats: XerospaceStats) -> bool:
    """Return whether the character has a level's rewards to take, or can buy an improvement."""
    if stats.sheet.creature or stats.is_dead or stats.turn:
        return False
    return stats.sheet.rewarded_level < stats.level or bool(_get_affordable_costs(stats))


def level_up(stats: XerospaceStats) -> Wizard[ActionResult]:
    """Spend doubles, and grant each new level's rewards. Raises `UserError` if there are none."""
    if not can_level_up(stats):
        raise _build_level_up_error(stats)
    # The wizard is replayed, so it changes a copy until the last answer.
    sheet = stats.sheet
    draft = XerospaceStats(
        replace(stats.character, sheet=sheet.model_copy(deep=True)), stats.context
    )
    history: list[Text] = []
    yield from grant_level_rewards(draft, history)
    yield from _spend_doubles(draft, history)

    if draft.sheet.rewarded_level > sheet.rewarded_level:
        outcome = t"**{stats.name} reaches level {draft.level}**"
    elif history:
        outcome = t"**{stats.name} improves**"
    else:
        outcome = t"**{stats.name} saves up**"
    sheet.skills = draft.sheet.skills
    sheet.doubles = draft.sheet.doubles
    sheet.rewarded_level = draft.sheet.rewarded_level
    notes: list[Text] = [
        t"{format_count(sheet.doubles, 'double')} left",
        t"Life {stats.max_life}, Energy {stats.max_energy}",
        format_level_progress(stats),
    ]
    return ActionResult(outcome, history, notes)


def advance_to_level(stats: XerospaceStats, level: int) -> Wizard[None]:
    """Raise one chosen ability at a time, at no cost, until the character is of `level`."""
    history: list[Text] = []
    while stats.level < level and (names := list(get_improvement_costs(stats))):
        scores = stats.sheet.skills
        options = [Option(name, f"{scores[name]} → {scores[name] + 1}") for name in names]
        summary = ", ".join(f"{name} {score}" for name, score in scores.items())
        prompt = t"{format_level_progress(stats)}. Raise what?"
        name = yield from ask_choice("advance", prompt, options, [*history, summary])
        scores[name] += 1
        yield from grant_level_rewards(stats, history)


def grant_level_rewards(stats: XerospaceStats, history: list[Text]) -> Wizard[None]:
    """Grant a chosen skill for each unrewarded level, and a random mutation for each odd one.

    A line for each reward is appended to `history`.
    """
    sheet = stats.sheet
    while sheet.rewarded_level < stats.level:
        sheet.rewarded_level += 1
        level = sheet.rewarded_level
        if options := _build_new_skill_options(stats):
            prompt = f"Level {level}! Which new skill?"
            skill_name = yield from ask_choice("skill", prompt, options, list(history))
            sheet.skills[skill_name] = 1
            history.append(t"Level {level}: learns **{skill_name}**")
        if level % 2 == 1 and (candidates := MUTATIONS.keys() - sheet.skills.keys()):
            mutation_name = creation.roll_ability(stats.dice, SUB_TRAITS, candidates)
            sheet.skills[mutation_name] = 1
            history.append(t"Level {level}: mutates, and gains **{mutation_name}**")


def get_improvement_costs(stats: XerospaceStats) -> dict[str, int]:
    """Return the cost in doubles of raising each ability that can still rise, cheapest first."""
    scores = stats.sheet.skills
    level = stats.level
    return {
        name: scores[name] * level
        for name in sorted(scores, key=scores.__getitem__)
        if scores[name] < MAX_SCORE
    }


def format_level_progress(stats: XerospaceStats) -> Text:
    """Return the character's points, and the points that the next level requires."""
    next_level = stats.level + 1
    threshold = levels.get_level_threshold(next_level)
    return t"{stats.points} of {threshold} points for level {next_level}"


def share_pool(context: RulesContext, party: Sequence[XerospaceStats]) -> ActionResult:
    """Divide the GM's doubles equally among `party`, and leave the remainder in the pool.

    Raises `UserError` if `party` is empty, or if a share would be 0.
    """
    pool = get_doubles_pool(context)
    if not party:
        raise UserError("There is nobody in the party yet.")
    share, remainder = divmod(pool.doubles, len(party))
    if not share:
        raise UserError(
            f"The pool holds {format_count(pool.doubles, 'double')}, too few to give everyone one. "
            "It carries over to the next adventure."
        )
    pool.doubles = remainder
    for stats in party:
        stats.sheet.doubles = min(stats.sheet.doubles + share, MAX_DOUBLES)
    return ActionResult(
        t"**The pool is shared: {format_count(share, 'double')} each**",
        [join_text(" · ", (t"{stats.name} has {stats.sheet.doubles}" for stats in party))],
        [t"{remainder} left for the next adventure"],
    )


def _spend_doubles(stats: XerospaceStats, history: list[Text]) -> Wizard[None]:
    sheet = stats.sheet
    while costs := _get_affordable_costs(stats):
        options = [_build_improvement_option(stats, name, cost) for name, cost in costs.items()]
        prompt = f"{format_count(sheet.doubles, 'double')} to spend. Raise what?"
        name = yield from ask_choice("raise", prompt, [*options, _STOP_OPTION], list(history))
        if name not in costs:
            return
        sheet.doubles -= costs[name]
        sheet.skills[name] += 1
        history.append(t"{name} {sheet.skills[name]}, for {format_count(costs[name], 'double')}")
        yield from grant_level_rewards(stats, history)


def _get_affordable_costs(stats: XerospaceStats) -> dict[str, int]:
    costs = get_improvement_costs(stats)
    return {name: cost for name, cost in costs.items() if cost <= stats.sheet.doubles}


def _build_improvement_option(stats: XerospaceStats, ability_name: str, cost: int) -> Option:
    score = stats.sheet.skills[ability_name]
    new_target = stats.get_target(ABILITIES[ability_name]) + 1
    return Option(
        ability_name,
        f"{score} → {score + 1} for {format_count(cost, 'double')}: "
        f"target {new_target}, Ideal Effect {roll_table.get_ideal_effect(new_target)}",
    )


def _build_new_skill_options(stats: XerospaceStats) -> list[Option]:
    """Return an option for each untrained skill, in descending order of target."""
    skills = [skill for skill in SKILLS.values() if skill.name not in stats.sheet.skills]
    skills.sort(key=stats.get_target, reverse=True)
    return [creation.build_option(skill.name) for skill in skills]


def _build_level_up_error(stats: XerospaceStats) -> UserError:
    if stats.turn:
        return UserError(f"{stats.name} is in a fight. Spend doubles when it is over.")
    if stats.is_dead or not (costs := get_improvement_costs(stats)):
        return UserError(f"{stats.name} can't improve any further.")
    return UserError(
        f"{stats.name} has {format_count(stats.sheet.doubles, 'double')}, and the cheapest "
        f"improvement costs {min(costs.values())}. Doubles come from rolling pairs on checks."
    )
