"""Reverting and reapplying journal entries.

The state of a campaign is the sum of its standing changes, in the order of their numbers. An undo
or a redo toggles whether one change stands, unless a later standing change conflicts with it.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from bot.journal import JournalEntry
from bot.store.inventory import InventoryDelta, StackRow, apply_label, serialize_label, write_stacks
from bot.store.journal import IS_STANDING_CHANGE
from bot.store.merge import FieldConflictError, ValueChange, has_field_conflict, merge_change
from bot.store.records import (
    NumberedRevision,
    Revision,
    build_record_key,
    read_body,
    serialize_body,
    write_body,
)
from bot.store.tables import DELTA_COLUMNS, MOVEMENTS, REVISION_COLUMNS
from rules.core.campaign import Campaign
from rules.core.inventory import ItemStack
from rules.errors import BudgetExceededError

MAX_TOGGLED_MOVEMENTS = 10_000
"""Per command that toggles several entries. A single entry can always be toggled."""
_MAX_LATER_REVISIONS = 200
"""How many of a record's next revisions are compared. Its current value is always compared."""

_IS_LATER_AND_STANDING = f"later.scope = :scope AND later.number > :number AND {IS_STANDING_CHANGE}"

_SELECT_DEPENDENT_MOVEMENT = f"""SELECT max(number) FROM (
        SELECT later.number,
            min(later.quantity, later.claimed, later.spent) < 0 OR later.spent AS is_consuming,
            coalesce(stacks.quantity, 0) + :sign * toggled.quantity
                - coalesce(sum(later.quantity) OVER newer, 0) AS quantity,
            coalesce(stacks.claimed, 0) + :sign * toggled.claimed
                - coalesce(sum(later.claimed) OVER newer, 0) AS claimed,
            coalesce(stacks.spent, 0) + :sign * toggled.spent
                - coalesce(sum(later.spent) OVER newer, 0) AS spent
        FROM movements AS toggled
        CROSS JOIN movements AS later INDEXED BY movements_by_item USING (scope, key, holder)
        CROSS JOIN journal ON journal.scope = later.scope AND journal.number = later.number
        LEFT JOIN stacks USING (scope, holder, key)
        WHERE toggled.scope = :scope AND toggled.number = :number AND {_IS_LATER_AND_STANDING}
        WINDOW newer AS (
            PARTITION BY toggled.holder, toggled.key ORDER BY later.number DESC
            ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        )
    ) WHERE is_consuming AND NOT (claimed BETWEEN 0 AND quantity AND spent >= 0
        AND (quantity OR NOT spent))"""
"""The latest change that would have left a stack's counts invalid, had the entry been toggled."""

_INSERT_TOGGLED_MOVEMENTS = f"""INSERT INTO movements (scope, {MOVEMENTS.columns})
    SELECT scope, :undo_number, holder, key, :sign * quantity, :sign * claimed, :sign * spent,
        NULL, json_array(coalesce(after, before) ->> 0), secret OR :is_secret
    FROM movements WHERE scope = :scope AND number = :number
    ON CONFLICT DO UPDATE SET quantity = quantity + excluded.quantity,
        claimed = claimed + excluded.claimed, spent = spent + excluded.spent"""
"""Adds the effect of toggling the entry to the ledger rows of the undo entry."""


class ConflictError(Exception):
    """An entry cannot be toggled."""

    def __init__(self, number: int | None) -> None:
        self.number = number
        """The later entry that conflicts, or None if it is not known."""


