"""Deleting a campaign, after offering its export."""

from bot.services import campaigns, retention
from bot.services.context import CommandContext
from cogs.campaign.import_export import send_with_export
from cogs.component_ids.campaign import DeleteCampaignId
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.ui.interactions import Interaction, get_tenant
from cogs.ui.reply import Button, Reply
from cogs.ui.responses import DELIVERY_ERRORS, defer_if_slow, send_response
from cogs.ui.slow_work import scrub_erased_bytes
from rules.core.campaign import Campaign
from rules.errors import BudgetExceededError, UserError


def build_deletion_prompt(campaign_id: int, campaign: Campaign) -> Reply:
    """Return the question, which is sent with an export or else with the reason for its absence."""
    question = t"**Delete {campaign.name} for good?** This can't be undone."

    async def send_prompt(interaction: Interaction, reply: Reply) -> None:
        try:
            await send_with_export(campaign_id, interaction, reply)
        except (UserError, BudgetExceededError, *DELIVERY_ERRORS) as error:
            cause = "Discord did not take it." if isinstance(error, DELIVERY_ERRORS) else str(error)
            reply.lines = [question, t"⚠️ There is no export to save. {cause}"]
            await send_response(interaction, reply)

    return Reply(
        [question, "Save this export first: /campaign import can restore it."],
        [Button("Delete for good", DeleteCampaignId(), "danger")],
        visibility="private",
        sender=send_prompt,
    )


class CampaignDeletionCog(BaseCog):
    @write_component(DeleteCampaignId)
    def on_delete_click(self, context: CommandContext, _: DeleteCampaignId) -> Reply:
        campaign_id, campaign = campaigns.delete_campaign(context)

        async def purge_campaign(interaction: Interaction) -> None:
            await retention.purge_scope(self.bot.store, campaign_id, get_tenant(interaction))
            await scrub_erased_bytes(interaction)

        async def purge_and_send(interaction: Interaction, reply: Reply) -> None:
            await defer_if_slow(interaction, purge_campaign(interaction))
            await send_response(interaction, reply)

        return Reply([t"**{campaign.name} has been deleted**"], sender=purge_and_send)
