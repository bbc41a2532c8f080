"""Dice notation: text is parsed into a tree, which is then rolled or has its odds computed."""

from rules.dice.evaluator import evaluate_roll
from rules.dice.formatting import RollResult
from rules.dice.parser import NameResolver, parse_notation
from rules.dice.rng import DiceRoller, roll_system_dice

__all__ = [
    "DiceRoller",
    "NameResolver",
    "RollResult",
    "parse_notation",
    "roll_notation",
    "roll_system_dice",
]


def roll_notation(
    text: str, dice: DiceRoller = roll_system_dice, resolve_name: NameResolver | None = None
) -> RollResult:
    """Parse `text` and make each of its rolls.

    Raises `UserError` if `text` is invalid, or if a roll exceeds a limit or divides by zero.
    """
    outcomes = []
    for roll in parse_notation(text, resolve_name):
        outcomes.append(evaluate_roll(roll, dice))
        if roll.repeat_count > 1:
            outcomes += [evaluate_roll(roll, dice) for _ in range(roll.repeat_count - 1)]
    return RollResult(outcomes)
