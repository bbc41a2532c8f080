"""An attack action: validating it, allotting the turn's attacks to targets, and rolling them."""

from collections.abc import Collection, Sequence

from rules.actions import UserAction
from rules.core.modifiers import Modifiers, filter_nonzero
from rules.core.name_matching import find_by_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import format_count
from rules.vitality.attack_modifiers import (
    AttackMode,
    get_weapon_modes,
    list_lock_modifiers,
    list_situational_modifiers,
    list_weapon_modifiers,
    validate_distance,
    validate_modes,
)
from rules.vitality.attack_plan import (
    PlannedAttack,
    WeaponSelection,
    is_weapon_usable,
    plan_attacks,
    plan_two_weapon_attacks,
    record_attacks,
    select_weapons,
)
from rules.vitality.attack_results import build_attack_result
from rules.vitality.attack_rolls import AttackOutcome, AttackRoll
from rules.vitality.loadout import get_usable_weapons
from rules.vitality.sheet import Sheet
from rules.vitality.stats import VitalityStats
from rules.vitality.tactics import find_backup_weapon
from rules.vitality.weapon_actions import clear_jam
from rules.vitality.weapons import Weapon

_MAIN_HAND_MODES = frozenset({AttackMode.SCOPE, AttackMode.LOCK})
_FINAL_OUTCOMES = (AttackOutcome.JAM, AttackOutcome.LOCK)
"""After one of these, an action makes no more attack rolls."""


def list_weapon_names(stats: VitalityStats) -> list[str]:
    """Return the names of the usable weapons, starting with the default."""
    return list(get_usable_weapons(stats))


def expand_weapon_name(stats: VitalityStats, query: str) -> str:
    """Return the names of the one or two weapons that `query` selects, or raise `UserError`."""
    weapon, second_weapon, _ = select_weapons(stats, query)
    return f"{weapon.name}, {second_weapon.name}" if second_weapon else weapon.name


def list_attack_modes(stats: VitalityStats, weapon_name: str | None) -> list[str]:
    """Return the names of the modes of `weapon_name`, or of the default weapon."""
    return list(get_weapon_modes(select_weapons(stats, weapon_name).weapon))


def resolve_attack(attacker: VitalityStats, attack: AttackParameters[Sheet]) -> ActionResult:
    """Roll `attack`, apply its damage and count it against the turn.

    Raises `UserError` if `attacker` cannot act now, or if the weapon, a mode, a target or the
    distance is invalid.
    """
    attacker.require_able()
    attacker.context.require_turn(attacker.character)
    selection = select_weapons(attacker, attack.weapon)
    targets = _list_targets(attacker, attack)
    if attack.is_automatic and targets:
        backup_weapon = find_backup_weapon(attacker, selection.weapon, targets[0])
        selection = WeaponSelection(backup_weapon, is_named=False) if backup_weapon else selection
    weapon = selection.weapon
    if weapon.name in attacker.sheet.jammed_weapon_names:
        return _resolve_jammed_attack(attacker, weapon, attack)

    turn = attacker.turn
    distance = attack.distance or 0
    modes = _parse_modes(weapon, attack.modes)
    if selection.second_weapon or (turn and turn.earned_attack_count):
        modes.add(AttackMode.TWO_WEAPONS)  # it lasts for the rest of the turn
    _validate_targets(attacker, targets, modes)
    validate_distance(weapon, distance, modes)
    validate_modes(modes, distance)

    has_two_weapons = AttackMode.TWO_WEAPONS in modes
    if has_two_weapons:
        plan = plan_two_weapon_attacks(attacker, selection, turn, distance)
    else:
        plan = plan_attacks(attacker, weapon, turn)
    if modes & _MAIN_HAND_MODES and plan[0].weapon != weapon:
        raise UserError(f"The {weapon.name} has no attack left this turn.")
    roll_targets = _allot_attacks(attacker, targets, len(plan), modes)
    rolls = _roll_attacks(attacker, attack, plan, roll_targets, modes)
    if turn:
        record_attacks(turn, plan, len(rolls), has_two_weapons=has_two_weapons)
    if attacker.context.is_simulated:
        return ActionResult.create_blank()
    return build_attack_result(rolls)


