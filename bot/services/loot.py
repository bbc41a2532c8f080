"""Adding a list of new items and money to one of the party's containers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.services.context import CommandContext
from bot.services.party_inventory import MoneyChange, apply_money_change
from bot.services.state.containers import PartyContainer
from bot.services.vehicles import create_vehicles, is_vehicle_name
from rules.core.currency import MONEY_NAME
from rules.core.inventory import ItemStack, build_money_stack, validate_stack
from rules.core.item_lists import ItemListEntry, parse_item_list
from rules.core.name_matching import find_closest_names, normalize_name
from rules.core.number_parsing import Amount, parse_int
from rules.core.quantities import parse_count
from rules.errors import UserError

MAX_LOOT_LENGTH = 1_000
MAX_LOOT_ENTRIES = 20
_MIN_NEAR_MATCH_SCORE = 91


@dataclass(frozen=True, slots=True)
class ItemAddition:
    stack: ItemStack
    total_quantity: int
    similar_name: str | None = None
    """A catalogue item that the name may be a misspelling of."""
    vehicles: Sequence[PartyContainer] = ()
    """The new containers, if the item is a vehicle."""


@dataclass(frozen=True, slots=True)
class LootAddition:
    container: PartyContainer
    additions: list[ItemAddition]
    """Any money is last, as one sum."""
    money_change: MoneyChange | None


def list_addable_names(context: CommandContext, container_name: str | None) -> list[str]:
    """Return the names of the items in a container and in the catalogue."""
    stacks = context.containers.find_container(container_name).stacks.values()
    held_names = (stack.name for stack in stacks if not stack.is_money)
    return list(dict.fromkeys([*held_names, *(item.name for item in context.game.catalogue)]))


def add_loot(
    context: CommandContext,
    text: str,
    quantity_text: str | None,
    note: str,
    container_name: str | None,
) -> LootAddition:
    """Create what `text` lists in a container, or raise `UserError`. Each item gets `note`.

    Only the GM can add money, which counts as earned. Items that a player adds can't be sold
    without the GM.
    """
    context.permissions.require_player()
    container = context.containers.find_container(container_name)
    entries = _parse_entries(context, container, text, quantity_text)
    additions = []
    amount = 0
    for entry in entries:
        if entry.name != MONEY_NAME or not context.is_gm:  # validation rejects a player's money
            stack = ItemStack(entry.name, note, quantity=entry.quantity or 1)
            additions.append(_add_stack(context, container, stack))
        elif entry.quantity:
            amount += entry.quantity
        else:
            raise UserError(f"How much? Give an amount, such as 500 {container.currency.unit}.")
    money_change = None
    if amount:
        money_change = apply_money_change(context, Amount(amount), container, is_earned=True)
        additions.append(ItemAddition(build_money_stack(amount), container.credits))
    return LootAddition(container, additions, money_change)


def _parse_entries(
    context: CommandContext, container: PartyContainer, text: str, quantity_text: str | None
) -> list[ItemListEntry]:
    currency = container.currency
    entries = parse_item_list(text, partial(_get_known_name, context, container), currency)
    if not entries:
        raise UserError("An item's name can't be blank, or “none”.")
    if len(entries) > MAX_LOOT_ENTRIES:
        raise UserError(f"A list can have {MAX_LOOT_ENTRIES} items. For more, use /party import.")
    if quantity_text is None:
        return entries
    entry = entries[0]
    if len(entries) > 1 or entry.quantity:
        raise UserError(
            "That item is a list, or has its own number, so leave quantity out. "
            "If it is all one name, put it in quotation marks."
        )
    if entry.name == MONEY_NAME:
        quantity = parse_int(currency.strip_unit(quantity_text), "The amount", 1)
    else:
        quantity = parse_count(quantity_text, "A quantity")
    return [entry._replace(quantity=quantity)]


def _get_known_name(context: CommandContext, container: PartyContainer, name: str) -> str | None:
    item = container.stacks.get(normalize_name(name)) or context.game.catalogue.get(name)
    return item.name if item else None


def _add_stack(
    context: CommandContext, container: PartyContainer, stack: ItemStack
) -> ItemAddition:
    catalogue = context.game.catalogue
    stack = validate_stack(catalogue, stack, is_gm=context.is_gm, currency=container.currency)
    if is_vehicle_name(context, stack.name):
        return ItemAddition(stack, stack.quantity, vehicles=create_vehicles(context, stack))
    container.add_stack(stack)
    held_stack = container.stacks[normalize_name(stack.name)]
    similar_names = []
    if not catalogue.get(stack.name):
        item_names = (item.name for item in catalogue)
        similar_names = find_closest_names(stack.name, item_names, 1, _MIN_NEAR_MATCH_SCORE)
    return ItemAddition(
        stack._replace(name=held_stack.name),
        held_stack.quantity,
        similar_names[0] if similar_names else None,
    )
