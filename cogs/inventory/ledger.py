"""The pages of the ledger."""

from functools import partial

from bot.journal import JournalEntry, LedgerEntry, Movement
from bot.services import history
from bot.services.context import CommandContext
from bot.services.history import LedgerFilter
from cogs.component_ids.inventory import (
    LedgerPageId,
)
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.shared.inventory import (
    format_money,
)
from cogs.shared.journal import format_change_summary
from cogs.ui.formatting import format_mention, format_relative_time, format_subtext
from cogs.ui.pagination import Page, count_text_rows, make_private_page
from cogs.ui.reply import (
    Accent,
    Reply,
)
from rules.core.currency import MONEY_NAME
from rules.markdown import Text, format_count, truncate_text

_ENTRIES_PER_PAGE = 6
_MAX_LISTED_NAME_LENGTH = 20
_SECONDS_PER_BYLINE = 3_600
"""A user's consecutive entries share a byline if they are less than this far apart."""


class LedgerCog(BaseCog):
    @read_component(LedgerPageId)
    def on_page_click(self, context: CommandContext, button: LedgerPageId) -> Reply:
        item_key = history.expand_item_key(context, button.item_key)
        ledger_filter = LedgerFilter(item_key, button.user_id, button.character_id)
        return make_private_page(build_ledger_reply(context, ledger_filter, button.page_index))


def build_ledger_reply(
    context: CommandContext, ledger_filter: LedgerFilter, page_index: int = 0
) -> Reply:
    source = partial(history.list_ledger_entries, context, ledger_filter)
    count_rows = partial(_count_entry_rows, context)
    page = Page.from_measured_source(source, page_index, _ENTRIES_PER_PAGE, count_rows)
    lines: list[Text] = [t"**The ledger**"]
    if any(ledger_entry.movements for ledger_entry in page.items):
        holder = "the character's" if ledger_filter.character_id else "the hold's"
        lines.append(t"-# Newest first · → is {holder} balance")
    byline_entry = None
    for ledger_entry in page.items:
        entry = ledger_entry.entry
        if not (byline_entry and _shares_byline(entry, byline_entry)):
            byline_entry = entry
            lines += format_subtext(
                [format_mention(entry.user_id), format_relative_time(entry.timestamp)]
            )
        lines += _format_entry(context, ledger_entry)
    if not page.items:
        lines.append("Nothing yet.")

    def build_page_id(index: int) -> LedgerPageId:
        item_key = history.abbreviate_item_key(ledger_filter.item_key)
        return LedgerPageId(ledger_filter.user_id, ledger_filter.character_id, index, item_key)

    reply = page.build_reply(lines, build_page_id)
    reply.accent = Accent.INVENTORY
    return reply


def _count_entry_rows(context: CommandContext, ledger_entry: LedgerEntry) -> int:
    byline_row_count = 1
    return count_text_rows(_format_entry(context, ledger_entry)) + byline_row_count


def _shares_byline(entry: JournalEntry, later_entry: JournalEntry) -> bool:
    is_recent = later_entry.timestamp - entry.timestamp < _SECONDS_PER_BYLINE
    return is_recent and entry.user_id == later_entry.user_id


def _format_entry(context: CommandContext, ledger_entry: LedgerEntry) -> list[Text]:
    """Return one line for an entry with one movement, and otherwise one more for each."""
    entry, movements, omitted_count = ledger_entry
    summary = t"`#{entry.number}` {format_change_summary(entry)}"
    if len(movements) == 1:
        return [t"{summary} → **{_format_quantity(context, movements[0], movements[0].balance)}**"]
    lines: list[Text] = [summary]
    for movement in movements:
        sign = "+" if movement.quantity > 0 else "−"
        change = _format_quantity(context, movement, abs(movement.quantity))
        if movement.name != MONEY_NAME:
            change += f" {truncate_text(movement.name, _MAX_LISTED_NAME_LENGTH)}"
        lines.append(
            t"{sign}{change} → **{_format_quantity(context, movement, movement.balance)}**"
        )
    if omitted_count:
        lines.append(t"-# and {format_count(omitted_count, 'more kind')} of item")
    return lines


def _format_quantity(context: CommandContext, movement: Movement, quantity: int) -> str:
    return format_money(context, quantity) if movement.name == MONEY_NAME else f"{quantity:,}"
