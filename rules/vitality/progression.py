"""The progressions of D&D 3.0's classes, and an estimate of a character's next level from them."""

from fractions import Fraction

from rules.core.d20 import get_ability_bonus
from rules.vitality.checks import find_key_ability
from rules.vitality.editing import MAX_AC, MAX_SCORE, MAX_VITALITY
from rules.vitality.sheet import MAX_BONUS, Sheet
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import ABILITIES_BY_SAVE, Ability

HIT_DICE = (4, 6, 8, 10, 12)
ATTACK_BONUS_RATES = (Fraction(1), Fraction(3, 4), Fraction(1, 2))
GOOD_SAVE_BONUS = 2
LEVELS_PER_GOOD_SAVE_POINT = 2
LEVELS_PER_POOR_SAVE_POINT = 3
LEVELS_PER_SCORE_POINT = 4
CLASS_SKILL_STARTING_RANKS = 4
CROSS_CLASS_SKILL_STARTING_RANKS = 2

_SCORE_INCREASE_ORDER: tuple[Ability, ...] = ("DEX", "CON", "STR", "INT", "WIS", "CHA")
"""Of equal highest scores, the first is raised."""


def get_hit_dice_total(hit_die: int, level: int) -> int:
    """Return the maximum of `hit_die` for level 1, plus its average for each later level."""
    return hit_die + (level - 1) * (hit_die + 1) // 2


def get_base_save(level: int, *, is_good: bool) -> int:
    if is_good:
        return GOOD_SAVE_BONUS + level // LEVELS_PER_GOOD_SAVE_POINT
    return level // LEVELS_PER_POOR_SAVE_POINT


def get_skill_ranks(starting_ranks: int, level: int) -> int:
    """Return `starting_ranks` scaled by the limit on ranks, which is `level` + 3."""
    return starting_ranks * (level + 3) // CLASS_SKILL_STARTING_RANKS


def estimate_next_level(stats: VitalityStats) -> Sheet:
    """Return a copy of the sheet with the next level's totals. Its `level` is unchanged.

    The sheet has no class, so each total continues the progression that it is closest to.
    """
    level = stats.sheet.level
    sheet = stats.sheet.model_copy(deep=True)
    bonus_changes = _raise_highest_score(stats, sheet)

    vitality_gain = _estimate_vitality_gain(stats) + bonus_changes.get("CON", 0) * (level + 1)
    sheet.max_vitality = min(MAX_VITALITY, sheet.max_vitality + vitality_gain)
    sheet.ac = min(MAX_AC, sheet.ac + bonus_changes.get("DEX", 0))
    attack_gain = _estimate_attack_gain(sheet.base_attack_bonus, level)
    sheet.base_attack_bonus = min(MAX_BONUS, sheet.base_attack_bonus + attack_gain)
    for save, ability in ABILITIES_BY_SAVE.items():
        total = sheet.saves.get(save, 0)
        gain = _estimate_save_gain(total - stats.get_base_bonus(ability), level)
        sheet.saves[save] = min(MAX_BONUS, total + gain + bonus_changes.get(ability, 0))
    for skill_name, total in stats.sheet.skills.items():
        key_ability = find_key_ability(skill_name)
        ranks = total - stats.get_base_bonus(key_ability) if key_ability else total
        gain = _estimate_rank_gain(ranks, level)
        if key_ability:
            gain += bonus_changes.get(key_ability, 0)
        sheet.skills[skill_name] = min(MAX_BONUS, total + gain)
    return sheet


def _raise_highest_score(stats: VitalityStats, sheet: Sheet) -> dict[Ability, int]:
    """Raise a score on `sheet` if the next level grants that. Return the change in its bonus."""
    if (sheet.level + 1) % LEVELS_PER_SCORE_POINT:
        return {}
    ability = max(_SCORE_INCREASE_ORDER, key=stats.get_score)
    sheet.scores[ability] = min(MAX_SCORE, stats.get_score(ability) + 1)
    return {ability: get_ability_bonus(sheet.scores[ability]) - stats.get_base_bonus(ability)}


def _estimate_vitality_gain(stats: VitalityStats) -> int:
    level = stats.sheet.level
    constitution_bonus = stats.get_base_bonus("CON")
    dice_total = stats.sheet.max_vitality - level * constitution_bonus
    hit_die = min(HIT_DICE, key=lambda sides: abs(get_hit_dice_total(sides, level) - dice_total))
    average_roll = get_hit_dice_total(hit_die, level + 1) - get_hit_dice_total(hit_die, level)
    return max(1, average_roll + constitution_bonus)


def _estimate_attack_gain(base_attack_bonus: int, level: int) -> int:
    rate = min(ATTACK_BONUS_RATES, key=lambda rate: abs(int(rate * level) - base_attack_bonus))
    return int(rate * (level + 1)) - int(rate * level)


def _estimate_save_gain(base_save: int, level: int) -> int:
    good_distance = abs(base_save - get_base_save(level, is_good=True))
    is_good = good_distance < abs(base_save - get_base_save(level, is_good=False))
    return get_base_save(level + 1, is_good=is_good) - get_base_save(level, is_good=is_good)


def _estimate_rank_gain(ranks: int, level: int) -> int:
    """Return 1 for a class skill, which has more `ranks` than a cross-class skill may."""
    if ranks <= 0:
        return 0
    cross_class_ranks = get_skill_ranks(CROSS_CLASS_SKILL_STARTING_RANKS, level)
    if ranks > cross_class_ranks:
        return 1
    return get_skill_ranks(CROSS_CLASS_SKILL_STARTING_RANKS, level + 1) - cross_class_ranks
