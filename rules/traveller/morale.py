"""The morale throw of a side that has taken casualties."""

from collections.abc import Sequence

from rules.core.combat_state import Combatant
from rules.core.morale import MoraleCheck
from rules.dice import DiceRoller
from rules.traveller.sheet import Sheet
from rules.traveller.throw_2d6 import roll_throw
from rules.traveller.throws import MORALE_TARGET

MIN_CASUALTY_FRACTION = 0.25


def check_morale(dice: DiceRoller, side: Sequence[Combatant[Sheet]]) -> MoraleCheck | None:
    """Throw for morale if a quarter of `side` was down when the round began."""
    casualty_count = sum(
        1
        for combatant in side
        if combatant.character.sheet.zero_count and not combatant.turn.is_simultaneous
    )
    if casualty_count < len(side) * MIN_CASUALTY_FRACTION:
        return None
    total = roll_throw(dice, []).total
    is_success = total >= MORALE_TARGET
    mark = "✓" if is_success else "✗"
    return MoraleCheck(is_success, t"Foes' morale: 2D ({total}) against {MORALE_TARGET}+ {mark}")
