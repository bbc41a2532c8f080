"""The extension for items and money."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.inventory.award_forms import AwardFormCog
from cogs.inventory.gear import GearCog
from cogs.inventory.gear_panel import GearPanelCog
from cogs.inventory.gear_view import GearComponentCog
from cogs.inventory.hold_actions import ContainerActionCog
from cogs.inventory.hold_view import ContainerViewCog
from cogs.inventory.ledger import LedgerCog
from cogs.inventory.panels import PanelCog
from cogs.inventory.party import PartyCog
from cogs.inventory.shop import ShopCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(
        bot,
        PartyCog,
        ContainerViewCog,
        ContainerActionCog,
        LedgerCog,
        GearCog,
        GearComponentCog,
        GearPanelCog,
        PanelCog,
        ShopCog,
        AwardFormCog,
    )
