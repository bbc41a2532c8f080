"""Reloading a crossbow, which takes one round, or two while evading."""

from rules.markdown import Text
from rules.traveller.equipment import Weapon
from rules.traveller.sheet import Sheet
from rules.traveller.stats import TravellerStats


def needs_reload(sheet: Sheet, weapon: Weapon) -> bool:
    return 0 < weapon.shots_per_reload <= sheet.shots_fired.get(weapon.name, 0)


def reload_weapon(sheet: Sheet, weapon: Weapon) -> None:
    """Complete the reload of `weapon`, which must be empty."""
    del sheet.shots_fired[weapon.name]
    if sheet.half_reloaded_weapon_name == weapon.name:
        sheet.half_reloaded_weapon_name = ""


def reload_while_evading(stats: TravellerStats) -> list[Text]:
    """Do half of the reload of the wielded weapon, if it is empty. Return a line if so."""
    sheet = stats.sheet
    weapon = stats.wielded_weapon
    if not needs_reload(sheet, weapon):
        return []
    if sheet.half_reloaded_weapon_name == weapon.name:
        reload_weapon(sheet, weapon)
        return [t"The {weapon.name} is reloaded"]
    sheet.half_reloaded_weapon_name = weapon.name
    return [t"The {weapon.name} needs one more round to reload"]
