"""The reply that lists the changes that have been undone or redone."""

from collections.abc import Sequence

from bot.journal import JournalEntry
from bot.services import throw_requests
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_entry_summary
from cogs.shared.throw_requests import build_request_reply
from cogs.ui.formatting import format_mention
from cogs.ui.reply import Reply
from rules.markdown import Text

MAX_LISTED_ENTRIES = 6


def format_unlisted_count(entries: Sequence[JournalEntry]) -> list[Text]:
    """Return the line that counts the `entries` after `MAX_LISTED_ENTRIES`, or no line."""
    unlisted_count = len(entries) - MAX_LISTED_ENTRIES
    return [t"• and {unlisted_count} more, in `/log changes`"] if unlisted_count > 0 else []


def build_toggle_reply(
    context: CommandContext, entries: Sequence[JournalEntry], *, is_undo: bool
) -> Reply:
    """List `entries`. Secret ones are described only if the whole reply is private."""
    is_secret = all(entry.is_gm_only for entry in entries)
    is_private = context.journal.is_personal or is_secret
    first_summary, *other_summaries = (
        format_entry_summary(entry, is_visible=is_private or entry.visibility == "public")
        for entry in entries[:MAX_LISTED_ENTRIES]
    )
    remainder = t", and {len(entries) - 1} more:" if other_summaries else t""
    lines: list[Text] = [t"**{'Undone' if is_undo else 'Redone'}:** {first_summary}{remainder}"]
    lines += [t"• {summary}" for summary in other_summaries]
    lines += format_unlisted_count(entries)
    has_dice = is_undo and any(entry.faces for entry in entries)
    dice_note = " · the dice stay in the log" if has_dice else ""
    lines.append(t"-# By {format_mention(context.user_id)}{dice_note}")
    reply = Reply(lines, subjects=entries if is_secret else (), is_redacted=True)
    if context.journal.is_personal:
        reply.visibility = "private"
    # The message of a withdrawn request is no longer live, so a restored one needs another.
    for request_id in throw_requests.list_restored_request_ids(context):
        reply.followups.append(build_request_reply(context, request_id))
    return reply
