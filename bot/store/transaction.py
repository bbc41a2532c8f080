"""The interface of one unit of work to the database, with its change tracking and quotas."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.journal import JournalEntry
from bot.store.bulk import BulkOperations
from bot.store.history import History
from bot.store.inventory import InventoryDelta, StackRow, StoredStacks
from bot.store.journal import Journal
from bot.store.ledger import Ledger
from bot.store.records import RecordStore, Revision, build_record_key
from bot.store.retention import Retention
from rules.core.currency import MONEY_KEY
from rules.core.models import Record
from rules.errors import UserError

MAX_STACKS_PER_CAMPAIGN = 40_000
MAX_BYTES_PER_CAMPAIGN = 10_000_000
"""Excluding history. Within these limits, a campaign's export fits in one attachment."""
_MAX_QUOTA_EXEMPT_LENGTH = 2_000


class StorageUsage(NamedTuple):
    """What one scope stores, excluding its history."""

    stack_count: int
    byte_count: int


@dataclass(frozen=True, slots=True)
class Changes:
    """The saved changes that a journal entry must record. It is falsy if there are none."""

    revisions: list[Revision]
    deltas: list[InventoryDelta]
    is_gm_only: bool
    """Whether only GM-only records changed."""

    def __bool__(self) -> bool:
        return bool(self.deltas) or any(revision.is_change for revision in self.revisions)

    @property
    def adds_content(self) -> bool:
        """Whether the quota applies. It never blocks combat or the creation of a character."""
        if any(_get_growth(revision) > _MAX_QUOTA_EXEMPT_LENGTH for revision in self.revisions):
            return True
        growing_deltas = [
            delta
            for delta in self.deltas
            if not delta.is_secret and delta.key != MONEY_KEY and _get_growth(delta) > 0
        ]
        is_looting = any(delta.is_secret for delta in self.deltas)
        is_container_growing = any(
            delta.holder.startswith("container/") for delta in growing_deltas
        )
        if is_container_growing and not is_looting:
            return True
        return sum(len(delta.after or "") for delta in growing_deltas) > _MAX_QUOTA_EXEMPT_LENGTH


def _get_growth(change: Revision | InventoryDelta) -> int:
    """Return how many characters `change` adds to a record's body or a stack's label."""
    return len(change.after or "") - len(change.before or "")


class Transaction:
    """Groups the queries on `db`. The caller begins and ends the SQL transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._stacks: dict[tuple[int, str], StoredStacks] = {}
        """By scope and holder."""
        self._bulk_deltas: list[InventoryDelta] = []
        self._saved_subjects: set[str] = set()
        self._net_revisions: dict[str, Revision] = {}
        """By subject: the body before this transaction, and after its last save or toggle."""
        self.records = RecordStore(db)
        self.journal = Journal(db)
        self.history = History(db)
        self.bulk = BulkOperations(db)
        self.retention = Retention(db)

    def get_ledger(self, scope: int) -> Ledger:
        return Ledger(self._db, scope)

    def get_stacks(self, scope: int, holder: str, *, is_secret: bool = False) -> StoredStacks:
        """Return the stacks of the subject `holder`. `is_secret` omits them from the ledger."""
        if (scope, holder) not in self._stacks:
            self._stacks[scope, holder] = StoredStacks(self._db, scope, holder, is_secret=is_secret)
        return self._stacks[scope, holder]

    def apply_deltas(self, scope: int, rows: list[StackRow], deltas: list[InventoryDelta]) -> None:
        """Write the precomputed stacks `rows`, and add `deltas` to the next saved changes."""
        self.bulk.write_stacks(scope, rows)
        self._bulk_deltas += deltas

    def find_campaign_id(self, guild_id: int, channel_id: int, parent_id: int | None) -> int | None:
        """Return the id of the campaign that is linked to `channel_id`, or else to `parent_id`."""
        for linked_id in channel_id, parent_id:
            if not linked_id:
                continue
            row = self._db.execute(
                "SELECT body ->> 'campaign' FROM records WHERE scope = ? AND subject = ?",
                (guild_id, f"channel/{linked_id}"),
            ).fetchone()
            if row:
                return int(row[0])
        return None

    def list_changed_subjects(self) -> set[str]:
        """Return each record, and each holder of a stack, that this transaction has changed."""
        holders = {holder for (_, holder), stacks in self._stacks.items() if stacks.is_changed}
        unsaved_subjects = self.records.list_unsaved_subjects()
        return holders | unsaved_subjects | self._saved_subjects | self.history.toggled_subjects

    def save_changes(self) -> Changes:
        """Write and return the changes since the last save, which the caller must journal.

        Raises `UserError` if a record is out of bounds, or there are too many of its kind.
        """
        deltas = self._bulk_deltas
        self._bulk_deltas = []
        for (_, holder), stacks in self._stacks.items():
            if stacks.is_changed:
                deltas += stacks.iter_deltas()
                self._saved_subjects.add(holder)
        self._stacks.clear()
        saved_records = self.records.save_changes()
        self._saved_subjects.update(revision.subject for revision in saved_records.revisions)
        self._merge_revisions(saved_records.revisions)
        return Changes(saved_records.revisions, deltas, saved_records.is_gm_only and not deltas)

    def toggle_entry(self, entry: JournalEntry, *, reapply: bool, undo_number: int) -> None:
        """Call `History.toggle_entry`. Records and stacks that were loaded before become stale."""
        self.records.clear_cache()
        self._stacks.clear()
        self.history.toggle_entry(entry, reapply=reapply, undo_number=undo_number)
        self._merge_revisions(
            revision if reapply else revision._replace(before=revision.after, after=revision.before)
            for revision in self.history.list_revisions(entry)
        )

    def list_updates(self, record_type: type[Record]) -> list[Revision]:
        """Return the net revision of each `record_type` that existed, changed and still exists."""
        prefix = build_record_key(record_type)
        return [
            revision
            for subject, revision in self._net_revisions.items()
            if subject.startswith(prefix) and revision.before and revision.after
        ]

    def _merge_revisions(self, revisions: Iterable[Revision]) -> None:
        for revision in revisions:
            if revision.is_change:
                first_revision = self._net_revisions.get(revision.subject, revision)
                self._net_revisions[revision.subject] = first_revision._replace(
                    after=revision.after
                )

    def get_storage(self, scope: int) -> StorageUsage:
        """Return how much of its quota `scope` uses."""
        row = self._db.execute(
            "SELECT stack_count, byte_count FROM storage WHERE scope = ?", (scope,)
        ).fetchone()
        return StorageUsage._make(row) if row else StorageUsage(stack_count=0, byte_count=0)

    def check_quota(self, scope: int) -> None:
        """Raise `UserError` if `scope` stores more than a campaign can."""
        usage = self.get_storage(scope)
        if usage.stack_count > MAX_STACKS_PER_CAMPAIGN or usage.byte_count > MAX_BYTES_PER_CAMPAIGN:
            raise UserError(
                f"A campaign can store {MAX_STACKS_PER_CAMPAIGN:,} kinds of item and "
                f"{MAX_BYTES_PER_CAMPAIGN // 10**6} MB of text at most. Remove something first."
            )

    def close(self) -> None:
        """Save the unjournalled record types. Raises `RuntimeError` if anything else is unsaved."""
        if changes := self.save_changes():
            subjects = {revision.subject for revision in changes.revisions if revision.is_change}
            subjects.update(delta.holder for delta in changes.deltas)
            raise RuntimeError(f"The subjects {sorted(subjects)} changed without a journal entry.")
