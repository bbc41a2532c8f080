"""Linking a channel, which may be another than the one that the command is run in."""

from functools import partial
from itertools import filterfalse
from typing import Annotated, override

import discord
from discord import app_commands

from bot.client import Skillthrow
from bot.services import channel_links
from bot.services.channel_links import ChannelLimitError
from bot.services.context import CommandContext
from cogs.dispatch.dispatcher import HandlerFunction, run_handler
from cogs.ui.formatting import format_channel
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply
from cogs.ui.responses import defer_if_slow, send_response
from rules.errors import UserError
from rules.markdown import Text

type Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _ChannelTransformer(app_commands.Transformer[Skillthrow]):
    """Passes a channel as Discord resolved it, since a hidden one may not be in the cache."""

    @property
    @override
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    @override
    def channel_types(self) -> list[discord.ChannelType]:
        return [
            discord.ChannelType.text,
            discord.ChannelType.news,
            discord.ChannelType.voice,
            discord.ChannelType.forum,
            discord.ChannelType.media,
            discord.ChannelType.public_thread,
            discord.ChannelType.private_thread,
        ]

    @override
    async def transform(self, interaction: Interaction, value: Channel, /) -> Channel:
        return value


ChannelOption = Annotated[Channel, _ChannelTransformer()]


def format_location(context: CommandContext, channel_id: int) -> Text:
    is_current = channel_id == context.interaction.channel_id
    return "here" if is_current else t"in {format_channel(channel_id)}"


def link_channel(name: str, channel: Channel | None, context: CommandContext) -> Reply:
    """Link the campaign `name` to `channel`, or by default to the interaction's."""
    if channel and not _can_write(channel.permissions):
        raise UserError("You can link only a channel that you can write in.")
    channel_id = channel.id if channel else context.interaction.channel_id
    try:
        campaign = channel_links.link_channel(context, name, channel_id)
    except ChannelLimitError as error:
        retry = partial(link_channel, name, channel)
        sender = partial(_retry_without_deleted, error.channel_ids, retry)
        return Reply([str(error)], visibility="private", sender=sender)
    headline = t"**{campaign.name} is played {format_location(context, channel_id)} now**"
    is_current = channel_id == context.interaction.channel_id
    # An Undo button works only in a channel of its campaign, which this one may not be.
    return Reply([headline], warns_of_access=is_current, hide_undo=not is_current)


def _can_write(permissions: discord.Permissions) -> bool:
    return permissions.administrator or (permissions.view_channel and permissions.send_messages)


async def _retry_without_deleted(
    channel_ids: list[int], retry: HandlerFunction, interaction: Interaction, error_reply: Reply
) -> None:
    """Forget the channels that were deleted while the bot was offline, and run `retry` if any."""
    client = interaction.client
    if deleted_ids := await defer_if_slow(interaction, _list_deleted_ids(client, channel_ids)):
        await channel_links.forget_channels(client.store, interaction.guild_id or 0, deleted_ids)
        await run_handler(interaction, retry)
    else:
        await send_response(interaction, error_reply)


async def _list_deleted_ids(client: Skillthrow, channel_ids: list[int]) -> list[int]:
    deleted_ids = []
    for channel_id in filterfalse(client.get_channel, channel_ids):  # archived threads too
        try:
            await client.fetch_channel(channel_id)
        except discord.NotFound:
            deleted_ids.append(channel_id)
        except discord.Forbidden:
            continue
    return deleted_ids
