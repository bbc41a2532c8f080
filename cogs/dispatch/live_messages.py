"""Editing live messages when their campaign changes.

Refreshes are coalesced. The first is sent at once, and any number that follow within the bot's
`refresh_interval` become one more, which stays well within Discord's rate limit for a channel.
Newer messages are edited first, and a channel that rejects an edit is left alone for a while.
"""

import asyncio
import logging
import zlib
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import discord

from bot.backoff import Backoff
from bot.client import Skillthrow
from bot.models import LiveMessage
from bot.services.context import CommandContext
from bot.services.live_messages import MAX_LIVE_MESSAGES, LiveMessageRepository
from bot.services.visibility import is_gm_only
from cogs.dispatch.handlers import ComponentRouter
from cogs.ui.channel_access import get_channel_access
from cogs.ui.components import get_campaign_tag
from cogs.ui.formatting import render_lines
from cogs.ui.interactions import Interaction, get_tenant, get_unix_time
from cogs.ui.reply import Reply, Section
from cogs.ui.responses import AUTOMOD_CODES, DELIVERY_ERRORS, edit_message, is_outage
from rules.errors import UserError
from rules.markdown import format_lines

log = logging.getLogger(__name__)

MIN_RETRY_SECONDS = 30
MAX_RETRY_SECONDS = 3_600
MAX_OUTAGE_RETRIES = 5
OLD_MESSAGE_AGE = timedelta(hours=1)
"""Discord allows a channel about three edits in six seconds of messages that are this old."""

_CLOSED_THREAD_CODES = frozenset({50083, 160005})
"""For an archived thread, and a locked one."""


