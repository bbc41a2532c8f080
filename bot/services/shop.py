"""Buying from the game's catalogue, and selling."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from bot.models import ApprovalArguments
from bot.services.approvals import PendingApproval, request_approval
from bot.services.context import CommandContext
from bot.services.state.containers import PartyContainer
from bot.services.vehicles import create_vehicles
from rules.core import trade
from rules.core.amount_lists import ItemAmount
from rules.core.capabilities import Experience
from rules.core.catalogue import Item
from rules.core.character import Character
from rules.core.currency import MONEY_KEY
from rules.core.inventory import Inventory, ItemStack, build_money_stack
from rules.core.number_parsing import parse_int
from rules.core.quantities import resolve_quantity
from rules.errors import UserError


class SaleRequest(ApprovalArguments):
    approval_key = "Sale"

    seller_id: int = Field(alias="seller")
    item_name: str = Field(alias="item")
    quantity: int
    proceeds: int

    def describe_action(self) -> str:
        return f"sell {self.quantity:,} × {self.item_name} for {self.proceeds:,}"

    is_at_shop_rate: bool = Field(default=False, alias="at_shop_rate")
    """If so, `proceeds` are computed again on approval, since the rate or price may change."""


class ContainerSaleRequest(ApprovalArguments):
    approval_key = "ContainerSale"

    container_id: int
    quantities: dict[str, int]
    """By the item's name."""
    unit_prices: dict[str, int]
    """By the item's name. Any other item is sold at the shop's rate when the sale is made."""


@dataclass(frozen=True, slots=True)
class ContainerSale:
    container: PartyContainer
    stacks: list[ItemStack]
    proceeds: int
    approval: PendingApproval | None = None
    """If set, nothing has been sold yet."""
    approval_reason: str = ""
    treasure_xp: int = 0
    """As for `Sale`, but for the whole party."""


@dataclass(frozen=True, slots=True)
class Purchase:
    buyer: Character
    item: Item
    quantity: int
    cost: int
    payer: Inventory
    vehicles: list[PartyContainer]
    """The new containers, if `item` is a vehicle."""


@dataclass(frozen=True, slots=True)
class Sale:
    seller: Character
    stack: ItemStack
    proceeds: int
    approval: PendingApproval | None = None
    """If set, nothing has been sold yet."""
    approval_reason: str = ""
    treasure_xp: int = 0
    """The XP that the proceeds are worth if the items were found, which only the GM knows."""


def list_categories(context: CommandContext) -> list[str]:
    """Return the catalogue's categories. Raises `UserError` if it is empty."""
    game = context.game
    if categories := list(dict.fromkeys(item.category for item in game.catalogue)):
        return categories
    raise UserError(f"{game.title} has no price list. Add things with /party add.")


def list_affordable_items(context: CommandContext, buyer: Character, category: str) -> list[Item]:
    """Return the items of `category` that `buyer` can pay for, in alphabetical order."""
    balance = buyer.gear.credits
    items = [
        item
        for item in context.game.catalogue
        if item.category == category and item.price is not None and item.price <= balance
    ]
    return sorted(items, key=lambda item: item.name)


def buy_item(
    context: CommandContext,
    buyer_name_or_id: str | int | None,
    item_name: str,
    quantity: int = 1,
    *,
    is_paid_by_party: bool = False,
    price_text: str | None = None,
) -> Purchase:
    """Buy from the catalogue. Only the GM can give `price_text`, in place of the book's price."""
    buyer = context.roster.resolve_able_actor(buyer_name_or_id)
    unit_price = None
    if price_text:
        context.permissions.require_gm("set a price")
        unit_price = _parse_price(context, price_text)
    payer = context.containers.hold if is_paid_by_party else buyer.gear
    item = context.game.catalogue.find_item(item_name)
    recipient = Inventory(buyer.name) if item.is_vehicle else buyer.gear
    cost = trade.buy_item(item, quantity, payer=payer, recipient=recipient, unit_price=unit_price)
    vehicles = (
        create_vehicles(context, recipient.require_stack(item.name)) if item.is_vehicle else []
    )
    return Purchase(buyer, item, quantity, cost, payer, vehicles)


def attempt_sale(
    context: CommandContext,
    seller_name: str | int | None,
    item_name: str,
    quantity_text: str | None,
    price_text: str | None,
) -> Sale:
    """Sell at the shop's rate, or at `price_text` for one. A player may need the GM's approval."""
    seller = context.roster.resolve_able_actor(seller_name)
    if seller.gear.resolve_key(seller.gear.resolve_name(item_name)) == MONEY_KEY:
        raise UserError(f"{seller.gear.currency.name} can't be sold.")
    stack = seller.gear.find_stack(item_name)
    quantity = resolve_quantity(seller.gear, stack.name, quantity_text)
    if price_text:
        proceeds: int | None = quantity * _parse_price(context, price_text)
        approval_reason = "the price is their own"
    else:
        proceeds = get_shop_proceeds(context, stack, quantity)
        item = context.game.catalogue.get(stack.name)
        approval_reason = trade.find_approval_reason(stack, item, quantity)
    if proceeds is None:
        raise UserError(
            f"{stack.name} has no price. Give the one that you have agreed with the GM."
        )
    request = SaleRequest(
        seller_id=seller.id,
        item_name=stack.name,
        quantity=quantity,
        proceeds=proceeds,
        is_at_shop_rate=not price_text,
    )
    if context.is_gm or not approval_reason or quantity > stack.quantity:  # the last one raises
        return execute_sale(context, request)
    approval = request_approval(context, request)
    return Sale(seller, stack._replace(quantity=quantity), proceeds, approval, approval_reason)


