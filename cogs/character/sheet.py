"""/sheet, and the buttons that turn its pages."""

from discord import app_commands

from bot.services.characters import find_readable_character, get_readable_character
from bot.services.context import CommandContext
from cogs.component_ids.character import SheetPageId
from cogs.dispatch.decorators import read_command
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.options import CharacterOrRetiredOption
from cogs.shared.sheet import build_sheet_reply
from cogs.shared.sheet_pages import build_sheet_page
from cogs.ui.reply import Reply


class SheetCog(BaseCog):
    @app_commands.command(name="sheet")
    @read_command
    def show_sheet(
        self, context: CommandContext, character: CharacterOrRetiredOption | None = None
    ) -> Reply:
        """Show a character sheet.

        Args:
            character: Whose. Your active character, if not given
        """
        return build_sheet_reply(context, find_readable_character(context, character))

    @read_component(SheetPageId)
    def on_page_click(self, context: CommandContext, button: SheetPageId) -> Reply:
        if button.character_id:
            character = get_readable_character(context, button.character_id)
        else:
            character = find_readable_character(context, None)
        reply = build_sheet_page(context, character, button.page, button.page_index)
        reply.edits_in_place = bool(button.character_id)
        return reply
