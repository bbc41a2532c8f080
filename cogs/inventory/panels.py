"""What the shop and the gear panel share: silent changes, and one summary for the table."""

from bot.services import gear, undo
from bot.services.context import CommandContext
from cogs.component_ids.inventory import (
    ClosePanelId,
)
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.shared.inventory import (
    format_money,
    format_stacks,
)
from cogs.shared.journal import shorten_line
from cogs.shared.undo import build_toggle_reply
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import (
    Reply,
    Section,
)
from rules.core.character import Character
from rules.markdown import Text, join_text

_MAX_SUMMARIZED_PURCHASES = 10
_MAX_SUMMARIZED_CHANGES = 5


class PanelCog(BaseCog):
    @read_component(ClosePanelId)
    def on_done_click(self, context: CommandContext, button: ClosePanelId) -> Reply:
        character = context.roster.resolve_actor(button.character_id)
        entry_numbers = range(button.first_entry_number, button.last_entry_number + 1)
        if button.is_shop:
            summary = _format_purchases(context, character, entry_numbers)
        else:
            summary = _format_changes(context, entry_numbers)
        if summary:
            return Reply([summary], is_redacted=True, closes_source=True)
        notice = t"**Nothing to tell the table** about {character.name}'s gear"
        return Reply([notice], visibility="private", is_redacted=True, closes_source=True)


def get_first_entry_number(context: CommandContext, stored_number: int) -> int:
    """Return a panel's `first_entry_number` for after the change that is being made."""
    return stored_number or context.journal.next_entry_number


def attach_panel(reply: Reply, panel: Reply, *, is_journal_only: bool) -> Reply:
    """Make `reply` update the clicked message to `panel`, and return `reply`.

    If `is_journal_only`, the outcome is shown in `panel`, and not to the table.
    """
    reply.panel = make_private_page(panel)
    reply.is_journal_only = is_journal_only
    if is_journal_only:
        panel.sections.append(Section(list(reply.lines), has_divider=True))
    return reply


def undo_panel_change(context: CommandContext, entry_number: int) -> Reply:
    """Undo a change made from a panel. Raises `UserError` if the caller can't undo it."""
    entries = [undo.get_change(context, entry_number, is_personal=False)]
    undo.undo_entries(context, entries)
    return build_toggle_reply(context, entries, is_undo=True)


def build_pending_summaries(context: CommandContext, first_entry_number: int) -> list[Reply]:
    """Return the public summary of a gear panel's unannounced changes, or no reply."""
    if not first_entry_number:
        return []
    entry_numbers = range(first_entry_number, context.journal.next_entry_number)
    summary = _format_changes(context, entry_numbers)
    return [Reply([summary], is_redacted=True)] if summary else []


def _format_purchases(
    context: CommandContext, buyer: Character, entry_numbers: range
) -> Text | None:
    changes = gear.list_net_changes(context, buyer, entry_numbers)
    stacks = [stack for stack in changes if stack.quantity > 0 and not stack.is_money]
    cost = -sum(stack.quantity for stack in changes if stack.is_money)
    if not stacks or cost < 0:
        return _format_changes(context, entry_numbers)
    listing = format_stacks(context, stacks[:_MAX_SUMMARIZED_PURCHASES])
    remainder = _format_remainder(len(stacks) - _MAX_SUMMARIZED_PURCHASES)
    return t"**{buyer.name} buys {listing}{remainder}** for {format_money(context, cost)}"


def _format_changes(context: CommandContext, entry_numbers: range) -> Text | None:
    summaries = gear.list_change_summaries(context, entry_numbers)
    if not summaries:
        return None
    listing = join_text(" · ", map(shorten_line, summaries[:_MAX_SUMMARIZED_CHANGES]))
    return t"{listing}{_format_remainder(len(summaries) - _MAX_SUMMARIZED_CHANGES)}"


def _format_remainder(omitted_count: int) -> str:
    return f" and {omitted_count:,} more" if omitted_count > 0 else ""
