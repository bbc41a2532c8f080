"""The components of lookups and of a user's personal data."""

from cogs.ui.components import ComponentId


class OpenLookupId(ComponentId, key="lookup"):
    entry_key: str


class LookupPageId(ComponentId, key="lookup.page"):
    page_index: int
    entry_key: str


class ShareLookupId(ComponentId, key="lookup.share"):
    entry_key: str


class DownloadDataId(ComponentId, key="privacy.data"):
    """Exports the caller's data."""


class ErasurePromptId(ComponentId, key="privacy.ask"):
    """Asks the caller to confirm `EraseDataId`."""


class EraseDataId(ComponentId, key="privacy.erase"):
    """Erases the caller's data."""


class HelpPageId(ComponentId, key="help"):
    page_number: int
    """0 is the overview. The list of commands counts from 1."""
    command_name: str = ""
    """The command or group to describe instead of that list."""
