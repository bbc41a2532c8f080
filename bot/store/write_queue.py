"""Group commit: queued writes share one transaction, and each has its own savepoint."""

import asyncio
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.errors import DuplicateInteractionError
from bot.store.connections import AsyncConnection
from bot.store.transaction import Transaction
from bot.tenant import Tenant

_TIME_SLICE_SECONDS = 0.02
"""A batch starts no further job after this long, so that newly queued jobs get scheduled."""
_MAX_BATCH_SIZE = 200
_MILLISECONDS_PER_DAY = 24 * 60 * 60 * 1_000
_SNOWFLAKE_TIMESTAMP_SHIFT = 22
"""The bits of a Discord id above this many are its creation time in milliseconds."""
_DEDUPLICATION_WINDOW = _MILLISECONDS_PER_DAY << _SNOWFLAKE_TIMESTAMP_SHIFT
"""One day, as a difference between interaction ids."""
_COMMITS_PER_PRUNE = 1_000


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    interaction_id: int | None
    tenant: Tenant
    future: asyncio.Future[Any]
    elapsed_seconds: float | None = None
    """None until the job has run."""
    result: Any = None
    error: Exception | None = None

    def resolve_future(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class WriteQueue:
    """Commits jobs on one connection. Those that are queued during a commit share the next one."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self._pending_jobs: list[_Job] = []
        self._commit_task: asyncio.Task[None] | None = None
        self._commit_count = 0

    def submit_job[T](
        self, work: Callable[[Transaction], T], interaction_id: int | None, tenant: Tenant
    ) -> asyncio.Future[T]:
        """Queue `work`, and return a future that is resolved after its batch has been committed."""
        job = _Job(work, interaction_id, tenant, asyncio.get_running_loop().create_future())
        self._pending_jobs.append(job)
        if not self._commit_task:
            self._commit_task = asyncio.create_task(self._commit_pending_jobs())
        return job.future

    async def wait_until_empty(self) -> None:
        """Return when every queued job has been committed or has failed."""
        if self._commit_task:
            await self._commit_task

    async def _commit_pending_jobs(self) -> None:
        used_seconds_by_id = defaultdict[int, float](float)
        while self._pending_jobs:
            batch = self._pop_batch(used_seconds_by_id)
            await self._commit_batch(batch)
            self._pending_jobs[:0] = [job for job in batch if job.elapsed_seconds is None]
            for job in batch:
                if job.elapsed_seconds is not None:
                    used_seconds_by_id[job.tenant.user_id] += job.elapsed_seconds
                    used_seconds_by_id[job.tenant.guild_id] += job.elapsed_seconds
                    job.resolve_future()
        self._commit_task = None

    def _pop_batch(self, used_seconds_by_id: defaultdict[int, float]) -> list[_Job]:
        """Remove and return the jobs whose users and guilds have used the least time."""

        def get_usage(job: _Job) -> float:
            return used_seconds_by_id[job.tenant.user_id] + used_seconds_by_id[job.tenant.guild_id]

        self._pending_jobs.sort(key=get_usage)
        # The commit of a tenant with low usage does not wait for a job of one with high usage.
        max_usage = get_usage(self._pending_jobs[0]) + _TIME_SLICE_SECONDS
        batch = [job for job in self._pending_jobs[:_MAX_BATCH_SIZE] if get_usage(job) <= max_usage]
        del self._pending_jobs[: len(batch)]
        return batch

    async def _commit_batch(self, batch: list[_Job]) -> None:
        """Run `batch` on the connection's thread. If the transaction fails, every job fails."""
        should_prune = self._commit_count % _COMMITS_PER_PRUNE == 0
        self._commit_count += 1
        try:
            await self._connection.run_function(_run_batch, batch, should_prune)
        except Exception as error:
            for job in batch:
                job.error = error
                job.elapsed_seconds = 0


def _run_batch(db: sqlite3.Connection, batch: list[_Job], should_prune: bool) -> None:
    """Run jobs from `batch` until the time slice is used up, and commit them."""
    db.execute("BEGIN IMMEDIATE")
    try:
        job_start_time = time.monotonic()
        deadline = job_start_time + _TIME_SLICE_SECONDS
        for job in batch:
            _run_job(db, job)
            job_end_time = time.monotonic()
            job.elapsed_seconds = job_end_time - job_start_time
            if job_end_time > deadline:
                break
            job_start_time = job_end_time
        if should_prune:
            _prune_interaction_ids(db)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _run_job(db: sqlite3.Connection, job: _Job) -> None:
    """Run `job` in a savepoint, and set its result or its error."""
    # Outside the savepoint: an interaction that failed must not succeed when it is replayed.
    if job.interaction_id and not _register_interaction_id(db, job.interaction_id):
        job.error = DuplicateInteractionError(
            f"Interaction {job.interaction_id} has already been handled."
        )
        return
    db.execute("SAVEPOINT job")
    try:
        tx = Transaction(db)
        job.result = job.work(tx)
        tx.close()
    except Exception as error:
        if not db.in_transaction:  # SQLite rolled back the whole batch, as it does on a full disk
            raise
        job.error = error
        db.execute("ROLLBACK TO job")
    db.execute("RELEASE job")


def _register_interaction_id(db: sqlite3.Connection, interaction_id: int) -> bool:
    """Store `interaction_id`, and return whether it is new."""
    cursor = db.execute("INSERT OR IGNORE INTO handled (interaction) VALUES (?)", (interaction_id,))
    return cursor.rowcount > 0


def _prune_interaction_ids(db: sqlite3.Connection) -> None:
    db.execute(
        "DELETE FROM handled WHERE interaction < (SELECT max(interaction) FROM handled) - ?",
        (_DEDUPLICATION_WINDOW,),
    )
