"""The results that rules return, and the formatting of probabilities in them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Literal, Self

from rules.core.round_events import RoundEvent, list_detail_lines, list_event_lines
from rules.markdown import Text

type NegotiationOutcome = Literal["won over", "peace", "talking", "attack", "ambush"]

_TENTHS_OF_A_PERCENT = 1_000
_MIN_ROUNDED_CHANCE = 0.0005
"""A lower probability would be rounded to 0%."""
_MAX_ROUNDED_CHANCE = 0.9995
"""From here on, a probability would be rounded to 100%."""


@dataclass(slots=True)
class ActionResult:
    """The description of a throw, an attack or another action."""

    outcome: Text
    """The headline."""
    breakdown: list[Text] = field(default_factory=list)
    """The lines that show the dice and the modifiers."""
    notes: list[Text] = field(default_factory=list)
    """Secondary details, such as the probability of success."""
    _: KW_ONLY
    summary: list[Text] = field(default_factory=list)
    """The phrases of one short line, which is shown instead of `breakdown` and `notes`."""
    events: list[Text] = field(default_factory=list)
    """What else happened that everyone must read, such as a reaction."""
    is_success: bool | None = None
    """None if the action neither succeeds nor fails."""
    can_repeat: bool = True
    """False if the action used up what it needs, such as the last bomb."""

    @classmethod
    def create_blank(cls) -> Self:
        """Return a result with no text, which saves a forecast the time to build any."""
        return cls("")

    def add_events(self, events: Sequence[RoundEvent]) -> None:
        """Append the lines of `events` to `self.events`, and their details to `breakdown`."""
        self.events += list_event_lines(events)
        self.breakdown += list_detail_lines(events)


@dataclass(slots=True)
class NegotiationResult(ActionResult):
    attitude: NegotiationOutcome = "talking"
    """How the other side responds."""


def format_percent(chance: Fraction | float, *, is_compact: bool = False) -> str:
    """Return `chance` as a percentage to one decimal place, but never rounded to 0% or 100%."""
    if 0 < chance < _MIN_ROUNDED_CHANCE:
        return "<0.1%" if is_compact else "under 0.1%"
    if _MAX_ROUNDED_CHANCE <= chance < 1:
        return ">99.9%" if is_compact else "over 99.9%"
    tenths = int(chance * _TENTHS_OF_A_PERCENT + Fraction(1, 2))  # half up, unlike `round`
    return f"{tenths / 10:g}%"
