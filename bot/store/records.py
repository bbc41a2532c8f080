"""JSON records: loaded once per transaction, mutated in place, and saved if they have changed."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

from bot.store.tables import RECORDS
from rules.core.bounds import find_record_violation
from rules.core.models import Record
from rules.errors import UserError

SERIAL_SUBJECT = "serial/"
"""The subject of a scope's counter, whose body is the last number that was allocated."""
_UPSERT_BODY = f"{RECORDS.build_insert()} ON CONFLICT DO UPDATE SET body = excluded.body"


class Revision(NamedTuple):
    """The body of one record before and after an entry. None is a record that does not exist."""

    record_scope: int
    """The scope of the record, which can differ from the scope of the entry."""
    subject: str
    before: str | None
    after: str | None

    @property
    def is_change(self) -> bool:
        """False if the entry only depends on the existence of the record."""
        return self.before != self.after


class NumberedRevision(NamedTuple):
    """A revision, and the number of its journal entry."""

    entry_number: int
    revision: Revision

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        """Convert a row that has the entry number, followed by `REVISION_COLUMNS`."""
        return cls(row[0], Revision._make(row[1:]))


class SavedRecords(NamedTuple):
    """The journalled part of a save."""

    revisions: list[Revision]
    is_gm_only: bool
    """Whether records changed, and all of them are GM-only."""


@dataclass(slots=True)
class _CacheEntry:
    stored_body: str | None
    record: Record | None
    record_type: type[Record]
    is_dependency: bool = False
    deleted_record: Record | None = None

    @property
    def last_known_record(self) -> Record | None:
        return self.record or self.deleted_record

    def serialize_record(self) -> str | None:
        return self.record.model_dump_json(exclude_defaults=True) if self.record else None

    def is_different_from(self, body: str | None) -> bool:
        """Return whether the stored body differs from `body` in more than the order of its keys.

        An undo or a migration can reorder the stored keys.
        """
        if body == self.stored_body:
            return False
        if body and self.stored_body and len(body) == len(self.stored_body):
            return bool(json.loads(body) != json.loads(self.stored_body))
        return True


def build_record_key(record_type: type[Record], key: object = "") -> str:
    """Return the subject of the `record_type` with `key`, such as "sheet/3"."""
    return f"{record_type.kind}/{key}"


