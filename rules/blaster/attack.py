"""The attack action: selecting the weapon and its modes, then reloading or attacking."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.blaster import ammunition
from rules.blaster.attack_modes import AttackMode, list_weapon_modes, parse_attack_modes
from rules.blaster.attack_rolls import AttackRoll
from rules.blaster.equipment import Weapon
from rules.blaster.health import apply_unconsciousness
from rules.blaster.sheet import Sheet
from rules.blaster.stats import BlasterStats
from rules.blaster.targeting import validate_distance, validate_targets
from rules.core.name_matching import find_by_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.errors import UserError

_MELEE_MODES = frozenset({AttackMode.CLUB, AttackMode.CHARGE})
"""The modes in which a long gun is used as a club."""


def list_weapons_by_readiness(attacker: BlasterStats) -> list[Weapon]:
    """Return the weapons of `attacker`, with those that lack ammunition last."""
    return sorted(
        attacker.list_weapons(),
        key=lambda weapon: ammunition.find_missing_ammunition(attacker, weapon) is not None,
    )


def list_weapon_names(attacker: BlasterStats) -> list[str]:
    """Return the names of the weapons of `attacker`, starting with the default."""
    return [weapon.name for weapon in list_weapons_by_readiness(attacker)]


def list_attack_modes(attacker: BlasterStats, weapon_name: str | None) -> list[str]:
    """Return the names of the modes of the weapon `weapon_name`, or of the default weapon."""
    return [mode.value for mode in list_weapon_modes(find_weapon(attacker, weapon_name))]


def resolve_attack(attacker: BlasterStats, parameters: AttackParameters[Sheet]) -> ActionResult:
    """Attack, or reload if the mode or an empty magazine requires it. Either ends the turn.

    Raises `UserError` if `attacker` cannot act, or if the rules forbid the attack.
    """
    attacker.require_able()
    attacker.context.require_turn(attacker.character)
    weapon = selected_weapon = find_weapon(attacker, parameters.weapon)
    modes = parse_attack_modes(weapon, parameters.modes)
    if weapon.is_long_gun and modes & _MELEE_MODES:
        weapon = _build_improvised_club(attacker, weapon)
        modes = modes | {AttackMode.TWO_HANDED}
    attacker.draw_weapon(selected_weapon)

    if AttackMode.RELOAD in modes:
        result = ammunition.reload_weapon(attacker, weapon)
    elif item_name := ammunition.find_missing_ammunition(attacker, weapon):
        raise UserError(f"{attacker.name} has no {item_name} for the {weapon.name}.")
    elif ammunition.is_magazine_empty(attacker, weapon):
        result = ammunition.reload_weapon(attacker, weapon)
    else:
        targets = [BlasterStats(target, attacker.context) for target in parameters.targets]
        validate_targets(attacker, weapon, targets)
        if parameters.distance is not None:
            is_charging = AttackMode.CHARGE in modes
            validate_distance(attacker, weapon, parameters.distance, is_charging=is_charging)
        if AttackMode.KNOCK_OUT in modes:
            result = _resolve_knockout(attacker, targets)
        else:
            attack_roll = AttackRoll(attacker, targets, weapon, selected_weapon, modes, parameters)
            result = attack_roll.resolve_hits()

    if turn := attacker.turn:
        turn.weapons_used.append(weapon.name)
        turn.is_over = True
    return result


def find_weapon(attacker: BlasterStats, weapon_name: str | None) -> Weapon:
    """Return the weapon `weapon_name` or the default one, or raise `UserError`."""
    weapons = list_weapons_by_readiness(attacker)
    if not weapon_name:
        return weapons[0]
    weapons_by_name = {weapon.name: weapon for weapon in weapons}
    return find_by_name(weapon_name, weapons_by_name, f"{attacker.name} has no weapon called")


def _build_improvised_club(attacker: BlasterStats, gun: Weapon) -> Weapon:
    club = attacker.catalogue["Club"]
    if not isinstance(club, Weapon):
        raise UserError("At this table a Club is not a weapon, so a gun can't serve as one.")
    return club.model_copy(update={"name": f"{gun.name}, as a club"})


def _resolve_knockout(attacker: BlasterStats, targets: Sequence[BlasterStats]) -> ActionResult:
    if not targets or targets[0].can_act:
        raise UserError(
            f"Only the helpless can be knocked out. The GM says who, with {UserAction.SET_EFFECT}."
        )
    apply_unconsciousness(targets[0])
    return ActionResult(t"**{attacker.name} knocks {targets[0].name} out**", is_success=True)
