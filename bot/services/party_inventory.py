"""The party's shared items and money."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.state.containers import PartyContainer
from bot.services.vehicles import delete_vehicle
from rules.core.amount_lists import ItemAmount
from rules.core.campaign import Container
from rules.core.capabilities import Experience
from rules.core.character import Character
from rules.core.currency import MONEY_KEY
from rules.core.inventory import Inventory, ItemStack, build_money_stack, transfer_item
from rules.core.number_parsing import MAX_AMOUNT, Amount, parse_amount
from rules.core.quantities import is_all_keyword, resolve_money_amount, resolve_quantity
from rules.core.trade import split_money
from rules.errors import UserError
from rules.markdown import Text


@dataclass(frozen=True, slots=True)
class ContainerTransfer:
    """Stacks that have moved between a character and a container."""

    stacks: list[ItemStack]
    character: Character
    container: PartyContainer


@dataclass(frozen=True, slots=True)
class MoneyChange:
    amount: Amount
    """Negative if money was taken away."""
    character: Character | None
    """None for the party's purse."""
    balance: int
    earners: list[Character]
    share: int
    """What counts as earned by one of `earners`."""
    xp_per_earner: int
    award_lines: list[Text]


def remove_item(
    context: CommandContext, name: str, quantity_text: str | None, container_name: str | None
) -> tuple[ItemStack, PartyContainer]:
    """Destroy items in a container. Return them, and the container."""
    context.permissions.require_player()
    container = context.containers.find_container(container_name)
    quantity = resolve_quantity(container, name, quantity_text)
    return container.remove_stack(container.resolve_name(name), quantity), container


def take_item(
    context: CommandContext,
    name: str,
    quantity_text: str | None,
    container_name: str | None,
    character_name: str | None,
) -> ContainerTransfer:
    """Move items from a container to a character that the caller controls."""
    character = context.roster.resolve_able_actor(character_name)
    container = context.containers.find_container(container_name)
    return _take_from(container, character, name, resolve_quantity(container, name, quantity_text))


def take_listed_item(
    context: CommandContext, container_id: int, item_key: str, quantity: int | None
) -> ContainerTransfer:
    """Move `quantity`, or all, of a stack that a message lists to the caller's character."""
    character = context.roster.resolve_able_actor()
    container = context.containers[container_id]
    [stack] = require_listed_stacks(container, [item_key])
    return _take_from(container, character, item_key, quantity or stack.quantity)


def require_editable_container(context: CommandContext, container_id: int) -> PartyContainer:
    """Return a container. Raises `UserError` if it is gone, or the caller may not change it."""
    context.permissions.require_player()
    return context.containers[container_id]


def require_listed_stacks(source: Inventory, item_keys: Sequence[str]) -> list[ItemStack]:
    """Return the stacks that a message lists. Raises `UserError` if `source` has lost one."""
    stacks = [stack for key in item_keys if (stack := source.stacks.get(key))]
    if len(stacks) == len(item_keys):
        return stacks
    if len(item_keys) == 1:
        raise UserError("Too late: there are none left.")
    raise UserError("Too late: one of those is gone. Choose again.")


def take_items(
    context: CommandContext, container: PartyContainer, amounts: Sequence[ItemAmount]
) -> ContainerTransfer:
    """Move `amounts` from `container` to the caller's active character."""
    character = context.roster.resolve_able_actor()
    stacks = _transfer_amounts(amounts, container, character.gear)
    return ContainerTransfer(stacks, character, container)


def stow_items(
    context: CommandContext, container: PartyContainer, amounts: Sequence[ItemAmount]
) -> ContainerTransfer:
    """Move `amounts` from the caller's active character to `container`."""
    character = context.roster.resolve_actor()
    stacks = _transfer_amounts(amounts, character.gear, container)
    return ContainerTransfer(stacks, character, container)


def stow_item(
    context: CommandContext,
    name: str,
    quantity_text: str | None,
    container: PartyContainer,
    character_name: str | int | None = None,
) -> ContainerTransfer:
    """Move items from a character that the caller controls to `container`."""
    character = context.roster.resolve_actor(character_name)
    quantity = resolve_quantity(character.gear, name, quantity_text)
    stack = transfer_item(name, quantity, source=character.gear, destination=container)
    return ContainerTransfer([stack], character, container)


