"""Journal entries, and who may see them. `bot.store.journal` reads and writes them."""

from typing import Literal, NamedTuple

from rules.markdown import Markup

type Visibility = Literal["public", "private", "gm"]


class JournalEntry(NamedTuple):
    """One roll, change or undo. The field order is that of `bot.store.tables.ENTRY_COLUMNS`."""

    scope: int
    number: int
    guild_id: int
    """0 outside a guild."""
    user_id: int
    """0 if the user is unknown or has been erased."""
    timestamp: int
    """Unix time."""
    kind: Literal["roll", "change", "undo"]
    visibility: Visibility
    summary: str
    detail: str = ""
    """The rest of the reply, if dice were rolled."""
    faces: str | None = None
    """JSON: the faces that were rolled, by the dice's number of sides."""
    notation: str | None = None
    """The input of a /roll."""
    request: str | None = None
    """JSON: the parameters that are needed to repeat the action."""
    undone_by: int | None = None
    """The entry that reverted this one, or 0 if it stands and can no longer be reverted."""
    toggles: str | None = None
    """JSON: the entries that this one reverted (negative numbers) and reapplied (positive)."""

    @property
    def is_gm_only(self) -> bool:
        return self.visibility == "gm"

    def list_lines(self) -> list[Markup]:
        """Return the summary and each line of the detail."""
        text = f"{self.summary}\n{self.detail}".strip()
        return [Markup(line) for line in text.split("\n")]


class Viewer(NamedTuple):
    """The user for whom the journal is read."""

    user_id: int
    is_gm: bool

    def can_see(self, entry: JournalEntry) -> bool:
        """Return whether the visibility of `entry` includes this viewer."""
        if entry.visibility == "private":
            is_author = entry.user_id != 0 and entry.user_id == self.user_id
            # A player can hide a roll from the GM, but not a change to the game.
            return is_author or (self.is_gm and entry.kind == "change")
        return entry.visibility == "public" or self.is_gm


class Movement(NamedTuple):
    """A change in one stack's quantity."""

    name: str
    quantity: int
    balance: int
    """The holder's quantity after the change."""


class LedgerEntry(NamedTuple):
    entry: JournalEntry
    movements: list[Movement]
    """The first few of one holder, with any money first."""
    omitted_count: int
