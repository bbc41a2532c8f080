"""A new character's rolls on the Benefits Table."""

from collections.abc import Sequence

from rules.blaster.advancement import list_skill_options
from rules.blaster.starting_gear import grant_items
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import CREDITS_PER_BENEFIT_POINT, MIN_BENEFIT_ROLL, Benefit, Profession
from rules.core.inventory import build_money_stack
from rules.core.wizard import Wizard, ask_choice
from rules.markdown import Text


def roll_benefits(
    stats: BlasterStats, profession: Profession, history: Sequence[Text]
) -> Wizard[list[Text]]:
    """Roll and apply MIND bonus + 1 benefits, and at least one. Return a line for each."""
    benefit_count = max(1, stats.get_bonus("MIND") + 1)
    lines: list[Text] = []
    while len(lines) < benefit_count:
        total = sum(stats.dice(2, 6))
        benefit = profession.benefits[total - MIN_BENEFIT_ROLL]
        if benefit.is_unique and stats.has_item(benefit.item_name):
            continue
        question_key = f"benefit {len(lines)}"
        description = yield from _apply_benefit(stats, benefit, question_key, [*history, *lines])
        lines.append(t"Benefit {total}: {description}")
    return lines


def _apply_benefit(
    stats: BlasterStats, benefit: Benefit, question_key: str, history: Sequence[Text]
) -> Wizard[str]:
    """Apply `benefit`, and return a description of what the character gained."""
    if benefit.item_name:
        grant_items(stats, [benefit.item_name])
        return benefit.item_name
    if benefit.credit_dice_count:
        total = sum(stats.dice(benefit.credit_dice_count, 6))
        money = build_money_stack(CREDITS_PER_BENEFIT_POINT * total)
        stats.gear.add_stack(money)
        return str(money)
    if benefit.marksmanship_bonus:
        stats.sheet.marksmanship_bonus += benefit.marksmanship_bonus
        return f"+{benefit.marksmanship_bonus} to ranged attacks"
    skill = benefit.skill
    if not skill:
        prompt = f"A benefit: +{benefit.skill_bonus} to which skill?"
        skill = yield from ask_choice(question_key, prompt, list_skill_options(stats), history)
    stats.sheet.adjust_rank(skill, benefit.skill_bonus)
    return f"+{benefit.skill_bonus} {skill}"
