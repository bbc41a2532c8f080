"""The short description of resolved turns. Their dice are in the details."""

from collections.abc import Collection, Sequence

from rules.core.attack_headlines import (
    format_attack_headline,
    format_group_headline,
)
from rules.core.health_text import format_health_state
from rules.core.results import ActionResult
from rules.core.round_events import EventDetails, RoundEvent, SummaryLine
from rules.markdown import Text
from rules.xerospace import health
from rules.xerospace.turn_state import TurnState

MAX_DAMAGE_LINES = 6
MAX_TURN_SUMMARIES = 4
"""With more active combatants than this, the players' turns are summarized first."""
MAX_SUMMARY_PHRASES = 6


def describe_round(states: Sequence[TurnState]) -> list[RoundEvent]:
    """Return the damage, then a line of subtext for each turn, and then every roll as details."""
    events = _describe_damage(states) or [t"**Nobody is hurt**"]
    active_states = [state for state in states if state.breakdown]
    active_states.sort(key=lambda state: state.stats.is_secret)
    details: list[Text] = []
    for index, state in enumerate(active_states):
        heading = _format_heading(state)
        details += [heading, *state.breakdown]
        if index < MAX_TURN_SUMMARIES:
            events.append(t"{SummaryLine([heading, *_list_summary_phrases(state)])}")
            events += state.events
        else:
            details += state.events
    if (omitted_count := len(active_states) - MAX_TURN_SUMMARIES) > 0:
        events.append(t"-# The rolls of {omitted_count} more are in Details")
    if details:
        events.append(EventDetails(details))
    return events


def build_turn_result(state: TurnState) -> ActionResult:
    """Return the result of a turn outside a combat, whose damage has been applied."""
    name = state.stats.name
    targets = state.targets
    result = ActionResult(
        t"**{name} maneuvers**",
        state.breakdown,
        summary=_list_summary_phrases(state),
        events=state.events,
    )
    if not state.has_attacked:
        return result
    result.is_success = state.hit_count > 0
    if len(targets) > 1:
        struck_count = sum(target.incoming_damage is not None for target in targets)
        result.outcome = format_group_headline(name, len(targets), struck_count)
        result.add_events(_describe_damage(targets))
        return result
    target = targets[0].stats if targets else None
    result.outcome = format_attack_headline(name, target, state.hit_count, state.dealt_damage)
    if target and state.hit_count:
        result.outcome = t"{result.outcome}{health.format_refill_note(target)}"
    return result


def _describe_damage(states: Collection[TurnState]) -> list[RoundEvent]:
    """Return a line for each of `states` that was hit. Any excess goes to the details."""
    struck_states = [state for state in states if state.incoming_damage is not None]
    if (omitted_count := len(struck_states) - MAX_DAMAGE_LINES) <= 0:
        return [_format_damage(state) for state in struck_states]
    struck_states.sort(key=lambda state: (state.stats.is_secret, state.stats.is_standing))
    lines = [_format_damage(state) for state in struck_states]
    return [
        *lines[:MAX_DAMAGE_LINES],
        t"-# The damage to {omitted_count} more is in Details",
        EventDetails(lines[MAX_DAMAGE_LINES:]),
    ]


def _format_damage(state: TurnState) -> Text:
    blocked_damage = (state.incoming_damage or 0) - state.taken_damage
    block_text = t" ({blocked_damage} blocked)" if blocked_damage else t""
    health_text = _format_health(state)
    return t"**{state.stats.name} takes {state.taken_damage}**{block_text}: {health_text}"


def _format_health(state: TurnState) -> Text:
    return t"{format_health_state(state.stats)}{health.format_refill_note(state.stats)}"


def _format_heading(state: TurnState) -> Text:
    if state.has_attacked and len(state.targets) == 1:
        return t"**{state.stats.name}** at {state.targets[0].stats.name}"
    return t"**{state.stats.name}**"


def _list_summary_phrases(state: TurnState) -> list[Text]:
    if (omitted_count := len(state.summary) - MAX_SUMMARY_PHRASES) <= 0:
        return state.summary
    return [*state.summary[:MAX_SUMMARY_PHRASES], t"{omitted_count} more"]
