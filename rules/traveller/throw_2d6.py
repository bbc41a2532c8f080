"""The basic throw of two dice (2D) and DMs against a target, and its probabilities."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.core.modifiers import Modifiers, ModifierText, sum_modifiers
from rules.core.number_parsing import validate_range
from rules.core.roll_summaries import format_bonus
from rules.dice import DiceRoller
from rules.markdown import Markup, Text, render_text

MIN_ROLL = 2
MAX_ROLL = 12

_OUTCOME_COUNT = 36
_OUTCOME_COUNTS_BY_ROLL = {roll: 6 - abs(roll - 7) for roll in range(MIN_ROLL, MAX_ROLL + 1)}


@dataclass(slots=True)
class Throw:
    """The result of 2D with its DMs."""

    faces: list[int]
    """Both dice or, for a manual roll, only their sum."""
    modifiers: Modifiers
    target: int | None = None
    """None if the total is compared with something other than a public target."""

    @property
    def natural_roll(self) -> int:
        return sum(self.faces)

    @property
    def total(self) -> int:
        if not self.modifiers:
            return sum(self.faces)
        return sum(self.faces) + sum_modifiers(self.modifiers)

    @property
    def is_success(self) -> bool:
        return self.target is not None and self.total >= self.target

    def format_summary(self, *, is_hidden: bool) -> Text:
        """Return text such as "2D (7) + 2 against 8+". `is_hidden` omits the DM and the target."""
        bonus_text = format_bonus(sum_modifiers(self.modifiers), is_hidden=is_hidden)
        target_text = t"" if is_hidden or self.target is None else t" against {self.target}+"
        return t"2D ({self.natural_roll}){bonus_text}{target_text}"

    def format_breakdown(self, *, is_hidden: bool) -> Text:
        """Return the dice, the DMs and the total or, if `is_hidden`, the dice and "+ ?"."""
        return t"2D ({format_faces(self.faces)}) + ?" if is_hidden else t"{self}"

    def __str__(self) -> Markup:
        """Return the full breakdown. It is lazy, as NPC generation and forecasts never show it."""
        dice_text = t"2D ({format_faces(self.faces)})"
        target_text = t"" if self.target is None else t" against {self.target}+"
        return render_text(
            t"{dice_text}{ModifierText(self.modifiers)} = **{self.total}**{target_text}"
        )


def roll_throw(
    dice: DiceRoller,
    modifiers: Modifiers,
    target: int | None = None,
    manual_roll: int | None = None,
) -> Throw:
    """Roll 2D, or use `manual_roll`. Raises `UserError` if 2D cannot give `manual_roll`."""
    if manual_roll is None:
        return Throw(dice(2, 6), modifiers, target)
    return Throw([validate_manual_roll(manual_roll)], modifiers, target)


def validate_manual_roll(manual_roll: int) -> int:
    """Return `manual_roll`, or raise `UserError` if 2D cannot give it."""
    return validate_range(manual_roll, "A real 2D", MIN_ROLL, MAX_ROLL)


def roll_die(dice: DiceRoller) -> int:
    """Return the face of one six-sided die (1D)."""
    return dice(1, 6)[0]


def get_success_chance(modifiers: Modifiers, target: int) -> Fraction:
    """Return the probability that 2D and `modifiers` total at least `target`."""
    min_roll = target - sum_modifiers(modifiers)
    success_count = sum(
        count for roll, count in _OUTCOME_COUNTS_BY_ROLL.items() if roll >= min_roll
    )
    return Fraction(success_count, _OUTCOME_COUNT)


def get_pair_chance(predicate: Callable[[int, int], bool]) -> Fraction:
    """Return the probability that two natural rolls of 2D satisfy `predicate`."""
    success_count = sum(
        first_count * second_count
        for first_roll, first_count in _OUTCOME_COUNTS_BY_ROLL.items()
        for second_roll, second_count in _OUTCOME_COUNTS_BY_ROLL.items()
        if predicate(first_roll, second_roll)
    )
    return Fraction(success_count, _OUTCOME_COUNT**2)


def format_faces(faces: Iterable[int]) -> str:
    """Return `faces` as a comma-separated list."""
    return ", ".join(map(str, faces))
