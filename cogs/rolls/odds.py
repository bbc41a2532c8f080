"""The reply that shows the odds of a roll, with a histogram."""

from collections.abc import Sequence

from cogs.ui.formatting import format_excerpt
from cogs.ui.reply import Reply
from rules.core.results import format_percent
from rules.dice.histogram import Bar, OddsSummary
from rules.dice.nodes import Roll
from rules.dice.unparse import unparse_rolls
from rules.markdown import Markup, Text

_LABEL_AND_BAR_WIDTH = 18
"""With the percentage that is about 26 columns, which a phone shows without wrapping."""
_MIN_BAR_WIDTH = 4
_MAX_NOTATION_LENGTH = 80


def build_odds_reply(roll: Roll, summary: OddsSummary) -> Reply:
    headline = t"**Odds of {format_excerpt(unparse_rolls([roll]), _MAX_NOTATION_LENGTH)}**"
    if summary.chance is not None:
        suffix = " each" if roll.repeat_count > 1 else ""
        headline = t"{headline}: **{format_percent(summary.chance)}**{suffix}"
    bounds = t"{_format_bound(summary.minimum)} to {_format_bound(summary.maximum)}"
    return Reply(
        [
            headline,
            t"Mean **{float(summary.mean):,.2f}** · range {bounds}",
            Markup(f"```\n{_format_histogram(summary.bars)}\n```"),
            *(t"-# {footnote}" for footnote in roll.footnotes),
        ]
    )


def _format_bound(bound: int | None) -> Text:
    return "no limit" if bound is None else t"{bound:,}"


def _format_histogram(bars: Sequence[Bar]) -> str:
    label_width = max(len(bar.label) for bar in bars)
    bar_width = max(_MIN_BAR_WIDTH, _LABEL_AND_BAR_WIDTH - label_width)
    max_chance = max(bar.chance for bar in bars)
    rows = []
    for bar in bars:
        percentage = format_percent(bar.chance, is_compact=True)
        blocks = "█" * round(bar_width * bar.chance / max_chance)
        rows.append(f"{bar.label:>{label_width}} {percentage:>6} {blocks}")
    return "\n".join(rows)
