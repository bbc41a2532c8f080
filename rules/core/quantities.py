"""Parsing of how much of a stack a command applies to: a number, or "all"."""

import re

from rules.core.currency import MONEY_KEY
from rules.core.inventory import Inventory
from rules.core.name_matching import normalize_name, normalize_whitespace
from rules.core.number_parsing import MAX_QUOTED_LENGTH, normalize_width, parse_int
from rules.errors import UserError

_ALL_KEYS = frozenset({"all", "allofit", "allofthem", "everything", "max", "rest", "therest"})
_COUNT_AFFIX = re.compile(r"^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|pcs?\.?|ea\.?)$", re.IGNORECASE)


def is_all_keyword(text: str) -> bool:
    """Return whether `text` means the whole of a stack."""
    return normalize_name(normalize_width(text)).rstrip(".!") in _ALL_KEYS


def parse_count(text: str, field_name: str, minimum: int = 1) -> int:
    """Return the number of items in `text`, such as "5" or "x5". Raises `UserError` if invalid."""
    text = normalize_width(normalize_whitespace(text))
    if text.lower().endswith("m"):  # "50 m" of rope is 50 metres, not 50 million
        raise UserError(f"{field_name} must be a plain number, not “{text[:MAX_QUOTED_LENGTH]}”.")
    return parse_int(_COUNT_AFFIX.sub("", text), field_name, minimum)


def resolve_quantity(source: Inventory, name: str, quantity_text: str | None) -> int:
    """Return how many units of `name` in `source` `quantity_text` means. None means one item.

    Raises `UserError` if `source` lacks the item, or `quantity_text` is invalid, or None for money.
    """
    if source.resolve_key(name) == MONEY_KEY or source.find_stack(name).is_money:
        return resolve_money_amount(source, quantity_text)
    if quantity_text is None:
        return 1
    if is_all_keyword(quantity_text):
        return source.find_stack(name).quantity
    return parse_count(quantity_text, "A quantity")


def resolve_money_amount(source: Inventory, amount_text: str | None) -> int:
    """Return the number in `amount_text`, or all the money in `source`. Raises `UserError`."""
    currency = source.currency
    if amount_text is not None and not is_all_keyword(currency.strip_unit(amount_text)):
        return parse_int(currency.strip_unit(amount_text), "The amount", 1)
    if not source.credits:
        raise UserError(f"{source.name} has no {currency.inline_name}.")
    if amount_text is None:
        raise UserError(
            f"How much? {source.name} has {currency.format_amount(source.credits)}. "
            "Set quantity to a number, or to all."
        )
    return source.credits
