"""/undo, and the Undo and Redo buttons."""

from collections.abc import Sequence
from typing import Annotated

from discord import app_commands

from bot.journal import JournalEntry
from bot.services import approvals, undo
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_entry_summary, format_plain_summary
from bot.services.undo import ConfirmationReason
from cogs.component_ids.history import ConfirmUndoId, RedoId, UndoId
from cogs.dispatch.autocomplete import Autocomplete, OptionValues
from cogs.dispatch.decorators import available_everywhere, write_command
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.shared.approvals import build_withdrawal_reply
from cogs.shared.undo import MAX_LISTED_ENTRIES, build_toggle_reply, format_unlisted_count
from cogs.ui.formatting import format_relative_time
from cogs.ui.reply import Button, Reply, UsedComponents, build_private_reply
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.markdown import Text

_REASON_TEXTS = {
    ConfirmationReason.NOT_LATEST_ACTION: "it is not the last thing that you did",
    ConfirmationReason.OLD_CHANGE: f"it is over {undo.CONFIRMATION_AGE_SECONDS // 60} minutes old",
    ConfirmationReason.DELETES_CHARACTER: "it deletes a character",
}


def _suggest_changes(context: CommandContext, _: OptionValues, query: str) -> list[tuple[str, str]]:
    viewer = context.permissions.viewer
    suggestions = []
    for entry in undo.list_standing_changes(context, undo.MAX_SEARCHED_CHANGES):
        summary = format_plain_summary(entry, viewer)
        if query.casefold() in f"#{entry.number} {summary}".casefold():
            suggestions.append((str(entry.number), summary))
    return suggestions


ChangeOption = Annotated[str, Autocomplete(_suggest_changes)]


class UndoCog(BaseCog):
    @available_everywhere
    @app_commands.command(name="undo")
    @write_command
    def undo_changes(
        self,
        context: CommandContext,
        steps: app_commands.Range[int, 1, undo.MAX_UNDO_STEPS] = 1,
        change: ChangeOption | None = None,
    ) -> Reply:
        """Undo your last change or, as GM, anyone's.

        Args:
            steps: GM only: how many of the latest changes
            change: One particular change, by its number in /log changes
        """
        if change:
            entry_number = parse_int(change.strip("# "), "A change's number", 1)
            entry = undo.get_change(context, entry_number, is_personal=False)
            return _undo_or_confirm(context, [entry], is_selected=True)
        entries = undo.list_undo_targets(context, steps)
        if approvals.withdraw_latest_request(context, entries):
            return build_withdrawal_reply(context.user_id)
        if not entries:
            raise UserError("There is nothing of yours to undo.")
        return _undo_or_confirm(context, entries, is_selected=False)

    @write_component(UndoId)
    def on_undo_click(self, context: CommandContext, button: UndoId) -> Reply:
        entry = undo.get_change(context, button.entry_number, is_personal=button.is_personal)
        reply = _undo_or_confirm(context, [entry], is_selected=True)
        if context.journal.has_toggles:
            reply.used_components = UsedComponents.CLICKED
        return reply

    @write_component(ConfirmUndoId)
    def on_confirm_click(self, context: CommandContext, button: ConfirmUndoId) -> Reply:
        entries = undo.list_confirmed_targets(
            context,
            button.newest_entry_number,
            button.oldest_entry_number,
            button.entry_count,
            is_personal=button.is_personal,
        )
        reply = _undo_entries(context, entries)
        reply.closes_source = True
        return reply

    @write_component(RedoId)
    def on_redo_click(self, context: CommandContext, button: RedoId) -> Reply:
        entries = undo.redo_entry(context, button.scope, button.undo_entry_number)
        reply = build_toggle_reply(context, entries, is_undo=False)
        reply.used_components = UsedComponents.CLICKED
        if len(entries) == 1 and entries[0].kind == "change":
            undo_id = UndoId(context.journal.is_personal, entries[0].number)
            reply.components.append(Button("Undo", undo_id))
        return reply


def _undo_or_confirm(
    context: CommandContext, entries: Sequence[JournalEntry], *, is_selected: bool
) -> Reply:
    if not (reasons := undo.list_confirmation_reasons(context, entries, is_selected=is_selected)):
        return _undo_entries(context, entries)
    viewer = context.permissions.viewer
    pronoun = "this" if len(entries) == 1 else "these"
    explanation = " and ".join(_REASON_TEXTS[reason] for reason in reasons)
    lines: list[Text] = [t"**Undo {pronoun}?** I ask because {explanation}."]
    for entry in entries[:MAX_LISTED_ENTRIES]:
        summary = format_entry_summary(entry, is_visible=viewer.can_see(entry))
        lines.append(t"• #{entry.number} {summary} · {format_relative_time(entry.timestamp)}")
    lines += format_unlisted_count(entries)
    is_personal = entries[0].scope == context.user_id
    confirm_id = ConfirmUndoId(is_personal, entries[0].number, entries[-1].number, len(entries))
    button = Button("Yes, undo", confirm_id, "danger")
    return build_private_reply(*lines, components=[button], is_redacted=True)


def _undo_entries(context: CommandContext, entries: Sequence[JournalEntry]) -> Reply:
    undo.undo_entries(context, entries)
    reply = build_toggle_reply(context, entries, is_undo=True)
    redo_id = RedoId(context.journal.scope, context.journal.next_entry_number)
    reply.components.append(Button("Redo", redo_id))
    return reply
