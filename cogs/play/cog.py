"""/play, its components, and the context menu that opens a user's sheet."""

import discord
from discord import app_commands

from bot.services.characters import find_readable_character
from bot.services.context import CommandContext
from cogs.component_ids.play import PanelPageId, PanelSheetId
from cogs.dispatch.decorators import read_command
from cogs.dispatch.dispatcher import run_handler
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.play.panel import build_panel_reply
from cogs.shared.sheet import build_sheet_reply
from cogs.ui.formatting import format_mention
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply

SHEET_MENU_NAME = "Character sheet"


class PlayCog(BaseCog):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name=SHEET_MENU_NAME, callback=self.show_user_sheet)
        self.bot.tree.add_command(menu)

    @app_commands.command(name="play")
    @read_command
    def show_panel(self, context: CommandContext) -> Reply:
        """Start here: your private panel, with a button for everything that you can do."""
        return build_panel_reply(context)

    @read_component(PanelPageId)
    def on_page_click(self, context: CommandContext, component: PanelPageId) -> Reply:
        page_key = component.page_key or context.interaction.submitted_values[0]
        return build_panel_reply(context, page_key, component.page_index)

    @read_component(PanelSheetId)
    def on_sheet_select(self, context: CommandContext, _: PanelSheetId) -> Reply:
        return _build_private_sheet(context, context.interaction.submitted_values[0])

    async def show_user_sheet(self, interaction: Interaction, user: discord.User) -> None:
        """See the sheet of that player's active character, in private."""
        mention = format_mention(user.id)
        await run_handler(
            interaction, lambda context: _build_private_sheet(context, mention), is_write=False
        )


def _build_private_sheet(context: CommandContext, name_or_mention: str) -> Reply:
    reply = build_sheet_reply(context, find_readable_character(context, name_or_mention))
    reply.visibility = "private"
    reply.edits_in_place = False
    return reply
