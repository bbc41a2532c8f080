"""The items and creatures that the GM adds to a game, or changes in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.foes import create_foe, validate_foe_description
from bot.services.state.named_records import NamedRecordRepository
from rules.core.catalogue import LookupEntry, build_item_entry
from rules.core.homebrew import CREATURE, Homebrew
from rules.core.inventory import ItemStack, validate_stack
from rules.core.name_matching import match_name, normalize_name, validate_name
from rules.errors import UserError

MAX_CREATURE_NAME_LENGTH = 30
MAX_ATTRIBUTES_LENGTH = 500


@dataclass(frozen=True, slots=True)
class SavedHomebrew:
    entry: LookupEntry
    replaced: Homebrew | None
    echo_lines: Sequence[str] = ()
    """How a creature's stat block was read."""


def authorize_homebrew(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may change the campaign's homebrew."""
    context.permissions.require_gm("change what is in the game")


def list_homebrew_names(context: CommandContext) -> list[str]:
    """Return the names of the campaign's homebrew. Raises `UserError` unless the caller is a GM."""
    return _get_repository(context).list_names()


def list_editable_names(context: CommandContext) -> list[str]:
    """Return the names of the visible homebrew, and of the book's items and creatures."""
    game = context.game
    homebrew_names = context.get_repository(Homebrew).list_names()
    item_names = (item.name for item in game.catalogue)
    return list(dict.fromkeys([*homebrew_names, *item_names, *game.list_opponent_names()]))


def list_homebrew_types(context: CommandContext) -> list[str]:
    """Return the game's kinds of item, followed by the kind for creatures."""
    return [*context.game.item_kinds, CREATURE]


def build_creature_entry(creature: Homebrew) -> LookupEntry:
    """Return the lookup entry of the homebrew `creature`."""
    return LookupEntry(
        creature.name, "Homebrew creature", [creature.stat_line.lstrip(":, ")], is_creature=True
    )


def save_homebrew(
    context: CommandContext,
    name: str,
    homebrew_type: str | None,
    stats_text: str,
    effect: str | None,
    is_shared: bool | None,
) -> SavedHomebrew:
    """Store an item or a creature. By default its type is that of whatever has the name now."""
    repository = _get_repository(context)
    if homebrew_type:
        types = list_homebrew_types(context)
        homebrew_type = match_name(homebrew_type, types, "This game has no kind called")
    else:
        homebrew_type = _infer_homebrew_type(context, name)
    if homebrew_type == CREATURE:
        return _save_creature(context, name, stats_text, is_shared)
    game = context.game
    stack = ItemStack(name, quantity=1)
    name = validate_stack(game.catalogue, stack, is_gm=True, currency=game.currency).name
    item_kind = game.item_kinds[homebrew_type]
    attributes = item_kind.parse_attributes(
        name, stats_text[:MAX_ATTRIBUTES_LENGTH], effect, game.catalogue.get(name)
    )
    homebrew = Homebrew(name=name, homebrew_type=homebrew_type, attributes=attributes)
    entry = build_item_entry(item_kind.model.model_validate(attributes), game.currency)
    return SavedHomebrew(entry, repository.save_record(name, homebrew))


def share_creature(context: CommandContext, name: str, *, is_shared: bool) -> Homebrew:
    """Let the players look up a creature, or stop them. Raises `UserError` for an item."""
    creature = _get_repository(context).require_record(name)
    if creature.homebrew_type != CREATURE:
        raise UserError(
            "An item is in the catalogue, which everyone can see. Only a creature is secret."
        )
    creature.is_secret = not is_shared
    return creature


def delete_homebrew(context: CommandContext, name: str) -> Homebrew:
    """Delete and return the homebrew `name`. Raises `UserError` for anyone but a GM."""
    return _get_repository(context).delete_record(name)


def _get_repository(context: CommandContext) -> NamedRecordRepository[Homebrew]:
    authorize_homebrew(context)
    return context.get_repository(Homebrew)


def _save_creature(
    context: CommandContext, name: str, stat_line: str, is_shared: bool | None
) -> SavedHomebrew:
    name = validate_name(name, max_length=MAX_CREATURE_NAME_LENGTH)
    # A pasted block starts with the name, which `create_foe` would then read twice.
    heading = re.compile(rf"^{re.escape(name)}(?=[ :,])", re.IGNORECASE)
    stat_line = heading.sub("", validate_foe_description(stat_line)).strip()
    creature = Homebrew(name=name, homebrew_type=CREATURE, stat_line=stat_line)
    replaced = context.get_repository(Homebrew).save_record(name, creature)
    if is_shared is None:
        is_shared = bool(replaced and replaced.homebrew_type == CREATURE and not replaced.is_secret)
    creature.is_secret = not is_shared
    _, foe = create_foe(context, name)  # raises if the game can't read `stat_line`
    return SavedHomebrew(build_creature_entry(creature), replaced, foe.echo_lines)


def _infer_homebrew_type(context: CommandContext, name: str) -> str:
    game = context.game
    if existing := context.get_repository(Homebrew).get_visible(name):
        return existing.homebrew_type
    if normalize_name(name) in map(normalize_name, game.list_opponent_names()):
        return CREATURE
    if item := game.catalogue.get(name):
        keys = [key for key, kind in game.item_kinds.items() if isinstance(item, kind.model)]
        return keys[-1] if keys else "item"  # the last is the most specific
    raise UserError(f"Say what kind of thing it is: {', '.join(list_homebrew_types(context))}.")
