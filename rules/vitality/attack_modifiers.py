"""The modes of an attack, the number of attacks in a turn, and the modifiers of each."""

from collections.abc import Collection
from enum import StrEnum

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.errors import UserError
from rules.vitality.sheet import MAX_FOE_ATTACKS
from rules.vitality.stats import VitalityStats
from rules.vitality.weapons import Weapon

ITERATIVE_ATTACK_STEP = 5
"""Each further attack is this much lower than the one before, and its base bonus is at least +1."""
MAX_ITERATIVE_ATTACKS = 4
TWO_WEAPON_MODIFIER = -6
MODIFIER_PER_RANGE_INCREMENT = -2
MAX_RANGE_INCREMENTS = 10
MAX_ADJACENT_FEET = 5
MAX_MELEE_FEET = 15
LOCK_SKILL = "Gunnery"


class AttackMode(StrEnum):
    """A variant of an attack. The value is the name that users type."""

    SCOPE = "scope"
    LOCK = "lock"
    IN_MELEE = "in melee"
    FULL_ATTACK = "full attack"
    TWO_WEAPONS = "two weapons"


def get_weapon_modes(weapon: Weapon) -> dict[str, AttackMode]:
    """Return the modes that `weapon` supports, by name."""
    modes = []
    if weapon.has_scope:
        modes.append(AttackMode.SCOPE)
    if weapon.is_missile:
        modes.append(AttackMode.LOCK)
    if weapon.long_gun_penalty:
        modes.append(AttackMode.IN_MELEE)
    modes += [AttackMode.FULL_ATTACK, AttackMode.TWO_WEAPONS]
    return {mode.value: mode for mode in modes}


def list_iterative_modifiers(attacker: VitalityStats) -> list[int]:
    """Return the modifier of each attack that `attacker` has in a turn, such as [0, -5]."""
    sheet = attacker.sheet
    if sheet.attack_count:
        # Database version 1 did not bound `attack_count`.
        return [0] * min(sheet.attack_count, MAX_FOE_ATTACKS)
    extra_attack_count = max(0, (sheet.base_attack_bonus - 1) // ITERATIVE_ATTACK_STEP)
    attack_count = min(1 + extra_attack_count, MAX_ITERATIVE_ATTACKS)
    return [-ITERATIVE_ATTACK_STEP * index for index in range(attack_count)]


def list_weapon_modifiers(attacker: VitalityStats, weapon: Weapon) -> Modifiers:
    """Return the modifiers that apply to every attack roll of `attacker` with `weapon`."""
    return [
        (attacker.sheet.base_attack_bonus, "base"),
        *attacker.list_ability_modifiers("DEX" if weapon.is_ranged else "STR"),
        *filter_nonzero((weapon.attack_bonus, "weapon")),
        *attacker.sheet.list_effect_modifiers("hit"),
    ]


def list_lock_modifiers(attacker: VitalityStats, weapon: Weapon) -> Modifiers:
    """Return Gunnery, which replaces the bonuses of `list_weapon_modifiers`, and the penalties."""
    modifiers = [
        *attacker.list_temporary_modifiers("DEX"),
        (weapon.attack_bonus, "weapon"),
        *attacker.sheet.list_effect_modifiers("hit"),
    ]
    penalties = [(value, source) for value, source in modifiers if value < 0]
    return [(attacker.sheet.skills.get(LOCK_SKILL, 0), LOCK_SKILL), *penalties]


def list_situational_modifiers(
    weapon: Weapon, distance: int | None, modes: Collection[AttackMode]
) -> Modifiers:
    """Return the modifiers for `modes`, and for `distance` in feet if that is known."""
    if distance is None and not modes:
        return []
    modifiers = []
    if weapon.is_ranged and distance:
        increment_count = distance // weapon.range_increment
        modifiers.append((MODIFIER_PER_RANGE_INCREMENT * increment_count, "range"))
    if AttackMode.IN_MELEE in modes or (distance is not None and distance <= MAX_ADJACENT_FEET):
        modifiers.append((-weapon.long_gun_penalty, "long gun"))
    if AttackMode.TWO_WEAPONS in modes:
        modifiers.append((TWO_WEAPON_MODIFIER, "two weapons"))
    return filter_nonzero(*modifiers)


def get_max_distance(weapon: Weapon) -> int:
    """Return the distance in feet at which `weapon` can still attack."""
    return weapon.range_increment * MAX_RANGE_INCREMENTS if weapon.is_ranged else MAX_MELEE_FEET


def validate_modes(modes: Collection[AttackMode], distance: int) -> None:
    """Raise `UserError` if `modes` exclude each other, or exclude `distance` in feet."""
    if AttackMode.SCOPE in modes and AttackMode.LOCK in modes:
        raise UserError("A lock deals no damage for a scope to add to. Choose scope or lock.")
    if AttackMode.IN_MELEE in modes and distance > MAX_MELEE_FEET:
        raise UserError(f"A target {distance:,} ft away is not in melee.")


def validate_distance(weapon: Weapon, distance: int, modes: Collection[AttackMode]) -> None:
    """Raise `UserError` if `distance`, in feet, is too long for `weapon` or short for its scope."""
    increment = weapon.range_increment
    if AttackMode.SCOPE in modes and (distance <= increment or AttackMode.IN_MELEE in modes):
        raise UserError(
            f"The {weapon.name}'s scope needs a target beyond {increment:,} ft. Give the distance."
        )
    max_distance = get_max_distance(weapon)
    if distance > max_distance:
        limit = f"reaches {max_distance:,} ft" if weapon.is_ranged else "is a melee weapon"
        raise UserError(f"The {weapon.name} {limit}, and the target is {distance:,} ft away.")
