"""Acquiring and disposing of vehicles and ships, each of which is one of the party's containers.

In a game with the `Vehicles` capability, each is also a character with the container's id.
"""

import itertools
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.state.containers import PartyContainer
from rules.core import trade
from rules.core.campaign import Container, VehicleItem
from rules.core.capabilities import Vehicles
from rules.core.character import MAX_CHARACTERS, Character, Profile
from rules.core.inventory import Inventory, ItemStack, build_money_stack
from rules.core.name_matching import find_by_name, normalize_name
from rules.core.number_parsing import parse_int
from rules.errors import UserError


@dataclass(frozen=True, slots=True)
class VehicleSale:
    name: str
    proceeds: int


def is_vehicle_name(context: CommandContext, item_name: str) -> bool:
    """Return whether the catalogue has `item_name` as a vehicle or a ship."""
    item = context.game.catalogue.get(item_name)
    return item is not None and item.is_vehicle


def get_vehicle_ids_by_name(context: CommandContext) -> dict[str, int]:
    """Return the containers that are vehicles or ships."""
    records = context.records.get_all(Container).items()
    return {record.name: int(key) for key, record in records if record.vehicle}


def find_vehicle(context: CommandContext, name: str | None) -> PartyContainer:
    """Return the vehicle `name`, or by default the only one. Raises `UserError`."""
    if not (ids_by_name := get_vehicle_ids_by_name(context)):
        raise UserError("The party has no vehicle. If one is an item, use /vehicle convert.")
    if name:
        return context.containers[
            find_by_name(name, ids_by_name, "The party has no vehicle called")
        ]
    if len(ids_by_name) > 1:
        raise UserError("The party has several vehicles. Say which, with the vehicle option.")
    [container_id] = ids_by_name.values()
    return context.containers[container_id]


def get_vehicle_character(context: CommandContext, container_id: int) -> Character | None:
    """Return the character that shares the id of a container, or None if there is none."""
    profile = context.records.get(Profile, container_id)
    return context.roster[container_id] if profile and profile.is_vehicle else None


def create_vehicles(
    context: CommandContext, stack: ItemStack, name: str | None = None
) -> list[PartyContainer]:
    """Add a container for each unit of `stack`, named `name` or after the item.

    Raises `UserError` if `name` is invalid, or past the limit of containers or of characters.
    """
    game = context.game
    item = game.catalogue[stack.name]
    containers = []
    for unit_index in range(stack.quantity):
        vehicle_name = name or _generate_unused_name(context, item.name)
        character_id = None
        if isinstance(game, Vehicles):
            vehicle_name = context.roster.validate_unused_name(vehicle_name)
            profile = Profile(name=vehicle_name, role="vehicle")
            character_id = context.roster.add_character(game.create_vehicle(item), profile).id
        vehicle_item = VehicleItem(
            name=item.name,
            note=stack.note,
            price=stack.price,
            is_claimed=unit_index < stack.claimed,
        )
        container = context.containers.create_container(vehicle_name, vehicle_item, character_id)
        containers.append(container)
    return containers


def convert_carried_vehicles(context: CommandContext, character: Character) -> list[PartyContainer]:
    """Convert the vehicles in the gear of `character`. A stack that exceeds a limit is kept."""
    containers = []
    for stack in character.gear.list_items().values():
        if is_vehicle_name(context, stack.name) and stack.quantity <= _count_free_slots(context):
            character.gear.remove_stack(stack.name, stack.quantity)
            containers += create_vehicles(context, stack)
    return containers


def list_convertible_names(context: CommandContext) -> list[str]:
    """Return the names of the vehicles that are stored as items within the caller's reach."""
    item_names = [item.name for item in context.game.catalogue if item.is_vehicle]
    holders = _list_reachable_holders(context)
    return [
        name
        for name in item_names
        if any(normalize_name(name) in holder.stacks for holder in holders)
    ]


