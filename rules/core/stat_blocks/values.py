"""The notations of hit dice, armour class and damage in old-school stat blocks."""

import re
from typing import NamedTuple

from rules.core.number_parsing import validate_range
from rules.errors import UserError

HALF_HIT_DIE = "1/2"
BASE_AC = 10
AC_CONVERSION_SUM = 20
"""The sum of a descending AC and its ascending equivalent, where `BASE_AC` is unarmoured."""

_MIN_HIT_DIE_SIDES = 2
_MAX_HIT_DIE_SIDES = 20
_HIT_DICE = re.compile(
    r"(?P<count>[0-9]{1,3})(?:d(?P<sides>[0-9]{1,2}))?(?P<bonus>[-+][0-9]{1,3})?", re.IGNORECASE
)
_DAMAGE_RANGE = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")
_STANDARD_DIE_SIDES = (4, 6, 8, 10, 12, 20, 3, 2)


class HitDice(NamedTuple):
    die_count: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.die_count}d{self.sides}{bonus}"


def parse_hit_dice(text: str, default_sides: int, max_die_count: int) -> HitDice:
    """Parse "4", "4+8", "5d8+5" or `HALF_HIT_DIE`. Raises `UserError` for anything else."""
    if text == HALF_HIT_DIE:
        return HitDice(1, default_sides // 2, 0)
    if not (match := _HIT_DICE.fullmatch(text)):
        raise UserError("Write hit dice as HD 4, HD 4+8 or HD 5d8+5.")
    die_count = validate_range(int(match["count"]), "HD", 1, max_die_count)
    sides = int(match["sides"] or default_sides)
    validate_range(sides, "A hit die", _MIN_HIT_DIE_SIDES, _MAX_HIT_DIE_SIDES)
    return HitDice(die_count, sides, int(match["bonus"] or 0))


def convert_to_ascending_ac(ac: int) -> int:
    """Return `ac` as an ascending AC. A value below `BASE_AC` is a descending one."""
    return AC_CONVERSION_SUM - ac if ac < BASE_AC else ac


def convert_damage_range(damage: str) -> str:
    """Return a range as dice, such as "2d4" for "2-8" or "1d6+1" for "2-7", or else `damage`."""
    if not (match := _DAMAGE_RANGE.fullmatch(damage)):
        return damage
    minimum, maximum = map(int, match.groups())
    if minimum >= maximum:
        return damage
    if minimum and maximum % minimum == 0 and maximum // minimum in _STANDARD_DIE_SIDES:
        return f"{minimum}d{maximum // minimum}"
    spread = maximum - minimum
    for sides in sorted(_STANDARD_DIE_SIDES, reverse=True):
        die_count, remainder = divmod(spread, sides - 1)
        if not remainder and die_count <= max(minimum, 1):
            return str(HitDice(die_count, sides, minimum - die_count))
    return str(HitDice(1, spread + 1, minimum - 1))
