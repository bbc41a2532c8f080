"""The extension for the GM's tools."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.gm.cog import GmCog
from cogs.gm.encounters import EncounterCog
from cogs.gm.forms import GmFormCog
from cogs.gm.homebrew import HomebrewCog
from cogs.gm.notes import NoteCog
from cogs.gm.reminders import ReminderCog
from cogs.gm.throw_requests import ThrowRequestCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(
        bot, GmCog, EncounterCog, NoteCog, ThrowRequestCog, ReminderCog, GmFormCog, HomebrewCog
    )
