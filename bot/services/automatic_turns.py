"""The house rule under which the GM's characters act as soon as it becomes their turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.journal_requests import AttackBatch
from bot.services.attacks import AttackOutcome, play_turns
from bot.services.context import CommandContext
from bot.services.declarations import declare_default_turns
from bot.services.house_rules import AUTOMATIC_FOE_TURNS
from bot.services.turns import list_gm_combatants
from rules.core.campaign import Campaign
from rules.core.capabilities import SimultaneousTurns
from rules.core.combat_state import Combatant
from rules.core.turn_order import Combat
from rules.markdown import Text

MAX_AUTOMATIC_ROUNDS = 3
MAX_AUTOMATIC_STEPS = 100
"""No further turn starts once a batch has this many steps."""


@dataclass(frozen=True, slots=True)
class AutomaticDeclarations:
    flight_lines: list[Text]


def defer_gm_turns(context: CommandContext) -> list[int]:
    """Return the channel of each new turn that is automatic, and suppress its announcement.

    An undo or a redo starts none, and neither does a later change within the same turn.
    """
    journal = context.journal
    if not context.campaign_id or journal.is_personal or journal.has_toggles:
        return []
    campaign = context.records.get(Campaign)
    if not campaign or not AUTOMATIC_FOE_TURNS.get_value(campaign.house_rules):
        return []
    context.advance_turns()
    return context.combats.defer_announcements(_is_gm_turn)


def play_deferred_turns(
    context: CommandContext, channel_id: int
) -> AttackOutcome | AutomaticDeclarations:
    """Play the GM's characters in `channel_id` until only players are up, or a limit is reached.

    Call this after writing the entry of the command, so that these turns get their own.
    """
    context.invalidate_caches()
    context.dice.restart_recording({})
    if not context.is_gm:  # a player can undo an entry of their own
        context.journal.author_id = next(iter(context.campaign.gm_ids), 0)
    combat = context.combats.resume_announcements(channel_id)
    if isinstance(context.game, SimultaneousTurns):
        flight_lines = []
        for _ in _iter_gm_turns(combat):
            flight_lines += declare_default_turns(context, combat)
            context.advance_turns()
        return AutomaticDeclarations(flight_lines)
    outcome = AttackOutcome(AttackBatch(steps=[]), [])
    for combatants in _iter_gm_turns(combat):
        outcome.append_turns(play_turns(context, combat, combatants))
        if len(outcome.batch.steps) >= MAX_AUTOMATIC_STEPS:
            break
    return outcome


def _iter_gm_turns(combat: Combat) -> Iterator[list[Combatant]]:
    """Yield the GM's current combatants, whose turns the caller ends, for a limited round count."""
    stop_round = combat.state.round + MAX_AUTOMATIC_ROUNDS
    while combat.state.round < stop_round and _is_gm_turn(combat):
        yield list_gm_combatants(combat)


def _is_gm_turn(combat: Combat) -> bool:
    return combat.is_contested and bool(list_gm_combatants(combat))
