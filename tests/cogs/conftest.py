"""The simcord fixtures."""

from tests.support.simcord_harness import campaign, guild

__all__ = ["campaign", "guild"]
