"""The units of time that no book defines differently."""

MINUTES_PER_DAY = 24 * 60
