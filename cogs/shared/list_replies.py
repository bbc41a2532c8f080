"""Replies that list one item for each character or record, and still fit one screen."""

from collections.abc import Sequence

from cogs.ui.formatting import format_subtext
from cogs.ui.reply import Reply
from cogs.ui.results import fit_to_screen
from rules.markdown import Text


def build_list_reply(
    headline: Text,
    items: Sequence[Text],
    *,
    summary: Sequence[Text] = (),
    details: Sequence[Text] = (),
    is_redacted: bool = False,
) -> Reply:
    """Return `headline`, `summary` as subtext, and `items`. The excess goes behind Details."""
    lines = [headline, *format_subtext(summary), *items]
    return fit_to_screen(Reply(lines, details=list(details), is_redacted=is_redacted))
