"""The errors that several layers handle, other than those that are shown to users."""


class StartupError(Exception):
    """The bot or a CLI command cannot run. The message gives the cause and the remedy."""


class DuplicateInteractionError(Exception):
    """A write with the same interaction id has already been run."""
