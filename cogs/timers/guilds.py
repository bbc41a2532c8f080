"""The listeners that notice when the bot has left a guild, or a guild has deleted a channel."""

import discord
from discord.ext import commands

from bot.client import Skillthrow
from bot.services import retention
from bot.services.channel_links import forget_channels
from cogs.dispatch.handlers import BaseCog
from cogs.ui.interactions import get_unix_time


class GuildEventCog(BaseCog):
    """An outage is not a removal: Discord still lists the guild, as unavailable."""

    def __init__(self, bot: Skillthrow) -> None:
        super().__init__(bot)
        self._guilds_at_disconnect: dict[int, list[discord.Guild]] = {}
        """By shard."""

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        guilds = [guild for guild in self.bot.guilds if guild.shard_id == shard_id]
        self._guilds_at_disconnect[shard_id] = guilds

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Find the guilds that removed the bot while the shard had no session.

        Discord sends no event for those. discord.py replaces each guild that the new session
        lists, and leaves the others in its cache.
        """
        for guild in self._guilds_at_disconnect.pop(shard_id, ()):
            if self.bot.get_guild(guild.id) is guild:
                self.bot.departed_guild_ids.add(guild.id)
            else:
                self.bot.departed_guild_ids.discard(guild.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        if self.bot.is_ready():
            await self.reconcile_guilds()

    @commands.Cog.listener("on_ready")
    async def reconcile_guilds(self) -> None:
        """Start and cancel erasure timers for the joins and removals that had no event."""
        present_ids = {guild.id for guild in self.bot.guilds} - self.bot.departed_guild_ids
        await retention.reconcile_guilds(self.bot.store, present_ids, get_unix_time())

    @commands.Cog.listener("on_guild_available")
    async def confirm_guild(self, guild: discord.Guild) -> None:
        self.bot.departed_guild_ids.discard(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.confirm_guild(guild)
        await retention.record_guild_join(self.bot.store, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.record_guild_removal(self.bot.store, guild.id, get_unix_time())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await forget_channels(self.bot.store, channel.guild.id, [channel.id])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await forget_channels(self.bot.store, event.guild_id, [event.thread_id])
