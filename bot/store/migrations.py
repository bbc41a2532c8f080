"""Applying the migrations of the `migrations` package to a database."""

import json
import sqlite3
from collections.abc import Callable

import migrations
from bot.errors import StartupError
from bot.store.records import SERIAL_SUBJECT, serialize_body, write_body
from migrations import DataUpgrade, Migration, ScopeData


def get_schema_version(db: sqlite3.Connection) -> int:
    """Return the number of applied migrations. Raises `StartupError` if some are unknown."""
    [version] = db.execute("PRAGMA user_version").fetchone()
    latest_version = len(migrations.list_migrations())
    if version > latest_version:
        raise StartupError(
            f"it is version {version}, and this knows only {latest_version}: upgrade Skillthrow."
        )
    return int(version)


def migrate_database(db: sqlite3.Connection, back_up: Callable[[], object] = lambda: None) -> None:
    """Apply the pending migrations in one transaction, after `back_up` unless `db` is new."""
    all_migrations = migrations.list_migrations()
    version = get_schema_version(db)
    pending_migrations = all_migrations[version:]
    if not pending_migrations:
        return
    if version:
        back_up()
    try:
        db.execute("BEGIN IMMEDIATE")
        for migration in pending_migrations:
            _apply_migration(db, migration)
        db.executescript(f"PRAGMA user_version = {len(all_migrations)}; COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _apply_migration(db: sqlite3.Connection, migration: Migration) -> None:
    db.executescript(migration.script)
    if not migration.upgrade_type:
        return
    scope_rows = db.execute("SELECT scope FROM records UNION SELECT scope FROM journal").fetchall()
    for [scope] in scope_rows:
        upgrade = migration.upgrade_type(_load_scope_data(db, scope))
        _upgrade_records(db, scope, upgrade)
        _upgrade_history(db, scope, upgrade)


def _load_scope_data(db: sqlite3.Connection, scope: int) -> ScopeData:
    parameters = {"scope": scope, "serial_subject": SERIAL_SUBJECT}
    record_rows = db.execute(
        "SELECT subject, body FROM records WHERE scope = :scope AND subject != :serial_subject",
        parameters,
    )
    profile_rows = db.execute(
        """SELECT subject, coalesce(after, before) FROM revisions
        WHERE scope = :scope AND subject GLOB 'character/*' AND coalesce(after, before) IS NOT NULL
        ORDER BY number""",
        parameters,
    )
    summary_rows = db.execute(
        "SELECT summary FROM journal WHERE scope = :scope AND kind = 'change' ORDER BY number",
        parameters,
    )
    item_name_rows = db.execute(
        """SELECT name FROM stacks WHERE scope = :scope
        UNION SELECT coalesce(after, before) ->> 0 FROM movements WHERE scope = :scope""",
        parameters,
    )
    return ScopeData(
        records={subject: json.loads(body) for subject, body in record_rows},
        earlier_profiles=[(subject, json.loads(body)) for subject, body in profile_rows],
        summaries=[summary for [summary] in summary_rows],
        item_names=[name for [name] in item_name_rows],
    )


def _upgrade_records(db: sqlite3.Connection, scope: int, upgrade: DataUpgrade) -> None:
    old_records = upgrade.data.records
    new_records = upgrade.upgrade_records()
    for subject in old_records | new_records:
        new_body = new_records.get(subject)
        if new_body != old_records.get(subject):
            write_body(db, scope, subject, serialize_body(new_body))


def _upgrade_history(db: sqlite3.Connection, scope: int, upgrade: DataUpgrade) -> None:
    def upgrade_body(subject: str, body: str | None) -> str | None:
        return serialize_body(upgrade.upgrade_record(subject, json.loads(body))) if body else body

    def upgrade_request(request: str | None) -> str | None:
        return upgrade.upgrade_request(request) if request else request

    # These are SQL functions so that a long history is never in memory all at once.
    db.create_function("upgrade_body", 2, upgrade_body)
    db.create_function("upgrade_text", 1, upgrade.upgrade_text)
    db.create_function("upgrade_request", 1, upgrade_request)
    db.execute(
        """UPDATE revisions
        SET before = upgrade_body(subject, before), after = upgrade_body(subject, after)
        WHERE scope = ?""",
        (scope,),
    )
    db.execute(
        """UPDATE journal SET summary = upgrade_text(summary), detail = upgrade_text(detail),
        request = upgrade_request(request) WHERE scope = ?""",
        (scope,),
    )
