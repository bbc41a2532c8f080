"""The column lists of the tables that are partitioned by scope.

Rows are converted to and from named tuples by position, so the name of an attribute is independent
of the name of its column.
"""

from dataclasses import dataclass
from typing import Literal

STACK_COLUMNS = "name, note, price, encumbrance, quantity, claimed, spent"
"""In the field order of `ItemStack`."""
REVISION_COLUMNS = "owner, subject, before, after"
"""In the field order of `Revision`."""
DELTA_COLUMNS = "holder, key, quantity, claimed, spent, before, after, secret"
"""In the field order of `InventoryDelta`."""


@dataclass(frozen=True, slots=True)
class ScopedTable:
    """A table whose first column is `scope`. Both column lists omit that column."""

    name: str
    key_columns: str
    columns: str

    def build_insert(self, command: Literal["INSERT", "REPLACE"] = "INSERT") -> str:
        """Return a statement whose positional parameters are the scope and each of `columns`."""
        placeholders = ", ".join("?" for _ in self.columns.split(","))
        return f"{command} INTO {self.name} (scope, {self.columns}) VALUES (?, {placeholders})"


RECORDS = ScopedTable("records", key_columns="subject", columns="subject, body")
STACKS = ScopedTable("stacks", key_columns="holder, key", columns=f"holder, key, {STACK_COLUMNS}")
JOURNAL = ScopedTable(
    "journal",
    key_columns="number",
    columns=(
        "number, guild, user, at, kind, visibility, summary, detail, "
        "faces, typed, request, undone_by, toggles"
    ),
)
REVISIONS = ScopedTable(
    "revisions", key_columns="number, owner, subject", columns=f"number, {REVISION_COLUMNS}"
)
MOVEMENTS = ScopedTable(
    "movements", key_columns="number, holder, key", columns=f"number, {DELTA_COLUMNS}"
)

SCOPED_TABLES = {table.name: table for table in (RECORDS, STACKS, JOURNAL, REVISIONS, MOVEMENTS)}

ENTRY_COLUMNS = f"scope, {JOURNAL.columns}"
"""In the field order of `JournalEntry`."""
