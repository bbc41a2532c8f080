"""Resolving a round: everyone prepares, everyone maneuvers, and only then is damage applied."""

from collections.abc import Collection, Mapping, Sequence

from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.core.results import ActionResult
from rules.core.round_events import RoundEvent
from rules.xerospace import health, recovery, turn_resolver, turn_summaries
from rules.xerospace.preparation import get_rolled_bonus
from rules.xerospace.sheet import Declaration, Sheet
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.turn_state import TurnState


def resolve_round(
    context: RulesContext, combatants: Sequence[Combatant[Sheet]]
) -> list[RoundEvent]:
    """Resolve every declaration, and count down effects. Return the damage and then the rolls."""
    states = _build_turn_states(context, combatants)
    _resolve_turns(states)
    events = [] if context.is_simulated else turn_summaries.describe_round(states)
    for state in states:
        state.stats.sheet.rolled_preparation = None
        state.assign_targets(())  # breaks reference cycles, whose collection slows a forecast
        events += recovery.elapse_rounds(state.stats, 1)
    return events


def resolve_unopposed_turn(
    attacker: XerospaceStats, declaration: Declaration, targets: Sequence[XerospaceStats]
) -> ActionResult:
    """Resolve `declaration` outside a combat, where `targets` do not act."""
    for target in targets:
        health.refill_outside_combat(target)
    state = TurnState(attacker, declaration)
    state.assign_targets([TurnState(target, bonus=get_rolled_bonus(target)) for target in targets])
    turn_resolver.resolve_preparation(state)
    turn_resolver.resolve_maneuvers(state)
    for target_state in state.targets:
        turn_resolver.apply_incoming_damage(target_state)
    return turn_summaries.build_turn_result(state)


def _build_turn_states(
    context: RulesContext, combatants: Sequence[Combatant[Sheet]]
) -> list[TurnState]:
    states = {
        combatant: TurnState(
            XerospaceStats(combatant.character, context), has_dice_in_summary=False
        )
        for combatant in combatants
    }
    standing_states = {
        combatant: state for combatant, state in states.items() if state.stats.is_standing
    }
    for combatant, state in states.items():
        declaration = state.stats.sheet.find_declaration(combatant.turn)
        if declaration and not state.stats.is_turn_cancelled:
            state.declaration = declaration
            state.assign_targets(_select_targets(combatant, declaration, standing_states))
    return list(states.values())


def _select_targets(
    attacker: Combatant[Sheet],
    declaration: Declaration,
    standing_states: Mapping[Combatant[Sheet], TurnState],
) -> list[TurnState]:
    """Return the declared targets who are still standing, or else the first enemy who is."""
    enemies = [
        state for combatant, state in standing_states.items() if combatant.side != attacker.side
    ]
    allies = [
        state for combatant, state in standing_states.items() if combatant.side == attacker.side
    ]
    # Unsaved characters all have the id 0, which must resolve to an enemy.
    states_by_id = {state.stats.character.id: state for state in (*allies, *enemies)}
    targets = [
        states_by_id[target_id] for target_id in declaration.target_ids if target_id in states_by_id
    ]
    return targets or enemies[:1]


def _resolve_turns(states: Collection[TurnState]) -> None:
    for state in states:
        turn_resolver.resolve_preparation(state)
    for state in states:
        turn_resolver.resolve_maneuvers(state)
    for state in states:
        turn_resolver.apply_incoming_damage(state)
