"""The attacks that the bot may choose, and the mean wound points of each."""

from collections.abc import Hashable

from rules.core.attack_options import AttackOption
from rules.core.damage_estimates import UNREADY_WEAPON_FACTOR
from rules.core.modifiers import sum_modifiers
from rules.dice.distribution import get_distribution
from rules.traveller.attack import find_weapon
from rules.traveller.attack_modifiers import (
    list_attacker_modifiers,
    list_defence_modifiers,
    list_passive_modifiers,
)
from rules.traveller.attack_rolls import HIT_TARGET
from rules.traveller.equipment import Weapon
from rules.traveller.movement import get_range
from rules.traveller.ranges import RangeBand
from rules.traveller.reloading import needs_reload
from rules.traveller.stats import TravellerStats
from rules.traveller.targeting import get_default_range
from rules.traveller.throw_2d6 import get_success_chance


def list_attack_options(attacker: TravellerStats) -> list[AttackOption]:
    """Return the default weapon and the trained ones. Any other makes its user easier to hit."""
    default_weapon, *other_weapons = attacker.list_weapons()
    weapons = [default_weapon, *filter(attacker.is_trained_with, other_weapons)]
    return [AttackOption(weapon.name) for weapon in weapons]


def estimate_damage(
    attacker: TravellerStats, option: AttackOption, target: TravellerStats
) -> float:
    """Return the mean wound points of `option` to `target`, or 0 if it cannot reach this turn."""
    weapon = find_weapon(attacker, option.weapon)
    range_band = _find_attack_range(attacker, weapon, target)
    if range_band is None:
        return 0
    modifiers = [
        *list_attacker_modifiers(attacker, weapon, modes=(), extra_dm=0),
        (weapon.range_dms[range_band], "range"),
        *list_passive_modifiers(target, weapon),
        *list_defence_modifiers(target, range_band, is_melee=weapon.is_melee),
    ]
    hit_chance = float(get_success_chance(modifiers, HIT_TARGET))
    bonus = sum_modifiers(attacker.sheet.list_effect_modifiers("damage"))
    distribution = get_distribution(f"{weapon.wound_dice_count}d6")
    hit_damage = distribution.compute_mean(lambda total: max(0, total + bonus))
    damage = weapon.throws_per_attack * hit_chance * hit_damage
    if needs_reload(attacker.sheet, weapon):
        return damage * UNREADY_WEAPON_FACTOR
    return damage


def get_estimate_state(attacker: TravellerStats, target: TravellerStats) -> Hashable:
    """Return the inputs of `estimate_damage` that can change in a combat, other than effects."""
    sheet = attacker.sheet
    return (
        get_range(sheet, target.sheet),
        sheet.has_moved,
        attacker.is_exhausted,
        tuple(sheet.shots_fired.items()),
        target.sheet.wielded_weapon_name,
    )


def _find_attack_range(
    attacker: TravellerStats, weapon: Weapon, target: TravellerStats
) -> RangeBand | None:
    """Return the range to `target` after closing by one band if needed, or None if out of reach."""
    if not (attacker.turn and target.turn):
        return get_default_range(weapon)
    range_band = get_range(attacker.sheet, target.sheet)
    closable_band_count = 0 if attacker.sheet.has_moved else 1
    if range_band - closable_band_count > weapon.max_range:
        return None
    return min(range_band, weapon.max_range)
