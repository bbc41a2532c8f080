"""The extension for campaigns."""

from bot.client import Skillthrow
from cogs.campaign.cog import CampaignCog
from cogs.campaign.deletion import CampaignDeletionCog
from cogs.campaign.start_form import CampaignFormCog
from cogs.dispatch.handlers import add_cogs


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, CampaignCog, CampaignFormCog, CampaignDeletionCog)
