"""Moving before an attack, and the shot that a charge can draw."""

from collections.abc import Sequence

from rules.core.character import Effect
from rules.core.results import ActionResult
from rules.markdown import Text
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_modes import AttackMode, AttackModes
from rules.troopers.attack_modifiers import MELEE_REACH_FEET
from rules.troopers.effects import EffectName
from rules.troopers.equipment import Weapon
from rules.troopers.force_fields import resolve_tanglefoot_escape
from rules.troopers.skill_throw import roll_attribute_throw
from rules.troopers.stats import TroopersStats
from rules.troopers.weapons import get_weapons

_CHARGE_AC_MODIFIER = -2
_CHARGE_ROUNDS = 2
_MOVEMENT_MODES = frozenset({AttackMode.CHARGE, AttackMode.MOVE, AttackMode.SPRINT})


def resolve_approach(
    attacker: TroopersStats,
    weapon: Weapon,
    modes: AttackModes,
    distance: int | None,
    report: ActionReport,
) -> Text | None:
    """Return the outcome of a movement that prevents the attack, or None if it proceeds.

    Moving over 10 ft without a charge needs a DEX throw, and a tanglefoot field a STR save.
    """
    is_closing = weapon.is_melee and (distance or 0) > MELEE_REACH_FEET
    if not is_closing and modes.isdisjoint(_MOVEMENT_MODES):
        return None
    if not resolve_tanglefoot_escape(attacker, report):
        return t"**{attacker.name} is held by the tanglefoot field**"
    if AttackMode.CHARGE in modes or not (is_closing or AttackMode.MOVE in modes):
        return None
    if report.add_throw(roll_attribute_throw(attacker, "DEX")):
        return None
    outcome = "closes in, too late to strike" if weapon.is_melee else "moves, too late to shoot"
    return t"**{attacker.name} {outcome}**"


def apply_charge_penalty(attacker: TroopersStats) -> None:
    """Lower the AC of `attacker` until their next turn."""
    modifiers = {"AC": _CHARGE_AC_MODIFIER}
    attacker.sheet.add_effect(
        Effect(name=EffectName.CHARGED, rounds=_CHARGE_ROUNDS, modifiers=modifiers)
    )


def interrupt_charge(
    attacker: TroopersStats, targets: Sequence[TroopersStats]
) -> ActionResult | None:
    """Start a charge without its strike if a target has delayed a shot, or else return None.

    It interrupts once per charge, so that the target is free not to shoot.
    """
    if attacker.sheet.find_effect(EffectName.CHARGED):
        return None
    if not (shooter := next(filter(_has_delayed_shot, targets), None)):
        return None
    apply_charge_penalty(attacker)
    return ActionResult(
        t"**{attacker.name} charges, and {shooter.name} may shoot first**",
        summary=["Then repeat the charge to strike"],
    )


def _has_delayed_shot(target: TroopersStats) -> bool:
    turn = target.turn
    if not (turn and turn.is_delayed and not turn.is_over and target.can_act):
        return False
    return any(not weapon.is_melee for weapon in get_weapons(target).values())
