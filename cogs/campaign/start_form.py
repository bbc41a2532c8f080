"""Starting a campaign from a button."""

from bot.services import campaigns
from bot.services.context import CommandContext
from cogs.component_ids.campaign import CampaignFormId, StartCampaignId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS, PANEL_BUTTON
from cogs.ui.formatting import format_mentions
from cogs.ui.reply import Modal, ModalSelect, Reply, SelectOption
from rules.core.campaign import Campaign
from rules.core.name_matching import MAX_NAME_LENGTH
from rules.core.wizard import TextField
from rules.markdown import Text
from rules.registry import GAMES


def build_start_reply(campaign: Campaign) -> Reply:
    title = GAMES[campaign.game].title
    lines: list[Text] = [
        t"**{campaign.name} begins**",
        t"{title}, with {format_mentions(campaign.gm_ids)} as GM. Make a character!",
        t"-# /play opens your private panel at any time",
    ]
    return Reply(lines, [*CREATE_CHARACTER_BUTTONS, PANEL_BUTTON], warns_of_access=True)


class CampaignFormCog(BaseCog):
    @read_component(CampaignFormId)
    def open_start_modal(self, context: CommandContext, _: CampaignFormId) -> Modal:
        campaigns.require_vacant_channel(context)
        options = [SelectOption(game.title, key) for key, game in GAMES.items()]
        return Modal(
            "Start a campaign",
            StartCampaignId(),
            [TextField("Its name", "The Weyn Expedition", max_length=MAX_NAME_LENGTH)],
            ModalSelect("Game", "game", options),
        )

    @write_component(StartCampaignId)
    def on_start_submit(self, context: CommandContext, _: StartCampaignId) -> Reply:
        name, game_key = context.interaction.submitted_values
        reply = build_start_reply(campaigns.start_campaign(context, name, game_key))
        reply.closes_source = True
        return reply
