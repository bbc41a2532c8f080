"""What a user can specify about a throw or an attack, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.core.character import Character, Sheet

MAX_MANUAL_ROLL = 10_000
"""The limit on the magnitude of a `manual_roll`. Each game checks it against its own dice."""

type AttackOverride = Literal["hit", "miss", "half"]


@dataclass(frozen=True, slots=True)
class ThrowParameters[S: Sheet = Any]:
    name: str
    """The attribute, skill, save or power, as the user typed it."""
    modifier: int = 0
    difficulty: int | None = None
    opponent: Character[S] | None = None
    """Who opposes the throw, or is the target of a power."""
    opposing_name: str | None = None
    """What the opponent throws, if it differs from `name`."""
    manual_roll: int | None = None
    """The result of the player's physical dice, to use instead of rolling."""


@dataclass(frozen=True, slots=True)
class AttackParameters[S: Sheet = Any]:
    targets: Sequence[Character[S]] = ()
    weapon: str | None = None
    modes: Sequence[str] = ()
    modifier: int = 0
    distance: int | None = None
    manual_roll: int | None = None
    """The result of the player's physical dice, to use instead of rolling."""
    override: AttackOverride | None = None
    """The outcome that the GM imposes, whatever the dice show."""
    is_automatic: bool = False
    """Whether the bot plays the turn, so that no user can be asked for a decision."""
