"""The house rules: the dice, the default damage and the currency."""

import re

from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.house_rules import ValueRule
from rules.core.name_matching import validate_name
from rules.errors import UserError
from rules.generic.formula import Formula, parse_formula

MAX_CURRENCY_NAME_LENGTH = 20

_NAME_AND_UNIT = re.compile(r"(?P<name>[^(),/0-9]+)(?:[(,/](?P<unit>[^(),/0-9]+)\)?)?")
_SAMPLE_AMOUNTS = ("d6", "2d", "4dF", "d%", "2k", "2m", "-5", "+5", ".5k")
"""A unit that would be stripped from one of these would change what the amount means."""


def _parse_throw_formula(text: str) -> Formula:
    formula = parse_formula(text)
    if not formula.pools:
        raise UserError("A throw needs dice, such as d20, 2d6, d100 or 4dF.")
    return formula


def _parse_currency(text: str) -> Currency:
    """Return the currency in a text such as "Gold" or "Gold (gp)", or raise `UserError`."""
    if not (match := _NAME_AND_UNIT.fullmatch(text)):
        raise UserError("Give a name with no digits and, if you like, a short form: Gold (gp).")
    name = validate_name(match["name"], "A currency's name", MAX_CURRENCY_NAME_LENGTH)
    unit = validate_name(match["unit"] or name, "Its short form", MAX_CURRENCY_NAME_LENGTH)
    currency = Currency(name, unit)
    for amount in _SAMPLE_AMOUNTS:
        if currency.strip_unit(amount) != amount:
            raise UserError(f"That would be confused with an amount such as {amount}.")
    return currency


def _format_currency(currency: Currency) -> str:
    if currency.unit == currency.name:
        return currency.name
    return f"{currency.name} ({currency.unit})"


THROW_FORMULA = ValueRule(
    "Dice",
    parse_formula("d20"),
    "for throws, attacks and initiative; or give 2d6, 3d6, d100, 4dF or others",
    _parse_throw_formula,
)
DEFAULT_DAMAGE = ValueRule(
    "Damage",
    parse_formula("d6"),
    "for an attack that has none of its own; give dice or a number",
    parse_formula,
)
CURRENCY = ValueRule(
    "Currency",
    DEFAULT_CURRENCY,
    "give any name, with a short form in brackets if you like",
    _parse_currency,
    _format_currency,
)
HOUSE_RULES = (THROW_FORMULA, DEFAULT_DAMAGE, CURRENCY)
