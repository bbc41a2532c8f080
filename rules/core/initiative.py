"""Individual initiative with no ties, for any dice."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.character import Character, Sheet
from rules.core.combat_state import Combatant, CombatantState

_RANKS_PER_INITIATIVE = 1_000
"""A stored initiative is the total times this, plus a rank that orders the combatants who tie."""


class _InitiativeRoll(NamedTuple):
    state: CombatantState
    bonus: int
    dice_total: int


def assign_initiatives[S: Sheet](
    joining: Sequence[Combatant[S]],
    present: Sequence[Combatant[S]],
    get_bonus: Callable[[Character[S]], int],
    roll_dice: Callable[[], int],
) -> None:
    """Give each of `joining` a unique initiative, so that no turns are simultaneous.

    A tie is won by a combatant who is already `present`, and then by the higher bonus.
    """
    used_initiatives = {combatant.state.initiative for combatant in present}
    rolls = [
        _InitiativeRoll(combatant.state, get_bonus(combatant.character), roll_dice())
        for combatant in joining
    ]
    for roll in sorted(rolls, key=lambda roll: -roll.bonus):
        highest_rank = _RANKS_PER_INITIATIVE - 1
        total = roll.dice_total + roll.bonus
        initiative = total * _RANKS_PER_INITIATIVE + highest_rank
        while initiative in used_initiatives:
            initiative -= 1
        used_initiatives.add(initiative)
        roll.state.initiative = initiative


def format_initiative(initiative: int) -> str:
    """Return the total that was rolled for a stored `initiative`, as a phrase."""
    return f"initiative {initiative // _RANKS_PER_INITIATIVE}"
