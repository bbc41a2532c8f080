"""The facts of one interaction, without Discord's types."""

from dataclasses import dataclass
from typing import Self

from bot.services.channel_access import FULL_ACCESS, ChannelAccess
from bot.tenant import Tenant


@dataclass(frozen=True, slots=True)
class InteractionInfo:
    interaction_id: int
    timestamp: int
    """Unix time."""
    user_id: int
    """0 for work that the bot does by itself."""
    guild_id: int
    """0 outside a guild."""
    channel_id: int
    parent_channel_id: int | None = None
    """The channel that contains `channel_id`, if that is a thread."""
    can_manage_guild: bool = False
    submitted_values: tuple[str, ...] = ()
    """The option that was selected from a menu, or the value of each field of a modal."""
    access: ChannelAccess = FULL_ACCESS

    @classmethod
    def for_system(cls, guild_id: int, channel_id: int, timestamp: int = 0) -> Self:
        """Return the interaction of no user, who is permitted to see only what is public."""
        return cls(0, timestamp, 0, guild_id, channel_id)

    @property
    def tenant(self) -> Tenant:
        return Tenant.from_ids(self.user_id, self.guild_id)
