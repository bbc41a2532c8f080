"""Posting, editing and deleting a speech, through a webhook or as the bot."""

import logging
import re
from contextlib import suppress

import discord

from bot.keyed_semaphore import KeyedSemaphore
from cogs.ui.interactions import Interaction
from cogs.ui.render import Destination, render_message
from cogs.ui.reply import Reply, build_private_reply
from cogs.ui.responses import AUTOMOD_CODES, DELIVERY_ERRORS, acknowledge, send_response

log = logging.getLogger(__name__)

WEBHOOK_NAME = "Skillthrow"

_FORBIDDEN_NAME_GAP = re.compile(r"(?<=c)(?=lyde)|(?<=d)(?=iscord)", re.IGNORECASE)
"""Discord rejects a webhook's username that contains one of these words unbroken."""
_HAIR_SPACE = "\u200a"
_WEBHOOK_CHANNEL_TYPES = (discord.TextChannel, discord.VoiceChannel, discord.ForumChannel)

type WebhookChannel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel


class SpeechSender:
    """Its methods are values for `Reply.sender`. Webhooks' tokens are held in memory only."""

    def __init__(self) -> None:
        self._webhooks: dict[int, discord.Webhook] = {}
        self._webhook_locks = KeyedSemaphore(1)

    async def send_speech(
        self, name: str, speech: Reply, interaction: Interaction, fallback: Reply
    ) -> None:
        """Send `speech` through a webhook under `name` or, if that is not possible, `fallback`."""
        if not (channel := _find_webhook_channel(interaction)):
            await send_response(interaction, fallback)
            return
        await send_response(interaction, build_private_reply(t"-# Speaking as {name}…"))
        try:
            webhook = await self._find_webhook(channel, can_create=True)
            assert webhook, "`_find_webhook` returned None although `can_create` is True"
            await webhook.send(
                **render_message(speech),
                username=_FORBIDDEN_NAME_GAP.sub(_HAIR_SPACE, name),
                avatar_url=fallback.portrait or discord.utils.MISSING,
                thread=_get_thread(interaction),
                wait=True,
            )
        except DELIVERY_ERRORS as error:  # the webhook was deleted, or the name was rejected
            if getattr(error, "code", None) in AUTOMOD_CODES:
                raise
            log.info("Could not speak through a webhook in channel %d: %s", channel.id, error)
            self._webhooks.pop(channel.id, None)
            await send_response(interaction, fallback)
        finally:
            with suppress(*DELIVERY_ERRORS):
                await interaction.delete_original_response()

    async def replace_speech(
        self,
        message_id: int,
        replacement: Reply | None,
        interaction: Interaction,
        confirmation: Reply,
        *,
        is_fallback: bool,
    ) -> None:
        """Edit the message `message_id`, or delete it if `replacement` is None, and confirm it."""
        await acknowledge(interaction)
        change_message = _change_own_message if is_fallback else self._change_webhook_message
        try:
            is_changed = await change_message(interaction, message_id, replacement)
        except DELIVERY_ERRORS as error:
            if getattr(error, "code", None) in AUTOMOD_CODES:
                raise
            log.info("Could not change the speech %d: %s", message_id, error)
            is_changed = False
        failure = build_private_reply(
            t"**I can't change that message.** It or my webhook has been deleted, or I lack "
            t"View Channel or Manage Webhooks here."
        )
        await send_response(interaction, confirmation if is_changed else failure)

    async def _change_webhook_message(
        self, interaction: Interaction, message_id: int, replacement: Reply | None
    ) -> bool:
        channel = _find_webhook_channel(interaction)
        webhook = await self._find_webhook(channel, can_create=False) if channel else None
        if not webhook:
            return False
        thread = _get_thread(interaction)
        if replacement:
            arguments = render_message(replacement, Destination.EXISTING_MESSAGE)
            await webhook.edit_message(message_id, **arguments, thread=thread)
        else:
            await webhook.delete_message(message_id, thread=thread)
        return True

    async def _find_webhook(
        self, channel: WebhookChannel, *, can_create: bool
    ) -> discord.Webhook | None:
        """Return the channel's webhook. It is fetched after a restart, so no token is stored."""
        async with self._webhook_locks.acquire_permit(channel.id):
            if channel.id not in self._webhooks:
                for webhook in await channel.webhooks():
                    if webhook.token and webhook.name == WEBHOOK_NAME:
                        self._webhooks.setdefault(channel.id, webhook)
            if can_create and channel.id not in self._webhooks:
                self._webhooks[channel.id] = await channel.create_webhook(name=WEBHOOK_NAME)
            return self._webhooks.get(channel.id)


async def _change_own_message(
    interaction: Interaction, message_id: int, replacement: Reply | None
) -> bool:
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    message = channel.get_partial_message(message_id)
    if replacement:
        await message.edit(**render_message(replacement, Destination.EXISTING_MESSAGE))
    else:
        await message.delete()
    return True


def _get_thread(interaction: Interaction) -> discord.Thread:
    """Return the value of a webhook's `thread` parameter, which is `MISSING` outside a thread."""
    channel = interaction.channel
    thread: discord.Thread = discord.utils.MISSING
    return channel if isinstance(channel, discord.Thread) else thread


def _find_webhook_channel(interaction: Interaction) -> WebhookChannel | None:
    """Return the channel, or a thread's parent, if the bot can use a webhook in it."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    is_permitted = interaction.app_permissions.manage_webhooks
    has_bot_user = interaction.client.has_bot_user(interaction.guild_id or 0)
    if isinstance(parent, _WEBHOOK_CHANNEL_TYPES) and is_permitted and has_bot_user:
        return parent
    return None
