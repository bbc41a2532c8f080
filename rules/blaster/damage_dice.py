"""The notation of a weapon's damage.

It is restricted to plain dice, because a critical hit needs their maximum and a burst doubles them.
"""

import re

from rules.dice import roll_notation
from rules.errors import UserError

_DAMAGE_PATTERN = re.compile(
    r"(?P<count>[1-9][0-9]?)?d(?P<sides>[2-9]|[1-9][0-9]|100)(?P<modifier>[-+][0-9]{1,3})?"
)


def parse_damage_dice(text: str) -> str:
    """Return `text` in canonical form, such as "1d8+1". Raises `UserError` unless plain dice."""
    compact_text = "".join(text.lower().replace("−", "-").split())
    if not (match := _DAMAGE_PATTERN.fullmatch(compact_text)):
        raise UserError("Write damage as plain dice, such as 1d8 or 2d6+1.")
    return f"{match['count'] or 1}d{match['sides']}{match['modifier'] or ''}"


def get_maximum_damage(notation: str) -> int:
    """Return the total of `notation` when every die shows its highest face."""
    return roll_notation(notation, list_maximum_faces).outcomes[0].total


def list_maximum_faces(count: int, sides: int) -> list[int]:
    """A `DiceRoller` for a critical hit, on which every die shows its highest face."""
    return [sides] * count


def double_dice_count(notation: str) -> str:
    """Return the canonical `notation` with twice as many dice, and the same modifier."""
    count, _, sides_and_modifier = notation.partition("d")
    return f"{2 * int(count)}d{sides_and_modifier}"
