"""Waiting for a condition that another process makes true."""

import asyncio

POLL_INTERVAL_SECONDS = 0.01


async def wait_until(condition, timeout_seconds=10):
    """Return the first truthy result of `condition()`, or raise `TimeoutError`."""
    async with asyncio.timeout(timeout_seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
    return result
