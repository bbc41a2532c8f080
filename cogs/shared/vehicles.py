"""The line that announces new vehicles and ships."""

from collections.abc import Sequence

from bot.services.state.containers import PartyContainer
from rules.markdown import Text, join_text


def format_new_vehicles(vehicles: Sequence[PartyContainer]) -> list[Text]:
    """Return a line of subtext that names `vehicles`, or no line if there are none."""
    if not vehicles:
        return []
    names = join_text(", ", [vehicle.name for vehicle in vehicles])
    return [t"-# Now among the party's containers: {names}. See /vehicle list"]
