"""Showing the results of attacks, throws and other actions."""

from collections.abc import Sequence

from cogs.ui.formatting import format_subtext
from cogs.ui.pagination import Page
from cogs.ui.reply import Accent, Component, Reply
from rules.core.results import ActionResult
from rules.markdown import Text, format_count

MAX_SUMMARIZED_RESULTS = 4


def format_result_lines(result: ActionResult) -> list[Text]:
    """Return what everyone reads of `result`. One without a summary is shown in full."""
    if not result.summary:
        return [result.outcome, *_format_breakdown(result), *result.events]
    return [result.outcome, *format_subtext(result.summary), *result.events]


def format_result_details(results: Sequence[ActionResult]) -> list[Text]:
    """Return the lines that `format_result_lines` omits. Each of several results is headed."""
    lines: list[Text] = []
    for result in results:
        if result.summary and (breakdown := _format_breakdown(result)):
            lines += [result.outcome, *breakdown] if len(results) > 1 else breakdown
    return lines


def build_result_reply(
    result: ActionResult, components: Sequence[Component] = (), *, is_redacted: bool = False
) -> Reply:
    """Return the headline and the summary of `result`, with the rest behind Details."""
    return Reply(
        format_result_lines(result),
        list(components),
        details=format_result_details([result]),
        accent=get_result_accent(result),
        is_redacted=is_redacted,
    )


def build_results_reply(results: Sequence[ActionResult], heading: Sequence[Text] = ()) -> Reply:
    """Return a redacted reply of one screen, with the rest of `results` behind Details.

    Beyond `MAX_SUMMARIZED_RESULTS`, it shows only their headlines and events.
    """
    lines = list(heading)
    if len(results) <= MAX_SUMMARIZED_RESULTS:
        lines += [line for result in results for line in format_result_lines(result)]
        details = format_result_details(results)
    else:
        lines += [line for result in results for line in (result.outcome, *result.events)]
        details = format_full_results(results)
    accent = get_result_accent(results[0]) if len(results) == 1 else None
    return fit_to_screen(Reply(lines, details=details, accent=accent, is_redacted=True))


def format_full_results(results: Sequence[ActionResult]) -> list[Text]:
    """Return the headline and every die of each of `results`."""
    lines: list[Text] = []
    for result in results:
        lines += [result.outcome, *(_format_breakdown(result) or format_subtext(result.summary))]
    return lines


def fit_to_screen(reply: Reply) -> Reply:
    """Move the lines of `reply` that exceed one screen to its details, and return it."""
    shown_lines = Page.from_lines(reply.lines, 0).items
    if moved_lines := reply.lines[len(shown_lines) :]:
        notice = t"-# {format_count(len(moved_lines), 'more line')} in Details"
        reply.lines = [*shown_lines, notice]
        reply.details = [*moved_lines, *reply.details]
    return reply


def get_result_accent(result: ActionResult) -> Accent | None:
    if result.is_success is None:
        return None
    return Accent.SUCCESS if result.is_success else Accent.FAILURE


def _format_breakdown(result: ActionResult) -> list[Text]:
    return [*result.breakdown, *format_subtext(result.notes)]
