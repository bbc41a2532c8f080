"""The /table commands."""

from typing import Annotated

from discord import app_commands

from bot.journal import Visibility
from bot.services import random_tables
from bot.services.context import CommandContext
from bot.services.random_tables import SavedTable, TablePreview
from cogs.component_ids.rolls import (
    ConfirmTableId,
    EditTableId,
    RollModifiedTableId,
    RollTableId,
    SaveTableId,
    TableDraftPageId,
    TableEntryPageId,
    TableFormId,
    TablePageId,
)
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component, write_component
from cogs.options import DiceOption, LongTextOption, ModifierOption, NameOption, VisibilityOption
from cogs.rolls import table_replies
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Modal, Reply, Response, build_private_reply
from rules.core.name_matching import normalize_name
from rules.core.random_tables import RandomTable, format_table_text
from rules.errors import UserError
from rules.markdown import Markup

TableOption = Annotated[
    str,
    autocomplete_from(
        lambda context, _: [table.name for table in random_tables.list_tables(context)]
    ),
]


class RandomTableCog(BaseGroupCog, name="table"):
    """Random tables."""

    @app_commands.command(name="roll")
    @write_command
    def roll_on_table(
        self,
        context: CommandContext,
        name: TableOption,
        visibility: VisibilityOption = "public",
        modifier: ModifierOption = 0,
    ) -> Reply:
        """Roll on a table.

        Args:
            name: Which one
            visibility: private: only you see it. gm: only the GM does
            modifier: Added to the roll, such as 2 or -1
        """
        table = random_tables.find_table(context, name)
        return _roll_and_build_reply(context, table, visibility, modifier)

    @write_component(RollTableId)
    def on_repeat_click(self, context: CommandContext, button: RollTableId) -> Reply:
        table = random_tables.require_table(context, button.table_key)
        return _roll_and_build_reply(context, table, button.visibility, 0)

    @write_component(RollModifiedTableId)
    def on_modified_repeat_click(
        self, context: CommandContext, button: RollModifiedTableId
    ) -> Reply:
        table = random_tables.require_table(context, button.table_key)
        return _roll_and_build_reply(context, table, button.visibility, button.modifier)

    @app_commands.command(name="show")
    @read_command
    def show_table(self, context: CommandContext, name: TableOption) -> Reply:
        """Read a table's entries. The GM can edit them.

        Args:
            name: Which one
        """
        return table_replies.build_entries_reply(
            context, random_tables.find_table(context, name), 0
        )

    @read_component(TableEntryPageId)
    def on_entry_page_click(self, context: CommandContext, button: TableEntryPageId) -> Reply:
        table = random_tables.require_table(context, button.table_key)
        return table_replies.build_entries_reply(context, table, button.page_index)

    @read_component(EditTableId)
    def open_edit_modal(self, context: CommandContext, button: EditTableId) -> Modal:
        if not (table := random_tables.find_editable_table(context, button.table_key)):
            raise UserError("That table has been deleted.")
        return table_replies.build_paste_modal(table.name, format_table_text(table), "")

    @app_commands.command(name="save")
    @app_commands.rename(is_shared="shared")
    @write_command
    def save_table(
        self,
        context: CommandContext,
        name: NameOption,
        entries: LongTextOption | None = None,
        dice: DiceOption | None = None,
        is_shared: bool | None = None,
    ) -> Response:
        """As GM, keep a table. Leave out the entries for a box to paste or edit them in.

        Args:
            name: What to call it
            entries: Such as 1-3 Pirates; 4-5 Storm; 6 Nothing, or a plain list
            dice: Such as 2d6, if the numbers don't make it plain
            is_shared: True if the players may roll on it. A new table is secret
        """
        if entries:
            result = random_tables.save_table(context, name, entries, dice or "", is_shared)
            return _build_save_reply(result)
        if is_shared is None:
            return _build_save_modal(context, name, dice or "")
        table = random_tables.share_table(context, name, is_shared=is_shared)
        return Reply(
            [t"**{table.name} is {'shared' if is_shared else 'secret'}**"], visibility="gm"
        )

    @write_component(SaveTableId)
    def on_paste_submit(self, context: CommandContext, modal: SaveTableId) -> Reply:
        entries_text, notation = context.interaction.submitted_values
        saved = random_tables.save_pasted_table(context, modal.table_name, entries_text, notation)
        if isinstance(saved, UserError):
            button = Button("Mend it", TableFormId(modal.table_name), "primary")
            return build_private_reply(str(saved), components=[button])
        return _build_save_reply(saved)

    @read_component(TableDraftPageId)
    def on_preview_page_click(self, context: CommandContext, button: TableDraftPageId) -> Reply:
        preview = random_tables.preview_draft(context, button.draft_checksum)
        return make_private_page(table_replies.build_preview_reply(preview, button.page_index))

    @write_component(ConfirmTableId)
    def on_confirm_click(self, context: CommandContext, button: ConfirmTableId) -> Reply:
        saved = random_tables.confirm_draft(context, button.draft_checksum)
        reply = table_replies.build_saved_reply(saved)
        reply.edits_in_place = True
        return reply

    @read_component(TableFormId)
    def open_draft_modal(self, context: CommandContext, button: TableFormId) -> Modal:
        draft = random_tables.get_draft(context, button.table_name)
        return table_replies.build_paste_modal(button.table_name, draft.entries, draft.dice)

    @app_commands.command(name="list")
    @read_command
    def list_tables(self, context: CommandContext) -> Reply:
        """List the campaign's tables."""
        return _build_list_reply(context, 0)

    @read_component(TablePageId)
    def on_page_click(self, context: CommandContext, button: TablePageId) -> Reply:
        return _build_list_reply(context, button.page_index)

    @app_commands.command(name="delete")
    @write_command
    def delete_table(self, context: CommandContext, name: TableOption) -> Reply:
        """As GM, delete a table.

        Args:
            name: Which one
        """
        table = random_tables.delete_table(context, name)
        return Reply([t"**Table deleted: {table.name}**"], visibility="gm")


