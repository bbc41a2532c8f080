"""The /macro commands."""

from typing import Annotated

from discord import app_commands

from bot.services import macros
from bot.services.context import CommandContext
from cogs.component_ids.rolls import MacroPageId
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import available_everywhere, read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component
from cogs.options import DiceOption
from cogs.ui.formatting import format_excerpt
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Reply, build_private_reply
from rules.markdown import Text, format_free_text

_MAX_LISTED_NOTATION_LENGTH = 120

MacroOption = Annotated[
    str, autocomplete_from(lambda context, _: macros.get_notations_by_name(context))
]
MacroNameOption = app_commands.Range[str, 1, macros.MAX_MACRO_NAME_LENGTH]


@available_everywhere
class MacroCog(BaseGroupCog, name="macro"):
    """Your own named rolls."""

    @app_commands.command(name="save")
    @write_command
    def save_macro(self, context: CommandContext, name: MacroNameOption, dice: DiceOption) -> Reply:
        """Name a roll, to use by itself or inside another.

        Args:
            name: One word, such as sneak
            dice: Such as d20+DEX+2
        """
        macro = macros.save_macro(context, name, dice)
        old_notation = macro.replaced_notation
        replaced = t", in place of {format_free_text(old_notation)}" if old_notation else t""
        return build_private_reply(
            t"**Saved {macro.name}** as {format_free_text(macro.notation)}{replaced}",
            t"-# Use it in /roll, alone or as {macro.name}+2",
        )

    @app_commands.command(name="list")
    @read_command
    def list_macros(self, context: CommandContext) -> Reply:
        """List your macros."""
        return _build_list_reply(context, 0)

    @read_component(MacroPageId)
    def on_page_click(self, context: CommandContext, button: MacroPageId) -> Reply:
        return _build_list_reply(context, button.page_index)

    @app_commands.command(name="delete")
    @write_command
    def delete_macro(self, context: CommandContext, name: MacroOption) -> Reply:
        """Delete one of your macros.

        Args:
            name: Which one
        """
        deleted_name, notation = macros.delete_macro(context, name)
        return build_private_reply(
            t"**Deleted {deleted_name}**, which was {format_free_text(notation)}"
        )


def _build_list_reply(context: CommandContext, page_index: int) -> Reply:
    lines: list[Text] = [
        t"**{name}** {format_excerpt(notation, _MAX_LISTED_NOTATION_LENGTH)}"
        for name, notation in sorted(macros.get_notations_by_name(context).items())
    ]
    page = Page.from_lines(lines or ["You have no macros. Make one with /macro save."], page_index)
    return make_private_page(page.build_reply(page.items, MacroPageId))
