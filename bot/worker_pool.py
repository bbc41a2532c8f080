"""CPU-bound jobs. Each runs in its own process, so it can be killed and blocks no other work."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from enum import Enum, auto
from multiprocessing.connection import Connection, wait
from typing import Any

from bot.keyed_semaphore import KeyedSemaphore
from bot.tenant import Tenant
from rules.errors import BudgetExceededError, UserError

SLOTS_PER_LANE = 2
MAX_RESERVATIONS_PER_USER = 3
"""In one lane: one job that runs, and the others waiting."""
MAX_WORKER_MEBIBYTES = 512
_BYTES_PER_MEBIBYTE = 2**20
_WORKER_NICENESS = 10
_ALARM_GRACE_SECONDS = 2
_SHUTDOWN_GRACE_SECONDS = 0.25
"""A signal to the process group can end a worker before this process has handled the signal."""
_SHUTDOWN_MESSAGE = "I am restarting, and did not finish that. Try again in a moment."

if sys.platform == "win32":
    _PROCESS_CONTEXT = multiprocessing.get_context("spawn")
else:
    _PROCESS_CONTEXT = multiprocessing.get_context("forkserver")
    # The fork server imports these once, so that each job starts in milliseconds.
    _PROCESS_CONTEXT.set_forkserver_preload(
        [
            "__main__",
            __name__,
            "rules.dice.odds",
            "rules.core.forecast",
            "bot.exports.campaign_import",
        ]
    )


class Lane(Enum):
    """A class of jobs with its own slots, so that a short job never waits for a long one."""

    SHORT = auto()
    FORECAST = auto()
    FILES = auto()


class WorkerCrashError(Exception):
    """A worker process did not start, or exited without sending an outcome."""


class WorkerPool:
    """Schedules jobs fairly between tenants, and enforces their time and memory limits."""

    def __init__(self) -> None:
        self._user_permits = {lane: KeyedSemaphore(1) for lane in Lane}
        self._guild_permits = {lane: KeyedSemaphore(1) for lane in Lane}
        self._slots = {lane: asyncio.Semaphore(SLOTS_PER_LANE) for lane in Lane}
        # A forecast runs two processes in its slot.
        self._supervisor_threads = ThreadPoolExecutor(SLOTS_PER_LANE * (len(Lane) + 1))
        self._cancel_scopes: set[asyncio.Timeout] = set()
        """One for each reservation. It has no deadline until `close_lanes` is called."""
        self._is_closed = False

    def close_lanes(self) -> None:
        """Cancel every task that holds or awaits a slot, and reject new reservations."""
        self._is_closed = True
        while self._cancel_scopes:
            self._cancel_scopes.pop().reschedule(asyncio.get_running_loop().time())

    @asynccontextmanager
    async def reserve_slot(self, lane: Lane, tenant: Tenant) -> AsyncIterator[None]:
        """Wait for a slot in `lane`, and hold it. Each user and guild holds one at a time.

        Raises `BudgetExceededError` if the user already has `MAX_RESERVATIONS_PER_USER`, and
        `UserError` if the pool is closed before the slot is released.
        """
        if self._user_permits[lane].count_tasks(tenant.user_id) >= MAX_RESERVATIONS_PER_USER:
            raise BudgetExceededError(
                f"You have {MAX_RESERVATIONS_PER_USER} slow commands under way, the most allowed. "
                "Try again once one has finished."
            )
        async with (
            self._cancel_on_close(),
            self._user_permits[lane].acquire_permit(tenant.user_id),
            self._guild_permits[lane].acquire_permit(tenant.guild_id),
            self._slots[lane],
        ):
            yield

    async def run_job[T, *Args](
        self, timeout_seconds: float, job: Callable[[*Args], T], *args: *Args
    ) -> T:
        """Return `job(*args)`, called in a new process, or re-raise its exception.

        Raises `TimeoutError` after `timeout_seconds`, `BudgetExceededError` if it needs more than
        `MAX_WORKER_MEBIBYTES`, and `WorkerCrashError`. A timeout or a cancellation kills it.
        """
        cancel_receiver, cancel_sender = _PROCESS_CONTEXT.Pipe(duplex=False)
        with cancel_sender:
            outcome: T | Exception = await asyncio.get_running_loop().run_in_executor(
                self._supervisor_threads,
                _supervise_worker,
                cancel_receiver,
                timeout_seconds,
                job,
                args,
            )
        if isinstance(outcome, MemoryError):
            raise BudgetExceededError(f"That needs over {MAX_WORKER_MEBIBYTES} MiB, my limit.")
        if isinstance(outcome, WorkerCrashError):
            await asyncio.sleep(_SHUTDOWN_GRACE_SECONDS)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @asynccontextmanager
    async def _cancel_on_close(self) -> AsyncIterator[None]:
        """Cancel the block when `close_lanes` is called, and raise `UserError` in its task."""
        if self._is_closed:
            raise UserError(_SHUTDOWN_MESSAGE)
        cancel_scope = asyncio.timeout(None)
        try:
            async with cancel_scope:
                self._cancel_scopes.add(cancel_scope)
                yield
        except TimeoutError:
            if cancel_scope.expired():
                raise UserError(_SHUTDOWN_MESSAGE) from None
            raise
        finally:
            self._cancel_scopes.discard(cancel_scope)


def _supervise_worker(
    cancel_receiver: Connection,
    timeout_seconds: float,
    job: Callable[..., Any],
    args: tuple[Any, ...],
) -> Any:
    """Run `job` in a new process, and return its result or its exception.

    The process is killed early if the other end of `cancel_receiver` is closed.
    """
    receiver, sender = _PROCESS_CONTEXT.Pipe(duplex=False)
    process = _PROCESS_CONTEXT.Process(
        target=_run_worker, args=(sender, timeout_seconds, job, args), daemon=True
    )
    with cancel_receiver, receiver:
        try:
            with sender:
                process.start()
        except (EOFError, OSError) as error:
            return WorkerCrashError(f"The worker for {job!r} did not start: {error!r}")
        try:
            if receiver in wait([receiver, cancel_receiver], timeout_seconds):
                return receiver.recv()
            return TimeoutError()
        except EOFError, OSError:
            process.join(_ALARM_GRACE_SECONDS)
            if process.exitcode == -signal.SIGABRT:  # native code aborts when an allocation fails
                return MemoryError()
            return WorkerCrashError(f"The worker for {job!r} exited with code {process.exitcode}")
        finally:
            process.kill()
            process.join()


def _run_worker(
    sender: Connection, timeout_seconds: float, job: Callable[..., Any], args: tuple[Any, ...]
) -> None:
    """Send the result or the exception of `job`. This is the entry point of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl+C, the bot kills this process
    _limit_resources(timeout_seconds)
    try:
        sender.send(job(*args))
    except Exception as error:
        sender.send(error.with_traceback(None))


def _limit_resources(timeout_seconds: float) -> None:
    """Limit the run time, priority and memory of this process, where the platform allows it."""
    if sys.platform != "win32":
        # The alarm terminates this process if the bot has exited and cannot kill it.
        signal.alarm(int(timeout_seconds) + _ALARM_GRACE_SECONDS)
        os.nice(_WORKER_NICENESS)
    if sys.platform == "linux":
        import resource

        _, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
        soft_limit = MAX_WORKER_MEBIBYTES * _BYTES_PER_MEBIBYTE
        if hard_limit != resource.RLIM_INFINITY:
            soft_limit = min(soft_limit, hard_limit)
        resource.setrlimit(resource.RLIMIT_DATA, (soft_limit, hard_limit))
