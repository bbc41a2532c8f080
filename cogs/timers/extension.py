"""The extension for timers."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.timers.cog import TimerCog
from cogs.timers.guilds import GuildEventCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, GuildEventCog, TimerCog)
