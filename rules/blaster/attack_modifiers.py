"""The modifiers to an attack roll and to its damage."""

from collections.abc import Collection, Sequence

from rules.blaster.attack_modes import AttackMode
from rules.blaster.equipment import Weapon
from rules.blaster.house_rules import BURST_PENALTY, UNTRAINED_PENALTY
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import Attribute
from rules.core.modifiers import Modifiers, filter_nonzero

GLARE_PENALTY = 1
TWO_HANDED_STR_MULTIPLIER = 2


def list_hit_modifiers(
    attacker: BlasterStats, weapon: Weapon, modes: Collection[AttackMode] = ()
) -> Modifiers:
    """Return the modifiers to the attack roll that do not depend on the targets."""
    sheet = attacker.sheet
    if sheet.stat_block:
        return [(sheet.stat_block.attack_bonus, "attack"), *sheet.list_effect_modifiers("hit")]
    attribute: Attribute = "STR" if weapon.is_melee else "DEX"
    modifiers = [(sheet.level, "level"), (attacker.get_bonus(attribute), attribute)]
    modifiers += _list_profession_modifiers(attacker, weapon)
    if sheet.marksmanship_bonus and not weapon.is_melee:
        modifiers.append((sheet.marksmanship_bonus, "ranged combat"))
    if not attacker.is_trained_with(weapon):
        modifiers += filter_nonzero((-attacker.get_house_rule(UNTRAINED_PENALTY), "untrained"))
    if AttackMode.BURST in modes:
        modifiers += filter_nonzero((-attacker.get_house_rule(BURST_PENALTY), "burst"))
    return modifiers + sheet.list_effect_modifiers("hit")


def list_glare_modifiers(
    attacker: BlasterStats, weapon: Weapon, targets: Sequence[BlasterStats]
) -> Modifiers:
    """Return the penalty for glare from `weapon` or a target, unless `attacker` has a visor."""
    if not (weapon.has_glare or any(target.is_glaring for target in targets)):
        return []
    armour = attacker.armour
    return [] if armour and armour.has_visor else [(-GLARE_PENALTY, "glare")]


def list_damage_modifiers(
    attacker: BlasterStats, weapon: Weapon, modes: Collection[AttackMode] = ()
) -> Modifiers:
    """Return the modifiers to the damage. Two hands double the STR bonus only if it is positive."""
    modifiers: Modifiers = []
    strength_bonus = attacker.get_bonus("STR") if weapon.is_melee else 0
    if strength_bonus > 0 and AttackMode.TWO_HANDED in modes:
        modifiers.append((TWO_HANDED_STR_MULTIPLIER * strength_bonus, "STR, two-handed"))
    elif strength_bonus:
        modifiers.append((strength_bonus, "STR"))
    modifiers += _list_profession_modifiers(attacker, weapon)
    return modifiers + attacker.sheet.list_effect_modifiers("damage")


def _list_profession_modifiers(attacker: BlasterStats, weapon: Weapon) -> Modifiers:
    if not (profession := attacker.profession):
        return []
    bonus = profession.melee_bonus if weapon.is_melee else profession.ranged_bonus
    return [(bonus, profession.short_name)] if bonus else []
