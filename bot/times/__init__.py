"""Parsers for durations, time zones and schedules. The current time is always an argument."""
