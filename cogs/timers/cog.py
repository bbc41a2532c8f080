"""The one loop that fires due timers, and posts reminders."""

import hashlib
import logging
from collections.abc import Mapping
from itertools import batched

import discord
from discord.ext import commands, tasks

from bot.client import Skillthrow
from bot.models import Reminder
from bot.services.timers import DeliveryResult, DueReminder, TimerRunner
from cogs.dispatch.handlers import BaseCog
from cogs.ui.command_mentions import insert_command_mentions
from cogs.ui.formatting import format_mentions
from cogs.ui.interactions import get_unix_time
from cogs.ui.render import render_message
from cogs.ui.reply import Reply
from cogs.ui.responses import AUTOMOD_CODES, DELIVERY_ERRORS, is_in_other_guild, is_outage
from rules.markdown import Text, format_free_text

log = logging.getLogger(__name__)

CHECK_SECONDS = 20
PINGS_PER_MESSAGE = 40
"""So many fit in one message with the longest reminder."""

_NONCE_BYTES = 12
"""Discord allows a nonce 25 characters."""


class TimerCog(BaseCog):
    def __init__(self, bot: Skillthrow) -> None:
        super().__init__(bot)
        self._runner = TimerRunner(bot.store, bot.has_bot_user, self._post_reminder)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the loop. Before this, the bot's guilds are not known."""
        if not self.fire_timers.is_running():
            self.fire_timers.change_interval(seconds=CHECK_SECONDS)
            self.fire_timers.start()

    async def cog_unload(self) -> None:
        self.fire_timers.cancel()

    @tasks.loop()
    async def fire_timers(self) -> None:
        try:
            await self._runner.fire_due_timers(get_unix_time())
        except Exception:
            log.exception("Could not fire the due timers")

    async def _post_reminder(self, reminder: DueReminder) -> DeliveryResult:
        """Post `reminder`. Its nonce makes Discord ignore a message that it already has."""
        channel_id = reminder.timer.channel_id
        if is_in_other_guild(self.bot, channel_id, reminder.timer.guild_id):
            return DeliveryResult.REJECTED
        channel = self.bot.get_partial_messageable(channel_id)
        try:
            for index, reply in enumerate(_build_reminder_replies(reminder, self.bot.command_ids)):
                identity = f"{reminder.identity}/{index}".encode()
                nonce = hashlib.blake2b(identity, digest_size=_NONCE_BYTES).hexdigest()
                await channel.send(**render_message(reply), nonce=nonce)
        except DELIVERY_ERRORS as error:
            log.warning("Could not post a reminder in channel %d: %s", channel_id, error)
            return _classify_failure(error)
        return DeliveryResult.DELIVERED


def _classify_failure(error: Exception) -> DeliveryResult:
    if is_outage(error):
        return DeliveryResult.OUTAGE
    if isinstance(error, discord.Forbidden) and error.code not in AUTOMOD_CODES:
        return DeliveryResult.FORBIDDEN
    return DeliveryResult.REJECTED


def _build_reminder_replies(reminder: DueReminder, command_ids: Mapping[str, int]) -> list[Reply]:
    """Return the reminder, followed by a message for each further batch of pings."""
    first_ids, *later_batches = [*batched(reminder.user_ids, PINGS_PER_MESSAGE, strict=False)] or [
        ()
    ]
    timer = reminder.timer
    mentions = format_mentions(first_ids)
    lines: list[Text]
    if isinstance(timer, Reminder):
        lines = [t"**⏰ {format_free_text(timer.text)}**", mentions]
    else:
        headline = t"**⏰ The table is waiting for your {'throw' if timer.request_id else 'turn'}**"
        hint = insert_command_mentions(t"-# /campaign pings turns these off", command_ids)
        lines = [headline, mentions, hint]
    return [
        Reply(lines, pinged_user_ids=first_ids),
        *(
            Reply([format_mentions(user_ids)], pinged_user_ids=user_ids)
            for user_ids in later_batches
        ),
    ]
