"""The extension for the journal."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.history.details import DetailsCog
from cogs.history.log import LogCog
from cogs.history.undo import UndoCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, DetailsCog, LogCog, UndoCog)
