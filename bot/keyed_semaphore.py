"""A semaphore for each key, which exists only while it is in use."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class KeyedSemaphore:
    """Allows `permit_count` concurrent tasks per key."""

    def __init__(self, permit_count: int) -> None:
        self._permit_count = permit_count
        self._semaphores: dict[int, asyncio.Semaphore] = {}
        self._task_counts = Counter[int]()

    def count_tasks(self, key: int) -> int:
        """Return how many tasks hold or await a permit for `key`."""
        return self._task_counts[key]

    @asynccontextmanager
    async def acquire_permit(self, key: int) -> AsyncIterator[None]:
        """Wait for a permit for `key`, and hold it until the block exits."""
        if key not in self._semaphores:
            self._semaphores[key] = asyncio.Semaphore(self._permit_count)
        self._task_counts[key] += 1
        try:
            async with self._semaphores[key]:
                yield
        finally:
            self._task_counts[key] -= 1
            if not self._task_counts[key]:
                del self._task_counts[key]
                del self._semaphores[key]
