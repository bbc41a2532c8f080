"""The text of a form that sets the quantities of several stacks: one `Name: 2` on each line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.inventory import Inventory, ItemStack
from rules.core.quantities import resolve_quantity
from rules.errors import UserError

MAX_AMOUNT_LIST_ENTRIES = 10
MAX_AMOUNT_LIST_LENGTH = 1_000

_PRICE_SEPARATOR = re.compile(r"\bat\b|@", re.IGNORECASE)


class ItemAmount(NamedTuple):
    """A quantity of the stack with the full name `name`."""

    name: str
    quantity: int
    price_text: str = ""
    """For a sale, the price of one unit as it was typed, or empty for the shop's rate."""


def format_amount_list(source: Inventory, stacks: Iterable[ItemStack]) -> str:
    """Return the text that `parse_amount_list` reads as the quantities of `stacks`."""
    return "\n".join(
        f"{source.currency.name if stack.is_money else stack.name}: {stack.quantity}"
        for stack in stacks
    )


def parse_amount_list(source: Inventory, text: str) -> list[ItemAmount]:
    """Return the lines of `text`, such as "Rope: 2" or "Egg: all at 400", that are not for 0.

    Raises `UserError` for a name that `source` lacks or that is repeated, or an invalid quantity.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_AMOUNT_LIST_ENTRIES:
        raise UserError(f"The list can have {MAX_AMOUNT_LIST_ENTRIES} lines, not {len(lines)}.")
    amounts: dict[str, ItemAmount] = {}
    for line in lines:
        name_text, separator, amount_text = line.rpartition(":")
        if not separator:
            raise UserError("Each line needs a name, a colon and an amount, such as “Rope: 2”.")
        quantity_text, *price_texts = map(
            str.strip, _PRICE_SEPARATOR.split(amount_text, maxsplit=1)
        )
        if quantity_text in {"", "0"}:
            continue
        name = source.resolve_name(name_text.strip())
        if name in amounts:
            raise UserError(f"{name_text.strip()} is in the list twice.")
        quantity = resolve_quantity(source, name, quantity_text)
        amounts[name] = ItemAmount(name, quantity, "".join(price_texts))
    if not amounts:
        raise UserError("Every amount in the list is 0.")
    return list(amounts.values())
