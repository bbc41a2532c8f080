"""The load that a character carries, and the penalty for exceeding the limit."""

from collections.abc import Mapping
from math import ceil

from rules.core.character import Effect
from rules.core.inventory import Encumbrance, get_stack_encumbrance
from rules.core.name_matching import normalize_name
from rules.core.results import ActionResult
from rules.troopers.effects import EffectName
from rules.troopers.equipment import Gear
from rules.troopers.stats import TroopersStats


def get_encumbrance(stats: TroopersStats) -> Encumbrance:
    """Return the load, its limit and a description of any penalty. A vehicle has no limit."""
    load = get_load(stats)
    if stats.is_vehicle:
        return Encumbrance(load, None)
    limit = get_load_limit(stats)
    penalty = ""
    if overload := get_overload(stats):
        penalty = f"−{overload} on every d20"
    elif load > limit:
        penalty = "the excess is packed, and takes a round to dig out"
    return Encumbrance(load, limit, penalty)


def get_load(stats: TroopersStats) -> float:
    """Return the total encumbrance. The contents of the suit's slots do not count."""
    return sum(_get_stack_loads(stats).values(), 0.0)


def get_load_limit(stats: TroopersStats) -> int:
    """Return the load that the character can carry without a penalty."""
    multiplier = max((item.load_multiplier for item in stats.list_equipped_items()), default=1)
    return max(0, stats.get_score("STR")) * multiplier


def get_overload(stats: TroopersStats) -> int:
    """Return the excess of the load over its limit, which is subtracted from every d20.

    A Lur or a Trooper packs the excess, so only the items that they have in use count.
    """
    if stats.is_vehicle:
        return 0
    loads = _get_stack_loads(stats)
    load = sum(loads.values())
    # Without an effect the limit is at least the base STR score, which is faster to read.
    if not load or (not stats.sheet.effects and load <= stats.get_base_score("STR")):
        return 0
    if _can_pack(stats):
        load = _get_load_in_use(stats, loads)
    return max(0, ceil(load - get_load_limit(stats)))


def is_item_packed(stats: TroopersStats, item: Gear) -> bool:
    """Return whether `item` takes a turn to unpack in a combat."""
    if not _can_pack(stats):
        return False
    key = normalize_name(item.name)
    return key not in stats.sheet.equipped.values() and key in _list_packed_keys(stats)


def unpack_item(stats: TroopersStats, item: Gear) -> ActionResult | None:
    """Spend the current turn on unpacking `item`. Return None if it is ready for use."""
    if not (is_item_packed(stats, item) and (turn := stats.turn)):
        return None
    key = normalize_name(item.name)
    stats.sheet.add_effect(Effect(name=EffectName.UNPACKED, modifiers={key: 1}))
    turn.is_over = True
    return ActionResult(
        t"**{stats.name} digs out the {item.name}**", summary=["It was packed away"]
    )


def _can_pack(stats: TroopersStats) -> bool:
    return stats.has_suit or stats.sheet.race == "Lur"


def _list_keys_in_use(stats: TroopersStats) -> set[str]:
    """Return the keys of the carried items that are equipped, fitted or unpacked."""
    keys = {*stats.sheet.equipped.values(), *stats.get_fitted_modules()}
    if unpacked := stats.sheet.find_effect(EffectName.UNPACKED):
        keys.update(unpacked.modifiers)
    return {key for key in keys if key in stats.gear.stacks}


def _get_load_in_use(stats: TroopersStats, loads: Mapping[str, float]) -> float:
    """Return the load of one unit of each item in use. A fitted unit has none."""
    keys = _list_keys_in_use(stats) - stats.get_fitted_modules().keys()
    return sum(loads[key] / stats.gear.stacks[key].quantity for key in keys)


def _list_packed_keys(stats: TroopersStats) -> list[str]:
    """Return the stacks of which no unit fits within the limit. The lightest are counted first."""
    loads = _get_stack_loads(stats)
    spare_load = get_load_limit(stats) - _get_load_in_use(stats, loads)
    packed_keys = []
    for key in sorted(loads.keys() - _list_keys_in_use(stats), key=lambda key: (loads[key], key)):
        if loads[key] / stats.gear.stacks[key].quantity > max(0, spare_load):
            packed_keys.append(key)
        else:
            spare_load -= loads[key]
    return packed_keys


def _get_stack_loads(stats: TroopersStats) -> dict[str, float]:
    """Return the encumbrance of each carried stack, by key."""
    fitted_modules = stats.get_fitted_modules()
    loads = {}
    for key, stack in stats.gear.stacks.items():
        item = stats.items_by_key.get(key)
        is_fitted = key in fitted_modules
        if item and (is_fitted or item.units_per_encumbrance > 1):
            quantity = max(0, stack.quantity - item.rack_size) if is_fitted else stack.quantity
            stack = stack._replace(quantity=ceil(quantity / item.units_per_encumbrance))
        load = get_stack_encumbrance(stack, item)
        if item and item.rack_encumbrance and stack.encumbrance is None:
            rack_count, loose_count = divmod(stack.quantity, item.rack_size)
            load = rack_count * item.rack_encumbrance + loose_count * item.encumbrance
        has_worn_encumbrance = item and item.worn_encumbrance and not is_fitted
        if item and has_worn_encumbrance and stats.find_equipped_item(item.slot) is item:
            load += item.worn_encumbrance - item.encumbrance
        loads[key] = load
    return loads
