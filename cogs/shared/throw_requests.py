"""The live message of a throw request, which fills in as the throws are made."""

from collections.abc import Mapping, Sequence

from bot.journal_requests import ThrowRecord
from bot.services import throw_requests
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_entry_summary
from bot.services.throw_requests import AnswerStatus
from cogs.component_ids.gm import (
    AnswerRequestId,
    RequestDetailsId,
    RequestResultsId,
    RequestViewId,
)
from cogs.component_ids.rolls import RerollThrowId
from cogs.shared.rerolls import MAX_REROLL_BUTTONS, list_reroll_buttons
from cogs.ui.formatting import format_mention, format_mentions
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Reply
from rules.markdown import Markup, Text

MAX_SUMMARIZED_ANSWERS = 6
"""If more characters are asked, the message omits their dice."""
_SUMMARIZED_LINE_COUNT = 2
"""The headline and the summary."""


def build_request_reply(context: CommandContext, request_id: int) -> Reply:
    request = throw_requests.get_request(context, request_id)
    secrecy = ", in secret" if request.is_secret else ""
    reply = Reply([t"**The GM asks for a throw: {request.throw_name}**{secrecy}"])
    statuses = throw_requests.list_answers(context, request_id, as_gm=False)
    has_details = add_answers(reply, statuses)
    if throw_requests.list_awaited_characters(context, request_id):
        reply.refresh_id = RequestViewId(request_id)
        reply.components.append(
            Button("Throw", AnswerRequestId(request_id, is_for_everyone=False), "primary")
        )
    if reply.components or request.is_secret:
        reply.components.append(Button("GM", RequestResultsId(request_id)))
    if open_answers := throw_requests.list_open_answers(context, statuses):
        reply.refresh_id = RequestViewId(request_id)
        reply.components += list_answer_reroll_buttons(context, open_answers, is_named=True)
    if has_details:
        reply.components.append(Button("Details", RequestDetailsId(request_id, is_gm_view=False)))
    return reply


def list_answer_reroll_buttons(
    context: CommandContext, records: Mapping[int, ThrowRecord], *, is_named: bool
) -> list[Button]:
    """Return the Re-roll buttons of `records`, which are keyed by journal entry number."""
    buttons = []
    for entry_number, record in records.items():
        buttons += list_reroll_buttons(
            context, record, entry_number, RerollThrowId, is_named=is_named
        )
    return buttons[:MAX_REROLL_BUTTONS]


def add_answers(reply: Reply, statuses: Sequence[AnswerStatus]) -> bool:
    """Add one screen of `statuses` to `reply`, and return whether Details has more to show.

    If they do not all fit, one line mentions all the players who are awaited.
    """
    line_count = _SUMMARIZED_LINE_COUNT if len(statuses) <= MAX_SUMMARIZED_ANSWERS else 1
    lines = [line for status in statuses for line in format_answer(status)[:line_count]]
    if not Page.from_lines([*reply.lines, *lines], 0).has_next:
        reply.lines += lines
        return any(status.entry for status in statuses)
    answered = [status for status in statuses if status.has_answered]
    reply.lines.append(t"-# {len(answered)} of {len(statuses)} have thrown. Details has everyone")
    owner_ids = [status.profile.owner_id for status in statuses if not status.has_answered]
    if user_ids := [owner_id for owner_id in dict.fromkeys(owner_ids) if owner_id]:
        reply.lines.append(t"Waiting for {format_mentions(user_ids)}")
    headlines = [format_answer(status)[0] for status in answered]
    page = Page.from_lines([*reply.lines, *headlines], 0)
    reply.lines += page.items[len(reply.lines) :]
    return True


def format_answer(status: AnswerStatus) -> list[Text]:
    """Return a character's result and then its dice, or that it is secret or awaited."""
    name = status.profile.get_name(status.character_id)
    if status.entry and status.entry.summary:
        _, *dice_lines = status.entry.list_lines()
        subtext = (t"-# {Markup(line.removeprefix('-# '))}" for line in dice_lines)
        return [format_entry_summary(status.entry), *subtext]
    if status.has_answered:
        return [t"{name} has thrown"]
    owner_id = status.profile.owner_id
    return [t"… {name} {format_mention(owner_id)}" if owner_id else t"… {name}"]
