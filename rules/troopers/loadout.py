"""Equipping and unequipping an item, either in its own slot or as a module of a suit."""

from collections.abc import Callable

from rules.core.catalogue import Item
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.troopers import suit
from rules.troopers.equipment import Gear, Module
from rules.troopers.sheet import TroopersCharacter
from rules.troopers.stats import TroopersStats

type SlotOperation = Callable[[TroopersCharacter, Item, str], None]
"""The default implementation of `Equipment.equip_item` or `Equipment.unequip_item`."""


def can_equip(stats: TroopersStats, item: Gear) -> bool:
    return bool(item.slot) or suit.can_fit_module(stats, item)


def equip_item(stats: TroopersStats, item: Gear, key: str, equip_in_slot: SlotOperation) -> None:
    """Call `equip_in_slot` unless `item` is only a module, and fit it to the suit if possible.

    Raises `UserError` if `item` cannot be equipped.
    """
    if isinstance(item, Module) or (stats.has_suit and item.rank and not item.slot):
        suit.fit_module(stats, item)
        return
    if suit.has_ward_conflict(item, stats.get_fitted_modules().values()):
        raise UserError(suit.WARD_CONFLICT_MESSAGE)
    equip_in_slot(stats.character, item, key)
    if stats.can_act and suit.can_fit_module(stats, item):
        suit.fit_module(stats, item)


def unequip_item(stats: TroopersStats, item: Gear, key: str, clear_slot: SlotOperation) -> None:
    """Remove `item` from the suit if it is fitted, and call `clear_slot` if it is in a slot."""
    is_fitted = key in stats.get_fitted_modules()
    if is_fitted:
        suit.remove_module(stats, item)
    if not is_fitted or stats.sheet.equipped.get(item.slot) == key:
        clear_slot(stats.character, item, key)


def list_equipped_keys(stats: TroopersStats) -> set[str]:
    """Return the key of every item that is worn, wielded or fitted."""
    return {normalize_name(item.name) for item in stats.list_equipped_items()}


def fill_empty_slot(stats: TroopersStats, item: Gear) -> None:
    """Equip `item` if it has a slot, and that slot is empty."""
    if item.slot:
        stats.sheet.equipped.setdefault(item.slot, normalize_name(item.name))
