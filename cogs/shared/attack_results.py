"""Showing the results of a batch of attacks."""

from collections import defaultdict

from bot.services.attacks import AttackOutcome
from bot.services.context import CommandContext
from cogs.ui.reply import Reply
from cogs.ui.results import build_results_reply, fit_to_screen, format_full_results
from rules.markdown import Text, format_count

MAX_LISTED_ATTACKS = 8
"""If a reply has more attacks than this, it has one line for each target."""


def build_outcome_reply(context: CommandContext, outcome: AttackOutcome) -> Reply:
    """Return the text of `outcome`, with its batch as the journal request, and no buttons."""
    results = outcome.results
    heading = list(outcome.turn_lines)
    if len(results) > 1 or not (results or heading):
        heading.insert(0, t"**{format_count(len(results), 'attack')}**")
    if len(results) <= MAX_LISTED_ATTACKS:
        reply = build_results_reply(results, heading)
    else:
        events = [event for result in results for event in result.events]
        lines = [*heading, *_format_target_tallies(context, outcome), *events]
        reply = fit_to_screen(Reply(lines, details=format_full_results(results), is_redacted=True))
    if results and not reply.details:  # the GM reaches Adjust through Details
        reply.details = [t"-# No other dice were rolled"]
    if outcome.batch.is_adjusted:
        reply.lines.append(t"-# Adjusted by the GM, with the same dice")
    reply.request = outcome.batch
    return reply


def _format_target_tallies(context: CommandContext, outcome: AttackOutcome) -> list[Text]:
    """Return a line for each target, with the number of hits and the current health.

    The outcome of each action that has neither hit nor missed, such as a deferred attack, follows.
    """
    hits_by_target_id: dict[int, list[bool]] = defaultdict(list)
    for record, result in zip(outcome.batch.list_attacks(), outcome.results, strict=True):
        if result.is_success is not None:
            for target_id in record.target_ids:
                hits_by_target_id[target_id].append(result.is_success)
    lines: list[Text] = []
    for target_id, hits in hits_by_target_id.items():
        target = context.roster[target_id]
        health = context.game.get_health(target)
        state = health.public_label if target.is_secret or health.is_down else health.summary
        hit_count = format_count(sum(hits), "hit") if any(hits) else "no hits"
        attack_count = format_count(len(hits), "attack")
        lines.append(t"**{target.name}** takes {hit_count} from {attack_count}: {state}")
    return [*lines, *(result.outcome for result in outcome.results if result.is_success is None)]
