"""The /campaign commands."""

from typing import Annotated, Literal

import discord
from discord import app_commands

from bot.services import campaigns, channel_links, house_rules, members
from bot.services.context import CommandContext
from cogs.campaign.channel_links import ChannelOption, format_location, link_channel
from cogs.campaign.deletion import build_deletion_prompt
from cogs.campaign.house_rules import build_house_rule_list_reply, build_house_rule_reply
from cogs.campaign.import_export import build_export_reply, import_campaign_file
from cogs.campaign.start_form import build_start_reply
from cogs.campaign.status import build_status_reply
from cogs.component_ids.campaign import HouseRulePageId, StatusPageId
from cogs.dispatch.autocomplete import OptionValues, autocomplete_from
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component
from cogs.options import NameOption
from cogs.ui.formatting import format_mention, format_mentions
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply, build_private_reply
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.registry import GAMES

_GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]


def _list_setting_names(context: CommandContext, options: OptionValues) -> list[str]:
    return house_rules.list_setting_names(context, options.get("rule", ""))


RuleOption = Annotated[
    str, autocomplete_from(lambda context, _: house_rules.get_rules_by_name(context))
]
SettingOption = Annotated[str, autocomplete_from(_list_setting_names)]
CampaignOption = Annotated[
    str, autocomplete_from(lambda context, _: channel_links.get_linkable_ids_by_name(context))
]