def _roll_and_build_reply(
    context: CommandContext, table: RandomTable, visibility: Visibility, modifier: int
) -> Reply:
    entry, breakdown = random_tables.roll_table(context, table, modifier)
    key = normalize_name(table.name)
    repeat_id = (
        RollModifiedTableId(visibility, modifier, key) if modifier else RollTableId(visibility, key)
    )
    return Reply(
        [t"**{table.name}:** {entry}", t"-# {Markup(breakdown.partition('\n')[0])}"],
        [Button("Roll again", repeat_id)],
        visibility=visibility,
        subjects=[table],
        is_revealable=True,
    )


def _build_save_modal(context: CommandContext, name: str, notation: str) -> Modal:
    """Return the modal for the table `name`, prefilled if it exists and its text fits."""
    table = random_tables.find_editable_table(context, name)
    text = format_table_text(table) if table else ""
    return table_replies.build_paste_modal(
        random_tables.authorize_saving(context, name),
        text if table_replies.can_prefill_modal(text) else "",
        notation,
    )


def _build_save_reply(result: SavedTable | TablePreview) -> Reply:
    if isinstance(result, TablePreview):
        return table_replies.build_preview_reply(result, 0)
    return table_replies.build_saved_reply(result)


def _build_list_reply(context: CommandContext, page_index: int) -> Reply:
    lines = [
        t"**{table.name}** {table.dice}{' (secret)' if table.is_secret else ''}"
        for table in random_tables.list_tables(context)
    ]
    page = Page.from_lines(lines or [t"None yet. The GM adds one with /table save."], page_index)
    return make_private_page(page.build_reply([t"**Tables**", *page.items], TablePageId))
