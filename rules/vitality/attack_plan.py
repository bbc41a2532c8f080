"""The attacks that remain in a turn, and the weapon of each.

With two weapons, `Turn.earned_attack_count` is 1, and `Turn.free_attack_count` is 1 until the
off-hand attack is made.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.actions import UserAction
from rules.core.combat_state import Turn
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.vitality.attack_modifiers import get_max_distance, list_iterative_modifiers
from rules.vitality.loadout import find_weapon, get_usable_weapons, list_second_weapons
from rules.vitality.stats import VitalityStats
from rules.vitality.weapons import Weapon


class PlannedAttack(NamedTuple):
    weapon: Weapon
    iterative_modifier: int = 0
    is_off_hand: bool = False


class WeaponSelection(NamedTuple):
    weapon: Weapon
    second_weapon: Weapon | None = None
    """The off-hand weapon, if the user named one."""
    is_named: bool = True
    """False if `weapon` is the default."""


def select_weapons(stats: VitalityStats, text: str | None) -> WeaponSelection:
    """Return the weapons in `text`, such as "Sword" or "Sword, Knife", or raise `UserError`."""
    if not text:
        turn = stats.turn
        main_weapon = _find_main_weapon(stats, turn) if turn and turn.earned_attack_count else None
        return WeaponSelection(main_weapon or find_weapon(stats, None), is_named=False)
    first_name, _, second_name = text.partition(",")
    is_pair = second_name.strip() and normalize_name(text) not in map(
        normalize_name, get_usable_weapons(stats)
    )
    if not is_pair:
        return WeaponSelection(find_weapon(stats, text))
    return WeaponSelection(find_weapon(stats, first_name), find_weapon(stats, second_name))


def is_weapon_usable(attacker: VitalityStats, weapon: Weapon, distance: int) -> bool:
    """Return whether `weapon` is not jammed, and reaches `distance` in feet."""
    is_jammed = weapon.name in attacker.sheet.jammed_weapon_names
    return not is_jammed and distance <= get_max_distance(weapon)


def plan_attacks(attacker: VitalityStats, weapon: Weapon, turn: Turn | None) -> list[PlannedAttack]:
    """Return the attacks that remain in `turn`, all with `weapon`.

    If none remains, return a first attack, since the GM may grant another.
    """
    return _list_main_attacks(attacker, weapon, turn) or [PlannedAttack(weapon)]


def plan_two_weapon_attacks(
    attacker: VitalityStats, selection: WeaponSelection, turn: Turn | None, distance: int
) -> list[PlannedAttack]:
    """Return the attacks that remain in `turn`, including the off hand's if it is still due.

    That comes last, unless `selection` names another weapon than the turn's first. Raises
    `UserError` if it is too late to start, or if there is no second weapon that can attack.
    """
    weapon = selection.weapon
    if not (turn and turn.earned_attack_count):
        if turn and turn.weapons_used and not turn.is_over:
            raise UserError("Fighting with two weapons has to start with the turn's first attack.")
        second_weapon = _require_second_weapon(attacker, selection, distance)
        main_attacks = _list_main_attacks(attacker, weapon, None)
        return [*main_attacks, PlannedAttack(second_weapon, is_off_hand=True)]
    if not turn.free_attack_count:
        return plan_attacks(attacker, weapon, turn)

    main_weapon = _find_main_weapon(attacker, turn) or weapon
    main_attacks = _list_main_attacks(attacker, main_weapon, turn)
    if weapon.name != main_weapon.name:
        return [PlannedAttack(weapon, is_off_hand=True), *main_attacks]
    # An off-hand weapon that is out of range must not prevent the main weapon's attacks.
    second_weapon = _require_second_weapon(attacker, selection, 0 if main_attacks else distance)
    if selection.is_named and not (
        main_attacks or selection.second_weapon or second_weapon == weapon
    ):
        raise UserError(
            f"The extra attack is the second weapon's, such as the {second_weapon.name}."
        )
    return [*main_attacks, PlannedAttack(second_weapon, is_off_hand=True)]


def record_attacks(
    turn: Turn, plan: Sequence[PlannedAttack], attack_count: int, *, has_two_weapons: bool
) -> None:
    """Count the first `attack_count` of `plan` against `turn`, which ends if none remains."""
    turn.weapons_used += [attack.weapon.name for attack in plan[:attack_count]]
    if has_two_weapons:
        turn.earned_attack_count = 1
        turn.free_attack_count = sum(1 for attack in plan[attack_count:] if attack.is_off_hand)
    if attack_count == len(plan):
        turn.is_over = True


def _list_main_attacks(
    attacker: VitalityStats, weapon: Weapon, turn: Turn | None
) -> list[PlannedAttack]:
    used_count = 0
    if turn:
        off_hand_count = turn.earned_attack_count - turn.free_attack_count
        used_count = len(turn.weapons_used) - off_hand_count
    modifiers = list_iterative_modifiers(attacker)[used_count:]
    return [PlannedAttack(weapon, modifier) for modifier in modifiers]


def _find_main_weapon(stats: VitalityStats, turn: Turn) -> Weapon | None:
    """Return the weapon of the first attack in `turn`, if the character still has it."""
    return get_usable_weapons(stats).get(turn.weapons_used[0]) if turn.weapons_used else None


def _require_second_weapon(
    attacker: VitalityStats, selection: WeaponSelection, distance: int
) -> Weapon:
    """Return the named off-hand weapon or, by default, one that is ranged if the main one is."""
    main_weapon = selection.weapon
    weapons = list_second_weapons(attacker, main_weapon)
    if selection.second_weapon:
        weapons = [weapon for weapon in weapons if weapon == selection.second_weapon]
    if not weapons:
        raise UserError(
            f"{attacker.name} needs a second weapon for that. See {UserAction.LOOK_UP} Two weapons."
        )
    ready_weapons = [weapon for weapon in weapons if is_weapon_usable(attacker, weapon, distance)]
    if not ready_weapons:
        raise UserError(f"{attacker.name}'s second weapon is jammed, or can't reach that far.")
    return min(ready_weapons, key=lambda weapon: weapon.is_ranged != main_weapon.is_ranged)
