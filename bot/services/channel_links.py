"""Choosing the channels that a campaign is played in."""

from collections.abc import Collection

from bot.models import ChannelCampaignLink, GuildCampaignLink
from bot.services.channel_access import Installation
from bot.services.context import CommandContext
from bot.services.errors import NotInstalledError
from bot.services.state.records import NOT_IN_GUILD_MESSAGE
from bot.store import Store, Transaction
from bot.store.records import build_record_key
from bot.tenant import Tenant
from rules.core.campaign import Campaign
from rules.core.combat_state import CombatState
from rules.core.name_matching import find_by_name
from rules.errors import UserError

MAX_CHANNELS_PER_CAMPAIGN = 50


class ChannelLimitError(UserError):
    """The campaign has `MAX_CHANNELS_PER_CAMPAIGN`, some of which may have been deleted."""

    def __init__(self, channel_ids: list[int]) -> None:
        super().__init__(
            f"A campaign can have {MAX_CHANNELS_PER_CAMPAIGN} channels, with all of their threads."
        )
        self.channel_ids = channel_ids


def require_unlinked(context: CommandContext, channel_id: int) -> None:
    """Raise `UserError` unless a campaign can be linked to `channel_id`."""
    interaction = context.interaction
    records = context.transaction.records
    if not interaction.guild_id:
        raise UserError(NOT_IN_GUILD_MESSAGE)
    if interaction.access.installation is Installation.USER_ONLY:
        raise NotInstalledError
    if link := records.get(interaction.guild_id, ChannelCampaignLink, channel_id):
        campaign = records.get(link.campaign_id, Campaign)
        assert campaign, f"campaign {link.campaign_id} is linked to a channel, but does not exist"
        location = "here" if channel_id == interaction.channel_id else "there"
        raise UserError(
            f"{campaign.name} is already played {location}. Use another channel or a thread."
        )


def get_linkable_ids_by_name(context: CommandContext) -> dict[str, int]:
    """Return the guild's campaigns that the caller is a GM of or, for a manager, all of them."""
    records = context.transaction.records
    ids_by_name: dict[str, int] = {}
    for campaign_id in map(int, records.get_all(context.interaction.guild_id, GuildCampaignLink)):
        campaign = records.get(campaign_id, Campaign)
        if campaign and (
            context.user_id in campaign.gm_ids or context.interaction.can_manage_guild
        ):
            name = campaign.name
            if name in ids_by_name:
                name = f"{name} ({len(ids_by_name) + 1})"
            ids_by_name[name] = campaign_id
    return ids_by_name


def list_channel_ids(context: CommandContext) -> list[int]:
    """Return the channels that are linked to the campaign. An archived campaign has none."""
    campaign_id = context.records.require_campaign_id()
    links = context.transaction.records.get_all(context.interaction.guild_id, ChannelCampaignLink)
    return [int(key) for key, link in links.items() if link.campaign_id == campaign_id]


def link_channel(context: CommandContext, campaign_name: str, channel_id: int) -> Campaign:
    """Play one of the caller's campaigns in `channel_id` too."""
    require_unlinked(context, channel_id)
    ids_by_name = get_linkable_ids_by_name(context)
    context.switch_campaign(
        find_by_name(campaign_name, ids_by_name, "You run no campaign here called")
    )
    if len(channel_ids := list_channel_ids(context)) >= MAX_CHANNELS_PER_CAMPAIGN:
        raise ChannelLimitError(channel_ids)
    add_link(context, channel_id)
    return context.campaign


def unlink_channel(context: CommandContext, channel_id: int) -> Campaign:
    """Stop playing the campaign in `channel_id`, which must not be its only channel."""
    context.permissions.require_gm("unlink a channel", allow_manager=True)
    channel_ids = list_channel_ids(context)
    is_current = channel_id == context.interaction.channel_id
    if channel_id not in channel_ids and is_current:
        raise UserError(
            "This thread only follows its channel. Unlink the channel, with the channel option."
        )
    if channel_id not in channel_ids:
        raise UserError(f"That channel is not linked to {context.campaign.name}.")
    if channel_ids == [channel_id]:
        subject = "This" if is_current else "That"
        raise UserError(f"{subject} is its only channel. Use /campaign archive.")
    if context.records.get(CombatState, channel_id):
        location = "here" if is_current else "there"
        raise UserError(f"There is a fight {location}. End it, or /combat move it, first.")
    _delete_link(context, channel_id)
    return context.campaign


def archive_campaign(context: CommandContext) -> Campaign:
    """Unlink every channel of the campaign, and keep its data."""
    context.permissions.require_gm("archive the campaign", allow_manager=True)
    for channel_id in list_channel_ids(context):
        _delete_link(context, channel_id)
    return context.campaign


async def forget_channels(store: Store, guild_id: int, channel_ids: Collection[int]) -> None:
    """Unlink channels that have been deleted. A campaign that loses its last one is archived."""

    def list_linked_ids(transaction: Transaction) -> list[int]:
        return [
            channel_id
            for channel_id in channel_ids
            if transaction.records.get(guild_id, ChannelCampaignLink, channel_id)
        ]

    def delete_links(transaction: Transaction) -> None:
        for channel_id in channel_ids:
            subject = build_record_key(ChannelCampaignLink, channel_id)
            transaction.bulk.write_body(guild_id, subject, None)

    tenant = Tenant(guild_id, guild_id)
    if await store.read(list_linked_ids, tenant):
        await store.write(delete_links, tenant=tenant)


def add_link(context: CommandContext, channel_id: int) -> None:
    link = ChannelCampaignLink(campaign_id=context.records.require_campaign_id())
    context.transaction.records.put(context.interaction.guild_id, link, channel_id)


def _delete_link(context: CommandContext, channel_id: int) -> None:
    guild_id = context.interaction.guild_id
    context.transaction.records.delete(guild_id, ChannelCampaignLink, channel_id)
