"""The decorators that make a slash command of a cog's synchronous method.

The method runs on the database's thread and can't await, so no Discord call happens inside a
transaction, and a command costs one trip to that thread however many statements it runs.
"""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate

from discord import app_commands

from bot.services.context import CommandContext
from cogs.dispatch.command_calls import HANDLER_ATTRIBUTE, CommandHandler
from cogs.dispatch.corrections import get_correction_cog
from cogs.dispatch.dispatcher import run_handler
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Response
from rules.errors import NameResolutionError

REQUIRED_CAPABILITY = "required_capability"
"""The key in a command's `extras` of the protocol that a game needs for /help to list it."""

type CommandMethod[C, **P] = Callable[Concatenate[C, CommandContext, P], Response]
type CommandCallback[C, **P] = Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]


def write_command[C, **P](method: CommandMethod[C, P]) -> CommandCallback[C, P]:
    """Wrap a method that may change the campaign. Its reply is sent once that is committed."""
    return _wrap_method(method, is_write=True)


def read_command[C, **P](method: CommandMethod[C, P]) -> CommandCallback[C, P]:
    """Wrap a method that only reads, and so never waits for a commit."""
    return _wrap_method(method, is_write=False)


def available_everywhere[T](command: T) -> T:
    """Offer a command or a group cog in DMs too, and wherever a user has installed the app."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def _wrap_method[C, **P](method: CommandMethod[C, P], *, is_write: bool) -> CommandCallback[C, P]:
    @wraps(method)
    async def run_command(
        cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        try:
            await run_handler(
                interaction,
                lambda context: method(cog, context, *args, **kwargs),
                is_write=is_write,
            )
        except NameResolutionError as error:
            raise get_correction_cog(interaction.client).offer_corrections(
                interaction.id, interaction.user.id, partial(method, cog), kwargs, error
            ) from None

    setattr(run_command, HANDLER_ATTRIBUTE, CommandHandler(method, is_write))
    return run_command
