"""The ways in which a character can attack, which the tactics compare and menus offer."""

from typing import NamedTuple


class AttackOption(NamedTuple):
    """A weapon and modes that `Game.resolve_attack` accepts against any one enemy."""

    weapon: str | None = None
    """None for the default, which for a creature is its whole routine."""
    modes: tuple[str, ...] = ()
    max_target_count: int = 1
