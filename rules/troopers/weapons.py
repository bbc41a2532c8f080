"""The weapons that a character can attack with."""

from rules.troopers import vehicles
from rules.troopers.effects import EffectName
from rules.troopers.equipment import FISTS, LIGHT_ENCUMBRANCE, PSI_BLADE, Weapon
from rules.troopers.stats import TroopersStats


def get_weapons(stats: TroopersStats) -> dict[str, Weapon]:
    """Return the available weapons by name, starting with the default."""
    if stats.is_vehicle:
        return {weapon.name: weapon for weapon in vehicles.list_mounted_weapons(stats)}
    if creature := stats.sheet.creature:
        attacks = (*creature.attacks, *creature.alternative_attacks)
        return {weapon.name: weapon for weapon in attacks}
    carried = [item for item in stats.list_carried_items() if isinstance(item, Weapon)]
    preferred = [PSI_BLADE] if stats.sheet.find_effect(EffectName.PSI_BLADE) else []
    if isinstance(wielded := stats.find_equipped_item("weapon"), Weapon):
        preferred.append(wielded)
    # A single-use weapon, such as a Baby Nuke, must not be the default merely by being first.
    preferred += [weapon for weapon in carried if weapon.damage and not weapon.is_consumed]
    if stats.vehicle:
        preferred = [weapon for weapon in preferred if not weapon.is_melee]
    mounted = vehicles.list_available_weapons(stats)
    # `mounted` is first for the order, and last to replace a carried weapon of the same name.
    return {weapon.name: weapon for weapon in (*mounted, *preferred, FISTS, *carried, *mounted)}


def get_default_weapon(stats: TroopersStats) -> Weapon:
    """Return the first of `get_weapons`, without building the list in the common case."""
    wielded = stats.find_equipped_item("weapon")
    if isinstance(wielded, Weapon) and not stats.sheet.effects and not stats.vehicle:
        return wielded
    return next(iter(get_weapons(stats).values()))


def build_butt_weapon(gun: Weapon) -> Weapon:
    """Return the melee weapon that represents a blow with the butt of `gun`."""
    is_small = gun.encumbrance <= LIGHT_ENCUMBRANCE or gun.name == "Crossbow"
    damage = "1d4" if is_small else "1d6"
    return Weapon(name=f"{gun.name} butt", damage=damage, encumbrance=gun.encumbrance)


def get_salvo_size(stats: TroopersStats, weapon: Weapon) -> int:
    """Return how many of `weapon` the best fitted launcher throws at once, or 0 if none can."""
    if not weapon.is_launchable:
        return 0
    return max((module.salvo_size for module in stats.get_fitted_modules().values()), default=0)
