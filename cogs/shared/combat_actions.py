"""An entry of the Act… menu, and the handler through which a game's cog supplies its own."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from bot.services.ready_actors import ReadyActor
from rules.core.character import Character


@dataclass(frozen=True, slots=True)
class ActionTargeting:
    option_name: str
    """The command's option that receives the target. It is omitted if the target is the actor."""
    list_targets: Callable[[], Sequence[Character]]


@dataclass(frozen=True, slots=True)
class CombatAction:
    """A slash command that a combatant can run now, with all of its options."""

    label: str
    command_name: str
    options: Mapping[str, object] = field(default_factory=dict)
    _: KW_ONLY
    actor_option_name: str = "character"
    """The command's option that receives the combatant."""
    description: str = ""
    targeting: ActionTargeting | None = None

    @property
    def checksum(self) -> int:
        """The value that identifies this action in a component."""
        return zlib.crc32(f"{self.command_name} {self.label} {self.options}".encode())


type ListActionsMethod = Callable[[Any, ReadyActor], Sequence[CombatAction]]


@dataclass(frozen=True, slots=True)
class CombatActionProvider:
    key: str
    """The key of the game."""
    method: ListActionsMethod


def combat_action_provider(game_key: str) -> Callable[[ListActionsMethod], CombatActionProvider]:
    """Declare the method that lists the actions of `game_key` that are possible now."""
    return lambda method: CombatActionProvider(game_key, method)
