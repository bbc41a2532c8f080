"""The buttons that take a newcomer to their first campaign or character."""

from cogs.component_ids.campaign import CampaignFormId
from cogs.component_ids.character import CharacterFormId
from cogs.component_ids.dispatch import ReadCommandId
from cogs.ui.reply import Button

START_CAMPAIGN_BUTTON = Button("Start a campaign", CampaignFormId(), "primary")
CREATE_CHARACTER_BUTTONS = (
    Button("Make a quick character", CharacterFormId(is_quick=True), "primary"),
    Button("Make one step by step", CharacterFormId(is_quick=False)),
)
PANEL_BUTTON = Button("Play", ReadCommandId("play"))
