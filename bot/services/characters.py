"""Choosing, editing, retiring and deleting characters."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.portraits import validate_portrait_url
from rules.core.campaign import Membership
from rules.core.character import MAX_NOTES_LENGTH, Character
from rules.core.name_matching import match_name, normalize_name, validate_length
from rules.errors import UserError

_CLEAR_KEYWORD = "none"


@dataclass(frozen=True, slots=True)
class FieldEdit:
    field_name: str
    old_value: str
    new_value: str


def list_characters(context: CommandContext) -> list[int]:
    """Return the ids of the visible characters and NPCs, with the retired last."""
    profiles = context.roster.get_profiles()
    visible_ids = context.roster.get_visible_ids_by_name(include_retired=True).values()
    listed_ids = [key for key in visible_ids if profiles[key].role != "foe"]
    return sorted(listed_ids, key=lambda character_id: profiles[character_id].is_retired)


def is_known_dead(context: CommandContext, character: Character) -> bool:
    """Return whether `character` is dead, and the caller may see its health."""
    is_readable = context.is_gm or not character.is_secret
    return is_readable and context.game.get_health(character).is_dead


def get_active_ids(context: CommandContext) -> set[int | None]:
    """Return the id of each member's active character, and None if a member has none."""
    memberships = context.records.get_all(Membership).values()
    return {membership.active_character_id for membership in memberships}


def get_readable_character(context: CommandContext, character_id: int) -> Character:
    """Return a character, or raise `UserError` unless the caller may see its sheet."""
    character = context.roster[character_id]
    context.permissions.require_sheet_access(character)
    return character


def find_readable_character(context: CommandContext, name: str | None) -> Character:
    """Return the character `name`, or the caller's, unless its sheet is a secret from them."""
    character = context.roster.find_or_get_active(name)
    context.permissions.require_sheet_access(character)
    return character


def find_exportable_character(context: CommandContext, name: str | None) -> Character:
    """Return the character `name`, or the caller's, which the caller must control."""
    character = context.roster.find_or_get_active(name)
    context.permissions.require_control(character)
    if character.profile.is_vehicle:
        raise UserError(f"{character.name} is a vehicle. Use /party export for its cargo.")
    return character


def activate_character(context: CommandContext, name: str) -> Character:
    """Make the caller's character `name` their active one, and end its retirement."""
    context.permissions.require_access()
    character = context.roster.find_character(name, include_retired=True)
    profile = character.profile
    if profile.owner_id != context.user_id:
        hint = " As GM, act for them with any command's character option." if context.is_gm else ""
        raise UserError(f"{character.name} is not your character.{hint}")
    if profile.role != "player":
        raise UserError(f"{character.name} is a hireling. Act for them with the character option.")
    if profile.is_retired:
        context.roster.check_character_limit(context.user_id)
    profile.is_retired = False
    context.roster.activate_character(character)
    return character


def rename_character(context: CommandContext, character: Character, name: str) -> None:
    """Rename `character`. Raises `UserError` if `name` is invalid or another's."""
    character.profile.name = ""  # so that a new spelling of the same name is not a duplicate
    character.profile.name = context.roster.validate_unused_name(name)
    if character.profile.is_vehicle:
        context.containers.rename_container(character.id, character.profile.name)


def set_portrait(character: Character, url: str) -> None:
    """Set the portrait of `character`, or clear it if `url` is "none"."""
    is_cleared = normalize_name(url) == _CLEAR_KEYWORD
    character.profile.portrait = "" if is_cleared else validate_portrait_url(url)


def set_notes(character: Character, notes: str) -> None:
    """Set the notes of `character`, or clear them if `notes` is "none"."""
    is_cleared = normalize_name(notes) == _CLEAR_KEYWORD
    character.profile.notes = "" if is_cleared else validate_notes(notes)


def validate_notes(notes: str) -> str:
    """Return `notes`, or raise `UserError` if they are too long."""
    return validate_length(notes, "Notes", MAX_NOTES_LENGTH)


def get_editable_fields(context: CommandContext, character: Character) -> Mapping[str, str]:
    """Return the fields that the caller can edit, by name. Raises `UserError` if there are none."""
    game = context.game
    values = game.get_editable_fields(character)
    player_values = {name: value for name, value in values.items() if game.can_player_edit(name)}
    if player_values and not context.is_gm:
        return player_values
    context.permissions.require_gm("change a number")
    return values


def edit_field(
    context: CommandContext, character: Character, field_name: str | None, text: str | None
) -> FieldEdit:
    """Set a field of the sheet of `character` from `text`. Raises `UserError` if invalid."""
    permitted_values = get_editable_fields(context, character)
    if not (field_name and text):
        raise UserError("Give both the number to change and its new value.")
    game = context.game
    old_values = game.get_editable_fields(character)
    error_prefix = f"{character.name} has no number called"
    field_name = match_name(field_name, old_values, error_prefix, game.unknown_field_hint)
    if field_name not in permitted_values:
        context.permissions.require_gm(f"change {field_name}")
    game.set_field(character, field_name, text)
    new_value = game.get_editable_fields(character).get(field_name, _CLEAR_KEYWORD)
    return FieldEdit(field_name, old_values[field_name], new_value)


def transfer_character(context: CommandContext, character: Character, user_id: int) -> None:
    """Give a player's character and its hirelings to `user_id`, as their active character."""
    context.permissions.require_gm("give a character away")
    if character.profile.role != "player":
        raise UserError(f"{character.name} is not a player's character.")
    context.roster.deactivate_character(character)
    for transferred in context.roster.include_followers([character]):
        transferred.profile.owner_id = user_id
    context.roster.activate_character(character)


def retire_character(context: CommandContext, name: str | None) -> Character:
    """Retire one of the caller's characters. Raises `UserError` if it is in a combat."""
    character = context.roster.resolve_actor(name)
    context.combats.require_outside_combat([character], "The GM can /combat remove them first.")
    _require_non_vehicle(character)
    character.profile.is_retired = True
    character.profile.vehicle_id = None
    context.roster.deactivate_character(character)
    return character


def delete_character(context: CommandContext, name: str) -> tuple[Character, int]:
    """Delete the character `name` and its hirelings. Return it, and the number of hirelings."""
    context.permissions.require_gm("delete a character")
    character = context.roster.find_character(name, include_retired=True)
    _require_non_vehicle(character)
    hirelings = context.roster.list_employees(character)
    context.combats.require_outside_combat([*hirelings, character], "Use /combat remove first.")
    for deleted in (*hirelings, character):
        context.roster.delete_character(deleted)
    return character, len(hirelings)


def _require_non_vehicle(character: Character) -> None:
    if character.profile.is_vehicle:
        raise UserError(f"{character.name} is a vehicle. Use /vehicle sell or /party containers.")
