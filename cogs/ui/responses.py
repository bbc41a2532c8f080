"""Sending a reply or a modal to Discord."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any, cast

import aiohttp
import discord

from cogs.ui.interactions import Acknowledgement, get_state, is_menu_selection
from cogs.ui.render import Destination, render_message, render_modal
from cogs.ui.reply import (
    ComponentSelector,
    Modal,
    Reply,
    Response,
    build_private_reply,
)
from cogs.ui.used_components import render_remaining_view

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
DEFER_AFTER_SECONDS = 1.0
SEPARATE_POST_MESSAGE = "-# Posted apart, so that your options stay private"
POSTING_MESSAGE = "-# Posting…"

UNKNOWN_INTERACTION_CODE = 10062
ALREADY_ACKNOWLEDGED_CODE = 40060
AUTOMOD_CODES = frozenset({200000, 240000})
"""For a message that AutoMod or the harmful links filter has blocked."""


def is_outage(error: Exception) -> bool:
    """Return whether `error`, one of `DELIVERY_ERRORS`, is no fault of the request's."""
    if not isinstance(error, discord.HTTPException) or isinstance(
        error, discord.DiscordServerError
    ):
        return True
    return error.status == HTTPStatus.TOO_MANY_REQUESTS


def is_acknowledged(interaction: discord.Interaction) -> bool:
    return interaction.response.is_done() or get_state(interaction).is_acknowledged


async def acknowledge(
    interaction: discord.Interaction, *, is_private: bool = True, updates_source: bool = False
) -> None:
    """Meet the three-second deadline without the reply, unless it has been met already.

    With `updates_source`, that is an empty update of the clicked message. So it is for a menu,
    which does not send the same selection again until its message is updated.
    """
    if is_acknowledged(interaction):
        return
    state = get_state(interaction)
    updates_source = updates_source or is_menu_selection(interaction)
    try:
        if updates_source:
            await interaction.response.edit_message()
        else:
            await interaction.response.defer(ephemeral=is_private, thinking=True)
    except discord.HTTPException as error:
        state.is_expired = error.code == UNKNOWN_INTERACTION_CODE
        # discord.py repeats a request after a 5xx, although the first may have taken effect.
        if error.code != ALREADY_ACKNOWLEDGED_CODE:
            raise
    state.is_acknowledged = True
    placeholder_type = _get_placeholder_type(is_private=is_private)
    state.acknowledgement = Acknowledgement.SOURCE_UPDATE if updates_source else placeholder_type


async def defer_if_slow[T](interaction: discord.Interaction, awaitable: Awaitable[T]) -> T:
    """Return the result of `awaitable`. Acknowledge first if it takes `DEFER_AFTER_SECONDS`."""
    future = asyncio.ensure_future(awaitable)
    await asyncio.wait([future], timeout=DEFER_AFTER_SECONDS)
    if not future.done():
        with suppress(*DELIVERY_ERRORS):  # sending the reply reports a failure that persists
            await acknowledge(interaction)
    return await future


async def send_response(interaction: discord.Interaction, response: Response) -> int | None:
    """Answer `interaction`, or follow up. Return the id of the new message, if there is one."""
    if isinstance(response, Modal):
        await _send_modal(interaction, response)
        return None
    reply = _drop_oversized_files(response, interaction.filesize_limit)
    state = get_state(interaction)
    if not reply.is_private and state.has_secret_options:
        return await _post_separately(interaction, reply)
    source = _get_editable_source(interaction)
    is_replacement = reply.edits_in_place or (reply.closes_source and reply.is_private)
    if source and is_replacement and source.flags.ephemeral == reply.is_private:
        if reply.files:  # an upload can take longer than the deadline
            await acknowledge(interaction, updates_source=True)
        await _edit_original(interaction, render_message(reply, Destination.EXISTING_MESSAGE))
        return None
    if source and reply.closes_source and source.flags.ephemeral:
        return await _send_and_delete_source(interaction, reply)
    if source and reply.used_components:
        await _remove_used_components(interaction, source, reply.used_components)
    elif reply.files or is_menu_selection(interaction):
        await acknowledge(interaction, is_private=reply.is_private)
    if state.acknowledgement is _get_placeholder_type(is_private=reply.is_private):
        return await _edit_original(interaction, render_message(reply, Destination.PLACEHOLDER))
    if state.acknowledgement is _get_placeholder_type(is_private=not reply.is_private):
        return await _send_and_delete_placeholder(interaction, reply)
    if not is_acknowledged(interaction):
        callback = await interaction.response.send_message(
            **render_message(reply), ephemeral=reply.is_private
        )
        return callback.message_id
    state.acknowledgement = None
    return await _send_followup(interaction, reply)


async def post_message(interaction: discord.Interaction, reply: Reply) -> int:
    """Send `reply` as an ordinary message in its channel, and return the message's id."""
    channel_id = reply.channel_id or interaction.channel_id or 0
    channel = interaction.client.get_partial_messageable(channel_id)
    message = await channel.send(**render_message(reply))
    return message.id


