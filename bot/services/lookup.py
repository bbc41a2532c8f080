"""Searching the game's rules, catalogue and homebrew by name."""

from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.foes import list_homebrew_creatures
from bot.services.homebrew import build_creature_entry
from rules.core.catalogue import Item, LookupEntry, build_item_entry
from rules.core.name_comparison import differs_by_typo
from rules.core.name_matching import (
    WHOLE_NAME_PREDICATES,
    build_not_found_error,
    find_by_key,
    find_closest_names,
    list_matching_names,
)

_MAX_SUGGESTIONS = 4
_ENTRY_PREDICATES = (*WHOLE_NAME_PREDICATES, differs_by_typo)


@dataclass(frozen=True, slots=True)
class LookupMatch:
    name: str
    """The entry's name or alias."""
    entry: LookupEntry


def get_entries_by_name(context: CommandContext) -> dict[str, LookupEntry | Item]:
    """Return all that the caller can look up. A name takes precedence over an alias."""
    game = context.game
    creature_entries = map(build_creature_entry, list_homebrew_creatures(context))
    lookup_entries = [*game.list_lookup_entries(), *creature_entries]
    entries: dict[str, LookupEntry | Item] = {entry.name: entry for entry in lookup_entries}
    entries |= {item.name: item for item in game.catalogue}
    aliased_entries = {
        alias: entry
        for entry in entries.values()
        for alias in entry.aliases
        if alias not in entries
    }
    return entries | aliased_entries


def find_entry(context: CommandContext, query: str) -> LookupMatch | None:
    """Return the entry that `query` names, apart from a plural or one typo, if only one."""
    entries = get_entries_by_name(context)
    if query in entries:
        return LookupMatch(query, _convert_to_entry(context, entries[query]))
    names = list_matching_names(query, entries, _ENTRY_PREDICATES)
    if len({entries[name].name for name in names}) != 1:
        return None
    return LookupMatch(names[0], _convert_to_entry(context, entries[names[0]]))


def list_similar_names(context: CommandContext, query: str) -> list[str]:
    """Return one name for each of the entries closest to `query`. Raises `UserError` if none is."""
    entries = get_entries_by_name(context)
    names_by_entry: dict[str, str] = {}
    for name in find_closest_names(query, entries, 3 * _MAX_SUGGESTIONS):
        names_by_entry.setdefault(entries[name].name, name)
    if not names_by_entry:
        raise build_not_found_error(query, entries, f"{context.game.title} has nothing called")
    return list(names_by_entry.values())[:_MAX_SUGGESTIONS]


def share_entry(context: CommandContext, name: str) -> LookupEntry:
    """Return an entry that the GM shows to the players. Raises `UserError` for anyone else."""
    context.permissions.require_gm("share that")
    entries = get_entries_by_name(context)
    entry = find_by_key(name, entries, "There is no longer an entry called")
    return _convert_to_entry(context, entry)


def _convert_to_entry(context: CommandContext, entry: LookupEntry | Item) -> LookupEntry:
    return build_item_entry(entry, context.game.currency) if isinstance(entry, Item) else entry
