"""Parsing of a quantity in words before a name, as in "two flares" or "half a dozen flares"."""

import re
from typing import NamedTuple

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS_BY_WORD = (
    {"a": 1, "an": 1}
    | {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split(), start=1)}
    | {word: 10 * number for number, word in enumerate(_TENS.split(), start=2)}
)
_MULTIPLIERS_BY_WORD = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_NUMBER = rf"(?:{'|'.join(_TENS.split())})[ -](?:{'|'.join(_UNITS.split())})|" + "|".join(
    NUMBERS_BY_WORD
)
_MULTIPLIER = "|".join(_MULTIPLIERS_BY_WORD)
_LEADING_QUANTITY = re.compile(
    rf"(?:(?P<half>half a|a half|half)[ -](?=dozen )|(?P<words>{_NUMBER}) "
    rf"|(?P<digits>[0-9]{{1,3}}) (?=(?:{_MULTIPLIER}) )|(?=dozen ))"
    rf"(?:(?P<multiplier>{_MULTIPLIER}) )?(?P<name>.+)",
    re.IGNORECASE | re.ASCII,
)


class QuantifiedName(NamedTuple):
    name: str
    quantity: int
    has_multiplier: bool
    """Whether the quantity has a word such as "dozen"."""


def split_quantity_words(text: str) -> QuantifiedName | None:
    """Return the name and the quantity if `text` starts with a quantity in words, or else None."""
    if not (match := _LEADING_QUANTITY.fullmatch(text)):
        return None
    quantity = int(match["digits"] or 1)
    if words := match["words"]:
        quantity = sum(NUMBERS_BY_WORD[word] for word in words.lower().replace("-", " ").split())
    if multiplier := match["multiplier"]:
        quantity *= _MULTIPLIERS_BY_WORD[multiplier.lower()]
    if match["half"]:
        quantity //= 2
    return (
        QuantifiedName(match["name"], quantity, has_multiplier=bool(multiplier))
        if quantity
        else None
    )
