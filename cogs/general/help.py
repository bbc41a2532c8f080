"""/help, which is generated from the command tree."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.services.channel_access import Installation
from bot.services.context import CommandContext
from cogs.component_ids.general import HelpPageId
from cogs.dispatch.autocomplete import run_autocomplete
from cogs.dispatch.command_calls import LeafCommand
from cogs.dispatch.decorators import REQUIRED_CAPABILITY, available_everywhere, read_command
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.general.help_overview import format_overview
from cogs.shared.onboarding import PANEL_BUTTON, START_CAMPAIGN_BUTTON
from cogs.ui.channel_access import build_invite_buttons, format_access_advice
from cogs.ui.command_mentions import insert_command_mentions
from cogs.ui.controls import MAX_OPTION_TEXT_LENGTH
from cogs.ui.formatting import format_subtext
from cogs.ui.interactions import Interaction
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Component, Reply
from rules.core.name_matching import find_by_name, suggest_names
from rules.markdown import Text, join_text
from rules.registry import GAMES

type TreeCommand = LeafCommand | app_commands.Group

CommandOption = app_commands.Range[str, 1, MAX_OPTION_TEXT_LENGTH]


class HelpCog(BaseCog):
    @available_everywhere
    @app_commands.command(name="help")
    @read_command
    def show_help(self, context: CommandContext, command: CommandOption | None = None) -> Reply:
        """See what you can do here.

        Args:
            command: One command, to see its options
        """
        if command:
            return self._build_command_page(context, command.strip("/ "), 0)
        return self._build_overview(context)

    @read_component(HelpPageId)
    def on_page_click(self, context: CommandContext, button: HelpPageId) -> Reply:
        if not button.page_number:
            return self._build_overview(context)
        page_index = button.page_number - 1
        if button.command_name:
            return self._build_command_page(context, button.command_name, page_index)
        lines = [
            _format_top_level_command(context, command)
            for command in self._list_top_level_commands(context)
        ]
        return self._build_page([t"**All commands**", *lines], page_index, "")

    @show_help.autocomplete("command")
    async def suggest_commands(
        self, interaction: Interaction, query: str
    ) -> list[app_commands.Choice[str]]:
        return await run_autocomplete(
            interaction,
            query,
            lambda context, *_: suggest_names(query, self._get_commands_by_name(context)),
        )

    def _build_overview(self, context: CommandContext) -> Reply:
        lines = format_overview(context, self._get_commands_by_name(context))
        components: list[Component] = []
        access = context.interaction.access
        if context.campaign_id:
            components.append(PANEL_BUTTON)
        elif context.interaction.guild_id and access.installation is Installation.USER_ONLY:
            lines += ["There is more in a campaign.", *format_access_advice(access)]
            components += build_invite_buttons(access)
        elif context.interaction.guild_id:
            components.append(START_CAMPAIGN_BUTTON)
        components.append(Button("All commands", HelpPageId(1)))
        return make_private_page(Reply(self._insert_mentions(lines), components))

    def _build_command_page(self, context: CommandContext, query: str, page_index: int) -> Reply:
        commands_by_name = self._get_commands_by_name(context)
        command = find_by_name(query, commands_by_name, "There is no command here called")
        lines = _describe_command(context, command)
        return self._build_page(lines, page_index, command.qualified_name)

    def _build_page(self, lines: Sequence[Text], page_index: int, command_name: str) -> Reply:
        page = Page.from_lines(lines, page_index)
        reply = page.build_reply(
            self._insert_mentions(page.items), lambda index: HelpPageId(index + 1, command_name)
        )
        reply.components.append(Button("Overview", HelpPageId(0)))
        return make_private_page(reply)

    def _insert_mentions(self, lines: Sequence[Text]) -> list[Text]:
        return [insert_command_mentions(line, self.bot.command_ids) for line in lines]

    def _list_top_level_commands(self, context: CommandContext) -> list[TreeCommand]:
        tree_commands = self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        return [command for command in tree_commands if _is_applicable(context, command)]

    def _get_commands_by_name(self, context: CommandContext) -> dict[str, TreeCommand]:
        return {
            command.qualified_name: command
            for top_level in self._list_top_level_commands(context)
            for command in (top_level, *_list_subcommands(context, top_level))
        }


def _is_applicable(context: CommandContext, command: TreeCommand) -> bool:
    """Return whether a top-level command is of any use in the interaction's channel."""
    if not context.campaign_id:
        is_user_only = context.interaction.access.installation is Installation.USER_ONLY
        is_in_installed_guild = bool(context.interaction.guild_id) and not is_user_only
        can_start_campaign = command.name in {"play", "campaign"} and is_in_installed_guild
        return command.allowed_installs is not None or can_start_campaign
    if command.name in GAMES:
        return command.name == context.game.key
    return _has_required_capability(context, command)


def _has_required_capability(context: CommandContext, command: TreeCommand) -> bool:
    if not (capability := command.extras.get(REQUIRED_CAPABILITY)):
        return True
    return bool(context.campaign_id) and isinstance(context.game, capability)


def _list_subcommands(context: CommandContext, command: TreeCommand) -> list[TreeCommand]:
    children = command.commands if isinstance(command, app_commands.Group) else []
    return [child for child in children if _has_required_capability(context, child)]


def _format_top_level_command(context: CommandContext, command: TreeCommand) -> Text:
    line = t"**/{command.name}** {command.description}"
    names = [f"/{child.qualified_name}" for child in _list_subcommands(context, command)]
    return join_text("\n", [line, *format_subtext(names)])


def _describe_command(context: CommandContext, command: TreeCommand) -> list[Text]:
    lines: list[Text] = [t"**/{command.qualified_name}** {command.description}"]
    if isinstance(command, app_commands.Group):
        subcommands = _list_subcommands(context, command)
        return lines + [t"- /{child.qualified_name} {child.description}" for child in subcommands]
    for option in command.parameters:
        required_label = " (required)" if option.required else ""
        lines.append(t"- **{option.display_name}**{required_label}: {option.description}")
    return lines
