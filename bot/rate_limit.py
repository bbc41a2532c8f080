"""A per-user limit on the rate of actions, which also charges for the time that they use."""

import math
import threading
import time
from typing import NamedTuple

from rules.errors import BudgetExceededError

AUTOCOMPLETE_RATE_MULTIPLIER = 10
"""Autocomplete has a separate allowance, this many times as large."""
THREAD_TIME_WEIGHT = 20
"""Limits one user to 1/20 of the time of the threads that all guilds share."""
WORKER_TIME_WEIGHT = 0.5
_WINDOW_SECONDS = 60
_MAX_OVERRUN_SECONDS = _WINDOW_SECONDS / 4
"""How far a user's charges can exceed the window before admitted actions are rejected too."""


class _BucketKey(NamedTuple):
    user_id: int
    is_autocomplete: bool


class RateLimiter:
    """A leaky bucket per user, which holds a minute of charges and drains in real time.

    An `actions_per_minute` of 0 disables it. It is called from the event loop and from the
    database's threads.
    """

    def __init__(self, actions_per_minute: int) -> None:
        self._actions_per_minute = actions_per_minute
        self._drain_times: dict[_BucketKey, float] = {}
        """The monotonic time at which each bucket is empty."""
        self._last_sweep_time = time.monotonic()
        self._lock = threading.Lock()

    def admit_action(self, user_id: int, *, is_autocomplete: bool = False) -> None:
        """Charge for one action, or raise `BudgetExceededError` if that exceeds the allowance."""
        if not self._actions_per_minute:
            return
        key = _BucketKey(user_id, is_autocomplete)
        action_seconds = self._get_action_seconds(is_autocomplete=is_autocomplete)
        self._check_level(key, max_seconds=_WINDOW_SECONDS - action_seconds)
        self._add_charge(key, action_seconds)

    def check_debt(self, user_id: int, *, is_autocomplete: bool = False) -> None:
        """Raise `BudgetExceededError` if the user is now too far over to run an admitted action."""
        key = _BucketKey(user_id, is_autocomplete)
        self._check_level(key, max_seconds=_WINDOW_SECONDS + _MAX_OVERRUN_SECONDS)

    def charge_time(self, user_id: int, seconds: float, *, is_autocomplete: bool = False) -> None:
        """Charge the weighted `seconds` that an action used, less the charge for its admission."""
        if not self._actions_per_minute:
            return
        excess_seconds = seconds - self._get_action_seconds(is_autocomplete=is_autocomplete)
        if excess_seconds > 0:
            self._add_charge(_BucketKey(user_id, is_autocomplete), excess_seconds)

    def _get_action_seconds(self, *, is_autocomplete: bool) -> float:
        multiplier = AUTOCOMPLETE_RATE_MULTIPLIER if is_autocomplete else 1
        return _WINDOW_SECONDS / self._actions_per_minute / multiplier

    def _check_level(self, key: _BucketKey, max_seconds: float) -> None:
        """Raise `BudgetExceededError` if the bucket `key` holds more than `max_seconds`."""
        level_seconds = max(0, self._drain_times.get(key, 0) - time.monotonic())
        retry_after_seconds = level_seconds - max_seconds
        if retry_after_seconds > 0:
            raise BudgetExceededError(
                f"That is over {self._actions_per_minute} actions a minute, where a slow action "
                f"counts as several. Try again in {math.ceil(retry_after_seconds)} s."
            )

    def _add_charge(self, key: _BucketKey, seconds: float) -> None:
        now = time.monotonic()
        with self._lock:
            if now - self._last_sweep_time > _WINDOW_SECONDS:
                self._remove_empty_buckets(now)
            self._drain_times[key] = max(now, self._drain_times.get(key, now)) + seconds

    def _remove_empty_buckets(self, now: float) -> None:
        self._drain_times = {
            key: drain_time for key, drain_time in self._drain_times.items() if drain_time > now
        }
        self._last_sweep_time = now
