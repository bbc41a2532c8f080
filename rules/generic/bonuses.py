"""Named bonuses: their names, their limits and the parser of a list of them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rules.core import sheet_parsing
from rules.core.name_matching import validate_length, validate_name
from rules.core.number_parsing import MAX_QUOTED_LENGTH, parse_int
from rules.dice import parse_notation
from rules.dice.limits import MAX_WORDS_PER_NAME
from rules.dice.nodes import Number
from rules.errors import UserError

MAX_BONUS_COUNT = 30
"""With `PLAIN_THROW_NAME`, this many fill the sheet's buttons and one menu."""
MAX_BONUS_NAME_LENGTH = 30
MAX_BONUS = 100
MAX_BONUS_LIST_LENGTH = 1_500
PLAIN_THROW_NAME = "No bonus"
ATTACK_BONUS_NAME = "Attack"
INITIATIVE_BONUS_NAME = "Initiative"
DEFENCE_TERMS = ("defence", "defense", "AC")
EFFECT_TERMS = ("hit", "damage", "throws", *DEFENCE_TERMS)

_FIELD_NAMES = ("HP", "Maximum HP", "XP", "Bonuses", "Usual attack")
_NAME_SEPARATORS = re.compile(r"[\s_'’-]")
_PUNCTUATION_TRANSLATION = str.maketrans("−–\u2014\uff0b:=()[]", "---+      ")
_DICE = re.compile(r"\b[0-9]*d[0-9]+\b", re.IGNORECASE)
_VALUE_BEFORE_NEXT_NAME = re.compile(r"\b([0-9]+)\.? (?=[^\W\d])")
_VALUE_THEN_NAME = re.compile(r"([-+]? ?[0-9]+) +(?:to )?([^\W\d][^+0-9]*?)(?= [-+]|$)")


@lru_cache(maxsize=4_096)
def get_bonus_key(name: str) -> str:
    """Return the key that "Sleight of Hand", "sleight_of_hand" and "SleightOfHand" share."""
    return _NAME_SEPARATORS.sub("", name).casefold()


_RESERVED_KEYS = frozenset(
    map(get_bonus_key, (PLAIN_THROW_NAME, "none", *EFFECT_TERMS, *_FIELD_NAMES))
)


def find_bonus_name(bonuses: Mapping[str, int], name: str) -> str | None:
    """Return the spelling of `name` in `bonuses`, or None."""
    key = get_bonus_key(name)
    return next((own_name for own_name in bonuses if get_bonus_key(own_name) == key), None)


def format_bonuses(bonuses: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in bonuses.items())


def parse_bonus_value(name: str, text: str) -> int:
    text = text.translate(_PUNCTUATION_TRANSLATION)
    return parse_int(text, f"The bonus for {name}", -MAX_BONUS, MAX_BONUS)


def parse_bonuses(text: str) -> dict[str, int]:
    """Return the bonuses in a list such as "Stealth +3, Sword: 2". Raises `UserError`."""
    validate_length(text, "A list of bonuses", MAX_BONUS_LIST_LENGTH)
    bonuses: dict[str, int] = {}
    for item in sheet_parsing.split_list(text):
        for name_text, value_text in sheet_parsing.parse_bonuses(_normalize_item(item), "bonus"):
            name = validate_bonus_name(name_text)
            if find_bonus_name(bonuses, name):
                raise UserError(f"{name} is given twice.")
            bonuses[name] = parse_bonus_value(name, value_text)
            _validate_count(bonuses)
    return bonuses


def merge_bonuses(bonuses: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    """Return `bonuses` with `changes` added or replaced. Raises `UserError` if too many."""
    merged = dict(bonuses)
    for name, value in changes.items():
        merged[find_bonus_name(bonuses, name) or name] = value
    _validate_count(merged)
    return merged


def validate_bonus_name(text: str) -> str:
    """Return `text`, capitalized. Raises `UserError` unless dice notation can refer to it."""
    name = validate_name(text, "A bonus's name", MAX_BONUS_NAME_LENGTH)
    if get_bonus_key(name) in _RESERVED_KEYS:
        raise UserError(f"“{name}” already has a meaning here. Give the bonus another name.")
    if not (name[0].isalpha() and _is_operand(name)):
        raise UserError(
            f"“{name}” can't be a bonus's name, as it would not work in a roll. Use up to "
            f"{MAX_WORDS_PER_NAME} words that don't look like dice or numbers, as in Stealth +3."
        )
    return name[0].upper() + name[1:] if name[0].isascii() else name


def _is_operand(name: str) -> bool:
    """Return whether the parser of dice notation reads all of `name` as one bonus."""
    folded_name = name.casefold()
    try:
        roll, *_ = parse_notation(name, lambda word: 0 if word == folded_name else None)
    except UserError:
        return False
    return roll.node == Number(0, folded_name.upper())


def _normalize_item(item: str) -> str:
    """Return the one or more bonuses in `item` as a list, with each name before its value."""
    if _DICE.search(item):
        raise UserError(
            f"“{item[:MAX_QUOTED_LENGTH]}” looks like dice. "
            "A bonus is a name and a whole number, as in Sword +2."
        )
    item = " ".join(item.translate(_PUNCTUATION_TRANSLATION).split()).removesuffix(".")
    if _VALUE_THEN_NAME.match(item):
        return _VALUE_THEN_NAME.sub(r"\2 \1;", item)
    return _VALUE_BEFORE_NEXT_NAME.sub(r"\1;", item)


def _validate_count(bonuses: Mapping[str, int]) -> None:
    if len(bonuses) > MAX_BONUS_COUNT:
        raise UserError(f"A character can have {MAX_BONUS_COUNT} bonuses at most.")
