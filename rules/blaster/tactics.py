"""The attacks that the bot may choose, and the mean damage of each."""

from rules.blaster import ammunition
from rules.blaster.attack import find_weapon
from rules.blaster.attack_modes import AttackMode, parse_attack_modes
from rules.blaster.attack_modifiers import (
    list_damage_modifiers,
    list_glare_modifiers,
    list_hit_modifiers,
)
from rules.blaster.attack_rolls import AUTOMATIC_MISS_FACE, CRITICAL_HIT_FACE, SHOTS_PER_BURST
from rules.blaster.damage_dice import double_dice_count, get_maximum_damage
from rules.blaster.equipment import Weapon
from rules.blaster.stats import BlasterStats
from rules.core import d20
from rules.core.attack_options import AttackOption
from rules.core.damage_estimates import UNREADY_WEAPON_FACTOR
from rules.core.modifiers import sum_modifiers
from rules.dice.distribution import get_distribution


def list_attack_options(attacker: BlasterStats) -> list[AttackOption]:
    """Return each reusable weapon with ammunition, and its reload, burst or two-handed mode."""
    if attacker.sheet.stat_block:
        return [AttackOption()]
    options = []
    for weapon in _list_candidate_weapons(attacker):
        if ammunition.is_magazine_empty(attacker, weapon):
            options.append(AttackOption(weapon.name, (AttackMode.RELOAD.value,)))
            continue
        options.append(AttackOption(weapon.name))
        if _can_fire_burst(attacker, weapon):
            options.append(AttackOption(weapon.name, (AttackMode.BURST.value,)))
        if weapon.has_haft:
            options.append(AttackOption(weapon.name, (AttackMode.TWO_HANDED.value,)))
    return options


def estimate_damage(attacker: BlasterStats, option: AttackOption, target: BlasterStats) -> float:
    """Return the mean damage of one attack with `option` to `target`. A stun counts as 0."""
    weapon = find_weapon(attacker, option.weapon)
    if not weapon.damage:
        return 0
    modes = parse_attack_modes(weapon, option.modes)
    modifiers = list_hit_modifiers(attacker, weapon, modes)
    modifiers += list_glare_modifiers(attacker, weapon, [target])
    max_missing_face = max(AUTOMATIC_MISS_FACE, target.ac - sum_modifiers(modifiers))
    ordinary_hit_chance = d20.compute_chance(
        lambda face: max_missing_face < face < CRITICAL_HIT_FACE
    )

    notation = double_dice_count(weapon.damage) if AttackMode.BURST in modes else weapon.damage
    bonus = sum_modifiers(list_damage_modifiers(attacker, weapon, modes))
    hit_damage = get_distribution(notation).compute_mean(lambda total: max(1, total + bonus))
    critical_damage = max(1, get_maximum_damage(notation) + bonus)
    damage = ordinary_hit_chance * hit_damage + d20.FACE_CHANCE * critical_damage
    return damage * UNREADY_WEAPON_FACTOR if AttackMode.RELOAD in modes else damage


def _list_candidate_weapons(attacker: BlasterStats) -> list[Weapon]:
    """Return the weapons that have ammunition, and are neither thrown nor explosive."""
    weapons = [
        weapon
        for weapon in attacker.list_weapons()
        if not (weapon.has_blast or weapon.form == "thrown")
        and not ammunition.find_missing_ammunition(attacker, weapon)
    ]
    if not weapons[0].damage:
        # The estimate of a stunning weapon is 0, so the fists would always be preferred to it.
        return [weapon for weapon in weapons if not weapon.is_natural]
    return weapons


def _can_fire_burst(attacker: BlasterStats, weapon: Weapon) -> bool:
    if not (weapon.can_burst and weapon.ammunition_name):
        return weapon.can_burst
    return ammunition.count_rounds(attacker, weapon) >= SHOTS_PER_BURST
