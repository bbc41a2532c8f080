"""The exit statuses that tell a service manager whether a restart can succeed."""

from bot.errors import StartupError

FAILURE_STATUS = 1
CONFIGURATION_ERROR_STATUS = 78
"""`EX_CONFIG` in sysexits.h. The documented systemd unit does not restart after it."""


class ConfigurationError(StartupError):
    """A setting is missing or invalid, so every start fails until the host changes it."""
