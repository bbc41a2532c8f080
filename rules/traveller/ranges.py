"""The five range bands of combat."""

from bisect import bisect_left
from enum import IntEnum

_LABELS = ("close", "short", "medium", "long", "very long")
_MAX_METRES = (0, 5, 50, 250, 500)


class RangeBand(IntEnum):
    """A range. Its value is the index of its DM in a weapon's `range_dms`."""

    CLOSE = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    VERY_LONG = 4

    @property
    def label(self) -> str:
        """The name that users see and type. A house rule stores it as a setting's key."""
        return _LABELS[self]

    @property
    def max_metres(self) -> int:
        return _MAX_METRES[self]


RANGE_BANDS = tuple(RangeBand)
"""Indexed by value, which is faster than calling `RangeBand`."""
RANGE_BANDS_BY_LABEL = {band.label: band for band in RangeBand}


def get_range_index(metres: int) -> int:
    """Return the value of the band that contains `metres`, or 1 more than the last band's."""
    return bisect_left(_MAX_METRES, metres)
