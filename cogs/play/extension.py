"""The extension for the /play panel."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.play.cog import PlayCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, PlayCog)
