"""Creating, rotating and restoring backups of the database."""

from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.errors import StartupError
from bot.store.database_file import (
    FULL_FSYNC_PRAGMA,
    PRIVATE_FILE_MODE,
    SQLITE_FILE_SUFFIXES,
    connect_to_existing,
    get_backup_directory,
    lock_database,
    verify_database,
    wrap_database_errors,
)

MAX_BACKUPS_BY_REASON = {"daily": 7, "manual": 7, "before-migration": 3}
MAX_BACKUP_AGE = timedelta(days=30)
"""Bounds how long erased data remains in a backup."""
_PRIVATE_DIRECTORY_MODE = 0o700


def list_backups(database: Path, reason: str = "*") -> list[Path]:
    """Return the backups of `database` whose reason matches the glob `reason`, oldest first."""
    return sorted(get_backup_directory(database).glob(f"*Z-{reason}.db"))


def get_backup_age(backup: Path) -> timedelta:
    """Return the time since the timestamp in the name of `backup`."""
    timestamp, _, _ = backup.name.partition("-")
    return datetime.now(UTC) - datetime.fromisoformat(timestamp)


def create_backup(database: Path, reason: str) -> Path:
    """Back up `database`, delete expired backups, and return the path of the new one.

    `reason` is a key of `MAX_BACKUPS_BY_REASON`. It is safe to call while the bot runs, and the
    copy gets its final name only after it has been verified.
    """
    backup = _build_backup_path(database, reason)
    unverified_copy = backup.with_suffix(".partial")
    try:
        _copy_database(database, unverified_copy)
        verify_database(unverified_copy)
        unverified_copy.rename(backup)
    finally:
        unverified_copy.unlink(missing_ok=True)
    _delete_expired_backups(database, reason)
    return backup


def restore_backup(database: Path, backup: Path) -> Path | None:
    """Replace `database` with `backup`, and return where the replaced file is, if there was one.

    Raises `StartupError` if `backup` is invalid or `database` is in use.
    """
    with wrap_database_errors(backup):
        if not verify_database(backup):
            raise StartupError("it is not one of Skillthrow's.")
    with wrap_database_errors(database), lock_database(database):
        staged_copy = get_backup_directory(database) / "restoring.partial"
        _copy_database(backup, staged_copy)
        replaced_path = _move_to_backups(database) if database.exists() else None
        staged_copy.rename(database)
    return replaced_path


def _build_backup_path(database: Path, reason: str) -> Path:
    return get_backup_directory(database) / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z-{reason}.db"


def _copy_database(source: Path, destination: Path) -> None:
    destination.parent.mkdir(_PRIVATE_DIRECTORY_MODE, exist_ok=True)
    with closing(connect_to_existing(source)) as db:
        destination.unlink(missing_ok=True)
        destination.touch(PRIVATE_FILE_MODE)
        db.execute(FULL_FSYNC_PRAGMA)
        db.execute("VACUUM INTO ?", (str(destination),))


def _move_to_backups(database: Path) -> Path:
    """Move `database`, which may be too corrupt to copy, and return its new path."""
    destination = _build_backup_path(database, "before-restore")
    for suffix in SQLITE_FILE_SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{destination}{suffix}")
    return destination


def _delete_expired_backups(database: Path, reason: str) -> None:
    """Delete the backups over the count limit of `reason`, and all that are over the age limit.

    The age limit also applies to an unverified copy, which remains if its process was killed.
    """
    expired_backups = set(list_backups(database, reason)[: -MAX_BACKUPS_BY_REASON[reason]])
    unverified_copies = get_backup_directory(database).glob("*Z-*.partial")
    expired_backups.update(
        backup
        for backup in (*list_backups(database), *unverified_copies)
        if get_backup_age(backup) > MAX_BACKUP_AGE
    )
    for backup in expired_backups:
        for path in backup.parent.glob(f"{backup.name}*"):
            path.unlink()
