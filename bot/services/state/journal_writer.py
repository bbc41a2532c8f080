"""Writing the journal entries of one command."""

import json
from functools import cached_property
from typing import Literal

from bot.journal import JournalEntry, Visibility
from bot.journal_requests import JournalRequest
from bot.services.interaction import InteractionInfo
from bot.services.state.records import CampaignRecords
from bot.store import Transaction
from bot.store.journal import truncate_faces
from bot.store.records import serialize_body
from rules.dice.rng import RecordingRoller

MAX_DETAIL_LENGTH = 8_000


class JournalWriter:
    """An entry holds whatever has changed, and every die rolled, since the previous one."""

    def __init__(
        self,
        transaction: Transaction,
        interaction: InteractionInfo,
        records: CampaignRecords,
        dice: RecordingRoller,
    ) -> None:
        self._transaction = transaction
        self._interaction = interaction
        self._records = records
        self._dice = dice
        self._toggles: list[int] = []
        """The entries reverted (negative) or reapplied (positive) since the previous entry."""
        self._replaced_toggles: list[int] = []
        """The toggles that undoing the next entry is to invert."""
        self._has_written = False
        self.author_id = interaction.user_id
        """The user to whom the next entry is attributed."""

    @cached_property
    def scope(self) -> int:
        """The id of the campaign or, outside one, of the user."""
        return self._records.campaign_id or self._interaction.user_id

    def switch_scope(self, scope: int) -> None:
        """Write to the journal of `scope`, which is a campaign's id or the caller's."""
        self.scope = scope

    @property
    def is_personal(self) -> bool:
        """Whether entries go to the caller's own journal."""
        return self.scope == self._interaction.user_id

    @cached_property
    def next_entry_number(self) -> int:
        return self._transaction.journal.get_next_number(self.scope, is_personal=self.is_personal)

    @property
    def has_toggles(self) -> bool:
        """Whether the next entry is an undo or a redo."""
        return bool(self._toggles)

    @property
    def has_written(self) -> bool:
        return self._has_written

    def clear_cache(self) -> None:
        self.__dict__.pop("next_entry_number", None)

    def toggle_entry(self, entry: JournalEntry, *, reapply: bool) -> None:
        """Revert or reapply `entry`. Raises `ConflictError` if a later change prevents it."""
        self._transaction.toggle_entry(entry, reapply=reapply, undo_number=self.next_entry_number)
        self._toggles.append(entry.number if reapply else -entry.number)

    def write_replacement_undo(self, summary: str, visibility: Visibility) -> None:
        """Write the pending toggles as an undo that undoing the following entry will invert."""
        self._replaced_toggles = list(self._toggles)
        self.write_entry(summary, visibility=visibility)

    def write_entry(
        self,
        summary: str,
        detail: str = "",
        visibility: Visibility = "public",
        *,
        notation: str | None = None,
        request: JournalRequest | None = None,
        is_required: bool = False,
    ) -> JournalEntry | None:
        """Save the changes and journal them. Return None if nothing was changed or rolled.

        `notation` is what the user typed for a roll. With `is_required`, an entry is always
        written. Raises `UserError` if a change passes a limit or the campaign's quota.
        """
        changes = self._transaction.save_changes()
        faces = truncate_faces(self._dice.faces)
        is_change = bool(changes or self._replaced_toggles)
        has_detail = bool(faces or notation or is_required)
        if not (is_change or has_detail or self._toggles):
            return None
        if changes.adds_content:
            self._transaction.check_quota(self.scope)
        kind: Literal["undo", "change", "roll"]
        if self._toggles:
            kind = "undo"
            toggles = self._toggles
            self._toggles = []
        else:
            kind = "change" if is_change else "roll"
            toggles = self._replaced_toggles
            self._replaced_toggles = []
        entry = JournalEntry(
            scope=self.scope,
            number=self.next_entry_number,
            guild_id=self._interaction.guild_id,
            user_id=self.author_id,
            timestamp=self._interaction.timestamp,
            kind=kind,
            visibility="gm" if changes.is_gm_only else visibility,
            summary=summary,
            detail=_truncate_detail(detail) if has_detail else "",
            faces=serialize_body(faces or None),
            notation=notation,
            request=request.serialize() if request else None,
            toggles=json.dumps(toggles) if toggles else None,
        )
        revisions = changes.revisions if changes else ()
        self._transaction.journal.write_entry(entry, revisions, changes.deltas)
        self._has_written = True
        return entry


def _truncate_detail(detail: str) -> str:
    """Cut `detail` at the end of a line, so that no reference in it is split."""
    if len(detail) <= MAX_DETAIL_LENGTH:
        return detail
    return detail[:MAX_DETAIL_LENGTH].rpartition("\n")[0]
