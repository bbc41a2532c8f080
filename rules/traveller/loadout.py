"""A campaign's catalogue, and the items from it that a new character equips."""

from collections.abc import Iterable
from functools import lru_cache

from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.name_matching import normalize_name
from rules.traveller.equipment import BOOK_CATALOGUE, Armour, Weapon, find_best_weapon
from rules.traveller.house_rules import apply_bow_rules
from rules.traveller.sheet import Sheet


def get_catalogue(context: RulesContext) -> Catalogue[Item]:
    """Return the book's items with the GM's DMs for bows. Homebrew overrides both."""
    if not context.house_rules:
        return context.get_catalogue(BOOK_CATALOGUE)
    return context.get_catalogue(_build_catalogue(frozenset(context.house_rules.items())))


@lru_cache(maxsize=64)
def _build_catalogue(setting_pairs: frozenset[tuple[str, str]]) -> Catalogue[Item]:
    settings = dict(setting_pairs)
    return Catalogue(
        apply_bow_rules(item, settings) if isinstance(item, Weapon) else item
        for item in BOOK_CATALOGUE
    )


def find_items(catalogue: Catalogue[Item], names: Iterable[str]) -> list[Item]:
    """Return the item for each of `names` that is in `catalogue`."""
    return [item for name in names if (item := catalogue.get(name))]


def equip_best_items(new_character: NewCharacter[Sheet], catalogue: Catalogue[Item]) -> None:
    """Equip the carried weapon with the highest skill level, and the first carried armour."""
    items = find_items(catalogue, (stack.name for stack in new_character.gear))
    weapon = find_best_weapon(items, new_character.sheet)
    armour = next((item for item in items if isinstance(item, Armour)), None)
    new_character.sheet.equipped = {
        item.slot: normalize_name(item.name) for item in (weapon, armour) if item
    }


def reset_wielded_weapon(sheet: Sheet, equipped_item: Item) -> None:
    """If `equipped_item` is a weapon, have it replace the weapon of the last attack."""
    if isinstance(equipped_item, Weapon):
        sheet.wielded_weapon_name = ""
