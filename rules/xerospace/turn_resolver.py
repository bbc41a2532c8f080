"""The three steps of one combatant's turn: the preparation, the maneuvers and the damage taken."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rules.core.roll_summaries import format_success_mark
from rules.markdown import Text
from rules.xerospace import attack_rolls, checks, health, maneuvers
from rules.xerospace.checks import Attempt
from rules.xerospace.house_rules import PAUSE_RESETS_PYROKINESIS
from rules.xerospace.preparation import PREPARATIONS, PreparationBonus, get_rolled_bonus
from rules.xerospace.spare_maneuvers import select_spare_maneuver
from rules.xerospace.tables import (
    FEET_PER_SPACE,
    MANEUVERS,
    MANEUVERS_PER_TURN,
    Maneuver,
    ManeuverKind,
)
from rules.xerospace.turn_state import TurnState


def resolve_preparation(state: TurnState) -> None:
    """Set `state.bonus`. The declared preparation is rolled, unless one already has been."""
    stats = state.stats
    if rolled := stats.rolled_preparation:
        state.bonus = get_rolled_bonus(stats)
        if rolled.name:
            mark = format_success_mark(bool(rolled.effect))
            state.summary.append(t"{rolled.name} {mark}")
            state.breakdown.append(t"{mark} {rolled.name}, rolled earlier")
    elif preparation := PREPARATIONS.get(state.declaration.preparation_name):
        roll_preparation(state, PreparationBonus.from_preparation(stats, preparation))


def roll_preparation(state: TurnState, bonus: PreparationBonus) -> None:
    """Pay for and roll the preparation of `bonus`, and set `state.bonus` if it succeeds."""
    stats = state.stats
    if not (preparation := bonus.preparation):
        return
    if not state.try_spend_energy(preparation.name, preparation.get_energy_cost(stats)):
        return
    attempt = Attempt(
        checks.roll_dice(stats),
        stats.get_target(preparation.skill),
        stats.sheet.list_effect_modifiers("throws"),
    )
    if attempt.is_success:
        state.bonus = bonus
    is_described = attempt.is_success and not stats.is_secret
    state.record_attempt(
        attempt, preparation.name, bonus.format_description() if is_described else ""
    )


def resolve_maneuvers(state: TurnState) -> None:
    """Roll the declared maneuvers. Attacks with no targets of their own cycle through the rest."""
    declared_maneuvers = _expand_maneuvers(state)
    _update_pyrokinesis_effect(state, declared_maneuvers)
    substitutes = {
        MANEUVERS[name]: MANEUVERS[substitute_name]
        for name, substitute_name in state.declaration.substitute_names.items()
    }
    planned_maneuvers = [substitutes.get(maneuver, maneuver) for maneuver in declared_maneuvers]
    state.reserve_maneuvers(planned_maneuvers)
    default_targets = cycle(state.targets)
    for declared_maneuver, planned in zip(declared_maneuvers, planned_maneuvers, strict=True):
        state.reserved_energy -= planned.energy_cost
        targets = _select_targets(state, declared_maneuver, default_targets)
        if not (maneuver := _select_legal_maneuver(state, planned, targets)):
            continue
        if maneuver.skill.is_attack:
            attack_rolls.resolve_attack_chain(state, maneuver, targets)
        elif state.try_spend_energy(maneuver.name, maneuver.energy_cost):
            _resolve_support_maneuver(state, maneuver)


def apply_incoming_damage(state: TurnState) -> None:
    """Apply the turn's damage, less the blocks, if any attack hit."""
    if state.incoming_damage is not None:
        health.add_wounds(state.stats, state.taken_damage)
        health.refill_outside_combat(state.stats)


def find_illegality_reason(state: TurnState, maneuver: Maneuver) -> Text | None:
    """Return why `maneuver` is illegal with `state.bonus`, or None if it is legal."""
    if maneuvers.is_prevented_by_phase(state.stats, maneuver, state.bonus):
        return t"No {maneuver.name} while phased"
    if maneuver.effect > maneuvers.get_max_effect(state.stats, maneuver, state.bonus):
        return t"{maneuver.name} is out of reach"
    return None


def _expand_maneuvers(state: TurnState) -> list[Maneuver]:
    """Return one maneuver for each declared roll, by repeating one that takes the whole turn."""
    declared_maneuvers = [MANEUVERS[name] for name in state.declaration.maneuver_names]
    if not (declared_maneuvers and declared_maneuvers[0].is_whole_turn):
        return declared_maneuvers
    skill = declared_maneuvers[0].skill
    if skill.is_attack:
        declared_maneuvers = [maneuvers.get_escalated_maneuver(state.stats, skill, state.bonus)]
    return declared_maneuvers * MANEUVERS_PER_TURN


def _update_pyrokinesis_effect(state: TurnState, declared_maneuvers: list[Maneuver]) -> None:
    first_maneuver = next(iter(declared_maneuvers), None)
    if first_maneuver and first_maneuver.skill.whole_turn_name and first_maneuver.skill.is_attack:
        state.stats.sheet.pyrokinesis_effect = first_maneuver.effect
    elif state.stats.get_house_rule(PAUSE_RESETS_PYROKINESIS):
        state.stats.sheet.pyrokinesis_effect = 0


def _select_targets(
    state: TurnState, maneuver: Maneuver, default_targets: Iterator[TurnState]
) -> Sequence[TurnState]:
    """Return the targets of `maneuver`: its own, all for an area attack, or the next default."""
    skill = maneuver.skill
    if not (skill.is_attack and state.targets):
        return ()
    if own_targets := state.targets_by_maneuver.get(skill.whole_turn_name or maneuver.name):
        return own_targets
    return state.targets if skill.is_area_attack else [next(default_targets)]


def _select_legal_maneuver(
    state: TurnState, maneuver: Maneuver, targets: Sequence[TurnState]
) -> Maneuver | None:
    """Return `maneuver`, a substitute or None. The preparation roll may have made it illegal."""
    if not (line := find_illegality_reason(state, maneuver)):
        return maneuver
    substitute = select_spare_maneuver(state, maneuver, targets)
    if substitute:
        state.breakdown.append(t"{line}: {substitute.name}")
    else:
        state.add_note(line)
    return substitute


def _resolve_support_maneuver(state: TurnState, maneuver: Maneuver) -> None:
    """Roll a block, a move or a recovery, and apply it if it succeeds."""
    stats = state.stats
    skill = maneuver.skill
    attempt = state.roll_maneuver(maneuver)
    if not attempt.is_success:
        state.record_attempt(attempt, maneuver.name)
        return
    if resource := skill.restored_resource:
        amount = maneuvers.get_prepared_ideal_effect(stats, skill, state.bonus)
        health.restore_resource(stats, resource, amount)
        benefit = "" if stats.is_secret else t"+{amount} {resource}"
        state.record_attempt(attempt, maneuver.name, benefit)
        return
    amount = maneuver.effect + attempt.roll.low
    if skill.maneuver_kind is ManeuverKind.BLOCK:
        state.blocked_damage += amount
        state.record_attempt(attempt, maneuver.name, t"stops {amount}")
    else:
        state.record_attempt(attempt, maneuver.name, t"moves {amount * FEET_PER_SPACE} ft")
