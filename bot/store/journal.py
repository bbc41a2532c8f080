"""Writing journal entries, and the queries behind the log, the ledger and undo."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing

from pydantic import TypeAdapter

from bot.journal import (
    JournalEntry,
    Viewer,
    Visibility,  # noqa: F401 - other modules still import it from here
)
from bot.store.inventory import InventoryDelta
from bot.store.records import SERIAL_SUBJECT, Revision, read_body
from bot.store.tables import ENTRY_COLUMNS, JOURNAL, MOVEMENTS, REVISIONS
from rules.dice.rng import Faces

GLOBAL_SCOPE = 0
"""The scope of the data that belongs to no campaign, guild or user."""
MAX_RECORDED_FACES = 200
"""Per entry. The other dice of a larger roll count towards its total, but are not stored."""
_MAX_FACES_JSON_LENGTH = 4_000
_RECENT_NOTATION_ENTRY_COUNT = 100
_FACES_LIST_ADAPTER = TypeAdapter(list[Faces])

IS_STANDING_CHANGE = "kind = 'change' AND undone_by IS NULL"
"""The SQL condition for a change that has not been undone, and still can be."""
_IS_VISIBLE = """(visibility = 'public'
    OR (visibility = 'private' AND user = nullif(:viewer_id, 0))
    OR (:is_gm AND (visibility = 'gm' OR kind = 'change')))"""
"""`Viewer.can_see` in SQL, so that pagination does not reveal that a secret entry exists."""

_INSERT_ENTRY = JOURNAL.build_insert()
_INSERT_REVISION = REVISIONS.build_insert()
_INSERT_MOVEMENT = MOVEMENTS.build_insert()
_SELECT_ENTRY = f"SELECT {ENTRY_COLUMNS} FROM journal WHERE scope = ? AND number = ?"


class Journal:
    """The journals of all scopes. Lists of entries are ordered newest first."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get_next_number(self, scope: int, *, is_personal: bool = False) -> int:
        """Return an entry number that `scope` has never used.

        `is_personal` is for a user's scope, whose earlier entries may have been erased.
        """
        [last_number] = self._db.execute(
            "SELECT max(number) FROM journal WHERE scope = ?", (scope,)
        ).fetchone()
        reserved_number = read_body(self._db, GLOBAL_SCOPE, SERIAL_SUBJECT) if is_personal else None
        return max(int(last_number or 0), int(reserved_number or 0)) + 1

    def write_entry(
        self,
        entry: JournalEntry,
        revisions: Sequence[Revision],
        deltas: Sequence[InventoryDelta],
    ) -> None:
        """Insert `entry`, with its changes to records and to stacks."""
        self._db.execute(_INSERT_ENTRY, entry)
        if revisions:
            revision_rows = [(entry.scope, entry.number, *revision) for revision in revisions]
            self._db.executemany(_INSERT_REVISION, revision_rows)
        if deltas:
            delta_rows = [(entry.scope, entry.number, *delta) for delta in deltas]
            self._db.executemany(_INSERT_MOVEMENT, delta_rows)

    def get_entry(self, scope: int, number: int, viewer: Viewer) -> JournalEntry | None:
        """Return an entry, or None if it does not exist or `viewer` may not see it."""
        entry = self.get_unchecked(scope, number)
        return entry if entry and viewer.can_see(entry) else None

    def get_unchecked(self, scope: int, number: int) -> JournalEntry | None:
        """Return an entry of any visibility. Check `Viewer.can_see` before showing any of it."""
        row = self._db.execute(_SELECT_ENTRY, (scope, number)).fetchone()
        return JournalEntry._make(row) if row else None

    def list_by_user(
        self, scope: int, user_id: int, after: int = 0, limit: int = 1
    ) -> list[JournalEntry]:
        """Return the latest entries that `user_id` made after entry number `after`."""
        return self._select_entries(
            "user = :user_id AND number > :after",
            {"scope": scope, "user_id": user_id, "after": after},
            limit=limit,
            index_name="journal_by_user",
        )

    def has_standing_request(self, after: JournalEntry, request: str) -> bool:
        """Return whether a standing change later than `after` has exactly `request`."""
        entries = self._select_entries(
            f"number > :after AND {IS_STANDING_CHANGE} AND request = :request",
            {"scope": after.scope, "after": after.number, "request": request},
            index_name="journal_standing",
        )
        return bool(entries)

    def has_changed_containers(self, scope: int, after: int) -> bool:
        """Return whether an entry later than number `after` may have changed a container."""
        row = self._db.execute(
            """SELECT 1 FROM movements WHERE scope = :scope AND number > :after
                AND holder GLOB 'container/*'
            UNION ALL SELECT 1 FROM revisions WHERE scope = :scope AND number > :after
                AND (subject GLOB 'container/*' OR subject = 'campaign/')
            UNION ALL SELECT 1 FROM journal WHERE scope = :scope AND number > :after
                AND kind = 'undo'
            LIMIT 1""",
            {"scope": scope, "after": after},
        ).fetchone()
        return row is not None

    def get_last_change_number(self, scope: int) -> int:
        """Return the number of the latest change or undo, or 0 if there is none."""
        entries = self._select_entries(
            "kind != 'roll'", {"scope": scope}, index_name="journal_changes"
        )
        return entries[0].number if entries else 0

    def find_last_reviser(
        self, scope: int, subject: str, matches_before: Callable[[str], bool]
    ) -> int | None:
        """Return the id of the user who last revised `subject` from a matching body, if known.

        Only standing changes count. `matches_before` gets the body that a change replaced.
        """
        cursor = self._db.execute(
            f"""SELECT user, before FROM revisions INDEXED BY revisions_by_subject
            CROSS JOIN journal USING (scope, number)
            WHERE scope = ? AND subject = ? AND before IS NOT NULL AND {IS_STANDING_CHANGE}
            ORDER BY revisions.number DESC""",
            (scope, subject),
        )
        with closing(cursor):
            return next((user_id for user_id, body in cursor if matches_before(body)), None)

    def reveal_entry(self, entry: JournalEntry) -> None:
        """Make `entry` public."""
        self._db.execute(
            "UPDATE journal SET visibility = 'public' WHERE scope = ? AND number = ?",
            (entry.scope, entry.number),
        )

    def list_rolls(
        self, scope: int, viewer: Viewer, user_id: int | None, limit: int, offset: int
    ) -> list[JournalEntry]:
        """Return a page of the entries with dice that `viewer` may see, by `user_id` or by anyone.

        The id 0, which erased users share, matches no entry.
        """
        condition = f"{_IS_VISIBLE} AND faces IS NOT NULL"
        index_name = None
        if user_id is not None:
            condition += " AND user = nullif(:user_id, 0)"
            index_name = "journal_by_user"
        return self._select_entries(
            condition,
            {
                "scope": scope,
                "viewer_id": viewer.user_id,
                "is_gm": viewer.is_gm,
                "user_id": user_id,
            },
            limit=limit,
            offset=offset,
            index_name=index_name,
        )

    def list_public_faces(
        self, scope: int, user_id: int, limit: int, *, is_notation_only: bool
    ) -> list[Faces]:
        """Return the faces of the latest public rolls of `user_id`.

        With `is_notation_only`, only rolls of dice that the user typed are included. Adjusted
        attacks are excluded, since they repeat the dice of the original.
        """
        rows = self._db.execute(
            """SELECT faces FROM journal INDEXED BY journal_by_user
            WHERE scope = ? AND user = ? AND visibility = 'public' AND length(faces) <= ?
            AND (typed IS NOT NULL OR NOT ?)
            AND request ->> '$.attack.adjusted' IS NULL ORDER BY number DESC LIMIT ?""",
            (scope, user_id, _MAX_FACES_JSON_LENGTH, is_notation_only, limit),
        )
        json_elements = ",".join(faces for [faces] in rows)
        return _FACES_LIST_ADAPTER.validate_json(f"[{json_elements}]")

    def list_changes(
        self, scope: int, viewer: Viewer, limit: int, offset: int
    ) -> list[JournalEntry]:
        """Return a page of the changes and undos that `viewer` may see."""
        return self._select_entries(
            f"{_IS_VISIBLE} AND kind != 'roll'",
            {"scope": scope, "viewer_id": viewer.user_id, "is_gm": viewer.is_gm},
            limit=limit,
            offset=offset,
            index_name="journal_changes",
        )

    def list_undoable_changes(
        self, scope: int, user_id: int | None, limit: int, *, after: int = 0
    ) -> list[JournalEntry]:
        """Return the latest standing changes after entry `after`, by `user_id` or by anyone."""
        return self._select_entries(
            f"number > :after AND {IS_STANDING_CHANGE} AND user = coalesce(:user_id, user)",
            {"scope": scope, "after": after, "user_id": user_id},
            limit=limit,
            index_name="journal_standing",
        )

    def list_recent_notations(self, user_id: int, guild_id: int) -> list[str]:
        """Return the distinct notations that `user_id` has rolled in `guild_id`, newest first."""
        rows = self._db.execute(
            f"""SELECT typed FROM journal WHERE user = ? AND guild = ? AND typed IS NOT NULL
            ORDER BY at DESC LIMIT {_RECENT_NOTATION_ENTRY_COUNT}""",
            (user_id, guild_id),
        )
        return list(dict.fromkeys(notation for [notation] in rows))

    def _select_entries(
        self,
        condition: str,
        parameters: Mapping[str, object],
        *,
        limit: int = 1,
        offset: int = 0,
        index_name: str | None = None,
    ) -> list[JournalEntry]:
        """Return the latest entries of `parameters["scope"]` that satisfy the SQL `condition`."""
        index_clause = f"INDEXED BY {index_name}" if index_name else ""
        rows = self._db.execute(
            f"""SELECT {ENTRY_COLUMNS} FROM journal {index_clause}
            WHERE scope = :scope AND {condition}
            ORDER BY number DESC LIMIT :limit OFFSET :offset""",
            {**parameters, "limit": limit, "offset": offset},
        )
        return list(map(JournalEntry._make, rows))


def truncate_faces(faces: Faces) -> Faces:
    """Return the first `MAX_RECORDED_FACES` of `faces`."""
    truncated_faces: Faces = {}
    remaining_count = MAX_RECORDED_FACES
    for sides, values in faces.items():
        if recorded_values := values[:remaining_count]:
            truncated_faces[sides] = recorded_values
            remaining_count -= len(recorded_values)
    return truncated_faces
