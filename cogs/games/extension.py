"""The extension for the games' own commands."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.games.blaster import BlasterCog
from cogs.games.traveller import TravellerCog
from cogs.games.troopers import TroopersCog
from cogs.games.vehicles import VehicleCog
from cogs.games.vitality import VitalityCog
from cogs.games.xerospace import XerospaceCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(
        bot, TroopersCog, BlasterCog, XerospaceCog, TravellerCog, VitalityCog, VehicleCog
    )
