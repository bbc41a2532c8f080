"""The components that start and delete a campaign."""

from cogs.ui.components import ComponentId


class CampaignFormId(ComponentId, key="campaign.ask"):
    """Opens the modal of `StartCampaignId`."""


class StartCampaignId(ComponentId, key="campaign.start"):
    """A modal with the name and the game."""


class DeleteCampaignId(ComponentId, key="campaign.erase"):
    """Confirms the deletion."""


class StatusPageId(ComponentId, key="campaign.status"):
    page_index: int


class HouseRulePageId(ComponentId, key="campaign.rules"):
    page_index: int
