"""SQLite connections: asynchronous ones for the bot, and synchronous ones for worker processes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import aiosqlite

from bot.store.migrations import migrate_database
from bot.store.transaction import Transaction

BUSY_TIMEOUT_SECONDS = 1.0
_CURSOR_CHUNK_SIZE = 64
"""The default of `aiosqlite.connect`. The constructor has none."""


class AsyncConnection(aiosqlite.Connection):
    """A connection in autocommit mode, with a thread of its own."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            lambda: sqlite3.connect(path, timeout=BUSY_TIMEOUT_SECONDS, autocommit=True),
            _CURSOR_CHUNK_SIZE,
        )

    async def run_function[T, *Args](
        self, function: Callable[[sqlite3.Connection, *Args], T], *args: *Args
    ) -> T:
        """Return `function(db, *args)`, called on the connection's thread.

        This costs one thread round trip in total, where `execute` costs one per statement.
        """
        result: T = await self._execute(function, self._conn, *args)  # type: ignore[no-untyped-call]
        return result


@contextmanager
def open_snapshot(path: Path) -> Iterator[Transaction]:
    """Yield a read-only transaction on the database at `path`, for a worker process."""
    with closing(sqlite3.connect(path, autocommit=True)) as db:
        db.executescript("PRAGMA query_only = ON; BEGIN")
        yield Transaction(db)


@contextmanager
def open_scratch_database() -> Iterator[Transaction]:
    """Yield a transaction on an empty in-memory database, in which to validate an import."""
    with closing(sqlite3.connect(":memory:", autocommit=True)) as db:
        migrate_database(db)
        db.execute("BEGIN")
        yield Transaction(db)
