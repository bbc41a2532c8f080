"""The attacks that the bot may choose, the mean damage of each, and the response to a jam."""

from collections import defaultdict
from math import isclose

from rules.core import d20
from rules.core.attack_options import AttackOption
from rules.core.damage_estimates import UNREADY_WEAPON_FACTOR
from rules.core.modifiers import sum_modifiers
from rules.dice.distribution import get_distribution
from rules.vitality.attack_modifiers import (
    AttackMode,
    list_iterative_modifiers,
    list_weapon_modifiers,
)
from rules.vitality.attack_plan import select_weapons
from rules.vitality.attack_rolls import is_missile_guided
from rules.vitality.damage_rolls import (
    MIN_HIT_DAMAGE,
    CriticalRule,
    count_damage_rolls,
    get_critical_rule,
    list_damage_modifiers,
)
from rules.vitality.loadout import get_usable_weapons, list_owned_weapons
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import DamageType
from rules.vitality.weapons import DamagePart, Weapon


def list_attack_options(attacker: VitalityStats) -> list[AttackOption]:
    """Return each weapon that is not jammed, as a full attack if the turn has several attacks.

    The default is the only option while it is jammed, since an automatic attack then uses
    `find_backup_weapon` or clears the jam. It also continues a turn that began with two weapons.
    """
    weapon_names = list(get_usable_weapons(attacker))
    jammed_names = attacker.sheet.jammed_weapon_names
    turn = attacker.turn
    if weapon_names[0] in jammed_names or (turn and turn.earned_attack_count):
        return [AttackOption()]
    has_several_attacks = len(list_iterative_modifiers(attacker)) > 1
    modes = (AttackMode.FULL_ATTACK.value,) if has_several_attacks else ()
    return [AttackOption(name, modes) for name in weapon_names if name not in jammed_names]


def estimate_damage(attacker: VitalityStats, option: AttackOption, target: VitalityStats) -> float:
    """Return the mean damage to `target` of all of a turn's attacks with the weapon of `option`."""
    weapon = select_weapons(attacker, option.weapon).weapon
    weapon = find_backup_weapon(attacker, weapon, target) or weapon
    damage = _estimate_turn_damage(attacker, weapon, target)
    if weapon.name in attacker.sheet.jammed_weapon_names:
        return damage * UNREADY_WEAPON_FACTOR
    return damage


def find_backup_weapon(
    attacker: VitalityStats, weapon: Weapon, target: VitalityStats
) -> Weapon | None:
    """Return the owned weapon to use on `target` instead of clearing a jam of `weapon`, or None.

    It has the highest estimate of those that are not jammed, and is ranged if `weapon` is. Two
    turns with it must deal at least the damage of one with `weapon`, as clearing takes the other.
    """
    jammed_names = attacker.sheet.jammed_weapon_names
    if weapon.name not in jammed_names:
        return None
    estimates = [
        (_estimate_turn_damage(attacker, candidate, target), candidate)
        for candidate in list_owned_weapons(attacker)
        if candidate.name not in jammed_names and (candidate.is_ranged or not weapon.is_ranged)
    ]
    if not estimates:
        return None
    damage, backup_weapon = max(estimates, key=lambda estimate: estimate[0])
    min_damage = _estimate_turn_damage(attacker, weapon, target) * UNREADY_WEAPON_FACTOR
    return backup_weapon if damage > min_damage or isclose(damage, min_damage) else None


def _estimate_turn_damage(attacker: VitalityStats, weapon: Weapon, target: VitalityStats) -> float:
    """Return the mean damage of a full attack with `weapon`, which ends if the weapon jams."""
    iterative_modifiers = list_iterative_modifiers(attacker)
    hit_damage = _estimate_hit_damage(attacker, weapon, target, None)
    if is_missile_guided(attacker, weapon, target):
        return len(iterative_modifiers) * hit_damage
    critical_rule = get_critical_rule(attacker, target)
    critical_extra = _estimate_hit_damage(attacker, weapon, target, critical_rule) - hit_damage
    first_min_face = target.ac - sum_modifiers(list_weapon_modifiers(attacker, weapon))

    damage = 0.0
    unjammed_chance = 1.0
    for modifier in iterative_modifiers:
        min_face = first_min_face - modifier
        hit_faces = [
            face for face in d20.FACES if d20.is_face_a_hit(face, is_ac_reached=face >= min_face)
        ]
        hit_chance = len(hit_faces) * d20.FACE_CHANCE
        for face in hit_faces:
            # A second roll must hit to avoid a jam, and another to confirm a threat.
            face_chance = d20.FACE_CHANCE * (hit_chance if face < weapon.jam_score else 1)
            critical_chance = hit_chance if face >= weapon.min_threat_roll else 0
            face_damage = hit_damage + critical_chance * critical_extra
            damage += unjammed_chance * face_chance * face_damage
        misfire_chance = d20.compute_chance(lambda face: face < weapon.jam_score)
        unjammed_chance *= 1 - misfire_chance * (1 - hit_chance)
    return damage


def _estimate_hit_damage(
    attacker: VitalityStats,
    weapon: Weapon,
    target: VitalityStats,
    critical_rule: CriticalRule | None,
) -> float:
    """Return the mean damage of one hit after resistances. `critical_rule` is None if ordinary."""
    parts_by_type = defaultdict[DamageType | None, list[DamagePart]](list)
    for part in weapon.damage_parts:
        parts_by_type[part.damage_type].append(part)
    roll_count = count_damage_rolls(weapon, critical_rule)
    min_amount = MIN_HIT_DAMAGE if len(parts_by_type) == 1 else 0

    def estimate_type_damage(damage_type: DamageType | None) -> float:
        parts = parts_by_type[damage_type]
        bonus = sum(part.bonus * roll_count for part in parts)
        if critical_rule is CriticalRule.MAXIMISED:
            bonus += sum(part.maximum for part in parts)
        if damage_type == weapon.damage_parts[0].damage_type:
            bonus += sum_modifiers(list_damage_modifiers(attacker, weapon, critical_rule))

        def apply_resistance(total: int) -> int:
            amount = max(min_amount, total + bonus)
            return amount - target.get_resisted_damage(amount, damage_type)

        notation = "+".join(f"{part.dice_count * roll_count}d{part.sides}" for part in parts)
        return get_distribution(notation).compute_mean(apply_resistance)

    return sum(map(estimate_type_damage, parts_by_type))
