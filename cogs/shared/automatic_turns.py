"""The reply for the turns that the GM's characters take by themselves."""

from bot.services.automatic_turns import AutomaticDeclarations, play_deferred_turns
from bot.services.context import CommandContext
from cogs.component_ids.combat import RerollAttackId
from cogs.shared.attack_results import build_outcome_reply
from cogs.shared.rerolls import add_reroll_buttons
from cogs.ui.reply import Reply
from cogs.ui.results import fit_to_screen
from rules.core.round_events import list_detail_lines, list_event_lines

FOES_DECLARED_MESSAGE = t"**The foes have declared**, in secret"


def run_automatic_turns(context: CommandContext, channel_id: int) -> Reply:
    """Play the deferred turns of `channel_id`, and return their reply, which is not journalled."""
    events = context.combats.pop_events(channel_id)
    outcome = play_deferred_turns(context, channel_id)
    if isinstance(outcome, AutomaticDeclarations):
        reply = Reply([FOES_DECLARED_MESSAGE, *outcome.flight_lines], is_redacted=True)
    else:
        reply = build_outcome_reply(context, outcome)
        add_reroll_buttons(context, reply, outcome.batch, RerollAttackId)
    if events:
        reply.lines[:0] = [t"**The round ends, and the foes act**", *list_event_lines(events)]
        reply.details[:0] = list_detail_lines(events)
        fit_to_screen(reply)
    if channel_id != context.interaction.channel_id:
        reply.channel_id = channel_id
    return reply
