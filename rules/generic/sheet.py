"""The stored state of a character. Player characters and foes have the same sheet."""

from typing import Annotated, override

from pydantic import Field

from rules.actions import UserAction
from rules.core import character
from rules.core.bounds import Bounds, Total
from rules.errors import UserError
from rules.generic.attack_notation import parse_attack
from rules.generic.bonuses import (
    DEFENCE_TERMS,
    MAX_BONUS,
    MAX_BONUS_COUNT,
    format_bonuses,
    parse_bonuses,
)

DEFAULT_HP = 10
MAX_HP = 100_000
MIN_DEFENCE = -100
MAX_DEFENCE = 1_000

_BONUS_BOUNDS = Bounds(-MAX_BONUS, MAX_BONUS, max_items=MAX_BONUS_COUNT)


class Sheet(character.Sheet):
    max_hp: Annotated[int, Bounds(1, MAX_HP)] = DEFAULT_HP
    damage: Annotated[int, Bounds(0, MAX_HP)] = 0
    defence: Annotated[int, Bounds(MIN_DEFENCE, MAX_DEFENCE)] | None = None
    """The total that an attack must reach. If None, every attack hits."""
    bonuses: Annotated[dict[str, int], _BONUS_BOUNDS] = Field(default_factory=dict)
    usual_attack: str = ""
    """In the notation of `parse_attack`."""
    xp: Total = 0
    is_dead: bool = False
    """Applies only at 0 HP."""
    attack_names: list[str] = Field(default_factory=list)
    """From a foe's stat block. Those that name a weapon become loot."""

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.damage)

    @override
    def add_effect(self, effect: character.Effect) -> None:
        """Add `effect`. Raises `UserError` if it only modifies a defence, and `defence` is None."""
        is_defence_only = effect.modifiers and effect.modifiers.keys() <= set(DEFENCE_TERMS)
        if is_defence_only and self.defence is None and not effect.is_helpless:
            raise UserError(
                "A target has no defence for that to modify, so every attack would still hit. "
                f"Set their Defence with {UserAction.EDIT_CHARACTER} first."
            )
        super().add_effect(effect)

    def is_consistent(self) -> bool:
        """Return whether a user could have entered the bonuses and the usual attack."""
        try:
            parse_attack(self.usual_attack)
            return parse_bonuses(format_bonuses(self.bonuses)) == self.bonuses
        except UserError:
            return False


type GenericCharacter = character.Character[Sheet]
