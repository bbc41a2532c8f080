"""Reading and writing many rows at once, without journalling them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from bot.journal import JournalEntry
from bot.store.inventory import StackRow, write_stacks
from bot.store.records import write_body
from bot.store.tables import ENTRY_COLUMNS, SCOPED_TABLES, STACK_COLUMNS
from rules.core.currency import MONEY_KEY
from rules.core.inventory import ItemStack

_ROWS_PER_CHUNK = 500


class RowChunk(NamedTuple):
    """Rows of one table without their scope, as JSON, which is compact to send to a process."""

    table: str
    rows_json: bytes


class HolderTotals(NamedTuple):
    """Aggregates over the stacks of one holder. Only `credits` includes money."""

    holder: str
    kind_count: int
    max_quantity: int
    credits: int


class LedgerMovement(NamedTuple):
    """A change in the quantity of one item of one holder."""

    holder: str
    item_name: str
    quantity: int


class DueTimer(NamedTuple):
    """The row of a timer record."""

    scope: int
    subject: str
    body: str


class BulkOperations:
    """Row access that bypasses the caches and the change tracking of a transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def list_subjects(self, scope: int) -> list[str]:
        """Return the subject of each record of `scope`."""
        rows = self._db.execute("SELECT subject FROM records WHERE scope = ?", (scope,))
        return [subject for [subject] in rows]

    def get_bodies(self, scope: int) -> dict[str, str]:
        """Return the JSON of each record of `scope`, by subject."""
        return dict(self._db.execute("SELECT subject, body FROM records WHERE scope = ?", (scope,)))

    def iter_stacks(self, scope: int) -> Iterator[tuple[str, ItemStack]]:
        """Yield the holder and the value of each stack of `scope`."""
        rows = self._db.execute(
            f"SELECT holder, {STACK_COLUMNS} FROM stacks WHERE scope = ?", (scope,)
        )
        return ((holder, ItemStack._make(values)) for holder, *values in rows)

    def list_holder_totals(self, scope: int) -> list[HolderTotals]:
        """Return the totals of each holder that has a stack in `scope`."""
        rows = self._db.execute(
            """SELECT holder,
                count(*) FILTER (WHERE key != :money_key),
                max(iif(key != :money_key, quantity, 0)),
                max(iif(key = :money_key, quantity, 0))
            FROM stacks WHERE scope = :scope GROUP BY holder""",
            {"scope": scope, "money_key": MONEY_KEY},
        )
        return list(map(HolderTotals._make, rows))

    def iter_entries(self, scope: int) -> Iterator[JournalEntry]:
        """Yield the whole journal, newest first. The caller must check each entry's visibility."""
        rows = self._db.execute(
            f"SELECT {ENTRY_COLUMNS} FROM journal WHERE scope = ? ORDER BY number DESC", (scope,)
        )
        return map(JournalEntry._make, rows)

    def list_ledger_movements(self, entry: JournalEntry) -> list[LedgerMovement]:
        """Return the movements of `entry` that change a quantity and are not secret."""
        rows = self._db.execute(
            """SELECT holder, coalesce(after, before) ->> 0, quantity FROM movements
            WHERE scope = ? AND number = ? AND quantity != 0 AND NOT secret""",
            (entry.scope, entry.number),
        )
        return list(map(LedgerMovement._make, rows))

    def list_scopes_with(self, kind: str) -> list[int]:
        """Return each scope that has a record of `kind`. This scans the whole table."""
        rows = self._db.execute(
            "SELECT DISTINCT scope FROM records WHERE subject GLOB ?", (f"{kind}/*",)
        )
        return [scope for [scope] in rows]

    def list_due_timers(self, now: int) -> list[DueTimer]:
        """Return the timers that are due at the Unix time `now` and not paused, earliest first."""
        rows = self._db.execute(
            """SELECT scope, subject, body FROM records INDEXED BY records_due
            WHERE subject GLOB 'timer.*' AND body ->> 'channel' IS NOT 0 AND body ->> 'due' <= ?
            ORDER BY body ->> 'due'""",
            (now,),
        )
        return list(map(DueTimer._make, rows))

    def reschedule_timer(self, scope: int, subject: str, due: int) -> None:
        """Set a timer's `due`, in its revisions too, so that undo and redo find no conflict."""
        parameters = {"scope": scope, "subject": subject, "due": due}
        self._db.execute(
            """UPDATE records SET body = json_set(body, '$.due', :due)
            WHERE scope = :scope AND subject = :subject""",
            parameters,
        )
        self._db.execute(
            """UPDATE revisions INDEXED BY revisions_by_subject
            SET before = json_set(before, '$.due', :due), after = json_set(after, '$.due', :due)
            WHERE scope = :scope AND subject = :subject""",
            parameters,
        )

    def write_body(self, scope: int, subject: str, body: str | None) -> None:
        """Store the JSON `body` without validating it, or delete the record if it is None."""
        write_body(self._db, scope, subject, body)

    def write_stacks(self, scope: int, rows: Sequence[StackRow]) -> None:
        """Store or delete the stack of each of `rows`."""
        write_stacks(self._db, scope, rows)

    def insert_rows(self, scope: int, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Insert `rows`, each with a value for each of `SCOPED_TABLES[table].columns`."""
        scoped_rows = [(scope, *row) for row in rows]
        self._db.executemany(SCOPED_TABLES[table].build_insert(), scoped_rows)

    def iter_chunks(self, scope: int) -> Iterator[RowChunk]:
        """Yield all rows of `scope`, in chunks that are each quick to insert."""
        for table in SCOPED_TABLES.values():
            rows = self._db.execute(
                f"SELECT {table.columns} FROM {table.name} WHERE scope = ?", (scope,)
            )
            for batch in batched(rows, _ROWS_PER_CHUNK, strict=False):
                yield RowChunk(table.name, json.dumps(batch, ensure_ascii=False).encode())

    def insert_chunk(self, scope: int, chunk: RowChunk) -> None:
        """Insert the rows of a chunk from `iter_chunks` into `scope`."""
        self.insert_rows(scope, chunk.table, json.loads(chunk.rows_json))
