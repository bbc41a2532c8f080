"""Parsing of numbers in the forms that users enter, such as "1,500", "1500 Cr", "2k" or dice."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rules.core.name_matching import normalize_whitespace
from rules.dice import DiceRoller, roll_notation
from rules.dice.limits import MAX_NOTATION_LENGTH
from rules.errors import UserError
from rules.markdown import Markup, truncate_text

MAX_AMOUNT = 1_000_000_000_000
MAX_AMOUNT_LENGTH = MAX_NOTATION_LENGTH + len(" credits")
"""The longest notation, with the longest unit."""
MAX_QUOTED_LENGTH = 30
"""How much of an invalid input an error message repeats."""

_UNIT = re.compile(r"^(?:cr\.?|\$)\s*|\s*(?:cr\.?|credits?|xp|hp|\$)$", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<integer>[0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]{0,20})"
    r"(?:[.,](?P<fraction>[0-9]{1,20}))?(?P<exponent>e[-+][0-9]{1,2})? ?(?P<suffix>[km]?)",
    re.IGNORECASE,
)
_MULTIPLIERS_BY_SUFFIX = {"": 1, "k": 1_000, "m": 1_000_000}
_DIGITS_PER_GROUP = 3
_FULL_WIDTH_OFFSET = ord("\N{FULLWIDTH DIGIT ZERO}") - ord("0")
_FULL_WIDTH_TRANSLATION = {
    code + _FULL_WIDTH_OFFSET: code for code in range(ord("!"), ord("~") + 1)
}


@dataclass(frozen=True, slots=True)
class Amount:
    value: int
    breakdown: Markup | None = None
    """The formatted roll, or None if the amount was a plain number."""


def normalize_width(text: str) -> str:
    """Return `text` with full-width characters as ASCII. Unlike NFKC, it keeps "2²" from "22"."""
    return text.translate(_FULL_WIDTH_TRANSLATION)


def parse_decimal(text: str) -> Decimal | None:
    """Return the number in `text`, or None if it is not one.

    Raises `UserError` if the number is ambiguous or its magnitude exceeds `MAX_AMOUNT`.
    """
    match = _NUMBER.fullmatch(_strip_unit(text).replace("−", "-"))
    if not match or not (match["integer"] or match["fraction"]):
        return None
    integer_digits = re.sub(r"\D", "", match["integer"]) or "0"
    fraction_digits = match["fraction"] or "0"
    # In some locales, the point in 1.500 is a thousands separator.
    is_ambiguous = (
        len(fraction_digits) == _DIGITS_PER_GROUP
        and 0 < int(integer_digits) < 10**_DIGITS_PER_GROUP
        and not (match["suffix"] or match["exponent"])
    )
    if is_ambiguous:
        raise UserError(
            f"“{normalize_whitespace(text)}” could mean {integer_digits}{fraction_digits} or a "
            f"little over {integer_digits}. Write it with no thousands separator."
        )
    multiplier = _MULTIPLIERS_BY_SUFFIX[match["suffix"].lower()]
    exponent = match["exponent"] or ""
    value = Decimal(f"{match['sign']}{integer_digits}.{fraction_digits}{exponent}") * multiplier
    if abs(value) > MAX_AMOUNT:
        raise UserError(f"Numbers go up to {MAX_AMOUNT:,}.")
    return value


def parse_int(text: str, field_name: str, minimum: int = 0, maximum: int = MAX_AMOUNT) -> int:
    """Return the integer in `text`. Raises `UserError` if it has none, or it is out of range."""
    value = parse_decimal(text)
    if value is None or value % 1:
        excerpt = truncate_text(normalize_whitespace(text), MAX_QUOTED_LENGTH)
        raise UserError(f"{field_name} must be a whole number, not “{excerpt}”.")
    return validate_range(int(value), field_name, minimum, maximum)


def validate_range(value: int, field_name: str, minimum: int, maximum: int) -> int:
    """Return `value`. Raises `UserError` unless it is from `minimum` to `maximum`."""
    if not minimum <= value <= maximum:
        raise UserError(f"{field_name} must be from {minimum:,} to {maximum:,}.")
    return value


def parse_amount(
    text: str, dice: DiceRoller, field_name: str, minimum: int = 1, maximum: int = MAX_AMOUNT
) -> Amount:
    """Return the integer in `text`, or roll it as dice notation. Raises `UserError` if invalid."""
    if parse_decimal(text) is not None:
        return Amount(parse_int(text, field_name, minimum, maximum))
    try:
        result = roll_notation(_strip_unit(text), dice)
    except UserError as error:
        raise UserError(f"{field_name} takes a number, such as 1,500, or dice. {error}") from None
    outcome = result.outcomes[0]
    if len(result.outcomes) > 1 or outcome.roll.success_test or outcome.roll.label:
        raise UserError(f"{field_name} takes one number or one roll, with no words after it.")
    total = outcome.total
    breakdown = f"{result}"
    # A roll below `minimum` is raised to it, because an error would let the user roll again.
    if outcome.pools and total < minimum:
        total = minimum
        roll_line, *footnote_lines = breakdown.split("\n")
        breakdown = "\n".join([f"{roll_line}, which counts as {total}", *footnote_lines])
    return Amount(validate_range(total, field_name, minimum, maximum), Markup(breakdown))


def _strip_unit(text: str) -> str:
    return _UNIT.sub("", normalize_width(normalize_whitespace(text)))
