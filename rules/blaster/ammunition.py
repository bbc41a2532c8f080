"""Magazines and power cells.

A gun's stack counts the rounds fired from its magazine, and a cell's stack the charge drawn.
"""

from math import ceil

from rules.blaster.equipment import Weapon
from rules.blaster.stats import BlasterStats
from rules.core.catalogue import Item
from rules.core.inventory import ItemStack
from rules.core.name_matching import normalize_name
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text, format_count

WEAPON_CELL = "Weapon Cell"
DISPOSABLE_CELL = "Disposable Cell"
FLAT_CELL = "Flat Cell"
CELL_CAPACITY = 30_000
"""In a unit small enough that rounding up the charge per shot never costs a weapon a shot."""

_WEAPON_CELL_KEY = normalize_name(WEAPON_CELL)
_FLAT_CELL_KEY = normalize_name(FLAT_CELL)
_CHARGED_CELL_KEYS = (_WEAPON_CELL_KEY, normalize_name(DISPOSABLE_CELL))
RECHARGEABLE_CELL_KEYS = (_WEAPON_CELL_KEY, _FLAT_CELL_KEY)


def count_rounds(stats: BlasterStats, weapon: Weapon) -> int:
    """Return the rounds in the magazine of `weapon` or, if it has none, the rounds carried."""
    stacks = stats.gear.stacks
    if weapon.magazine_capacity:
        return max(0, weapon.magazine_capacity - stacks[normalize_name(weapon.name)].spent)
    stack = stacks.get(normalize_name(weapon.ammunition_name))
    return stack.quantity if stack else 0


def is_magazine_empty(stats: BlasterStats, weapon: Weapon) -> bool:
    return weapon.magazine_capacity > 0 and count_rounds(stats, weapon) == 0


def find_missing_ammunition(stats: BlasterStats, weapon: Weapon) -> str | None:
    """Return the name of the item that the character lacks to fire `weapon` again, or None."""
    if weapon.shots_per_cell and not _find_active_cell(stats):
        return WEAPON_CELL
    item_name = weapon.ammunition_name
    if item_name and not count_rounds(stats, weapon) and not stats.has_item(item_name):
        return item_name
    return None


def format_charges(stats: BlasterStats, item: Item) -> str:
    """Return the rounds and cell shots that remain for `item`, or "" if it uses neither."""
    if not isinstance(item, Weapon):
        return ""
    parts = []
    if item.magazine_capacity:
        parts.append(f"{count_rounds(stats, item)}/{item.magazine_capacity} rounds")
    elif item.ammunition_name:
        parts.append(f"{count_rounds(stats, item)} left")
    if item.shots_per_cell:
        parts.append(_format_cell_shots(stats, item))
    return ", ".join(parts)


def consume_ammunition(stats: BlasterStats, weapon: Weapon, shot_count: int) -> None:
    """Deduct the rounds and the charge for `shot_count` shots from `weapon`."""
    if weapon.magazine_capacity:
        stats.gear.spend_charges(normalize_name(weapon.name), shot_count)
    elif weapon.ammunition_name:
        stats.gear.remove_stack(weapon.ammunition_name, shot_count)
    if weapon.shots_per_cell and (cell := _find_active_cell(stats)):
        _drain_cell(stats, cell, shot_count * _get_charge_per_shot(weapon))


def reload_weapon(stats: BlasterStats, weapon: Weapon) -> ActionResult:
    """Replace the magazine of `weapon`. Raises `UserError` if it is full or there is no spare."""
    weapon_key = normalize_name(weapon.name)
    fired_count = stats.gear.stacks[weapon_key].spent
    if not fired_count:
        raise UserError(f"The {weapon.name} is already full.")
    if not stats.has_item(weapon.ammunition_name):
        raise UserError(f"{stats.name} has no {weapon.ammunition_name} to reload with.")
    stats.gear.remove_stack(weapon.ammunition_name, 1)
    stats.gear.spend_charges(weapon_key, -fired_count)
    notes: list[Text] = [] if stats.is_secret else [format_charges(stats, weapon)]
    return ActionResult(t"**{stats.name} reloads the {weapon.name}**", notes=notes)


def recharge_cells(stats: BlasterStats) -> ActionResult:
    """Recharge every carried Weapon Cell, at one hour each.

    Raises `UserError` if the character can't act or is in a combat, or if all are full.
    """
    stats.require_able()
    if stats.turn:
        raise UserError(
            "A cell takes an hour to recharge, so it must wait until the fight is over."
        )
    gear = stats.gear
    cell_count = 0
    if (weapon_cells := gear.stacks.get(_WEAPON_CELL_KEY)) and weapon_cells.spent:
        gear.spend_charges(_WEAPON_CELL_KEY, -weapon_cells.spent)
        cell_count += 1
    if flat_cells := gear.stacks.get(_FLAT_CELL_KEY):
        gear.add_stack(gear.remove_stack(FLAT_CELL, flat_cells.quantity)._replace(name=WEAPON_CELL))
        cell_count += flat_cells.quantity
    if not cell_count:
        raise UserError(f"{stats.name}'s cells are already full.")
    outcome = t"**{stats.name} recharges {format_count(cell_count, 'cell')}**"
    return ActionResult(outcome, notes=[f"{format_count(cell_count, 'hour')} at a power source"])


def _find_active_cell(stats: BlasterStats) -> ItemStack | None:
    """Return the stack of the partly drained cell, or else of the next cell to use."""
    cells = [stack for key in _CHARGED_CELL_KEYS if (stack := stats.gear.stacks.get(key))]
    return max(cells, key=lambda stack: stack.spent, default=None)


def _get_charge_per_shot(weapon: Weapon) -> int:
    return ceil(CELL_CAPACITY / weapon.shots_per_cell)


def _format_cell_shots(stats: BlasterStats, weapon: Weapon) -> str:
    if not (cell := _find_active_cell(stats)):
        return "no cell"
    shot_count = max(1, ceil((CELL_CAPACITY - cell.spent) / _get_charge_per_shot(weapon)))
    return f"cell {shot_count}/{weapon.shots_per_cell}"


def _drain_cell(stats: BlasterStats, cell: ItemStack, charge: int) -> None:
    """Draw `charge`. An empty Weapon Cell becomes a Flat Cell; a Disposable Cell is removed."""
    gear = stats.gear
    cell_key = normalize_name(cell.name)
    if cell.spent + charge < CELL_CAPACITY:
        gear.spend_charges(cell_key, charge)
        return
    gear.spend_charges(cell_key, -cell.spent)
    empty_cell = gear.remove_stack(cell.name, 1)
    if cell_key == _WEAPON_CELL_KEY:
        gear.add_stack(empty_cell._replace(name=FLAT_CELL))
