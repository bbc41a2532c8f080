"""Dropping interactions whose three seconds have passed, which Discord replays after a resume.

Their users have been told that the bot did not respond, and will try again. The host's clock
only decides which interactions are checked. Discord decides which have expired.
"""

import discord

from cogs.ui.interactions import get_state
from cogs.ui.responses import (
    acknowledge,
    is_acknowledged,
)

SUSPECT_AGE_SECONDS = 2.0
CALIBRATION_SAMPLE_COUNT = 3
"""If so many interactions in a row look old but are not, the cause is the clock, not latency."""


class ExpiredInteractionError(Exception):
    """Discord no longer accepts an answer to the interaction, so it must have no effect."""


class ExpiryGuard:
    def __init__(self) -> None:
        self._clock_offset = 0.0
        """The apparent age, in seconds, of an interaction that has just been created."""
        self._suspect_ages: list[float] = []

    async def require_unexpired(self, interaction: discord.Interaction) -> None:
        """Acknowledge `interaction` if it looks old. Raises `ExpiredInteractionError` if it is."""
        state = get_state(interaction)
        apparent_age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        if apparent_age - self._clock_offset < SUSPECT_AGE_SECONDS:
            self._clock_offset = min(self._clock_offset, apparent_age)
            self._suspect_ages.clear()
        elif not (is_acknowledged(interaction) or state.is_expired):
            try:
                await acknowledge(interaction)
            except discord.HTTPException:
                if not get_state(interaction).is_expired:
                    raise
            else:
                self._record_suspect_age(apparent_age)
        if state.is_expired:
            raise ExpiredInteractionError(f"Interaction {interaction.id} has expired.")

    def _record_suspect_age(self, apparent_age: float) -> None:
        self._suspect_ages.append(apparent_age)
        if len(self._suspect_ages) == CALIBRATION_SAMPLE_COUNT:
            self._clock_offset = min(self._suspect_ages)
            self._suspect_ages.clear()
