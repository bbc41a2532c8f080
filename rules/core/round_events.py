"""The description of a round's resolution: lines for everyone, and lines for Details."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.markdown import Markup, Text, join_text


@dataclass(slots=True)
class EventDetails:
    """The dice and the modifiers of the preceding events, which only Details shows."""

    lines: Sequence[Text]


type RoundEvent = Text | EventDetails


@dataclass(slots=True)
class SummaryLine:
    """One line of subtext. It is lazy, because a forecast never displays it."""

    phrases: Sequence[Text]

    def __str__(self) -> Markup:
        return Markup(f"-# {join_text(' · ', self.phrases)}")


def list_event_lines(events: Iterable[RoundEvent]) -> list[Text]:
    """Return the lines of `events` that everyone reads."""
    return [event for event in events if not isinstance(event, EventDetails)]


def list_detail_lines(events: Iterable[RoundEvent]) -> list[Text]:
    """Return the lines of `events` that belong behind Details."""
    return [line for event in events if isinstance(event, EventDetails) for line in event.lines]
