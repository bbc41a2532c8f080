"""The results of rolls, and their formatting as markdown."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.evaluator import Outcome, RolledPool, strike_through
from rules.dice.nodes import D66, iter_pools
from rules.dice.unparse import get_breakdown_template
from rules.markdown import Markup, format_free_text, get_utf16_length

MAX_RESULT_LENGTH = 1_600
"""Leaves space in a 2,000-character message for a name and a label."""
_MAX_LISTED_DICE_PER_POOL = 200
_NO_DICE_TEXT = "no dice"
_D66_FOOTNOTE = "-# d66 is two d6, read as tens and units"


@dataclass(slots=True)
class RollResult:
    """The outcome of each roll in one text of notation."""

    outcomes: list[Outcome]

    @property
    def total(self) -> int:
        """The sum of `totals`."""
        return sum(self.totals)

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]

    def __str__(self) -> Markup:
        """Return the most detailed format that fits: every die, pool summaries, or only totals."""
        for format_pool in (_format_pool_dice, _format_pool_summary):
            text = "\n".join([_format_outcome(outcome, format_pool) for outcome in self.outcomes])
            # A character is at most two UTF-16 units, so a short text need not be measured.
            if 2 * len(text) <= MAX_RESULT_LENGTH or get_utf16_length(text) <= MAX_RESULT_LENGTH:
                break
        else:
            return Markup(_format_totals(self.outcomes))
        # The substring test only avoids a traversal of the tree for most rolls.
        if "d66" in text and any(map(_has_d66, self.outcomes)):
            text += f"\n{_D66_FOOTNOTE}"
        for outcome in self.outcomes:
            for footnote in outcome.roll.footnotes:
                if footnote not in text:
                    text += f"\n-# {footnote}"
        return Markup(text)


@dataclass(slots=True)
class RollBreakdown:
    """Formats the dice of `outcome` without its total, for a rule that adds modifiers to it."""

    outcome: Outcome

    def __str__(self) -> Markup:
        return Markup(_format_breakdown(self.outcome, _format_pool_dice))


def _has_d66(outcome: Outcome) -> bool:
    return any(pool.sides == D66 for pool in iter_pools(outcome.roll.node))


def _format_totals(outcomes: list[Outcome]) -> str:
    return "\n".join(
        f"{_format_verdict(outcome)}Roll {roll_number} = **{outcome.total}**"
        for roll_number, outcome in enumerate(outcomes, 1)
    )


def _format_outcome(outcome: Outcome, format_pool: Callable[[RolledPool], str]) -> str:
    roll = outcome.roll
    line = f"{_format_breakdown(outcome, format_pool)} = **{outcome.total}**"
    if test := roll.success_test:
        line = f"{_format_verdict(outcome)}{line}, needed {test.symbol} {test.target}"
    return f"{format_free_text(roll.label)}: {line}" if roll.label else line


def _format_breakdown(outcome: Outcome, format_pool: Callable[[RolledPool], str]) -> str:
    return get_breakdown_template(outcome.roll) % tuple(map(format_pool, outcome.pools))


def _format_verdict(outcome: Outcome) -> str:
    """Return the prefix that states success or failure, or an empty string if there is no test."""
    test = outcome.roll.success_test
    if not test:
        return ""
    verdict = "Success" if test.accepts_value(outcome.total) else "Failure"
    margin = test.get_margin(outcome.total)
    return f"**{verdict}** by {margin} · " if margin else f"**{verdict}**, just · "


def _format_pool_dice(pool: RolledPool) -> str:
    dice_count = len(pool.values)
    if dice_count == 1 and pool.retained_indexes and not pool.annotations:
        return str(pool.values[0])
    if not 0 < dice_count <= _MAX_LISTED_DICE_PER_POOL:
        return _format_pool_summary(pool)
    die_texts = [f"{value}" for value in pool.values]
    for index, annotation in pool.annotations.items():
        die_texts[index] = annotation
    if len(pool.retained_indexes) < len(die_texts):
        for index in set(range(len(die_texts))).difference(pool.retained_indexes):
            die_texts[index] = strike_through(die_texts[index])
    return ", ".join(die_texts)


def _format_pool_summary(pool: RolledPool) -> str:
    values = pool.values
    if len(values) <= 1:
        return str(values[0]) if values else _NO_DICE_TEXT
    summary = f"{len(values)} dice, {min(values)} to {max(values)}"
    retained_count = len(pool.retained_indexes)
    return f"{summary}, {retained_count} kept" if retained_count < len(values) else summary
