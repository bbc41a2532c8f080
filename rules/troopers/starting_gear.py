"""The suggested starting kit, limited to what a character can afford and carry."""

from rules.core.trade import buy_item
from rules.troopers import suit
from rules.troopers.encumbrance import get_load, get_load_limit
from rules.troopers.equipment import Gear, Module, Weapon
from rules.troopers.loadout import fill_empty_slot
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES


def buy_starting_kit(stats: TroopersStats) -> list[Gear]:
    """Buy and equip the kit of the advancing class, and return the items bought."""
    kit = CLASSES[stats.sheet.advancing_class].starting_kit
    if specialty := stats.sheet.specialty:
        main_weapon_names, *other_entries = kit
        kit = ((specialty, *main_weapon_names), *other_entries)
    purchases: list[Gear] = []
    for alternative_names in kit:
        for name in alternative_names:
            item = stats.catalogue[name]
            if item not in purchases and _is_suitable(stats, item):
                _buy_and_equip(stats, item)
                purchases.append(item)
                break
    return purchases


def _buy_and_equip(stats: TroopersStats, item: Gear) -> None:
    buy_item(item, 1, payer=stats.gear, recipient=stats.gear)
    if _is_for_suit(stats, item):
        suit.fit_module(stats, item)
    fill_empty_slot(stats, item)


def _is_for_suit(stats: TroopersStats, item: Gear) -> bool:
    return isinstance(item, Weapon | Module) and suit.can_fit_module(stats, item)


def _is_suitable(stats: TroopersStats, item: Gear) -> bool:
    is_within_limit = get_load(stats) + item.encumbrance <= get_load_limit(stats)
    can_carry = is_within_limit or _is_for_suit(stats, item)
    is_redundant_armour = 0 < item.ac <= stats.armour_ac
    is_affordable = (item.price or 0) <= stats.gear.credits
    return can_carry and is_affordable and not is_redundant_armour
