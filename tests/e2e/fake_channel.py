"""A channel of the fake Discord, and what the bot user may do in it."""

from dataclasses import dataclass, field
from http import HTTPStatus

import discord

from bot.client import PERMISSIONS
from tests.e2e.http_json import ApiError
from tests.e2e.protocol import ErrorCode


def build_default_permissions():
    """Return those of the invite link, without Manage Webhooks: the fake has no webhooks."""
    return PERMISSIONS & ~discord.Permissions(manage_webhooks=True)


@dataclass
class FakeChannel:
    id: int
    guild_id: int = 0
    """0 until an interaction has come from it."""
    type: discord.ChannelType = discord.ChannelType.text
    parent_id: int | None = None
    app_permissions: discord.Permissions = field(default_factory=build_default_permissions)
    user_permissions: discord.Permissions = field(default_factory=build_default_permissions)
    is_bot_member: bool = True
    """False for a private thread that the bot user has not been added to."""
    is_archived: bool = False
    is_deleted: bool = False

    def require_access(self, *, has_bot_user):
        """Raise `ApiError` unless the bot user can edit its own messages here."""
        if self.is_deleted:
            raise ApiError(HTTPStatus.NOT_FOUND, ErrorCode.UNKNOWN_CHANNEL)
        if not (has_bot_user and self.app_permissions.view_channel and self.is_bot_member):
            raise ApiError(HTTPStatus.FORBIDDEN, ErrorCode.MISSING_ACCESS)

    def require_send_permission(self):
        permissions = self.app_permissions
        if not (
            permissions.send_messages_in_threads if self.parent_id else permissions.send_messages
        ):
            raise ApiError(HTTPStatus.FORBIDDEN, ErrorCode.MISSING_PERMISSIONS)

    def build_payload(self):
        payload = {
            "id": str(self.id),
            "guild_id": str(self.guild_id),
            "type": self.type.value,
            "name": "general",
            "position": 0,
        }
        if not self.parent_id:
            return payload
        return payload | {
            "parent_id": str(self.parent_id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.is_archived,
                "auto_archive_duration": 60,
                "archive_timestamp": "2027-01-01T00:00:00+00:00",
            },
        }
