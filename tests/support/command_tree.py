"""The bot's commands and handlers, loaded without a store or a connection."""

import asyncio
import inspect

from discord import AppCommandOptionType, AppCommandType

from bot.client import Skillthrow
from cogs.dispatch.dispatcher import get_dispatcher


def load_bot():
    bot = Skillthrow(store=None)
    asyncio.run(bot.load_extensions())
    return bot


def index_commands(bot):
    """Return each command that can be run, by its name with the slash, such as "/party add"."""
    return {
        f"/{command.qualified_name}": command
        for top_level in bot.tree.get_commands(type=AppCommandType.chat_input)
        for command in getattr(top_level, "commands", [top_level])
    }


def index_context_menus(bot):
    """Return each user or message context menu by its name, such as "Edit speech"."""
    menu_types = AppCommandType.user, AppCommandType.message
    return {
        menu.name: menu
        for menu_type in menu_types
        for menu in bot.tree.get_commands(type=menu_type)
    }


def convert_options(command, options):
    """Return `options`, which have the names that users see, by their parameters' names.

    An integer for a string option is converted to its digits, as if a user had typed them.
    """
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    arguments = {}
    for display_name, value in options.items():
        parameter = parameters[display_name]
        needs_conversion = parameter.type is AppCommandOptionType.string and isinstance(value, int)
        arguments[parameter.name] = str(value) if needs_conversion else value
    return arguments


def build_handler(command, options):
    """Return a function that runs the method of `command` on a context, with no transaction."""
    method = inspect.unwrap(command.callback)
    arguments = convert_options(command, options)
    return lambda context: method(command.binding, context, **arguments)


def is_write_command(command):
    return inspect.getclosurevars(command.callback).nonlocals["is_write"]


BOT = load_bot()
COMMANDS = index_commands(BOT)
CONTEXT_MENUS = index_context_menus(BOT)
DISPATCHER = get_dispatcher(BOT)
ROUTER = DISPATCHER.router