class CampaignCog(BaseGroupCog, name="campaign"):
    """The game played in this channel."""

    @app_commands.command(name="start")
    @app_commands.choices(game=_GAME_CHOICES)
    @write_command
    def start_campaign(
        self, context: CommandContext, name: NameOption, game: str = "troopers"
    ) -> Reply:
        """Start a campaign in this channel, with you as its GM.

        Args:
            name: What to call it
            game: The rules that it plays by
        """
        return build_start_reply(campaigns.start_campaign(context, name, game))

    @app_commands.command(name="players")
    @write_command
    def manage_players(
        self,
        context: CommandContext,
        admit: discord.User | None = None,
        remove: discord.User | None = None,
        newcomers: Literal["open", "closed"] | None = None,
    ) -> Reply:
        """List the players or, as GM, choose who plays.

        Args:
            admit: Let someone play
            remove: Stop someone playing. Their characters are kept
            newcomers: Whether anyone may join by making a character
        """
        changes: list[Text] = []
        if admit:
            changes.append(t"{format_mention(admit.id)} is admitted")
        if remove:
            changes.append(t"{format_mention(remove.id)} is removed")
        if newcomers:
            changes.append(t"the campaign is {newcomers} to newcomers")
        if changes:
            members.update_admission(
                context,
                admitted_id=admit.id if admit else None,
                removed_id=remove.id if remove else None,
                is_closed=newcomers == "closed" if newcomers else None,
            )
        players = format_mentions(members.list_player_ids(context), ", ") or "nobody yet"
        if changes:
            return Reply(
                [t"**Players changed**: {join_text(', and ', changes)}", t"-# Playing: {players}"]
            )
        policy = "Closed to newcomers." if context.campaign.is_closed else "Anyone may join."
        return build_private_reply(t"**Players:** {players}", t"-# {policy}")

    @app_commands.command(name="gm")
    @write_command
    def change_gm(
        self,
        context: CommandContext,
        member: discord.User,
        change: Literal["replace", "add", "remove"] = "replace",
    ) -> Reply:
        """Hand the campaign over, or share it. A member with Manage Server can too.

        Args:
            member: Who
            change: Whether they replace the GMs, join them or step down
        """
        gm_ids = members.change_gms(context, member.id, change, is_bot=member.bot)
        subject = "The GMs are" if len(gm_ids) > 1 else "The GM is"
        return Reply([t"**{subject} now {format_mentions(gm_ids, ' and ')}**"])

    @app_commands.command(name="rules")
    @write_command
    def manage_house_rules(
        self,
        context: CommandContext,
        rule: RuleOption | None = None,
        setting: SettingOption | None = None,
    ) -> Reply:
        """See the house rules or, as GM, change one.

        Args:
            rule: Which one
            setting: What it is to be
        """
        if not (rule or setting):
            return build_house_rule_list_reply(context)
        if not rule:
            raise UserError("Say which rule that setting is for.")
        if not setting:
            return build_house_rule_reply(context, rule)
        changed_rule = house_rules.change_setting(context, rule, setting)
        new_setting = changed_rule.format_setting(context.campaign.house_rules)
        return Reply([t"**House rule: {changed_rule.name} is now {new_setting}**"])

    @read_component(HouseRulePageId)
    def on_rule_page_click(self, context: CommandContext, button: HouseRulePageId) -> Reply:
        return build_house_rule_list_reply(context, button.page_index)

    @read_component(StatusPageId)
    def on_status_page_click(self, context: CommandContext, button: StatusPageId) -> Reply:
        return build_status_reply(context, button.page_index)

    @app_commands.command(name="status")
    @read_command
    def show_status(self, context: CommandContext) -> Reply:
        """See what waits for you, what you have missed, and how the party is."""
        return build_status_reply(context)

    @app_commands.command(name="away")
    @app_commands.rename(is_back="back")
    @write_command
    def set_away(
        self, context: CommandContext, is_back: bool = False, player: discord.User | None = None
    ) -> Reply:
        """Be left out of new fights, requests, splits and XP for a while.

        Args:
            is_back: True when you return
            player: GM only: mark someone else
        """
        user_id = player.id if player else context.user_id
        members.set_away(context, user_id, is_away=not is_back)
        return Reply([t"**{format_mention(user_id)} is {'back' if is_back else 'away'}**"])

    @app_commands.command(name="pings")
    @app_commands.rename(allows_pings="wanted")
    @write_command
    def set_pings(self, context: CommandContext, allows_pings: bool) -> Reply:
        """Choose whether reminders and nudges ping you.

        Args:
            allows_pings: False to opt out
        """
        members.set_pings(context, allows_pings=allows_pings)
        verb = "wants" if allows_pings else "wants no"
        return Reply([t"**{format_mention(context.user_id)} {verb} reminders or nudges**"])

    @app_commands.command(name="link")
    @write_command
    def link_channel(
        self, context: CommandContext, name: CampaignOption, channel: ChannelOption | None = None
    ) -> Reply:
        """As GM, play a campaign in another channel too, or bring one back from the archive.

        Args:
            name: Which campaign
            channel: Such as a forum, for all of its posts. This channel, if not given
        """
        return link_channel(name, channel, context)

    @app_commands.command(name="unlink")
    @write_command
    def unlink_channel(
        self, context: CommandContext, channel: ChannelOption | None = None
    ) -> Reply:
        """As GM, stop playing the campaign in a channel.

        Args:
            channel: Which. This channel, if not given
        """
        channel_id = channel.id if channel else context.interaction.channel_id
        campaign = channel_links.unlink_channel(context, channel_id)
        location = format_location(context, channel_id)
        return Reply([t"**{campaign.name} is no longer played {location}**"], hide_undo=True)

    @app_commands.command(name="archive")
    @write_command
    def archive_campaign(self, context: CommandContext) -> Reply:
        """As GM, put the campaign away and free its channels. Everything is kept."""
        campaign = channel_links.archive_campaign(context)
        lines: list[Text] = [
            t"**{campaign.name} is archived**",
            t"-# /campaign link brings it back",
        ]
        return Reply(lines, hide_undo=True)

    @app_commands.command(name="export")
    @read_command
    def export_campaign(self, context: CommandContext) -> Reply:
        """As GM, download the whole campaign as one file."""
        return build_export_reply(campaigns.authorize_export(context), context.campaign)

    @app_commands.command(name="delete")
    @read_command
    def confirm_deletion(self, context: CommandContext) -> Reply:
        """As GM, erase the campaign for good. It asks first."""
        return build_deletion_prompt(campaigns.authorize_deletion(context), context.campaign)

    @app_commands.command(name="import")
    async def import_campaign(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported campaign in this channel, with you as a GM.

        Args:
            file: From /campaign export
        """
        await import_campaign_file(interaction, file)