def _roll_attacks(
    attacker: VitalityStats,
    attack: AttackParameters[Sheet],
    plan: Sequence[PlannedAttack],
    roll_targets: Sequence[VitalityStats | None],
    modes: set[AttackMode],
) -> list[AttackRoll]:
    """Roll the attacks of `plan` in order. None is spent on a target that an earlier one killed."""
    rolls: list[AttackRoll] = []
    for target in roll_targets:
        if rolls and target and target.is_dead:
            continue
        planned_attack = plan[len(rolls)]
        if rolls and not is_weapon_usable(attacker, planned_attack.weapon, attack.distance or 0):
            break
        roll_modes = (
            modes if planned_attack.weapon.name == plan[0].weapon.name else modes - _MAIN_HAND_MODES
        )
        modifiers = _list_roll_modifiers(attacker, planned_attack, attack, roll_modes)
        manual_roll = None if rolls else attack.manual_roll
        roll = AttackRoll(
            attacker,
            planned_attack.weapon,
            target,
            roll_modes,
            modifiers,
            attack.override,
            manual_roll,
        )
        roll.resolve_outcome()
        rolls.append(roll)
        if roll.outcome in _FINAL_OUTCOMES:
            break
    return rolls


def _resolve_jammed_attack(
    attacker: VitalityStats, weapon: Weapon, attack: AttackParameters[Sheet]
) -> ActionResult:
    """Clear the jam if `attack` names `weapon` or the bot is playing the turn.

    Otherwise raise `UserError`, since the user may prefer another weapon to losing the turn.
    """
    if attack.weapon or attack.is_automatic:
        return clear_jam(attacker, weapon.name)
    raise UserError(
        f"The {weapon.name} is jammed. {UserAction.CLEAR_JAM} takes a whole turn, "
        "or attack with another weapon."
    )


def _list_targets(attacker: VitalityStats, attack: AttackParameters[Sheet]) -> list[VitalityStats]:
    """Return the stats of each target. A target that is named twice has one instance."""
    stats_by_target = {target: VitalityStats(target, attacker.context) for target in attack.targets}
    return [stats_by_target[target] for target in attack.targets]


def _parse_modes(weapon: Weapon, mode_names: Sequence[str]) -> set[AttackMode]:
    return {
        find_by_name(name, get_weapon_modes(weapon), f"With the {weapon.name} there is no mode")
        for name in mode_names
    }


def _validate_targets(
    attacker: VitalityStats, targets: Sequence[VitalityStats], modes: Collection[AttackMode]
) -> None:
    for target in targets:
        target.require_alive()
        if target.character is attacker.character:
            raise UserError(
                f"{attacker.name} can't attack themselves. "
                f"Use {UserAction.DEAL_DAMAGE} for an accident."
            )
    if AttackMode.LOCK in modes and len(targets) != 1:
        raise UserError("Name the one target to lock on to.")


def _allot_attacks(
    attacker: VitalityStats,
    targets: Sequence[VitalityStats],
    attack_count: int,
    modes: Collection[AttackMode],
) -> list[VitalityStats | None]:
    """Return the target of each roll. A full attack makes all remaining rolls against the last."""
    if len(targets) > attack_count:
        raise UserError(
            f"{attacker.name} has {format_count(attack_count, 'attack')} to make: "
            f"name fewer targets. For a blast, use {UserAction.DEAL_DAMAGE} with a save."
        )
    roll_targets: list[VitalityStats | None] = list(targets) if targets else [None]
    if AttackMode.FULL_ATTACK in modes:
        roll_targets += [roll_targets[-1]] * (attack_count - len(roll_targets))
    return roll_targets


def _list_roll_modifiers(
    attacker: VitalityStats,
    planned_attack: PlannedAttack,
    attack: AttackParameters[Sheet],
    modes: Collection[AttackMode],
) -> Modifiers:
    weapon = planned_attack.weapon
    if AttackMode.LOCK in modes:
        modifiers = list_lock_modifiers(attacker, weapon)
    else:
        modifiers = list_weapon_modifiers(attacker, weapon)
    modifiers += filter_nonzero((planned_attack.iterative_modifier, "later attack"))
    modifiers += list_situational_modifiers(weapon, attack.distance, modes)
    return modifiers + filter_nonzero((attack.modifier, "modifier"))
