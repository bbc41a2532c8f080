"""The parser of weapon descriptions, such as "Rifle 2d8 piercing 19-20/x2 jam 3 range 100"."""

import re
from typing import Any, NamedTuple

from rules.core.name_matching import (
    build_not_found_error,
    normalize_name,
    normalize_whitespace,
    validate_name,
)
from rules.core.number_parsing import parse_int, validate_range
from rules.errors import UserError
from rules.vitality.tables import DAMAGE_TYPES, DamageType
from rules.vitality.weapons import (
    MAX_CRITICAL_MULTIPLIER,
    MAX_DAMAGE_PARTS,
    MAX_DICE_COUNT,
    MAX_DIE_SIDES,
    MAX_THREAT_ROLL,
    MIN_CRITICAL_MULTIPLIER,
    DamagePart,
    Weapon,
)

EXAMPLE_WEAPON = "Rifle 2d8 piercing 19-20/x2 jam 3 range 100"
MAX_WEAPON_NAME_LENGTH = 30
MAX_DAMAGE_BONUS = 99
MAX_RANGE_INCREMENT = 100_000
_MAX_ABBREVIATION_LENGTH = 3
"""An unknown word of up to this length is too short to suggest a damage type for."""

_SEPARATING_COMMA_PATTERN = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)")
"""Any comma that is not a thousands separator."""
_NAME_PATTERN = re.compile(r"(.+?):? (?=[0-9]*d[0-9])", re.IGNORECASE)
_TERM_PATTERN = re.compile(
    r"""(?:\+|and|plus)?\ ?(?P<dice_count>[0-9]*)d(?P<sides>[0-9]+)
        (?:\ ?(?P<bonus>[-+]\ ?[0-9]+)(?![0-9d]))?
      | (?:threat\ |crit\ )?(?P<min_threat_roll>[0-9]+)(?:-20|(?<=\b20)\b(?!\ ?ft)|(?=/))
      | /?\ ?[x×](?P<critical_multiplier>[0-9]+)
      | jam\ ?(?P<jam_score>[0-9]+)
      | (?:range\ ?|(?=[0-9]+\ ?ft))(?P<range_increment>[0-9]+)(?:\ ?ft\.?)?
      | hit\ ?(?P<attack_bonus>[-+]?[0-9]+)
      | long\ ?-?(?P<long_gun_penalty>[0-9]+)
      | (?P<word>[^\ ]+)""",
    re.VERBOSE,
)


class _IntegerTerm(NamedTuple):
    label: str
    """What error messages call it."""
    minimum: int
    maximum: int


_INTEGER_TERMS = {
    "min_threat_roll": _IntegerTerm("A threat range's start", 2, MAX_THREAT_ROLL),
    "critical_multiplier": _IntegerTerm(
        "A multiplier", MIN_CRITICAL_MULTIPLIER, MAX_CRITICAL_MULTIPLIER
    ),
    "jam_score": _IntegerTerm("A jam score", 0, 20),
    "range_increment": _IntegerTerm("A range increment", 0, MAX_RANGE_INCREMENT),
    "attack_bonus": _IntegerTerm("A weapon's bonus to hit", -20, 20),
    "long_gun_penalty": _IntegerTerm("A long gun's penalty", 0, 20),
}
"""Each key is both a group of `_TERM_PATTERN` and a field of `Weapon`."""
_FLAG_FIELDS_BY_WORD = {"scope": "has_scope", "missile": "is_missile"}


def parse_weapon(description: str) -> Weapon:
    """Return the weapon that `description` names and describes, or raise `UserError`."""
    text = _remove_commas(description)
    if not (name_match := _NAME_PATTERN.match(text)):
        raise UserError(f"A weapon needs a name and then its damage dice, as in {EXAMPLE_WEAPON}.")
    name = validate_name(name_match[1], "A weapon's name", MAX_WEAPON_NAME_LENGTH)
    return build_weapon(name, text[name_match.end() :])


def parse_weapons(text: str) -> list[Weapon]:
    """Return the weapons in `text`, whose descriptions are separated by newlines or semicolons."""
    return [
        parse_weapon(description)
        for description in re.split(r"[;\n]", text)
        if normalize_name(description) not in {"", "none"}
    ]


def build_weapon(name: str, text: str, **overrides: int) -> Weapon:
    """Return the weapon `name`, with the attributes in `text` and the fields in `overrides`.

    Raises `UserError` if `text` is invalid, or if a value is out of range.
    """
    field_values: dict[str, Any] = {}
    parts: list[DamagePart] = []
    for term in _TERM_PATTERN.finditer(re.sub("[−–]", "-", _remove_commas(text).lower())):
        group_name = term.lastgroup or ""
        word = term["word"]
        if term["sides"]:
            parts.append(_parse_damage_part(term))
        elif integer_term := _INTEGER_TERMS.get(group_name):
            field_values[group_name] = parse_int(term[group_name], *integer_term)
        elif word in _FLAG_FIELDS_BY_WORD:
            field_values[_FLAG_FIELDS_BY_WORD[word]] = True
        elif word in DAMAGE_TYPES:
            parts = _assign_damage_type(parts, word)
        elif word != "melee":
            raise _build_unknown_word_error(word)
    for field_name, value in overrides.items():
        if integer_term := _INTEGER_TERMS.get(field_name):
            validate_range(value, *integer_term)
        field_values[field_name] = value
    validate_range(len(parts), "The kinds of dice in a weapon's damage", 1, MAX_DAMAGE_PARTS)
    weapon = Weapon(name=name, damage_parts=tuple(parts), **field_values)
    if not weapon.is_ranged and (weapon.has_scope or weapon.is_missile or weapon.long_gun_penalty):
        raise UserError(f"The {weapon.name} needs a range increment in feet, as in range 100.")
    return weapon


def _remove_commas(text: str) -> str:
    return normalize_whitespace(_SEPARATING_COMMA_PATTERN.sub(" ", text)).replace(",", "")


def _parse_damage_part(term: re.Match[str]) -> DamagePart:
    return DamagePart(
        dice_count=parse_int(term["dice_count"] or "1", "The number of dice", 1, MAX_DICE_COUNT),
        sides=parse_int(term["sides"], "A die's sides", 2, MAX_DIE_SIDES),
        bonus=parse_int(
            term["bonus"] or "0", "A bonus to damage", -MAX_DAMAGE_BONUS, MAX_DAMAGE_BONUS
        ),
    )


def _assign_damage_type(parts: list[DamagePart], damage_type: DamageType) -> list[DamagePart]:
    """Return `parts` with `damage_type` on each untyped one. Raises `UserError` if none is."""
    if all(part.damage_type for part in parts):
        raise UserError("Give each damage type its own dice, as in 1d8 piercing + 1d6 fire.")
    return [
        part if part.damage_type else part.model_copy(update={"damage_type": damage_type})
        for part in parts
    ]


def _build_unknown_word_error(word: str) -> UserError:
    if word == "long":
        return UserError("Give a long gun its penalty in melee, as in long -4. The text has none.")
    suggestions = DAMAGE_TYPES if len(word) > _MAX_ABBREVIATION_LENGTH else ()
    hint = f"Write a weapon as {EXAMPLE_WEAPON}, with its damage type in full."
    return build_not_found_error(word, suggestions, "I can't read", hint)
