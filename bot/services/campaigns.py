"""Starting, exporting and deleting campaigns."""

from bot.models import GuildCampaignLink
from bot.services.channel_links import add_link, require_unlinked
from bot.services.context import CommandContext
from bot.services.retention import unlink_campaign
from rules.core.campaign import Campaign
from rules.core.name_matching import find_by_name, validate_name
from rules.errors import UserError
from rules.registry import GAMES


def require_vacant_channel(context: CommandContext) -> None:
    """Raise `UserError` unless a campaign can be started in the interaction's channel."""
    guild_id = context.interaction.guild_id
    records = context.transaction.records
    require_unlinked(context, context.interaction.channel_id)
    if len(records.get_all(guild_id, GuildCampaignLink)) >= GuildCampaignLink.max_count:
        raise UserError(
            f"A server can have {GuildCampaignLink.max_count} campaigns. Delete one first."
        )


def start_campaign(context: CommandContext, name: str, game_key: str) -> Campaign:
    """Create a campaign in the interaction's channel, with the caller as its GM."""
    game_type = find_by_name(game_key, GAMES, "I don't know the game")
    require_vacant_channel(context)
    name = validate_name(name, "A campaign's name")
    campaign_id = context.interaction.interaction_id
    context.switch_campaign(campaign_id)
    campaign = Campaign(name=name, game=game_type.key, gm_ids=[context.user_id])
    context.records.put(campaign)
    context.transaction.records.put(context.interaction.guild_id, GuildCampaignLink(), campaign_id)
    add_link(context, context.interaction.channel_id)
    return campaign


def authorize_export(context: CommandContext) -> int:
    """Return the campaign's id, or raise `UserError` unless the caller may export it."""
    context.permissions.require_gm("export the campaign")
    return context.records.require_campaign_id()


def authorize_deletion(context: CommandContext) -> int:
    """Return the campaign's id, or raise `UserError` unless the caller may delete it."""
    context.permissions.require_gm("delete the campaign")
    return context.records.require_campaign_id()


def delete_campaign(context: CommandContext) -> tuple[int, Campaign]:
    """Make the campaign unreachable, and return it with its id for `retention.purge_scope`."""
    campaign_id = authorize_deletion(context)
    campaign = context.campaign
    interaction = context.interaction
    unlink_campaign(context.transaction, interaction.guild_id, campaign_id, interaction.timestamp)
    return campaign_id, campaign
