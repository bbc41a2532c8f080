"""The module slots of a Trooper's suit."""

from collections.abc import Iterable

from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.troopers.equipment import Gear
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, get_extended_counts

SUIT_PRICE = 12_000
"""The price of the suit's DR 4 plates, for a character who adds Trooper as a further class."""
WARD_CONFLICT_MESSAGE = "A Psionic Repeller and a Psionic Shield can't be used together."


def get_slot_counts(trooper: TroopersStats) -> tuple[int, ...]:
    """Return the number of slots of each rank. Raises `UserError` if `trooper` has no suit."""
    if not trooper.has_suit:
        raise UserError(f"{trooper.name} is not a Trooper, and has no suit.")
    return get_extended_counts(CLASSES["Trooper"].module_slot_counts, trooper.get_level("Trooper"))


def find_fitting_error(trooper: TroopersStats, module: Gear) -> str | None:
    """Return the reason that `module` cannot be fitted, or None if it can.

    Raises `UserError` if `trooper` has no suit.
    """
    slot_counts = get_slot_counts(trooper)
    max_rank = len(slot_counts)
    fitted_modules = trooper.get_fitted_modules()
    if not module.rank:
        return f"{module.name} is not a suit module."
    if normalize_name(module.name) in fitted_modules:
        return f"{module.name} is already fitted."
    if module.has_extra_action and trooper.sheet.is_zealot:
        return f"No Zealot would share a suit with a {module.name}."
    if module.rank > max_rank:
        return f"{module.name} is rank {module.rank}, and this suit's slots go to rank {max_rank}."
    if has_ward_conflict(module, trooper.list_equipped_items()):
        return WARD_CONFLICT_MESSAGE
    if _assign_slots(slot_counts, [*fitted_modules.values(), module]) is None:
        return f"No slot of rank {module.rank} or more is free. Remove a module first."
    return None


def describe_placement(stats: TroopersStats, item: Gear) -> str:
    """Return whether the equipped `item` is in the suit, or "" if it is no module for a suit."""
    if not (stats.has_suit and item.rank):
        return ""
    if normalize_name(item.name) in stats.get_fitted_modules():
        return "fitted to the suit"
    reason = find_fitting_error(stats, item)
    return f"held, not fitted: {reason.removesuffix('.')}" if reason else "held, not fitted"


def can_fit_module(stats: TroopersStats, module: Gear) -> bool:
    """Return whether the character has a suit, and `module` can be fitted to it."""
    return stats.has_suit and find_fitting_error(stats, module) is None


def has_ward_conflict(item: Gear, items_in_use: Iterable[Gear]) -> bool:
    """Return whether `item` and a different one of `items_in_use` are both psionic wards."""
    return bool(item.ward) and any(other.ward for other in items_in_use if other is not item)


def fit_module(trooper: TroopersStats, module: Gear) -> None:
    """Fit `module` to the suit. Raises `UserError` if it does not fit or `trooper` cannot act."""
    trooper.require_able()
    if error_message := find_fitting_error(trooper, module):
        raise UserError(error_message)
    trooper.sheet.module_keys = [*trooper.get_fitted_modules(), normalize_name(module.name)]


def remove_module(trooper: TroopersStats, module: Gear) -> None:
    """Remove `module` from the suit. Raises `UserError` if it is not fitted."""
    module_key = normalize_name(module.name)
    fitted_modules = trooper.get_fitted_modules()
    if module_key not in fitted_modules:
        raise UserError(f"{module.name} is not fitted to {trooper.name}'s suit.")
    trooper.sheet.module_keys = [key for key in fitted_modules if key != module_key]


def format_slots(trooper: TroopersStats) -> list[Text]:
    """Return a line for the slots of each rank. Raises `UserError` if `trooper` has no suit."""
    slot_counts = get_slot_counts(trooper)
    fitted_modules = trooper.get_fitted_modules().values()
    modules_by_rank = _assign_slots(slot_counts, fitted_modules)
    if modules_by_rank is None:  # the GM has lowered the Trooper's level
        return [t"Over-full: {_format_names(fitted_modules)}"]
    return [
        t"Rank {rank} ({len(modules)}/{slot_count}): {_format_names(modules) or 'empty'}"
        for rank, (modules, slot_count) in enumerate(
            zip(modules_by_rank, slot_counts, strict=True), 1
        )
    ]


def _format_names(modules: Iterable[Gear]) -> Text:
    return join_text(", ", (module.name for module in modules))


def _assign_slots(slot_counts: tuple[int, ...], modules: Iterable[Gear]) -> list[list[Gear]] | None:
    """Put each module in the lowest free slot that accepts it. Return None unless all fit."""
    modules_by_rank: list[list[Gear]] = [[] for _ in slot_counts]
    for module in sorted(modules, key=lambda module: -module.rank):
        for rank_index in range(module.rank - 1, len(slot_counts)):
            if len(modules_by_rank[rank_index]) < slot_counts[rank_index]:
                modules_by_rank[rank_index].append(module)
                break
        else:
            return None
    return modules_by_rank
