"""Detecting the deaths of players' characters and hirelings, and the steps that follow one."""

from bot.services.character_allowance import claim_replacement, is_alive_in_revision
from bot.services.context import CommandContext
from rules.core.character import Character, Sheet
from rules.core.inventory import ItemStack, transfer_item
from rules.errors import UserError


def list_new_deaths(context: CommandContext) -> list[Character]:
    """Return the characters and hirelings who were alive before this transaction, and are dead.

    Only saved changes count, so call this after the journal entry is written.
    """
    new_deaths = []
    for revision in context.transaction.list_updates(Sheet):
        if not revision.before or revision.record_scope != context.campaign_id:
            continue
        _, _, key = revision.subject.partition("/")
        character = context.roster[int(key)]
        if not is_dead_party_member(context, character):
            continue
        if is_alive_in_revision(context, character, revision.before):
            new_deaths.append(character)
    return new_deaths


def is_dead_party_member(context: CommandContext, character: Character) -> bool:
    """Return whether `character` is dead, and is a player's character or a hireling."""
    is_member = not (character.is_secret or character.profile.is_vehicle)
    return is_member and context.game.get_health(character).is_dead


def get_dead_character(context: CommandContext, character_id: int) -> Character:
    """Return a dead character that the caller controls, even if retired. Raises `UserError`."""
    context.permissions.require_access()
    character = context.roster[character_id]
    if character.is_secret:
        raise UserError("That is not a member of the party.")
    context.permissions.require_control(character)
    if not is_dead_party_member(context, character):
        raise UserError(f"{character.name} is alive.")
    return character


def stow_gear(context: CommandContext, character: Character) -> list[ItemStack]:
    """Move all items and money of `character` to the hold, and return them. Raises `UserError`."""
    if not (stacks := list(character.gear.stacks.values())):
        raise UserError(f"{character.name} carries nothing.")
    hold = context.containers.hold
    return [
        transfer_item(stack.name, stack.quantity, source=character.gear, destination=hold)
        for stack in stacks
    ]


def list_promotable_hirelings(context: CommandContext, employer: Character) -> list[Character]:
    """Return the living hirelings of the dead `employer`, or none if it has been replaced."""
    if employer.profile.is_replaced:
        return []
    followers = context.roster.list_followers(employer)
    return [follower for follower in followers if not context.game.get_health(follower).is_dead]


def promote_hireling(context: CommandContext, employer: Character, hireling_id: int) -> Character:
    """Make a hireling of the dead `employer` its replacement, and the employer of the others.

    Raises `UserError` if that hireling is not promotable, or the caller has no replacement left.
    """
    hirelings = {hireling.id: hireling for hireling in list_promotable_hirelings(context, employer)}
    if not (promoted := hirelings.pop(hireling_id, None)):
        raise UserError(f"That hireling can no longer replace {employer.name}.")
    if not employer.profile.owner_id:
        raise UserError(f"{employer.name} has no player.")
    if not (context.is_gm or claim_replacement(context, employer.id)):
        raise UserError("You have had your free replacement. Ask the GM to promote the hireling.")
    employer.profile.is_replaced = True
    promoted.profile.role = "player"
    promoted.profile.employer_id = None
    context.game.end_employment(promoted)
    for hireling in hirelings.values():
        hireling.profile.employer_id = promoted.id
    context.reload_views()
    context.roster.activate_character(promoted)
    return promoted
