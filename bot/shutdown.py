"""Graceful shutdown: waiting for in-flight interactions, and rejecting new ones."""

import asyncio

from rules.errors import UserError


class InFlightTracker:
    """The set of tasks that are handling an interaction."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._is_closed = False

    def track_current_task(self) -> None:
        """Make `close` wait for the current task, or raise `UserError` if it has been called."""
        if self._is_closed:
            raise UserError("I am restarting, and have done nothing. Try again in a moment.")
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self, timeout_seconds: float) -> None:
        """Reject new tasks, and wait up to `timeout_seconds` for the tracked ones."""
        self._is_closed = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=timeout_seconds)
