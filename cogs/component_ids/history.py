"""The components of undo, redo and the log."""

from cogs.ui.components import ComponentId


class UndoId(ComponentId, key="undo"):
    is_personal: bool
    entry_number: int


class ConfirmUndoId(ComponentId, key="undo.confirm"):
    is_personal: bool
    newest_entry_number: int
    oldest_entry_number: int
    entry_count: int


class RedoId(ComponentId, key="redo"):
    scope: int
    undo_entry_number: int


class DetailsId(ComponentId, key="details"):
    entry_number: int
    page_index: int = -1
    """-1 opens the first page in a new message."""


class ChooseDetailsId(ComponentId, key="details.choose"):
    """A menu whose values are the numbers of entries."""


class RollLogPageId(ComponentId, key="rolls"):
    user_id: int
    """0 for everyone."""
    page_index: int


class ChangeLogPageId(ComponentId, key="changes"):
    page_index: int
