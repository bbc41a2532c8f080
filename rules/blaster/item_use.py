"""The effects of using an item: first aid, recharging, reloading and consumption."""

from rules.blaster.ammunition import RECHARGEABLE_CELL_KEYS, recharge_cells
from rules.blaster.attack import resolve_attack
from rules.blaster.attack_modes import AttackMode
from rules.blaster.equipment import Weapon
from rules.blaster.recovery import FIRST_AID_KITS, resolve_first_aid
from rules.blaster.stats import BlasterStats
from rules.core.catalogue import GM_DECIDES_LABEL, Item
from rules.core.name_matching import normalize_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text, format_free_text

UNIVERSAL_CELL = "Universal Cell"

_FIRST_AID_KIT_KEYS = frozenset(normalize_name(kit_name) for kit_name in FIRST_AID_KITS)


def use_item(stats: BlasterStats, item: Item, target: BlasterStats) -> ActionResult | None:
    """Apply the effect of `item`, or return None if it has none. Only a kit affects `target`."""
    item_key = normalize_name(item.name)
    if item_key in _FIRST_AID_KIT_KEYS:
        return resolve_first_aid(stats, target)
    if item_key in RECHARGEABLE_CELL_KEYS:
        return recharge_cells(stats)
    if gun := _find_gun_to_reload(stats, item_key):
        return resolve_attack(stats, AttackParameters(weapon=gun.name, modes=[AttackMode.RELOAD]))
    gear = stats.catalogue[item.name]
    if gear.needs_cell and not stats.has_item(UNIVERSAL_CELL):
        raise UserError(f"The {item.name} needs a {UNIVERSAL_CELL}, and {stats.name} has none.")
    if gear.is_consumable:
        consumed_stack = stats.gear.remove_stack(item.name, 1)
        breakdown: list[Text] = [format_free_text(item.effect)] if item.effect else []
        notes: list[Text] = [GM_DECIDES_LABEL] if item.is_gm_decided else []
        return ActionResult(t"**{stats.name} uses up {consumed_stack}**", breakdown, notes)
    return None


def _find_gun_to_reload(stats: BlasterStats, item_key: str) -> Weapon | None:
    """Return the first gun with a magazine that is, or is loaded with, the item `item_key`."""
    for weapon in stats.list_weapons():
        keys = (normalize_name(weapon.name), normalize_name(weapon.ammunition_name))
        if weapon.magazine_capacity and item_key in keys:
            return weapon
    return None
