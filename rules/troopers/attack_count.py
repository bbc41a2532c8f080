"""The number of attacks in a turn: Unstoppable, the second attack, and Trooper Second and Third."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.core.combat_state import Turn
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers.attack_modes import AttackMode, AttackModes, has_second_attack
from rules.troopers.attack_modifiers import MELEE_REACH_FEET
from rules.troopers.equipment import FISTS, Weapon
from rules.troopers.stats import TroopersStats
from rules.troopers.weapons import get_weapons


class _Action(Enum):
    """The rule that allows an attack."""

    FIRST = auto()
    SECOND = auto()
    """A Mercenary's second attack."""
    SUIT = auto()
    """The extra action of a Trooper Second or Trooper Third."""
    FREE = auto()
    """An attack that a Mercenary has earned with Unstoppable."""


@dataclass(slots=True)
class AttackRestrictions:
    """The restrictions on an attack that is not the first of its turn."""

    is_second_attack: bool
    """Whether the penalty for a second attack applies."""
    is_single_shot: bool


def find_suit_weapon(attacker: TroopersStats) -> Weapon | None:
    """Return the weapon for the next attack if that is the suit's extra action, or else None."""
    if attacker.has_suit and (turn := attacker.turn):
        is_suit_next = _find_next_action(attacker, turn) is _Action.SUIT
        return _find_unused_weapon(attacker, turn) if is_suit_next else None
    return None


def spend_action(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, distance: int | None
) -> AttackRestrictions:
    """Count an attack with `weapon` against the current turn, if there is one.

    An attack at a `distance` beyond reach forfeits the free attacks. Raises `UserError` if only
    those remain, or if the attack is the suit's and `weapon` has been used in this turn.
    """
    action = None
    is_free = False
    if turn := attacker.turn:
        if turn.free_attack_count and (distance or 0) > MELEE_REACH_FEET:
            _forfeit_free_attacks(attacker, turn)
        action = _find_next_action(attacker, turn)
        if action is _Action.SUIT and weapon.name in turn.weapons_used:
            raise UserError(
                f"The {weapon.name} has fired this round. The suit needs another weapon."
            )
        if is_free := action is _Action.FREE:
            # A free attack has the modifiers of the attack that earned it.
            action = _list_actions(attacker)[: _count_spent_actions(turn)][-1]
            turn.free_attack_count -= 1
        turn.weapons_used.append(weapon.name)
    is_second_attack = action is _Action.SECOND or AttackMode.SECOND_ATTACK in modes
    return AttackRestrictions(is_second_attack, is_single_shot=is_free or is_second_attack)


def grant_free_attacks(attacker: TroopersStats, felled_count: int) -> list[Text]:
    """Give a Mercenary one free attack for each target felled, and return a note if any is due."""
    if not (felled_count and attacker.get_level("Mercenary")):
        return []
    if turn := attacker.turn:
        turn.free_attack_count += felled_count
        turn.earned_attack_count += felled_count
    return ["Unstoppable: a free attack on a foe within 10 ft"]


def end_turn_if_spent(attacker: TroopersStats) -> None:
    """End the current turn, if there is one and it allows no more attacks."""
    if (turn := attacker.turn) and not _find_next_action(attacker, turn):
        turn.is_over = True


def end_turn(stats: TroopersStats) -> None:
    """End the current turn, if there is one."""
    if turn := stats.turn:
        turn.is_over = True


def _forfeit_free_attacks(attacker: TroopersStats, turn: Turn) -> None:
    if not _find_regular_action(attacker, turn):
        raise UserError(f"A free attack reaches {MELEE_REACH_FEET} ft. Attack closer, or pass.")
    turn.earned_attack_count -= turn.free_attack_count
    turn.free_attack_count = 0


def _list_actions(attacker: TroopersStats) -> list[_Action]:
    """Return the actions of one turn in order, without free attacks."""
    actions = [_Action.FIRST]
    if attacker.sheet.creature:
        return actions
    if has_second_attack(attacker):
        actions.append(_Action.SECOND)
    modules = attacker.get_fitted_modules().values()
    return actions + [_Action.SUIT for module in modules if module.has_extra_action]


def _count_spent_actions(turn: Turn) -> int:
    """Return the number of attacks made in `turn`, without free attacks."""
    spent_free_count = turn.earned_attack_count - turn.free_attack_count
    return len(turn.weapons_used) - spent_free_count


def _find_next_action(attacker: TroopersStats, turn: Turn) -> _Action | None:
    return _Action.FREE if turn.free_attack_count else _find_regular_action(attacker, turn)


def _find_regular_action(attacker: TroopersStats, turn: Turn) -> _Action | None:
    actions = _list_actions(attacker)
    index = _count_spent_actions(turn)
    if index >= len(actions):
        return None
    if actions[index] is _Action.SUIT and not _find_unused_weapon(attacker, turn):
        return None
    return actions[index]


def _find_unused_weapon(trooper: TroopersStats, turn: Turn) -> Weapon | None:
    """Return a weapon for Trooper Second or Third, each of which needs a different one."""
    excluded_names = {*turn.weapons_used, FISTS.name}
    for weapon in get_weapons(trooper).values():
        if weapon.name not in excluded_names and not weapon.is_consumed:
            return weapon
    return None