def execute_sale(context: CommandContext, request: SaleRequest) -> Sale:
    """Make a sale that has been authorized. Raises `UserError` if the seller lacks the items."""
    seller = context.roster[request.seller_id]
    proceeds = request.proceeds
    if request.is_at_shop_rate:
        stack = seller.gear.require_stack(request.item_name)
        if (shop_proceeds := get_shop_proceeds(context, stack, request.quantity)) is not None:
            proceeds = shop_proceeds
    sold_stack = trade.sell_item(
        request.item_name, request.quantity, proceeds, seller=seller.gear, is_approved=context.is_gm
    )
    treasure_xp = 0 if seller.is_secret else _get_treasure_xp(context, proceeds)
    return Sale(seller, sold_stack, proceeds, treasure_xp=treasure_xp)


def attempt_container_sale(
    context: CommandContext, container: PartyContainer, amounts: Sequence[ItemAmount]
) -> ContainerSale:
    """Sell `amounts` into the purse. If one of them needs the GM's approval, they all wait."""
    context.permissions.require_player()
    request = ContainerSaleRequest(
        container_id=container.id,
        quantities={amount.name: amount.quantity for amount in amounts},
        unit_prices={
            amount.name: _parse_price(context, amount.price_text)
            for amount in amounts
            if amount.price_text
        },
    )
    approval_reason = "" if context.is_gm else _find_approval_reason(context, request)
    if not approval_reason:
        return execute_container_sale(context, request)
    stacks = [ItemStack(name, quantity=quantity) for name, quantity in request.quantities.items()]
    proceeds = _compute_proceeds(context, request)
    approval = request_approval(context, request)
    return ContainerSale(container, stacks, proceeds, approval, approval_reason)


def execute_container_sale(context: CommandContext, request: ContainerSaleRequest) -> ContainerSale:
    """Make a sale that has been authorized. Raises `UserError` if an item is missing."""
    container = context.containers[request.container_id]
    proceeds = _compute_proceeds(context, request)
    stacks = [
        container.remove_stack(name, quantity, prefers_claimed=context.is_gm)
        for name, quantity in request.quantities.items()
    ]
    context.containers.hold.add_stack(build_money_stack(proceeds))
    treasure_xp = _get_treasure_xp(context, proceeds)
    return ContainerSale(container, stacks, proceeds, treasure_xp=treasure_xp)


def get_shop_proceeds(context: CommandContext, stack: ItemStack, quantity: int) -> int | None:
    """Return what a shop pays for `quantity` of `stack`, or None if it has no price."""
    item = context.game.catalogue.get(stack.name)
    return trade.get_sale_proceeds(stack, item, quantity, context.campaign.house_rules)


def _find_approval_reason(context: CommandContext, request: ContainerSaleRequest) -> str:
    container = context.containers[request.container_id]
    for name, quantity in request.quantities.items():
        if name in request.unit_prices:
            return f"{name}: the price is their own"
        item = context.game.catalogue.get(name)
        if reason := trade.find_approval_reason(container.require_stack(name), item, quantity):
            return f"{name}: {reason}"
    return ""


def _compute_proceeds(context: CommandContext, request: ContainerSaleRequest) -> int:
    """Return the total for `request`. Raises `UserError` for an item that can't be sold."""
    container = context.containers[request.container_id]
    total = 0
    for name, quantity in request.quantities.items():
        stack = container.require_stack(name)
        if stack.is_money:
            raise UserError(f"{container.currency.name} can't be sold.")
        if quantity > stack.quantity:
            raise UserError(f"{container.name} has only {stack}, not {quantity:,}.")
        if name in request.unit_prices:
            total += quantity * request.unit_prices[name]
        elif (proceeds := get_shop_proceeds(context, stack, quantity)) is not None:
            total += proceeds
        else:
            raise UserError(
                f"{name} has no price. Add the one that you have agreed with the GM, "
                f"as in “{name}: {quantity} at 400”."
            )
    return total


def _get_treasure_xp(context: CommandContext, proceeds: int) -> int:
    game = context.game
    return game.get_treasure_xp(proceeds) if isinstance(game, Experience) else 0


def _parse_price(context: CommandContext, text: str) -> int:
    return parse_int(context.game.currency.strip_unit(text), "A price")
