"""A character's weapons: those on the sheet, and the weapon items in their gear."""

from collections.abc import Iterable, Mapping

from rules.actions import UserAction
from rules.core.name_matching import find_by_name, normalize_name
from rules.errors import UserError
from rules.vitality.equipment import WEAPON_SLOT, WeaponItem, get_catalogue
from rules.vitality.sheet import MAX_SHEET_WEAPONS
from rules.vitality.stats import VitalityStats
from rules.vitality.weapons import UNARMED_STRIKE, Weapon


def list_owned_weapons(stats: VitalityStats) -> list[Weapon]:
    """Return the equipped weapon item, the weapons on the sheet, and the other weapon items."""
    if not stats.context.homebrew:  # the book has no items, and a forecast calls this very often
        return list(stats.sheet.weapons)
    carried_weapons = _get_carried_weapons(stats)
    equipped_weapon = carried_weapons.pop(stats.sheet.equipped.get(WEAPON_SLOT, ""), None)
    weapons = [*stats.sheet.weapons, *carried_weapons.values()]
    return [equipped_weapon, *weapons] if equipped_weapon else weapons


def get_usable_weapons(stats: VitalityStats) -> dict[str, Weapon]:
    """Return the owned weapons and the unarmed strike by name, starting with the default."""
    weapons = _index_by_name(list_owned_weapons(stats))
    unarmed_strike = UNARMED_STRIKE.copy_with_damage_bonus(stats.get_base_bonus("STR"))
    weapons.setdefault(unarmed_strike.name, unarmed_strike)
    return weapons


def find_weapon(stats: VitalityStats, weapon_name: str | None) -> Weapon:
    """Return the usable weapon `weapon_name`, or the default. Raises `UserError` if unknown."""
    if not weapon_name and (owned_weapons := list_owned_weapons(stats)):
        return owned_weapons[0]
    return _find_weapon_in(stats, weapon_name or UNARMED_STRIKE.name, get_usable_weapons(stats))


def list_jammed_weapon_names(stats: VitalityStats) -> list[str]:
    """Return the names of the jammed weapons that the character still owns."""
    jammed_names = stats.sheet.jammed_weapon_names
    return [weapon.name for weapon in list_owned_weapons(stats) if weapon.name in jammed_names]


def set_jammed_weapons(stats: VitalityStats, weapon_names: Iterable[str]) -> None:
    """Jam `weapon_names` and clear every other jam. Raises `UserError` if one is not owned."""
    owned_names = [_find_owned_weapon(stats, name).name for name in weapon_names]
    stats.sheet.jammed_weapon_names = list(dict.fromkeys(owned_names))


def list_second_weapons(stats: VitalityStats, main_weapon: Weapon) -> list[Weapon]:
    """Return the owned weapons for the off hand. `main_weapon` is one if two of it are carried."""
    weapons = [weapon for weapon in list_owned_weapons(stats) if weapon.name != main_weapon.name]
    for key, weapon in _get_carried_weapons(stats).items():
        if weapon == main_weapon and stats.gear.stacks[key].quantity > 1:
            weapons.insert(0, weapon)
    return weapons


def set_sheet_weapons(stats: VitalityStats, weapons: Iterable[Weapon]) -> None:
    """Replace the sheet's weapons. Of two `weapons` with the same name, the later one is stored.

    Raises `UserError` if there are more than `MAX_SHEET_WEAPONS`.
    """
    weapons_by_key = {normalize_name(weapon.name): weapon for weapon in weapons}
    if len(weapons_by_key) > MAX_SHEET_WEAPONS:
        raise UserError(f"A sheet has room for {MAX_SHEET_WEAPONS} weapons. Remove one first.")
    stats.sheet.weapons = list(weapons_by_key.values())
    stats.sheet.jammed_weapon_names = list_jammed_weapon_names(stats)


def ready_weapon(stats: VitalityStats, weapon_name: str) -> Weapon:
    """Make the owned weapon `weapon_name` the default and return it, or raise `UserError`."""
    stats.require_able()
    sheet = stats.sheet
    selected_weapon = _find_owned_weapon(stats, weapon_name)
    if selected_weapon in sheet.weapons:
        sheet.equipped.pop(WEAPON_SLOT, None)
        sheet.weapons.remove(selected_weapon)
        sheet.weapons.insert(0, selected_weapon)
    else:
        sheet.equipped[WEAPON_SLOT] = next(
            key for key, weapon in _get_carried_weapons(stats).items() if weapon == selected_weapon
        )
    return selected_weapon


def remove_weapon(stats: VitalityStats, weapon_name: str) -> Weapon:
    """Remove `weapon_name` from the sheet and return it. Raises `UserError` if it is not there."""
    selected_weapon = _find_owned_weapon(stats, weapon_name)
    sheet_weapons = stats.sheet.weapons
    if selected_weapon not in sheet_weapons:
        raise UserError(
            f"The {selected_weapon.name} is gear. "
            f"Use {UserAction.DROP_ITEM}, or {UserAction.STOW_ITEM}."
        )
    set_sheet_weapons(stats, [weapon for weapon in sheet_weapons if weapon != selected_weapon])
    return selected_weapon


def _get_carried_weapons(stats: VitalityStats) -> dict[str, Weapon]:
    """Return the weapon items in the character's gear, by item key."""
    items = get_catalogue(stats.context).by_key
    weapons = {}
    for key in sorted(items.keys() & stats.gear.stacks.keys()):
        if not isinstance(item := items[key], WeaponItem):
            continue
        weapon = item.build_weapon()
        if any(normalize_name(sheet_weapon.name) == key for sheet_weapon in stats.sheet.weapons):
            weapon = weapon.model_copy(update={"name": f"{weapon.name} (carried)"})
        if not weapon.is_ranged:
            weapon = weapon.copy_with_damage_bonus(stats.get_base_bonus("STR"))
        weapons[key] = weapon
    return weapons


def _find_owned_weapon(stats: VitalityStats, weapon_name: str) -> Weapon:
    return _find_weapon_in(stats, weapon_name, _index_by_name(list_owned_weapons(stats)))


def _find_weapon_in(
    stats: VitalityStats, weapon_name: str, weapons: Mapping[str, Weapon]
) -> Weapon:
    return find_by_name(weapon_name, weapons, f"{stats.name} has no weapon called")


def _index_by_name(weapons: Iterable[Weapon]) -> dict[str, Weapon]:
    return {weapon.name: weapon for weapon in weapons}
