"""Boarding, leaving and repairing a vehicle, and bringing it into a combat with its crew."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.targets import resolve_controlled_or_active
from bot.services.vehicles import find_vehicle
from rules.core.capabilities import Vehicles
from rules.core.character import Character, Profile
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text


@dataclass(frozen=True, slots=True)
class Boarding:
    vehicle: Character
    characters: list[Character]


def list_living_crew(context: CommandContext, vehicle: Character) -> list[Character]:
    """Return the characters who occupy the seats of `vehicle`."""
    crew = context.roster.list_crew(vehicle)
    return [member for member in crew if not context.game.get_health(member).is_dead]


def include_vehicles(context: CommandContext, characters: Sequence[Character]) -> list[Character]:
    """Return `characters`, their vehicles and the crews of those. The added are in no combat."""
    vehicle_ids = (
        character.id if character.profile.is_vehicle else character.profile.vehicle_id
        for character in characters
    )
    additions = [
        addition
        for vehicle in map(context.roster.__getitem__, dict.fromkeys(filter(None, vehicle_ids)))
        for addition in (vehicle, *list_living_crew(context, vehicle))
        if not context.combats.get_by_character(addition)
    ]
    return list(dict.fromkeys([*characters, *additions]))


def list_boardable_vehicles(
    context: CommandContext, combat: Combat, character: Character
) -> list[Character]:
    """Return the undestroyed vehicles of `combat` that have a free seat for `character`."""
    if character.is_secret:
        return []
    seat_rules = context.game.require_capability(Vehicles)
    characters = (combatant.character for combatant in combat.visible_combatants)
    return [
        vehicle
        for vehicle in characters
        if vehicle.profile.is_vehicle
        and vehicle.id != character.profile.vehicle_id
        and not context.game.get_health(vehicle).is_dead
        and len(list_living_crew(context, vehicle)) < seat_rules.count_seats(vehicle)
    ]


def board_vehicle(context: CommandContext, name: str | None, target_names: str | None) -> Boarding:
    """Put the caller's characters aboard the vehicle `name`. In a combat, this ends their turns."""
    seat_rules = context.game.require_capability(Vehicles)
    vehicle = context.roster[find_vehicle(context, name).id]
    context.game.get_stats(vehicle).require_alive()
    named_characters = resolve_controlled_or_active(context, target_names)
    characters = [member for member in named_characters if member.profile.vehicle_id != vehicle.id]
    if not characters:
        raise UserError(f"{named_characters[0].name} is already aboard {vehicle.name}.")
    seat_count = seat_rules.count_seats(vehicle)
    free_seat_count = seat_count - len(list_living_crew(context, vehicle))
    if len(characters) > free_seat_count:
        raise UserError(f"{vehicle.name} has {max(0, free_seat_count)} of {seat_count} seats free.")
    for character in characters:
        _validate_boarding(context, vehicle, character)
    for character in characters:
        character.profile.vehicle_id = vehicle.id
        if turn := context.combats.get_turn(character):
            turn.is_over = True
    context.records.add_dependency(Profile, vehicle.id)
    return Boarding(vehicle, characters)


def leave_vehicle(context: CommandContext, target_names: str | None) -> list[Character]:
    """Take the caller's characters out of their vehicles. Raises `UserError` if none is aboard."""
    named_characters = resolve_controlled_or_active(context, target_names)
    characters = [character for character in named_characters if character.profile.vehicle_id]
    if not characters:
        raise UserError(f"{named_characters[0].name} is not aboard a vehicle.")
    for character in characters:
        context.combats.require_turn(character)
        character.profile.vehicle_id = None
    return characters


def repair_vehicle(context: CommandContext, name: str | None, amount: int | None) -> Text:
    """Repair `amount` of damage, or all, and return the new state.

    Only the GM can repair a vehicle that is destroyed, or in a combat.
    """
    context.permissions.require_player()
    repair_rules = context.game.require_capability(Vehicles)
    vehicle = context.roster[find_vehicle(context, name).id]
    if context.game.get_health(vehicle).is_dead:
        context.permissions.require_gm("repair a destroyed vehicle")
    if context.combats.get_by_character(vehicle):
        context.permissions.require_gm("repair a vehicle during a fight")
    return repair_rules.repair_vehicle(vehicle, amount)


def _validate_boarding(context: CommandContext, vehicle: Character, character: Character) -> None:
    if character.is_secret or character.profile.is_vehicle:
        raise UserError(f"{character.name} is not a player's character or a hireling.")
    combat = context.combats.get_by_character(character)
    if combat is not context.combats.get_by_character(vehicle):
        absent = vehicle if combat else character
        raise UserError(f"{absent.name} is not in that fight. The GM can use /combat add.")
    context.combats.require_turn(character)
