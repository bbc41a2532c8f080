"""The notation of an attack: a name, damage dice, or both, as in "Sword 1d8+2"."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.core.name_matching import MAX_NAME_LENGTH, validate_length
from rules.errors import UserError
from rules.generic.formula import MAX_FORMULA_LENGTH, Formula, parse_formula

MAX_ATTACK_LENGTH = MAX_NAME_LENGTH + MAX_FORMULA_LENGTH + 1

_DAMAGE_START = re.compile(
    r"(?<![^ :,(])(?:(?P<sign>[-+−]) ?[0-9]|[0-9]|d[0-9%]|df\b)", re.IGNORECASE
)


class AttackNotation(NamedTuple):
    name: str
    """A weapon, a bonus or only a label. It may be empty."""
    damage: Formula | None

    def __str__(self) -> str:
        return f"{self.name} {self.damage or ''}".strip()


@lru_cache(maxsize=1_024)
def parse_attack(text: str) -> AttackNotation:
    """Split `text` at its first dice or number. Raises `UserError` if that is not a formula."""
    text = validate_length(text, "An attack", MAX_ATTACK_LENGTH)
    name = text
    damage = None
    if match := _DAMAGE_START.search(text):
        if match["sign"]:
            raise UserError(
                "Give a bonus by its name alone, and then any damage, as in Sword 1d8+2."
            )
        name = text[: match.start()].rstrip(" :,(")
        damage = parse_formula(text[match.start() :].removesuffix(")"))
    return AttackNotation(validate_length(name, "An attack's name", MAX_NAME_LENGTH), damage)
