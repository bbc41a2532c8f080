"""The table of levels. A Gator's points are the sum of their skill and mutation scores."""

from bisect import bisect_right

_LEVEL_THRESHOLDS = (7, 9, 14, 20, 27, 35, 44, 54, 65, 77)
_POINTS_PER_EXTRA_LEVEL = 12
"""For each level beyond the end of `_LEVEL_THRESHOLDS`."""


def get_level_threshold(level: int) -> int:
    """Return the points that `level` requires."""
    extra_level_count = max(level - len(_LEVEL_THRESHOLDS), 0)
    listed_threshold = _LEVEL_THRESHOLDS[level - extra_level_count - 1]
    return listed_threshold + extra_level_count * _POINTS_PER_EXTRA_LEVEL


def get_level(points: int) -> int:
    """Return the level of a Gator with `points`, which is at least 1."""
    extra_level_count = max(points - _LEVEL_THRESHOLDS[-1], 0) // _POINTS_PER_EXTRA_LEVEL
    return max(bisect_right(_LEVEL_THRESHOLDS, points), 1) + extra_level_count