def convert_item(context: CommandContext, item_name: str, name: str | None) -> PartyContainer:
    """Convert one vehicle that is stored as an item. Raises `UserError` if there is none."""
    context.permissions.require_player()
    keys_by_name = {found: normalize_name(found) for found in list_convertible_names(context)}
    key = find_by_name(item_name, keys_by_name, "You and the party have no vehicle item called")
    holder = next(holder for holder in _list_reachable_holders(context) if key in holder.stacks)
    [container] = create_vehicles(context, holder.remove_stack(key, 1), name)
    return container


def sell_vehicle(context: CommandContext, name: str, price_text: str | None) -> VehicleSale:
    """Sell an empty vehicle into the purse, at the shop's rate or at the GM's `price_text`."""
    context.permissions.require_player()
    container = find_vehicle(context, name)
    if price_text:
        context.permissions.require_gm("set a price")
        proceeds = parse_int(context.game.currency.strip_unit(price_text), "A price")
    else:
        proceeds = _get_shop_proceeds(context, container)
    delete_vehicle(context, container)
    if proceeds:
        context.containers.hold.add_stack(build_money_stack(proceeds))
    return VehicleSale(container.name, proceeds)


def delete_vehicle(context: CommandContext, container: PartyContainer) -> None:
    """Delete a vehicle. Raises `UserError` if it has cargo or a living crew, or is in a combat."""
    if container.stacks:
        raise UserError(f"{container.name} is not empty. Unload it first, with /party move.")
    if vehicle := get_vehicle_character(context, container.id):
        context.combats.require_outside_combat([vehicle], "The GM can /combat remove it first.")
        for member in context.roster.list_crew(vehicle):
            if not context.game.get_health(member).is_dead:
                raise UserError(f"{member.name} is aboard {vehicle.name}. Use /vehicle leave.")
            member.profile.vehicle_id = None
        context.roster.delete_character(vehicle)
    context.records.delete(Container, container.id)


def _get_shop_proceeds(context: CommandContext, container: PartyContainer) -> int:
    """Return the shop's price. Raises `UserError` if the sale needs the GM, or the GM's price."""
    vehicle_item = context.containers.get_vehicle_item(container.id)
    vehicle = get_vehicle_character(context, container.id)
    hint = "The GM can sell it, with the price option."
    if vehicle and context.game.get_health(vehicle).fraction < 1:
        raise UserError(f"{container.name} is damaged, so it has no shop price. {hint}")
    proceeds = None
    if vehicle_item:
        if vehicle_item.is_claimed or vehicle_item.price is not None:
            context.permissions.require_gm("sell a vehicle that was not bought at the book's price")
        stack = ItemStack(vehicle_item.name, price=vehicle_item.price)
        item = context.game.catalogue.get(vehicle_item.name)
        proceeds = trade.get_sale_proceeds(stack, item, 1, context.campaign.house_rules)
    if proceeds is None:
        raise UserError(f"{container.name} has no price. {hint}")
    return proceeds


def _list_reachable_holders(context: CommandContext) -> list[Inventory]:
    """Return the gear of the caller's characters, apart from the secret, and the containers."""
    roster = context.roster
    characters = [roster[key] for key in roster.get_controlled_ids_by_name().values()]
    containers = [context.containers[key] for key in context.containers.get_ids_by_name().values()]
    return [*(character.gear for character in characters if not character.is_secret), *containers]


def _count_free_slots(context: CommandContext) -> int:
    profiles = context.roster.get_profiles().values()
    character_count = sum(profile.role != "foe" for profile in profiles)
    return min(context.containers.count_free_slots(), MAX_CHARACTERS - character_count)


def _generate_unused_name(context: CommandContext, stem: str) -> str:
    """Return `stem`, numbered if a container or a character that the caller can see has it."""
    used_names = [
        *context.containers.get_ids_by_name(),
        *context.roster.get_visible_ids_by_name(include_retired=True),
    ]
    used_keys = set(map(normalize_name, used_names))
    names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if normalize_name(name) not in used_keys)
