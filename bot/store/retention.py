"""Pruning, deleting and anonymizing. Each write is one short step, which its caller repeats."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.journal import JournalEntry
from bot.store.journal import GLOBAL_SCOPE, IS_STANDING_CHANGE
from bot.store.records import SERIAL_SUBJECT, NumberedRevision, Revision
from bot.store.tables import ENTRY_COLUMNS, JOURNAL, REVISIONS, SCOPED_TABLES, ScopedTable

ROWS_PER_STEP = 1_000
_HAS_UNDO_DATA = f"(toggles IS NOT NULL OR ({IS_STANDING_CHANGE}))"
_REPLACE_ENTRY = JOURNAL.build_insert("REPLACE")
_INSERT_REVISION = REVISIONS.build_insert()


class GuildScope(NamedTuple):
    """A scope that has journal entries from a guild."""

    scope: int
    is_personal: bool
    """Whether it is the scope of a user, and not of a campaign."""


class Retention:
    """The queries and writes that expire and erase data."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def delete_scope(self, scope: int) -> bool:
        """Delete some rows of `scope`, and return whether none are left."""
        for table in SCOPED_TABLES.values():
            if not self._delete_rows(table, "true", {"scope": scope}):
                return False
        self._db.execute("DELETE FROM storage WHERE scope = ?", (scope,))
        return True

    def delete_personal_scope(self, user_id: int) -> bool:
        """Delete some of a user's macros and rolls, and return whether none are left."""
        self._reserve_entry_numbers(user_id)
        return self.delete_scope(user_id)

    def delete_personal_rolls(self, user_id: int, guild_id: int) -> bool:
        """Delete some of a user's rolls in a guild, and return whether none are left."""
        self._reserve_entry_numbers(user_id)
        return self._delete_rows(
            JOURNAL, "guild = :guild_id AND kind = 'roll'", {"scope": user_id, "guild_id": guild_id}
        )

    def list_scopes_to_prune(self, cutoff: int) -> list[int]:
        """Return each scope with rolls or undo data from before the Unix time `cutoff`."""
        rows = self._db.execute(
            f"""SELECT DISTINCT scope FROM journal
            WHERE at < ? AND (kind = 'roll' OR {_HAS_UNDO_DATA})""",
            (cutoff,),
        )
        return [scope for [scope] in rows]

    def prune_scope(self, scope: int, cutoff: int) -> bool:
        """Delete some rolls and undo data from before `cutoff`; return whether none are left."""
        parameters = {"scope": scope, "cutoff": cutoff}
        expired_count = self._db.execute(
            f"""UPDATE journal SET request = NULL, toggles = NULL,
                undone_by = iif(kind = 'change', coalesce(undone_by, 0), undone_by)
            WHERE scope = :scope AND number IN (
                SELECT number FROM journal
                WHERE scope = :scope AND at < :cutoff AND {_HAS_UNDO_DATA}
                LIMIT {ROWS_PER_STEP})""",
            parameters,
        ).rowcount
        revision_condition = """number <= (
            SELECT max(number) FROM journal WHERE scope = :scope AND at < :cutoff)"""
        # The last entry is retained, so that its number is not reused.
        roll_condition = """at < :cutoff AND kind = 'roll'
            AND number < (SELECT max(number) FROM journal WHERE scope = :scope)"""
        return (
            expired_count < ROWS_PER_STEP
            and self._delete_rows(REVISIONS, revision_condition, parameters)
            and self._delete_rows(JOURNAL, roll_condition, parameters)
        )

    def list_scopes_with_user(self, user_id: int) -> list[int]:
        """Return each scope that contains `user_id`, apart from the user's own.

        This scans the whole file.
        """
        rows = self._db.execute(
            """SELECT scope FROM records WHERE instr(subject || body, :id_text)
            UNION SELECT scope FROM journal
                WHERE user = :user_id OR instr(summary || detail || coalesce(request, ''), :id_text)
            UNION SELECT scope FROM revisions
                WHERE instr(subject || coalesce(before, '') || coalesce(after, ''), :id_text)""",
            {"user_id": user_id, "id_text": str(user_id)},
        )
        return [scope for [scope] in rows if scope != user_id]

    def list_scopes_in_guild(self, guild_id: int) -> list[GuildScope]:
        """Return each scope with an entry that was made in the guild `guild_id`."""
        rows = self._db.execute(
            "SELECT scope, max(scope = user) FROM journal WHERE guild = ? GROUP BY scope",
            (guild_id,),
        )
        return [GuildScope(scope, bool(is_personal)) for scope, is_personal in rows]

    def list_entries_after(self, scope: int, number: int, limit: int) -> list[JournalEntry]:
        """Return the next `limit` entries after entry `number`, oldest first."""
        rows = self._db.execute(
            f"""SELECT {ENTRY_COLUMNS} FROM journal WHERE scope = ? AND number > ?
            ORDER BY number LIMIT ?""",
            (scope, number, limit),
        )
        return list(map(JournalEntry._make, rows))

    def list_revisions_of(self, entries: Sequence[JournalEntry]) -> list[NumberedRevision]:
        """Return the revisions of `entries`, which are one or more consecutive entries."""
        rows = self._db.execute(
            f"SELECT {REVISIONS.columns} FROM revisions WHERE scope = ? AND number BETWEEN ? AND ?",
            (entries[0].scope, entries[0].number, entries[-1].number),
        )
        return list(map(NumberedRevision.from_row, rows))

    def replace_entry(self, entry: JournalEntry) -> None:
        """Overwrite the entry that has the scope and number of `entry`."""
        self._db.execute(_REPLACE_ENTRY, entry)

    def replace_revision(self, scope: int, number: int, revision: Revision) -> None:
        """Overwrite a revision of entry `number`, or delete it if `revision` has no body."""
        self._db.execute(
            "DELETE FROM revisions WHERE scope = ? AND number = ? AND owner = ? AND subject = ?",
            (scope, number, revision.record_scope, revision.subject),
        )
        if revision.before or revision.after:
            self._db.execute(_INSERT_REVISION, (scope, number, *revision))

    def _reserve_entry_numbers(self, user_id: int) -> None:
        """Prevent the reuse of a user's entry numbers, without storing `user_id`."""
        self._db.execute(
            """INSERT INTO records (scope, subject, body)
            SELECT :global_scope, :subject, coalesce(max(number), 0)
            FROM journal WHERE scope = :user_id
            ON CONFLICT DO UPDATE SET body = max(body + 0, excluded.body + 0)""",
            {"global_scope": GLOBAL_SCOPE, "subject": SERIAL_SUBJECT, "user_id": user_id},
        )

    def _delete_rows(
        self, table: ScopedTable, condition: str, parameters: Mapping[str, int]
    ) -> bool:
        """Delete some rows of `parameters["scope"]` that satisfy the SQL `condition`.

        Return whether none are left.
        """
        deleted_count = self._db.execute(
            f"""DELETE FROM {table.name} WHERE scope = :scope AND ({table.key_columns}) IN (
                SELECT {table.key_columns} FROM {table.name} WHERE scope = :scope AND {condition}
                LIMIT {ROWS_PER_STEP})""",
            parameters,
        ).rowcount
        return deleted_count < ROWS_PER_STEP
