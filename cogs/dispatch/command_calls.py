"""Running the handler of a slash command from a component, in that component's transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from discord import app_commands

from bot.client import Skillthrow
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from cogs.dispatch.corrections import get_correction_cog
from cogs.ui.reply import Reply, Response
from rules.errors import NameResolutionError

HANDLER_ATTRIBUTE = "command_handler"
"""The attribute of a command's callback that holds its `CommandHandler`."""

type LeafCommand = app_commands.Command[Any, ..., Any]


@dataclass(frozen=True, slots=True)
class CommandHandler:
    method: Callable[..., Response]
    is_write: bool


def get_command_handler(command: LeafCommand) -> CommandHandler | None:
    """Return the handler of `command`, or None if its callback is an ordinary coroutine."""
    handler: CommandHandler | None = getattr(command.callback, HANDLER_ATTRIBUTE, None)
    return handler


def require_command(bot: Skillthrow, command_name: str) -> LeafCommand:
    """Return the command with the qualified `command_name`, or raise `StaleComponentError`."""
    top_level_name, _, subcommand_name = command_name.partition(" ")
    command = bot.tree.get_command(top_level_name)
    if isinstance(command, app_commands.Group):
        command = command.get_command(subcommand_name)
    if not isinstance(command, app_commands.Command):
        raise StaleComponentError
    return command


def call_command(
    bot: Skillthrow,
    context: CommandContext,
    command_name: str,
    options: Mapping[str, object],
    *,
    can_write: bool = True,
) -> Response:
    """Return the response of `command_name` to `options`, which have the names that users see.

    Raises `StaleComponentError` if the command no longer accepts such a call, and
    `CorrectableError` for a name that has suggestions.
    """
    command = require_command(bot, command_name)
    handler = get_command_handler(command)
    parameter_names = {option.display_name: option.name for option in command.parameters}
    required_names = {option.display_name for option in command.parameters if option.required}
    has_valid_options = required_names <= options.keys() <= parameter_names.keys()
    if not (handler and has_valid_options) or (handler.is_write and not can_write):
        raise StaleComponentError
    arguments = {parameter_names[name]: value for name, value in options.items()}
    method = partial(handler.method, command.binding)
    try:
        response = method(context, **arguments)
    except NameResolutionError as error:
        raise get_correction_cog(bot).offer_corrections(
            context.interaction.interaction_id, context.user_id, method, arguments, error
        ) from None
    if isinstance(response, Reply):
        response.edits_in_place = False  # a typed command has no source message
    return response