class History:
    """Reads and toggles the changes of entries, and tracks what one transaction has toggled."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._movement_count = 0
        self.toggled_subjects: set[str] = set()
        self.toggled_numbers: set[int] = set()

    def list_revisions(self, entry: JournalEntry) -> list[Revision]:
        """Return a revision for each record that `entry` changed or depends on."""
        rows = self._db.execute(
            f"SELECT {REVISION_COLUMNS} FROM revisions WHERE scope = ? AND number = ?",
            (entry.scope, entry.number),
        )
        return list(map(Revision._make, rows))

    def list_gear_deltas(self, entry: JournalEntry) -> list[InventoryDelta]:
        """Return the changes that `entry` made to the stacks of characters."""
        rows = self._db.execute(
            f"""SELECT {DELTA_COLUMNS} FROM movements
            WHERE scope = ? AND number = ? AND holder GLOB 'character/*'""",
            (entry.scope, entry.number),
        )
        return list(map(InventoryDelta._make, rows))

    def list_later_revisions(self, entry: JournalEntry, subject: str) -> list[NumberedRevision]:
        """Return the next standing revisions of `subject` after `entry`, newest first."""
        rows = self._db.execute(
            f"""SELECT later.number, {REVISION_COLUMNS}
            FROM revisions AS later INDEXED BY revisions_by_subject
            CROSS JOIN journal USING (scope, number)
            WHERE {_IS_LATER_AND_STANDING} AND subject = :subject
            ORDER BY later.number LIMIT {_MAX_LATER_REVISIONS}""",
            {"scope": entry.scope, "number": entry.number, "subject": subject},
        ).fetchall()
        return list(map(NumberedRevision.from_row, reversed(rows)))

    def toggle_entry(self, entry: JournalEntry, *, reapply: bool, undo_number: int) -> None:
        """Revert or reapply all of `entry`, or change nothing and raise `ConflictError`.

        `undo_number` is the entry that the caller will write to record this in the ledger.
        Raises `BudgetExceededError` above `MAX_TOGGLED_MOVEMENTS`.
        """
        parameters = {"scope": entry.scope, "number": entry.number, "sign": 1 if reapply else -1}
        new_bodies = {
            revision: self._merge_revision(entry, revision, reapply=reapply)
            for revision in self.list_revisions(entry)
            if revision.is_change
        }
        self._charge_movements(entry)
        self._check_no_conflict(_SELECT_DEPENDENT_MOVEMENT, parameters)
        stack_rows = list(self._iter_toggled_stacks(parameters))

        self.toggled_numbers.add(entry.number)
        for revision, body in new_bodies.items():
            write_body(self._db, revision.record_scope, revision.subject, body)
            self.toggled_subjects.add(revision.subject)
        write_stacks(self._db, entry.scope, stack_rows)
        self.toggled_subjects.update(holder for holder, _, _ in stack_rows)
        self._db.execute(
            _INSERT_TOGGLED_MOVEMENTS,
            parameters | {"undo_number": undo_number, "is_secret": entry.visibility != "public"},
        )
        self._db.execute(
            "UPDATE journal SET undone_by = ? WHERE scope = ? AND number = ?",
            (None if reapply else undo_number, entry.scope, entry.number),
        )

    def _charge_movements(self, entry: JournalEntry) -> None:
        """Count the movements of `entry` against `MAX_TOGGLED_MOVEMENTS`."""
        [movement_count] = self._db.execute(
            "SELECT count(*) FROM movements WHERE scope = ? AND number = ?",
            (entry.scope, entry.number),
        ).fetchone()
        self._movement_count += movement_count
        if self.toggled_numbers and movement_count and self._movement_count > MAX_TOGGLED_MOVEMENTS:
            raise BudgetExceededError(
                f"An undo of several steps can move {MAX_TOGGLED_MOVEMENTS:,} kinds of item "
                "at most. Undo fewer steps at a time."
            )

    def _merge_revision(
        self, entry: JournalEntry, revision: Revision, *, reapply: bool
    ) -> str | None:
        """Return the body that the record has once `revision` is toggled."""
        change = _parse_change(revision)
        source = change.before if reapply else change.after
        target = change.after if reapply else change.before
        is_deletion = target is None
        for later_number, later_revision in self.list_later_revisions(entry, revision.subject):
            # A revision with equal bodies only requires that the record exists.
            if is_deletion or has_field_conflict(change, _parse_change(later_revision)):
                raise ConflictError(later_number)
        if is_deletion:
            self._check_no_dependents(entry, revision.subject)
        current = _parse_body(read_body(self._db, revision.record_scope, revision.subject))
        try:
            return serialize_body(merge_change(current, source, target))
        except FieldConflictError:
            raise ConflictError(None) from None

    def _check_no_dependents(self, entry: JournalEntry, subject: str) -> None:
        """Raise `ConflictError` if a change after `entry` needs the record `subject` to exist."""
        if subject == build_record_key(Campaign):
            query = f"SELECT max(number) FROM journal AS later WHERE {_IS_LATER_AND_STANDING}"
        else:
            query = f"""SELECT max(later.number) FROM movements AS later
                CROSS JOIN journal USING (scope, number)
                WHERE {_IS_LATER_AND_STANDING} AND holder = :subject"""
        self._check_no_conflict(
            query, {"scope": entry.scope, "number": entry.number, "subject": subject}
        )

    def _check_no_conflict(self, query: str, parameters: Mapping[str, object]) -> None:
        """Raise `ConflictError` if `query` returns an entry number instead of NULL."""
        [conflicting_number] = self._db.execute(query, parameters).fetchone()
        if conflicting_number:
            raise ConflictError(conflicting_number)

    def _iter_toggled_stacks(self, parameters: Mapping[str, int]) -> Iterator[StackRow]:
        """Yield each stack that the entry changed, with its delta added to its current counts.

        Raises `ConflictError` if the resulting counts are invalid.
        """
        rows = self._db.execute(
            """SELECT holder, key, iif(:sign > 0, before, after), iif(:sign > 0, after, before),
                name, note, price, encumbrance,
                coalesce(stacks.quantity, 0) + :sign * toggled.quantity,
                coalesce(stacks.claimed, 0) + :sign * toggled.claimed,
                coalesce(stacks.spent, 0) + :sign * toggled.spent
            FROM movements AS toggled LEFT JOIN stacks USING (scope, holder, key)
            WHERE scope = :scope AND number = :number""",
            parameters,
        )
        for holder, key, source_label, target_label, *values in rows:
            stack = ItemStack._make(values)
            if not stack.has_valid_counts:
                raise ConflictError(None)
            if not stack.quantity:
                yield holder, key, None
                continue
            is_recreated = stack.name is None  # the LEFT JOIN matched no row
            is_relabelled = target_label not in {None, source_label}
            # The label is toggled too, unless it has been changed again since.
            if is_recreated or (is_relabelled and serialize_label(stack) == source_label):
                stack = apply_label(stack, target_label or source_label)
            yield holder, key, stack


def _parse_body(body: str | None) -> Any:
    return json.loads(body) if body else None


def _parse_change(revision: Revision) -> ValueChange:
    return ValueChange(_parse_body(revision.before), _parse_body(revision.after))
