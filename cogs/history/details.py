"""The Details button, which shows a journal entry's dice and modifiers in private."""

from functools import partial

from bot.journal import JournalEntry
from bot.journal_requests import AttackBatch, parse_request
from bot.services.context import CommandContext
from bot.services.history import require_visible_entry
from cogs.component_ids.combat import ChooseAdjustmentId
from cogs.component_ids.history import ChooseDetailsId, DetailsId
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.shared.journal import format_byline
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Reply
from rules.core.number_parsing import parse_int
from rules.markdown import Markup
from rules.references import strip_references


class DetailsCog(BaseCog):
    @read_component(DetailsId)
    def on_details_click(self, context: CommandContext, button: DetailsId) -> Reply:
        reply = _build_details_reply(context, button.entry_number, button.page_index)
        if _can_adjust(context, require_visible_entry(context, button.entry_number)):
            reply.source_entry_number = button.entry_number
        return reply

    @read_component(ChooseDetailsId)
    def on_entry_select(self, context: CommandContext, _: ChooseDetailsId) -> Reply:
        [value] = context.interaction.submitted_values
        return _build_details_reply(context, parse_int(value, "An entry's number", 1), -1)


def _build_details_reply(context: CommandContext, entry_number: int, page_index: int) -> Reply:
    entry = require_visible_entry(context, entry_number)
    # The entry's own visibility has decided who sees it, even if an NPC in it is now hidden.
    summary, *detail_lines = (Markup(strip_references(line)) for line in entry.list_lines())
    page = Page.from_lines(detail_lines, max(0, page_index))
    reply = page.build_reply(
        [summary, *page.items, format_byline(entry)], partial(DetailsId, entry.number)
    )
    if _can_adjust(context, entry):
        reply.components.append(Button("Adjust", ChooseAdjustmentId(entry.number)))
    reply.visibility = "private"
    reply.subjects = [entry]
    reply.edits_in_place = page_index >= 0
    return reply


def _can_adjust(context: CommandContext, entry: JournalEntry) -> bool:
    if entry.undone_by or not context.is_gm:
        return False
    request = parse_request(entry)
    return isinstance(request, AttackBatch) and bool(request.list_attacks())
