"""The extension for general information."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.general.help import HelpCog
from cogs.general.lookup import LookupCog
from cogs.general.privacy import PrivacyCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, LookupCog, HelpCog, PrivacyCog)
