"""Finding the weapon, the power and the possible targets of an action on a sheet."""

import zlib

from bot.services.context import CommandContext
from rules.core.character import Character
from rules.core.sheet_view import SheetPower
from rules.errors import UserError


def get_weapon_checksum(weapon_name: str) -> int:
    return zlib.crc32(weapon_name.encode())


def find_weapon_name(context: CommandContext, attacker: Character, weapon_checksum: int) -> str:
    """Return the weapon with `weapon_checksum`, or raise `UserError` if `attacker` lacks it."""
    for weapon in context.game.build_sheet_view(attacker).weapons:
        if get_weapon_checksum(weapon.name) == weapon_checksum:
            return weapon.name
    raise UserError(f"{attacker.name} no longer has that weapon.")


def find_power(context: CommandContext, character: Character, power_name: str) -> SheetPower:
    """Return the power `power_name`, or raise `UserError` if `character` lacks it."""
    for power in context.game.build_sheet_view(character).powers:
        if power.name == power_name:
            return power
    raise UserError(f"{character.name} no longer has {power_name}.")


def list_enemies(context: CommandContext, character: Character) -> list[Character]:
    """Return the enemies that `character` can attack, who exist only in a combat."""
    if not (participation := context.combats.find_participation(character)):
        return []
    combat, combatant = participation
    return [enemy.character for enemy in combat.list_enemies(combatant)]


def get_power_target_names(context: CommandContext, character: Character) -> dict[int, str]:
    """Return by id the name of each possible target of a power, starting with the enemies.

    `character` is excluded, as are hidden characters and the foes of other combats.
    """
    profiles = context.roster.get_profiles()
    combat = context.combats.get_by_character(character)

    def is_target(target_id: int) -> bool:
        profile = profiles[target_id]
        if target_id == character.id or profile.is_hidden:
            return False
        return profile.role != "foe" or bool(
            combat and combat.find_combatant(context.roster[target_id])
        )

    ids_by_name = context.roster.get_visible_ids_by_name()
    names_by_id = {
        target_id: name for name, target_id in ids_by_name.items() if is_target(target_id)
    }
    enemy_ids = {enemy.id for enemy in list_enemies(context, character)}
    ordered_ids = sorted(names_by_id, key=lambda target_id: target_id not in enemy_ids)
    return {target_id: names_by_id[target_id] for target_id in ordered_ids}
