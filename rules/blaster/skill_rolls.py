"""The d20 roll for a task. Its total must exceed the DC, and no face of the die is special."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.blaster.rerolls import get_own_dice
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import Task
from rules.core import d20
from rules.core.context import RollKind
from rules.core.modifiers import Modifiers, filter_nonzero, sum_modifiers
from rules.core.result_summaries import RollSummary
from rules.markdown import Text


class RollTotal(NamedTuple):
    total: int
    breakdown: Text


class RollOutcome(NamedTuple):
    is_success: bool
    breakdown: Text


class RolledSkill(NamedTuple):
    summary: RollSummary
    breakdown: Text


class SkillOutcome(NamedTuple):
    is_success: bool
    summary: Text
    breakdown: Text


@dataclass(frozen=True, slots=True)
class SkillRoll:
    """One character's modifiers for one task, before the die is rolled."""

    stats: BlasterStats
    task_name: str
    modifiers: Modifiers
    roll_kind: RollKind

    @property
    def bonus(self) -> int:
        return sum_modifiers(self.modifiers)

    def roll_total(self, manual_roll: int | None = None) -> RolledSkill:
        """Roll the d20, or use `manual_roll` in its place, and add the modifiers."""
        face = d20.roll_d20(get_own_dice(self.stats, self.roll_kind), manual_roll)
        is_hidden = self.stats.has_hidden_rolls
        breakdown = d20.format_d20_breakdown(face, self.modifiers, is_secret=is_hidden)
        return RolledSkill(RollSummary(face, self.bonus, is_hidden), breakdown)

    def roll_against_dc(self, dc: int, manual_roll: int | None = None) -> SkillOutcome:
        """Roll to exceed `dc`. The text of a hidden roll omits `dc`."""
        roll, breakdown = self.roll_total(manual_roll)
        dc_suffix = "" if roll.is_hidden else t", to beat {dc}"
        return SkillOutcome(roll.total > dc, t"{roll}{dc_suffix}", t"{breakdown}{dc_suffix}")

    def list_chance_notes(self, dc: int) -> list[Text]:
        """Return a note with the chance of exceeding `dc`, or no notes for a hidden roll."""
        if self.stats.has_hidden_rolls:
            return []
        bonus = self.bonus
        return [d20.format_chance(lambda face: face + bonus > dc)]


def build_skill_roll(
    stats: BlasterStats, task: Task, modifier: int = 0, roll_kind: RollKind = "action"
) -> SkillRoll:
    """Return the roll for `task`, with the situational `modifier` among its modifiers."""
    sheet = stats.sheet
    modifiers = [
        (stats.get_rank(task.skill), task.skill) if task.skill else (sheet.level, "level"),
        (stats.get_bonus(task.attribute), task.attribute),
    ]
    if profession := stats.profession:
        if task.speciality and task.speciality == sheet.speciality:
            modifiers += filter_nonzero((profession.speciality_bonus, "speciality"))
        if task.is_piloting:
            modifiers += filter_nonzero((profession.piloting_bonus, profession.name))
    modifiers += filter_nonzero((modifier, "modifier"))
    modifiers += sheet.list_effect_modifiers("throws")
    return SkillRoll(stats, task.name, modifiers, roll_kind)


def roll_save_against_dc(stats: BlasterStats, task: Task, dc: int) -> RollOutcome:
    """Roll `task` as a saving throw. The breakdown names the character and states the result."""
    is_success, _, breakdown = build_skill_roll(stats, task, roll_kind="save").roll_against_dc(dc)
    result_label = "made" if is_success else "failed"
    return RollOutcome(is_success, t"{stats.name}, {task.name}: {breakdown}, {result_label}")
