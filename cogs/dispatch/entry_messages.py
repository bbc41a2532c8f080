"""Striking through the message of an attack or a throw that no longer stands, and restoring it.

Message ids are kept in memory, since storing each would cost a second commit for every attack.
After a restart, an id is learned again when the message's own button is clicked.
"""

import logging
from collections.abc import Iterable

import discord

from bot.journal import JournalEntry
from cogs.component_ids.history import DetailsId, UndoId
from cogs.ui.components import get_campaign_tag
from cogs.ui.reply import Button, Component, Reply
from cogs.ui.responses import DELIVERY_ERRORS, edit_message
from rules.markdown import Markup

log = logging.getLogger(__name__)

_MAX_TRACKED_MESSAGES = 20_000


class EntryMessageTracker:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._locations: dict[tuple[int, int], tuple[int, int]] = {}
        """The ids of the channel and the message, by scope and entry number, oldest first."""

    def add_message(self, scope: int, entry_number: int, channel_id: int, message_id: int) -> None:
        """Record which public message shows a journal entry."""
        self._locations[scope, entry_number] = channel_id, message_id
        if len(self._locations) > _MAX_TRACKED_MESSAGES:
            del self._locations[next(iter(self._locations))]

    async def update_messages(self, scope: int, entries: Iterable[JournalEntry]) -> None:
        """Edit the message of each of `entries`, which have been reverted or reapplied."""
        for entry in entries:
            if not (location := self._locations.get((scope, entry.number))):
                continue
            channel_id, message_id = location
            try:
                await edit_message(self._client, channel_id, message_id, _build_entry_reply(entry))
            except DELIVERY_ERRORS as error:
                log.info("Could not update message %d: %s", message_id, error)


def _build_entry_reply(entry: JournalEntry) -> Reply:
    if entry.undone_by:
        return Reply([t"~~{Markup(entry.summary)}~~", t"-# Taken back by #{entry.undone_by}"])
    buttons: list[Component] = [
        Button("Details", DetailsId(entry.number)),
        Button("Undo", UndoId(is_personal=False, entry_number=entry.number)),
    ]
    return Reply([Markup(entry.summary)], buttons, campaign_tag=get_campaign_tag(entry.scope))
