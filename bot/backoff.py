"""Exponential delays for operations that keep failing."""

from collections.abc import Hashable
from typing import NamedTuple


class _Failure(NamedTuple):
    retry_time: float
    delay: float


class Backoff[K: Hashable]:
    """Tracks when each failed key may be tried again. Times and delays are in seconds."""

    def __init__(self, min_delay: float, max_delay: float) -> None:
        self._min_delay = min_delay
        self._max_delay = max_delay
        self._failures: dict[K, _Failure] = {}
        """In the order of their latest failure."""

    def is_waiting(self, key: K, now: float) -> bool:
        failure = self._failures.get(key)
        return failure is not None and now < failure.retry_time

    def record_failure(self, key: K, now: float) -> None:
        """Double the delay of `key`, up to the maximum."""
        previous = self._failures.pop(key, None)
        delay = min(2 * previous.delay, self._max_delay) if previous else self._min_delay
        self._failures[key] = _Failure(now + delay, delay)
        self._prune_abandoned(now)

    def reset_delay(self, key: K) -> None:
        self._failures.pop(key, None)

    def _prune_abandoned(self, now: float) -> None:
        while self._failures[key := next(iter(self._failures))].retry_time + self._max_delay < now:
            del self._failures[key]
