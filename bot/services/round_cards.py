"""The round cards of a channel. A card stores positions in the journal, and none of its text."""

from typing import NamedTuple

from bot.journal import JournalEntry
from bot.models import CardResult, RoundCard, RoundCards
from bot.services.context import CommandContext
from bot.services.visibility import is_gm_only
from rules.core.combat_state import CombatState
from rules.core.turn_order import Combat
from rules.markdown import Markup

MAX_STORED_CARDS = 4
"""A closed card is stored so that its message can be edited, and its results adjusted."""
MAX_CARD_RESULTS = 30


class StandingResult(NamedTuple):
    entry: JournalEntry
    lines: list[Markup]


def list_cards(context: CommandContext, channel_id: int, combat_id: int) -> list[RoundCard]:
    """Return the stored cards of `combat_id` in `channel_id`, oldest first."""
    record = context.records.get(RoundCards, channel_id)
    return [card for card in record.cards if card.combat_id == combat_id] if record else []


def get_open_card(context: CommandContext, channel_id: int, combat: Combat) -> RoundCard:
    """Return the latest card of `combat`, or an unstored one with the number 0."""
    cards = list_cards(context, channel_id, combat.state.id)
    return cards[-1] if cards else RoundCard(combat_id=combat.state.id, round=combat.state.round)


def create_card(context: CommandContext, channel_id: int, combat: Combat) -> RoundCard:
    """Store a new card for `combat`, which closes the previous one."""
    if not (record := context.records.get(RoundCards, channel_id)):
        _delete_unused_records(context)
        record = RoundCards()
        context.records.put(record, channel_id)
    number = record.cards[-1].number + 1 if record.cards else 1
    card = RoundCard(combat_id=combat.state.id, number=number, round=combat.state.round)
    record.cards = [*record.cards, card][-MAX_STORED_CARDS:]
    return card


def add_result(card: RoundCard, entry: JournalEntry, line_indexes: range) -> None:
    """Show the lines of `entry` at `line_indexes` on `card`."""
    result = CardResult(entry_number=entry.number, start=line_indexes.start, stop=line_indexes.stop)
    card.results = [*card.results, result][-MAX_CARD_RESULTS:]


def list_standing_results(context: CommandContext, card: RoundCard) -> list[StandingResult]:
    """Return the results of `card` that are not undone, without lines about hidden characters."""
    results = []
    for result in card.results:
        entry = context.transaction.journal.get_unchecked(
            context.journal.scope, result.entry_number
        )
        if entry and not entry.undone_by:
            lines = entry.list_lines()[result.start : result.stop]
            results.append(StandingResult(entry, filter_public_lines(context, lines)))
    return results


def list_recent_entries(context: CommandContext, combat_id: int) -> list[JournalEntry]:
    """Return the standing entries on this channel's stored cards of `combat_id`, newest first."""
    context.permissions.require_access()
    entries = {
        result.entry.number: result.entry
        for card in list_cards(context, context.interaction.channel_id, combat_id)
        for result in list_standing_results(context, card)
    }
    return list(reversed(entries.values()))


def filter_public_lines(context: CommandContext, lines: list[Markup]) -> list[Markup]:
    """Return those of the redacted `lines` that name no hidden character."""
    return [line for line in lines if not is_gm_only(context, line, is_redacted=True)]


def _delete_unused_records(context: CommandContext) -> None:
    """Delete the cards of channels without a combat, so that their count stays bounded."""
    records = context.records
    for channel_id in set(records.list_ids(RoundCards)) - set(records.list_ids(CombatState)):
        records.delete(RoundCards, channel_id)
