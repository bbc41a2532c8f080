"""The connection to Discord, and the resources that the cogs share."""

import importlib
import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.application import (
    CODE_GRANT_MESSAGE,
    complete_install_settings,
    format_owner_contact,
    require_gateway_delivery,
)
from bot.command_sync import disable_user_installs, sync_commands
from bot.rate_limit import RateLimiter
from bot.services.runner import CommandRunner
from bot.shutdown import InFlightTracker
from bot.store import Store
from bot.worker_pool import WorkerPool
from rules.dice import DiceRoller, roll_system_dice

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,  # to edit live messages
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,  # for long sheets and portraits
    attach_files=True,  # for exports
    manage_webhooks=True,  # to speak with a character's name and portrait
)
REFRESH_INTERVAL_SECONDS = 2.0
"""The minimum time between edits of a campaign's live messages."""

# The bot has no voice features, so the host needs no warning about their dependencies.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def build_invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def list_extension_names() -> Sequence[str]:
    names: Sequence[str] = importlib.import_module("cogs").EXTENSIONS
    return names


def import_extensions() -> None:
    """Import every cog ahead of `Skillthrow.load_extensions`, which needs an event loop."""
    for name in list_extension_names():
        importlib.import_module(name)


class Skillthrow(commands.AutoShardedBot):
    """The bot. It has only slash commands, and reads no messages."""

    def __init__(
        self,
        store: Store,
        dice: DiceRoller = roll_system_dice,
        *,
        refresh_interval: float = REFRESH_INTERVAL_SECONDS,
        actions_per_minute: int = 0,
        shard_count: int | None = None,
        privacy_policy_url: str | None = None,
        host_contact: str | None = None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.store = store
        self.dice = dice
        self.refresh_interval = refresh_interval
        self.privacy_policy_url = privacy_policy_url
        """If None, the login sets it to the application's, if that has one."""
        self.host_contact = host_contact
        """If None, the login sets it to the application's owner."""
        self.rate_limiter = RateLimiter(actions_per_minute)
        self.runner = CommandRunner(store, dice, self.rate_limiter)
        self.in_flight = InFlightTracker()
        self.workers = WorkerPool()
        self.command_ids: dict[str, int] = {}
        """The id that mentions each slash command, by qualified name. The login sets it."""
        self.departed_guild_ids: set[int] = set()
        """The guilds that are still in the cache, although they have removed the bot."""

    def has_bot_user(self, guild_id: int) -> bool:
        return self.get_guild(guild_id) is not None and guild_id not in self.departed_guild_ids

    @property
    def invite_link(self) -> str:
        return build_invite_link(self.application_id or 0)

    async def setup_hook(self) -> None:
        """Configure the application and its commands. Raises `StartupError` if that fails."""
        application = self.application
        assert application, "`self.application` is None after the login"
        require_gateway_delivery(application)
        self.privacy_policy_url = self.privacy_policy_url or application.privacy_policy_url
        self.host_contact = self.host_contact or format_owner_contact(application)
        await complete_install_settings(application, PERMISSIONS)
        await self.load_extensions()
        if not application.user_integration_config:
            disable_user_installs(self.tree)
        self.command_ids = await sync_commands(self.tree, self.store, application.id)
        log.info("Invite the bot to a server: %s", self.invite_link)
        if application.bot_require_code_grant:
            log.warning(CODE_GRANT_MESSAGE)

    async def load_extensions(self) -> None:
        for name in list_extension_names():
            await self.load_extension(name)
