"""The owner of a unit of work, by which threads and processes are scheduled fairly."""

from typing import NamedTuple


class Tenant(NamedTuple):
    """The user and the guild that a unit of work is charged to."""

    user_id: int
    guild_id: int
    """Outside a guild, the user's id."""

    @classmethod
    def from_ids(cls, user_id: int, guild_id: int | None) -> Tenant:
        """Return the tenant of `user_id`. `guild_id` is None or 0 outside a guild."""
        return cls(user_id, guild_id or user_id)


SYSTEM_TENANT = Tenant(user_id=0, guild_id=0)
"""For work that no user requested, such as timers and maintenance."""