class LiveMessageUpdater:
    def __init__(self, bot: Skillthrow, get_router: Callable[[], ComponentRouter]) -> None:
        self._bot = bot
        self._get_router = get_router
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._stale_campaign_ids: set[int] = set()
        self._outage_counts = Counter[int]()
        """The edits that Discord has failed during each campaign's current task."""
        self._channel_backoff = Backoff[int](MIN_RETRY_SECONDS, MAX_RETRY_SECONDS)

    async def add_message(
        self, interaction: Interaction, campaign_id: int, message_id: int, reply: Reply
    ) -> None:
        """Keep the message `message_id`, which shows `reply`, up to date."""
        assert reply.refresh_id, "reply.refresh_id must be set for a live message"
        message = LiveMessage(
            refresh_id=reply.refresh_id.encode(),
            channel_id=interaction.channel_id or 0,
            message_id=message_id,
            digest=_compute_digest(reply),
        )
        guild_id = interaction.guild_id or 0
        repository = LiveMessageRepository(self._bot.store, campaign_id, guild_id)
        if await repository.add_message(message, get_tenant(interaction), self._digest_view):
            self.schedule_refresh(interaction, campaign_id)

    async def record_edit(
        self, interaction: Interaction, campaign_id: int, message_id: int, reply: Reply
    ) -> None:
        """Store that the response to `interaction` has made `message_id` show `reply`."""
        if reply.refresh_id:
            await self.add_message(interaction, campaign_id, message_id, reply)
            return
        repository = LiveMessageRepository(self._bot.store, campaign_id, interaction.guild_id or 0)
        await repository.save_digests({message_id: None})

    def schedule_refresh(self, interaction: Interaction, campaign_id: int) -> None:
        """Refresh the live messages of `campaign_id`, which `interaction` has changed."""
        guild_id = interaction.guild_id or 0
        channel_id = interaction.channel_id or 0
        if get_channel_access(interaction).can_edit:  # nor is it archived, since it is in use
            self._channel_backoff.reset_delay(channel_id)
        else:
            self._channel_backoff.record_failure(channel_id, get_unix_time())
        self._stale_campaign_ids.add(campaign_id)
        if campaign_id not in self._tasks:
            repository = LiveMessageRepository(self._bot.store, campaign_id, guild_id)
            self._tasks[campaign_id] = asyncio.create_task(self._refresh_while_stale(repository))

    async def _refresh_while_stale(self, repository: LiveMessageRepository) -> None:
        campaign_id = repository.campaign_id
        try:
            while campaign_id in self._stale_campaign_ids and not self._bot.is_closed():
                self._stale_campaign_ids.remove(campaign_id)
                if digests := await self._edit_changed_messages(repository):
                    await repository.save_digests(digests)
                    await asyncio.sleep(self._bot.refresh_interval)
        except Exception:
            log.exception("Could not refresh the live messages of campaign %d", campaign_id)
        finally:
            self._stale_campaign_ids.discard(campaign_id)
            del self._outage_counts[campaign_id]
            del self._tasks[campaign_id]

    async def _edit_changed_messages(
        self, repository: LiveMessageRepository
    ) -> dict[int, int | None]:
        """Return the result of `_edit_message` for each message that needed an edit, by its id."""
        views = await repository.build_views(self._build_view)
        newest_messages = {message.refresh_id: message for message, _ in views}
        is_over_limit = len(views) > MAX_LIVE_MESSAGES
        free_slot_count = MAX_LIVE_MESSAGES - len(newest_messages)
        digests: dict[int, int | None] = {}
        throttled_channel_ids = set()
        for message, reply in reversed(views):
            is_superseded = message is not newest_messages[message.refresh_id]
            is_stale = _compute_digest(reply) != message.digest or (is_superseded and is_over_limit)
            if is_stale and self._channel_backoff.is_waiting(message.channel_id, get_unix_time()):
                if is_superseded or not reply.refresh_id:
                    digests[message.message_id] = None
            elif is_stale and _is_old(message) and message.channel_id in throttled_channel_ids:
                self._stale_campaign_ids.add(repository.campaign_id)  # for the next pass
            elif is_stale:
                digests[message.message_id] = await self._edit_message(
                    repository.campaign_id,
                    message,
                    reply,
                    is_superseded=is_superseded,
                    can_stay_live=free_slot_count > 0,
                )
                if _is_old(message):
                    throttled_channel_ids.add(message.channel_id)
            if is_superseded and digests.get(message.message_id, message.digest) is not None:
                free_slot_count -= 1
        return digests

    async def _edit_message(
        self,
        campaign_id: int,
        message: LiveMessage,
        reply: Reply,
        *,
        is_superseded: bool,
        can_stay_live: bool,
    ) -> int | None:
        """Return the digest of what `message` now shows, or None if it is no longer live.

        A superseded message stays live only if it is pinned and `can_stay_live`.
        """
        edit = partial(edit_message, self._bot, message.channel_id, message.message_id)
        try:
            edited_message = await edit(reply)
            if is_superseded and reply.refresh_id and not (edited_message.pinned and can_stay_live):
                lines = [reply.lines[0], t"-# There is a newer one."]
                await edit(Reply(lines))
                return None
        except DELIVERY_ERRORS as error:
            log.info("Could not refresh message %d: %s", message.message_id, error)
            if isinstance(error, discord.NotFound):
                return None
            if _is_channel_failure(error):
                self._channel_backoff.record_failure(message.channel_id, get_unix_time())
            elif is_outage(error) and self._outage_counts[campaign_id] < MAX_OUTAGE_RETRIES:
                self._outage_counts[campaign_id] += 1
                self._stale_campaign_ids.add(campaign_id)
                return message.digest
            return message.digest if reply.refresh_id and not is_superseded else None
        return _compute_digest(reply) if reply.refresh_id else None

    def _build_view(self, context: CommandContext, refresh_id: str) -> Reply:
        try:
            reply = self._get_router().resolve_call(refresh_id)(context)
        except UserError as error:  # what it showed no longer exists
            return Reply([t"-# {str(error)}"])
        assert isinstance(reply, Reply), f"the handler of {refresh_id!r} returned a modal"
        parts: list[Reply | Section] = [reply, *reply.sections]
        for part in parts:
            part.lines = [
                line
                for line in render_lines(part.lines)
                if not is_gm_only(context, line, is_redacted=reply.is_redacted)
            ]
        reply.campaign_tag = get_campaign_tag(context.campaign_id)
        return reply

    def _digest_view(self, context: CommandContext, refresh_id: str) -> int:
        return _compute_digest(self._build_view(context, refresh_id))


def _is_old(message: LiveMessage) -> bool:
    age = discord.utils.utcnow() - discord.utils.snowflake_time(message.message_id)
    return age > OLD_MESSAGE_AGE


def _is_channel_failure(error: Exception) -> bool:
    """Return whether `error` means that no message in its channel can be edited at present."""
    if not isinstance(error, discord.HTTPException) or error.code in AUTOMOD_CODES:
        return False
    return isinstance(error, discord.Forbidden) or error.code in _CLOSED_THREAD_CODES


def _compute_digest(reply: Reply) -> int:
    """Return a checksum of `reply`, which also changes when it stops being live."""
    final_marker = "" if reply.refresh_id else "final"
    text = format_lines(reply.list_lines())
    return zlib.crc32(f"{text}{reply.list_components()}{final_marker}".encode())
