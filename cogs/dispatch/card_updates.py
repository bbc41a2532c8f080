"""Adding a command's result to the round cards, and deciding when a new card is posted."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.journal import JournalEntry
from bot.journal_requests import RerollableRequest
from bot.services import round_cards
from bot.services.context import CommandContext
from bot.services.reminders import schedule_idle_reminder
from bot.services.state.combats import TurnAnnouncement
from bot.services.turns import list_awaited_user_ids
from cogs.shared.round_card import build_closed_card, build_open_card, is_card_full
from cogs.ui.formatting import render_lines
from cogs.ui.reply import Reply, ResultSource
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.core.turn_order import Combat
from rules.markdown import Markup


@dataclass(slots=True)
class CardUpdate:
    """The new turns of one journal entry, and their effect on the round cards."""

    announcements: dict[int, TurnAnnouncement] = field(default_factory=dict)
    """By channel id."""

    def list_event_lines(self) -> list[Markup]:
        """Return what happened at the end of each round that ended."""
        return [
            line for channel_id in self.announcements for line in self._render_events(channel_id)
        ]

    def list_event_details(self) -> list[Markup]:
        """Return the dice of `list_event_lines`."""
        events = [event for turn in self.announcements.values() for event in turn.events]
        return render_lines(list_detail_lines(events))

    def update_cards(
        self, context: CommandContext, reply: Reply, entry: JournalEntry | None, line_count: int
    ) -> Reply | None:
        """Update the cards, and add the new ones to the followups of `reply`.

        `entry` starts with `line_count` lines of its own, which `list_event_lines` follow.
        Return the new content of the card that was clicked, if that is to show the result.
        """
        if not context.campaign_id or context.journal.is_personal:
            return None
        clicked_card = None
        event_indexes = range(line_count)
        for channel_id, combat in context.combats.get_loaded().items():
            event_lines = self._render_events(channel_id)
            event_indexes = range(event_indexes.stop, event_indexes.stop + count_lines(event_lines))
            is_new_turn = channel_id in self.announcements
            if channel_id > 0 and (entry or is_new_turn):  # an imported combat may have no channel
                change = _Change(entry, range(line_count), event_lines, event_indexes, is_new_turn)
                clicked_card = _update_card(context, combat, reply, change) or clicked_card
        return clicked_card

    def _render_events(self, channel_id: int) -> list[Markup]:
        turn = self.announcements.get(channel_id)
        return render_lines(list_event_lines(turn.events)) if turn else []


class _Change(NamedTuple):
    """What one command did in one combat. The indexes are those of the lines of `entry`."""

    entry: JournalEntry | None
    result_indexes: range
    event_lines: list[Markup]
    event_indexes: range
    is_new_turn: bool


def advance_combats(context: CommandContext) -> CardUpdate:
    """Advance the combats, and restart the idle reminder of each that has a new turn."""
    announcements = {turn.channel_id: turn for turn in context.announce_turns()}
    for channel_id in announcements:
        if channel_id > 0:
            schedule_idle_reminder(context, channel_id)
    return CardUpdate(announcements)


def count_lines(lines: list[Markup]) -> int:
    """Return the number of lines that `lines` have in a journal entry."""
    return sum(line.count("\n") + 1 for line in lines)


def _update_card(
    context: CommandContext, combat: Combat, reply: Reply, change: _Change
) -> Reply | None:
    """Do `CardUpdate.update_cards` for one combat."""
    channel_id = context.combats.get_channel_id(combat)
    entry = change.entry if change.entry and change.entry.visibility == "public" else None
    is_here = channel_id == context.interaction.channel_id
    is_click = is_here and entry is not None and reply.result_source is ResultSource.CARD
    if is_first := not round_cards.list_cards(context, channel_id, combat.state.id):
        round_cards.create_card(context, channel_id, combat)
    card = round_cards.get_open_card(context, channel_id, combat)
    if is_here and entry and _is_result(reply, entry):
        round_cards.add_result(card, entry, change.result_indexes)
    if is_click:
        needs_ping = change.is_new_turn and _needs_ping(context, combat)
        needs_post = needs_ping or is_card_full(context, card)
    else:
        needs_ping = change.is_new_turn and combat.is_contested
        is_full = is_here and bool(reply.result_source) and is_card_full(context, card)
        needs_post = change.is_new_turn or is_first or is_full
    open_card = card
    if needs_post and (is_click or not is_first):
        open_card = round_cards.create_card(context, channel_id, combat)
    other_channel_id = 0 if is_here else channel_id
    if change.event_lines and entry:
        round_cards.add_result(open_card, entry, change.event_indexes)
    elif change.event_lines:  # a card shows no line of a secret entry
        events = Reply([*change.event_lines], is_redacted=True, channel_id=other_channel_id)
        reply.followups.append(events)
    if not needs_post:
        return build_open_card(context, combat, card) if is_click else None
    post = build_open_card(context, combat, open_card)
    post.channel_id = other_channel_id
    post.pinged_user_ids = list_awaited_user_ids(context, combat) if needs_ping else ()
    reply.followups.append(post)
    return build_closed_card(context, card, is_live=True) if is_click else None


def _is_result(reply: Reply, entry: JournalEntry) -> bool:
    is_action = entry.kind == "change" and isinstance(reply.request, RerollableRequest)
    return entry.kind != "undo" and (is_action or bool(reply.result_source))


def _needs_ping(context: CommandContext, combat: Combat) -> bool:
    """Return whether the new turn is for a user other than the caller."""
    if not combat.is_contested:
        return False
    return any(user_id != context.user_id for user_id in list_awaited_user_ids(context, combat))