async def edit_message(
    client: discord.Client, channel_id: int, message_id: int, reply: Reply
) -> discord.Message:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    return await message.edit(**render_message(reply, Destination.EXISTING_MESSAGE))


def is_in_other_guild(client: discord.Client, channel_id: int, guild_id: int | None) -> bool:
    """Return whether a stored channel id is known to belong to a guild other than `guild_id`."""
    guild = getattr(client.get_channel(channel_id), "guild", None)
    return guild is not None and guild.id != guild_id


def _get_placeholder_type(*, is_private: bool) -> Acknowledgement:
    return Acknowledgement.PRIVATE_PLACEHOLDER if is_private else Acknowledgement.PUBLIC_PLACEHOLDER


def _get_editable_source(interaction: discord.Interaction) -> discord.Message | None:
    """Return the message whose component was used, if the interaction can still edit it."""
    is_source_original = get_state(interaction).acknowledgement is Acknowledgement.SOURCE_UPDATE
    return interaction.message if is_source_original or not is_acknowledged(interaction) else None


async def _send_and_delete_source(interaction: discord.Interaction, reply: Reply) -> int:
    await acknowledge(interaction, updates_source=True)
    message_id = await _send_followup(interaction, reply)
    await _delete_original(interaction)
    return message_id


async def _remove_used_components(
    interaction: discord.Interaction, source: discord.Message, used_components: ComponentSelector
) -> None:
    """Update `source`. A failure is ignored, since a handler rejects a component that is stale."""
    custom_id = cast("dict[str, str]", interaction.data)["custom_id"]
    view = render_remaining_view(source, custom_id, used_components)
    with suppress(*DELIVERY_ERRORS):
        await _edit_original(interaction, {"view": view})


async def _delete_original(interaction: discord.Interaction) -> None:
    get_state(interaction).acknowledgement = None
    with suppress(*DELIVERY_ERRORS):
        await interaction.delete_original_response()


async def _send_modal(interaction: discord.Interaction, modal: Modal) -> None:
    if is_acknowledged(interaction):  # a modal can only be the first response
        notice = build_private_reply("I was too slow to open the form. Try again.")
        await send_response(interaction, notice)
        return
    await interaction.response.send_modal(render_modal(modal))
    if is_menu_selection(interaction):  # reset the menu, in case the modal is dismissed
        with suppress(*DELIVERY_ERRORS):
            await interaction.edit_original_response()


def _drop_oversized_files(reply: Reply, max_bytes: int) -> Reply:
    oversized_names = [name for name, content in reply.files.items() if len(content) > max_bytes]
    if not oversized_names:
        return reply
    warnings = (
        t"⚠️ **{name} is not attached**: Discord takes {max_bytes / 10**6:.3g} MB at most here."
        for name in oversized_names
    )
    files = {name: content for name, content in reply.files.items() if name not in oversized_names}
    return replace(reply, lines=[*reply.lines, *warnings], files=files)


async def _edit_original(interaction: discord.Interaction, arguments: dict[str, Any]) -> int | None:
    """Replace the placeholder or, if there is none, the message whose component was used."""
    if not is_acknowledged(interaction):
        await interaction.response.edit_message(**arguments)
        return None
    message = await interaction.edit_original_response(**arguments)
    get_state(interaction).acknowledgement = None
    return message.id


async def _send_and_delete_placeholder(interaction: discord.Interaction, reply: Reply) -> int:
    """Send `reply` after a placeholder whose visibility, which can't be changed, is not its own."""
    if reply.is_private:
        await interaction.delete_original_response()
        get_state(interaction).acknowledgement = None
        return await _send_followup(interaction, reply)
    # Until the placeholder is filled, a followup would fill it and stay private.
    await _edit_original(interaction, {"content": POSTING_MESSAGE})
    message_id = await _send_followup(interaction, reply)
    await _delete_original(interaction)
    return message_id


async def _send_followup(interaction: discord.Interaction, reply: Reply) -> int:
    message = await interaction.followup.send(
        **render_message(reply), ephemeral=reply.is_private, wait=True
    )
    return int(message.id)


async def _post_separately(interaction: discord.Interaction, reply: Reply) -> int:
    """Answer in private, and post `reply` as a channel message, which shows no options."""
    state = get_state(interaction)
    has_notice = True
    if state.acknowledgement is Acknowledgement.PRIVATE_PLACEHOLDER:
        await _edit_original(interaction, {"content": SEPARATE_POST_MESSAGE})
    elif is_acknowledged(interaction) or is_menu_selection(interaction):
        await acknowledge(interaction)
        has_notice = False
    else:
        await interaction.response.send_message(SEPARATE_POST_MESSAGE, ephemeral=True)
    try:
        return await post_message(interaction, reply)
    except discord.HTTPException as error:
        if error.code in AUTOMOD_CODES:
            raise
        return await _send_followup(interaction, reply)  # this needs no permission
    finally:
        if has_notice:
            await _delete_original(interaction)
