"""How many characters a player can create without the GM, since each brings starting money."""

from dataclasses import replace
from functools import partial

from bot.services.context import CommandContext
from bot.store.records import build_record_key
from rules.core.character import FORMER_NAME_PREFIX, Character, Profile, Sheet

FREE_CHARACTER_COUNT = 2
MAX_FORMER_CHARACTERS = 6
"""Erasure removes a character's owner, so with this many no player's count can be trusted."""


def claim_allowance(context: CommandContext) -> bool:
    """Return whether the caller's next character needs no approval, and count it if so."""
    former_count = sum(
        profile.role == "player" and profile.name.startswith(FORMER_NAME_PREFIX)
        for profile in context.roster.get_profiles().values()
    )
    owned_count = len(_get_owned_profiles(context))
    is_free = owned_count < FREE_CHARACTER_COUNT and former_count < MAX_FORMER_CHARACTERS
    return context.is_gm or is_free or claim_replacement(context)


def claim_replacement(context: CommandContext, character_id: int | None = None) -> bool:
    """Mark `character_id`, or any replaceable character, as replaced. Return whether one was."""
    for replaceable_id in list_replaceable_ids(context):
        if character_id in {None, replaceable_id}:
            context.roster[replaceable_id].profile.is_replaced = True
            return True
    return False


def list_replaceable_ids(context: CommandContext) -> list[int]:
    """Return the caller's dead characters whose replacement needs no approval."""
    owned_profiles = _get_owned_profiles(context)
    is_first_replacement = not any(profile.is_replaced for profile in owned_profiles.values())
    replaceable_ids = []
    for character_id, profile in owned_profiles.items():
        if profile.is_replaced:
            continue
        character = context.roster[character_id]
        if not context.game.get_health(character).is_dead:
            continue
        # A player can kill their own character at will, so that earns only one replacement.
        if is_first_replacement or context.is_gm or not _is_killed_by_caller(context, character):
            replaceable_ids.append(character_id)
    return replaceable_ids


def is_alive_in_revision(context: CommandContext, character: Character, sheet_body: str) -> bool:
    """Return whether `character` is alive with `sheet_body`, a stored version of its sheet."""
    sheet = context.game.sheet_type.model_validate_json(sheet_body)
    return not context.game.get_health(replace(character, sheet=sheet)).is_dead


def _is_killed_by_caller(context: CommandContext, character: Character) -> bool:
    killer_id = context.transaction.journal.find_last_reviser(
        context.records.require_campaign_id(),
        build_record_key(Sheet, character.id),
        partial(is_alive_in_revision, context, character),
    )
    return killer_id == context.user_id


def _get_owned_profiles(context: CommandContext) -> dict[int, Profile]:
    return {
        character_id: profile
        for character_id, profile in context.roster.get_profiles().items()
        if profile.role == "player" and profile.owner_id == context.user_id
    }