class RecordStore:
    """An identity map of the records that one transaction uses."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._cache: dict[tuple[int, str], _CacheEntry] = {}
        """By scope and subject."""
        self._cached_prefixes: set[tuple[int, str]] = set()
        """Each scope and subject prefix whose records are all in the cache."""
        self.has_written = False

    def get[R: Record](self, scope: int, record_type: type[R], key: object = "") -> R | None:
        """Return the `record_type` with `key`, or None if it does not exist."""
        return cast("R | None", self._load_record(scope, record_type, key).record)

    def get_last_known[R: Record](self, scope: int, record_type: type[R], key: object) -> R | None:
        """Return a record, even if it has been deleted since the last save."""
        return cast("R | None", self._load_record(scope, record_type, key).last_known_record)

    def get_all[R: Record](self, scope: int, record_type: type[R]) -> dict[str, R]:
        """Return every `record_type`, including unsaved ones, by key."""
        prefix = build_record_key(record_type)
        if (scope, prefix) not in self._cached_prefixes:
            self._cached_prefixes.add((scope, prefix))
            rows = self._db.execute(
                "SELECT subject, body FROM records WHERE scope = ? AND subject BETWEEN ? AND ?",
                (scope, prefix, _build_subject_upper_bound(record_type)),
            ).fetchall()
            for subject, body in rows:
                if (scope, subject) not in self._cache:
                    record = record_type.model_validate_json(body)
                    self._cache[scope, subject] = _CacheEntry(body, record, record_type)
        return {
            subject.removeprefix(prefix): cast("R", cached.record)
            for (cached_scope, subject), cached in self._cache.items()
            if cached_scope == scope and cached.record and subject.startswith(prefix)
        }

    def put[R: Record](self, scope: int, record: R, key: object = "") -> R:
        """Add or replace `record` at the next save, and return it."""
        self._load_record(scope, type(record), key).record = record
        return record

    def delete(self, scope: int, record_type: type[Record], key: object = "") -> None:
        """Delete a record at the next save, if it exists."""
        cached = self._load_record(scope, record_type, key)
        cached.deleted_record = cached.last_known_record
        cached.record = None

    def add_dependency(self, scope: int, record_type: type[Record], key: object = "") -> None:
        """Prevent the creation of a record from being undone while this change stands."""
        self._load_record(scope, record_type, key).is_dependency = True

    def allocate_id(self, scope: int) -> int:
        """Return a new record id.

        Ids are not reused even after an undo, so an old component cannot address a new record.
        """
        [body] = self._db.execute(
            """INSERT INTO records (scope, subject, body) VALUES (?, ?, '1')
            ON CONFLICT DO UPDATE SET body = CAST(body + 1 AS TEXT) RETURNING body""",
            (scope, SERIAL_SUBJECT),
        ).fetchone()
        return int(body)

    def list_unsaved_subjects(self) -> set[str]:
        """Return the subject of each record that the next save would write."""
        return {
            subject
            for (_, subject), cached in self._cache.items()
            if cached.is_different_from(cached.serialize_record())
        }

    def save_changes(self) -> SavedRecords:
        """Write the records that have changed, and clear the cache.

        Raises `UserError` if a record is out of bounds, or there are too many of its kind.
        """
        revisions = []
        gm_only_flags = []
        grown_collections = set()
        for (scope, subject), cached in self._cache.items():
            body = cached.serialize_record()
            is_changed = cached.is_different_from(body)
            if is_changed:
                _check_bounds(cached, body)
                write_body(self._db, scope, subject, body)
                self.has_written = True
            if not cached.record_type.is_journalled:
                continue
            if is_changed:
                revisions.append(Revision(scope, subject, cached.stored_body, body))
                record = cached.last_known_record
                gm_only_flags.append(record is not None and record.is_gm_only)
                if cached.stored_body is None:
                    grown_collections.add((scope, cached.record_type))
            elif cached.is_dependency:
                revisions.append(Revision(scope, subject, body, body))
        for scope, record_type in grown_collections:
            self._check_record_count(scope, record_type)
        self.clear_cache()
        return SavedRecords(revisions, bool(gm_only_flags) and all(gm_only_flags))

    def clear_cache(self) -> None:
        """Discard every loaded record, with any unsaved changes."""
        self._cache.clear()
        self._cached_prefixes.clear()

    def _check_record_count(self, scope: int, record_type: type[Record]) -> None:
        [record_count] = self._db.execute(
            "SELECT count(*) FROM records WHERE scope = ? AND subject BETWEEN ? AND ?",
            (scope, build_record_key(record_type), _build_subject_upper_bound(record_type)),
        ).fetchone()
        if record_count > record_type.max_count:
            noun = record_type.kind.removeprefix("timer.")
            raise UserError(
                f"The limit is {record_type.max_count:,} of that kind ({noun}). Remove one first."
            )

    def _load_record(self, scope: int, record_type: type[Record], key: object) -> _CacheEntry:
        subject = build_record_key(record_type, key)
        cached = self._cache.get((scope, subject))
        if cached is None:
            is_known_missing = (scope, build_record_key(record_type)) in self._cached_prefixes
            body = None if is_known_missing else read_body(self._db, scope, subject)
            record = record_type.model_validate_json(body) if body else None
            cached = _CacheEntry(body, record, record_type)
            self._cache[scope, subject] = cached
        return cached


def _build_subject_upper_bound(record_type: type[Record]) -> str:
    """Return a string that sorts directly after every subject of `record_type`."""
    return f"{record_type.kind}0"  # "0" is the character after "/"


def _check_bounds(cached: _CacheEntry, body: str | None) -> None:
    """Raise `UserError` if the record, whose new JSON is `body`, has a new bounds violation."""
    if not cached.record or not body:
        return
    violation = find_record_violation(cached.record, body)
    if not violation:
        return
    # A record that an earlier version stored out of bounds can still be changed.
    if cached.stored_body:
        stored_record = cached.record_type.model_validate_json(cached.stored_body)
        if violation == find_record_violation(stored_record, cached.stored_body):
            return
    raise UserError(f"That passes a limit of a {cached.record_type.kind}: {violation}.")


def serialize_body(body: object) -> str | None:
    """Return the parsed JSON `body` in the format of stored records. None is a missing record."""
    return None if body is None else json.dumps(body, separators=(",", ":"), ensure_ascii=False)


def read_body(db: sqlite3.Connection, scope: int, subject: str) -> str | None:
    """Return the JSON of a record, or None if it does not exist."""
    row = db.execute(
        "SELECT body FROM records WHERE scope = ? AND subject = ?", (scope, subject)
    ).fetchone()
    return row[0] if row else None


def write_body(db: sqlite3.Connection, scope: int, subject: str, body: str | None) -> None:
    """Store the JSON of a record, or delete the record if `body` is None."""
    if body is None:
        db.execute("DELETE FROM records WHERE scope = ? AND subject = ?", (scope, subject))
    else:
        db.execute(_UPSERT_BODY, (scope, subject, body))
