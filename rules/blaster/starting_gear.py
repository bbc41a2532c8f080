"""The gear that a new character receives."""

from collections.abc import Iterable

from rules.actions import UserAction
from rules.blaster.ammunition import WEAPON_CELL
from rules.blaster.equipment import WEAPON_SLOT, Armour, Weapon
from rules.blaster.house_rules import STARTING_KIT, StartingKit
from rules.blaster.recovery import FIRST_AID_KIT, MEDICAL_KIT
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import Profession
from rules.core.inventory import ItemStack
from rules.core.name_matching import normalize_name
from rules.markdown import Text

DEFAULT_SIDEARM = "Slug Pistol"
"""The cheapest gun. Every profession is trained with it."""


def grant_items(stats: BlasterStats, item_names: Iterable[str]) -> None:
    """Add one of each of `item_names`, with a cell for each weapon that needs one.

    The first weapon and the best armour are equipped.
    """
    for item_name in item_names:
        item = stats.catalogue[item_name]
        item_key = normalize_name(item_name)
        worn_armour = stats.armour
        stats.gear.add_stack(ItemStack(item.name, quantity=1))
        if isinstance(item, Weapon):
            stats.sheet.equipped.setdefault(item.slot, item_key)
            if item.shots_per_cell:
                stats.gear.add_stack(ItemStack(WEAPON_CELL, quantity=1))
        elif isinstance(item, Armour) and (not worn_armour or item.bonus > worn_armour.bonus):
            stats.sheet.equipped[item.slot] = item_key


def list_basic_kit(stats: BlasterStats, profession: Profession) -> list[str]:
    """Return the items of the basic kit, in which a Doctor has a Medical Kit."""
    return [
        MEDICAL_KIT if stats.is_doctor and item_name == FIRST_AID_KIT else item_name
        for item_name in profession.basic_kit
    ]


def grant_starting_kit(stats: BlasterStats, profession: Profession) -> list[Text]:
    """Add the gear that `STARTING_KIT` specifies, and return lines for the creation log.

    The book grants only the benefits, which leave most characters with no weapon and no credits.
    """
    starting_kit = stats.get_house_rule(STARTING_KIT)
    if starting_kit is StartingKit.BASIC:
        grant_items(
            stats, [name for name in list_basic_kit(stats, profession) if not stats.has_item(name)]
        )
        return ["The basic kit is ours"]
    if stats.get_equipped_item(WEAPON_SLOT):
        return []
    if starting_kit is StartingKit.NONE:
        return [f"No weapon came up: buy one with {UserAction.BROWSE_SHOP}, or ask the GM"]
    grant_items(stats, [DEFAULT_SIDEARM])
    return [f"No weapon came up, so the {DEFAULT_SIDEARM} is ours, not the book's"]
