"""What the bot can do in a channel by itself. Answering an interaction needs none of it."""

from dataclasses import dataclass
from enum import Enum, auto


class Installation(Enum):
    """How the app is installed where an interaction takes place."""

    COMPLETE = auto()
    WITHOUT_BOT_USER = auto()
    """The guild added the commands alone."""
    USER_ONLY = auto()
    """The caller installed the app, and the guild did not."""


@dataclass(frozen=True, slots=True)
class MissingPermission:
    name: str
    """As Discord's settings show it."""
    purpose: str


@dataclass(frozen=True, slots=True)
class ChannelAccess:
    installation: Installation = Installation.COMPLETE
    can_edit: bool = True
    can_post: bool = True
    missing_permissions: tuple[MissingPermission, ...] = ()
    is_outside_private_thread: bool = False
    """Whether the channel is a private thread that the bot user is not a member of."""
    invite_link: str = ""


FULL_ACCESS = ChannelAccess()
