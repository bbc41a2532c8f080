"""Buying and selling items, and splitting money between characters."""

from collections.abc import Sequence

from rules.core.catalogue import Item
from rules.core.currency import MONEY_KEY
from rules.core.house_rules import StoredSettings, ValueRule
from rules.core.inventory import (
    MAX_ITEM_QUANTITY,
    Inventory,
    ItemStack,
    build_money_stack,
    transfer_item,
)
from rules.core.number_parsing import parse_int, validate_range
from rules.errors import UserError
from rules.markdown import format_count

SALE_RATE = ValueRule(
    "Shops pay",
    default=50,
    description="of the price; any share will do",
    parse_value=lambda text: parse_int(text.rstrip("% "), "The rate", 0, 100),
    format_value=lambda percent: f"{percent}%",
)
"""The percentage of an item's price that a shop pays for it."""


def buy_item(
    item: Item,
    quantity: int,
    *,
    payer: Inventory,
    recipient: Inventory,
    unit_price: int | None = None,
) -> int:
    """Buy `quantity` of `item`, and return the cost. The GM's `unit_price` overrides the book's.

    Raises `UserError` if there is no price, or if `payer` cannot afford it.
    """
    validate_range(quantity, "A quantity", 1, MAX_ITEM_QUANTITY)
    if unit_price is None:
        unit_price = item.price
    if unit_price is None:
        raise UserError(f"{item.name} has no price. The GM can buy it for you at one.")
    stack = ItemStack(item.name, quantity=quantity)
    cost = unit_price * quantity
    if cost > payer.credits:
        raise UserError(
            f"{stack} costs {payer.currency.format_amount(cost)}, "
            f"and {payer.name} has {payer.currency.format_amount(payer.credits)}."
        )
    if cost:
        payer.remove_stack(MONEY_KEY, cost)
    recipient.add_stack(stack)
    return cost


def get_unit_price(stack: ItemStack, item: Item | None) -> int | None:
    """Return the list price of one unit of `stack`, whose entry in the catalogue is `item`."""
    return item.price if stack.price is None and item else stack.price


def get_sale_proceeds(
    stack: ItemStack, item: Item | None, quantity: int, house_rules: StoredSettings
) -> int | None:
    """Return what a shop pays for `quantity` of `stack`, or None if it has no price."""
    unit_price = get_unit_price(stack, item)
    if unit_price is None:
        return None
    return unit_price * quantity * SALE_RATE.get_value(house_rules) // 100


def find_approval_reason(stack: ItemStack, item: Item | None, quantity: int) -> str:
    """Return why a player needs the GM's approval for a sale, or an empty string if they do not.

    A sale creates money, so without approval a player sells only what the GM gave them, at the
    book's price.
    """
    if quantity > stack.quantity - stack.claimed:
        return "a player added it"
    if not item or item.price is None or stack.price is not None:
        return "its price is not the catalogue's"
    return ""


def sell_item(
    name: str, quantity: int, proceeds: int, *, seller: Inventory, is_approved: bool
) -> ItemStack:
    """Exchange `quantity` of `name` for `proceeds`, and return the units that were sold."""
    stack = seller.remove_stack(name, quantity, prefers_claimed=is_approved)
    seller.add_stack(build_money_stack(proceeds))
    return stack


def split_money(amount: int, *, purse: Inventory, recipients: Sequence[Inventory]) -> int:
    """Divide `amount` equally among `recipients`, and return the share. `purse` keeps the rest.

    Raises `UserError` if `purse` has less than `amount`, or if the share would be 0.
    """
    if not recipients:
        raise UserError("There is nobody to share with yet.")
    if amount > purse.credits:
        raise UserError(f"The purse has only {purse.currency.format_amount(purse.credits)}.")
    share = amount // len(recipients)
    if not share:
        raise UserError(
            f"{purse.currency.format_amount(amount)} "
            f"won't go round {format_count(len(recipients), 'character')}."
        )
    for recipient in recipients:
        transfer_item(MONEY_KEY, share, source=purse, destination=recipient)
    return share
