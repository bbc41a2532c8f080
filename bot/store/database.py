"""The open database: one writer and a pool of readers.

A unit of work is a synchronous function that runs on a connection's thread. It cannot await, so no
Discord call happens inside a transaction, and the event loop never waits for the disk.
"""

import asyncio
import math
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

from bot.keyed_semaphore import KeyedSemaphore
from bot.models import PendingCompaction
from bot.store.backups import create_backup
from bot.store.compaction import compact_if_pending, try_checkpoint
from bot.store.connections import AsyncConnection
from bot.store.database_file import (
    FULL_FSYNC_PRAGMA,
    lock_database,
    require_sqlite_version,
    restrict_permissions,
    wrap_database_errors,
)
from bot.store.journal import GLOBAL_SCOPE
from bot.store.migrations import migrate_database
from bot.store.transaction import Transaction
from bot.store.write_queue import WriteQueue
from bot.tenant import SYSTEM_TENANT, Tenant

type Work[T] = Callable[[Transaction], T]

MAX_ONLINE_COMPACTION_BYTES = 30_000_000
_READER_COUNT = 3
_MAX_CHECKPOINT_ATTEMPTS = 600
_CHECKPOINT_RETRY_SECONDS = 0.1


class Store:
    """The database at `path`, as an asynchronous context manager.

    Entering it locks and migrates the file, and raises `StartupError` if that fails.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = AsyncConnection(path)
        self._write_queue = WriteQueue(self._writer)
        self._idle_readers = asyncio.LifoQueue[AsyncConnection]()
        self._read_permits_by_user = KeyedSemaphore(1)
        self._read_permits_by_guild = KeyedSemaphore(_READER_COUNT - 1)

    async def __aenter__(self) -> Self:
        require_sqlite_version()
        with wrap_database_errors(self.path):
            async with AsyncExitStack() as exit_stack:
                exit_stack.enter_context(lock_database(self.path))
                restrict_permissions(self.path)
                await exit_stack.enter_async_context(self._writer)
                await self._prepare_database()
                for _ in range(_READER_COUNT):
                    reader = AsyncConnection(self.path)
                    await exit_stack.enter_async_context(reader)
                    await reader.executescript("PRAGMA query_only = ON")
                    self._idle_readers.put_nowait(reader)
                self._exit_stack = exit_stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._write_queue.wait_until_empty()
        await self._exit_stack.aclose()

    async def read[T](self, work: Work[T], tenant: Tenant = SYSTEM_TENANT) -> T:
        """Return the result of `work` on one snapshot of the committed data.

        Neither the user nor the guild of `tenant` can occupy every reader.
        """
        async with (
            self._read_permits_by_user.acquire_permit(tenant.user_id or tenant.guild_id),
            self._read_permits_by_guild.acquire_permit(tenant.guild_id),
        ):
            reader = await self._idle_readers.get()
            try:
                return await reader.run_function(_read_snapshot, work)
            finally:
                self._idle_readers.put_nowait(reader)

    async def read_on_new_connection[T](self, work: Work[T]) -> T:
        """Return the result of `work`, which may scan the whole file, without using the pool."""
        connection = AsyncConnection(self.path)
        async with connection:
            return await connection.run_function(_read_snapshot, work)

    async def write[T](
        self, work: Work[T], interaction_id: int | None = None, tenant: Tenant = SYSTEM_TENANT
    ) -> T:
        """Run `work` atomically, and return its result once it has been synced to disk.

        Raises `DuplicateInteractionError` if `interaction_id` has been passed before.
        """
        return await self._write_queue.submit_job(work, interaction_id, tenant)

    async def write_in_steps(self, step: Work[bool], tenant: Tenant = SYSTEM_TENANT) -> None:
        """Commit `step` repeatedly until it returns True. Other writes run in between."""
        while not await self.write(step, tenant=tenant):
            pass

    async def scrub_file(self) -> float:
        """Remove erased bytes from the files, and return for how many seconds writes were blocked.

        Rebalancing a page leaves copies of rows in its unused space, which only VACUUM clears. As
        that blocks every write, a large file is compacted at the next start instead. Raises
        `TimeoutError` if readers keep the write-ahead log in use for a minute.
        """
        await self.write(lambda tx: tx.records.put(GLOBAL_SCOPE, PendingCompaction()))
        blocked_seconds = await self._writer.run_function(
            compact_if_pending, MAX_ONLINE_COMPACTION_BYTES
        )
        for _ in range(_MAX_CHECKPOINT_ATTEMPTS):
            if await self._writer.run_function(try_checkpoint):
                return blocked_seconds
            await asyncio.sleep(_CHECKPOINT_RETRY_SECONDS)
        raise TimeoutError(
            f"The write-ahead log of {self.path} is still in use after "
            f"{_MAX_CHECKPOINT_ATTEMPTS} checkpoint attempts, and was not truncated."
        )

    async def _prepare_database(self) -> None:
        """Configure the writer, apply migrations, and run any deferred compaction."""
        await self._writer.executescript(f"PRAGMA secure_delete = ON; {FULL_FSYNC_PRAGMA}")
        await self._writer.run_function(
            migrate_database, lambda: create_backup(self.path, "before-migration")
        )
        await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if await self._writer.run_function(compact_if_pending, math.inf):
            await self._writer.run_function(try_checkpoint)


def _read_snapshot[T](db: sqlite3.Connection, work: Work[T]) -> T:
    db.execute("BEGIN")
    try:
        return work(Transaction(db))
    finally:
        db.execute("ROLLBACK")
