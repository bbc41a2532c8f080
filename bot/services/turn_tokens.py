"""Tokens that identify a moment in a combat, so that a button works only while that lasts.

They are persisted in the ids of components, so their format must not change.
"""

from bot.services.context import CommandContext
from rules.core.combat_state import Combatant
from rules.core.turn_order import Combat
from rules.errors import UserError

_STALE_TURN_MESSAGE = "That turn has passed. /combat show posts the current round card."


def build_turn_token(combat: Combat) -> str:
    """Return the token of the current step of the turn order."""
    step = ""
    if current_combatants := combat.list_current_combatants():
        first = current_combatants[0]
        step = f"{first.state.initiative}{'d' if first.turn.is_delayed else ''}"
    return f"{combat.state.id}.{combat.state.round}.{step}"


def build_attack_token(combat: Combat, combatant: Combatant) -> str:
    """Return the token of the next attack of `combatant`, so that a double click makes only one."""
    return f"{combat.state.id}.{combat.state.round}.{len(combatant.turn.weapons_used)}"


def require_combat_at_turn(
    context: CommandContext, turn_token: str, error_message: str = _STALE_TURN_MESSAGE
) -> Combat:
    """Return this channel's combat, or raise `UserError` if `turn_token` is no longer current."""
    combat_id, _, _ = turn_token.partition(".")
    combat = context.combats.require_by_id(int(combat_id))
    if turn_token != build_turn_token(combat):
        raise UserError(error_message)
    return combat
