"""The shots in a weapon and the charges in a kit."""

from rules.core.currency import MONEY_KEY
from rules.core.name_matching import normalize_name
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.troopers.equipment import Gear, Weapon
from rules.troopers.stats import TroopersStats


def get_capacity(stats: TroopersStats, item: Gear) -> int:
    """Return the shots or charges in a full `item`. An Aid Kit's scale with the Trooper level."""
    if isinstance(item, Weapon):
        return item.magazine_size
    if item.name == "Aid Kit":
        return item.charge_count * max(1, stats.get_level("Trooper"))
    return item.charge_count


def count_charges(stats: TroopersStats, item: Gear) -> int:
    """Return the shots or charges that remain in the carried `item` that is in use."""
    capacity = get_capacity(stats, item)
    spent_count = stats.gear.stacks[normalize_name(item.name)].spent
    if isinstance(item, Weapon):
        return max(0, capacity - spent_count)
    # A stack of partly used kits can have spent more in total than the capacity of one.
    return capacity - spent_count % capacity


def format_charges(stats: TroopersStats, item: Gear) -> str:
    """Return text such as "3/10", or an empty string if `item` holds at most one charge."""
    capacity = get_capacity(stats, item)
    return f"{count_charges(stats, item)}/{capacity}" if capacity > 1 else ""


def consume_charges(stats: TroopersStats, item: Gear, charge_count: int) -> None:
    """Spend `charge_count` charges of `item`, and remove it from the inventory once it is empty."""
    stats.gear.consume_charges(normalize_name(item.name), charge_count, get_capacity(stats, item))


def reload_weapon(stats: TroopersStats, weapon: Weapon) -> ActionResult:
    """Refill `weapon`, and pay any price for that.

    Raises `UserError` if the character cannot act or pay, or `weapon` is full.
    """
    stats.require_able()
    key = normalize_name(weapon.name)
    if not (spent_count := stats.gear.stacks[key].spent):
        raise UserError(f"{stats.name}'s {weapon.name} is already full.")
    cost = t""
    if weapon.reload_price:
        stats.gear.remove_stack(MONEY_KEY, weapon.reload_price)
        cost = t", for {weapon.reload_price} Cr"
    stats.gear.spend_charges(key, -spent_count)
    return ActionResult(
        t"**{stats.name} reloads the {weapon.name}**: {weapon.magazine_size} shots{cost}"
    )