def move_item(
    context: CommandContext,
    name: str,
    quantity_text: str | None,
    source_name: str | None,
    destination_name: str,
) -> tuple[ItemStack, PartyContainer, PartyContainer]:
    """Move items between containers. Return them, with the source and the destination."""
    context.permissions.require_player()
    source = context.containers.find_container(source_name)
    destination = context.containers.find_container(destination_name)
    quantity = resolve_quantity(source, name, quantity_text)
    stack = transfer_item(name, quantity, source=source, destination=destination)
    return stack, source, destination


def create_container(context: CommandContext, name: str) -> PartyContainer:
    """Add a container. Raises `UserError` for a non-player, or an invalid `name`."""
    context.permissions.require_player()
    return context.containers.create_container(name)


def delete_container(context: CommandContext, name: str) -> PartyContainer:
    """Delete a container. Raises `UserError` if it is the hold, or is not empty."""
    context.permissions.require_player()
    container = context.containers.find_container(name)
    if container.is_hold or container.stacks:
        raise UserError("Only an empty container can be removed, and never the hold.")
    if context.containers.get_vehicle_item(container.id):
        delete_vehicle(context, container)
    else:
        context.records.delete(Container, container.id)
    return container


def change_money(
    context: CommandContext, amount_text: str, character_name: str | None, *, is_earned: bool
) -> MoneyChange:
    """Add money to the purse or to a character or, for a negative amount or "-all", take it."""
    currency = context.game.currency
    context.permissions.require_gm(f"create {currency.inline_name}")
    character = context.roster.find_character(character_name) if character_name else None
    amount_text = currency.strip_unit(amount_text)
    if is_all_keyword(amount_text):
        raise UserError("To take it all away, write -all. To share it, use /party split.")
    if is_all_keyword(amount_text.lstrip("-−–— ")):
        amount = Amount(-(character.gear if character else context.containers.hold).credits)
    else:
        amount = parse_amount(amount_text, context.dice, currency.name, minimum=-MAX_AMOUNT)
    if not amount.value:
        raise UserError(f"That comes to no {currency.inline_name}.")
    holder = character or context.containers.hold
    return apply_money_change(context, amount, holder, is_earned=is_earned)


def apply_money_change(
    context: CommandContext, amount: Amount, holder: Character | PartyContainer, *, is_earned: bool
) -> MoneyChange:
    """Add `amount`, which may be negative, to `holder`, once that has been authorized.

    If `is_earned`, added money brings XP in a game where treasure does.
    """
    game = context.game
    character = holder if isinstance(holder, Character) else None
    earners = [character] if character else context.roster.list_party()
    inventory = holder.gear if isinstance(holder, Character) else holder
    if amount.value < 0:
        inventory.remove_stack(MONEY_KEY, -amount.value)
    else:
        inventory.add_stack(build_money_stack(amount.value))
    share = abs(amount.value) // len(earners) if is_earned and earners else 0
    xp = 0
    award_lines: list[Text] = []
    if isinstance(game, Experience) and (xp := game.get_treasure_xp(share)) and amount.value > 0:
        award_lines = game.award_xp(earners, xp)
    return MoneyChange(amount, character, inventory.credits, earners, share, xp, award_lines)


def split_purse(context: CommandContext, amount_text: str | None) -> tuple[int, list[Character]]:
    """Share `amount_text`, or the whole purse, among the party. Return the share and the party."""
    context.permissions.require_player()
    purse = context.containers.hold
    party = context.roster.list_party()
    amount = purse.credits
    if amount_text:
        amount = resolve_money_amount(purse, amount_text)
    recipients = [character.gear for character in party]
    return split_money(amount, purse=purse, recipients=recipients), party


def _take_from(
    container: PartyContainer, character: Character, name: str, quantity: int
) -> ContainerTransfer:
    stack = transfer_item(name, quantity, source=container, destination=character.gear)
    return ContainerTransfer([stack], character, container)


def _transfer_amounts(
    amounts: Sequence[ItemAmount], source: Inventory, destination: Inventory
) -> list[ItemStack]:
    return [
        transfer_item(amount.name, amount.quantity, source=source, destination=destination)
        for amount in amounts
    ]
