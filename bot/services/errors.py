"""Errors that the interface answers with more than their message."""

from rules.errors import UserError

STALE_COMPONENT_MESSAGE = "That button is out of date. Use the command again for a new one."


class NoCampaignError(UserError):
    """The channel has no campaign, and the caller can start one."""


class NoCharacterError(UserError):
    """The caller has no character, and can create one."""

    def __init__(self, message: str = "You have no character in this campaign yet.") -> None:
        super().__init__(message)


class StaleComponentError(UserError):
    """A component refers to something that no longer exists, or that the caller may not see."""

    def __init__(self, message: str = STALE_COMPONENT_MESSAGE) -> None:
        super().__init__(message)


class ChannelAccessError(UserError):
    """The bot lacks access to the channel. The message says what it can't do."""


class NotInstalledError(ChannelAccessError):
    """The caller has installed the app, and the guild has not."""

    def __init__(self) -> None:
        super().__init__("I can roll dice here, but not run a campaign")
