"""The database as files on disk: their paths, permissions, process lock and integrity check."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import StartupError
from bot.store.migrations import get_schema_version

PRIVATE_FILE_MODE = 0o600
SQLITE_FILE_SUFFIXES = ("", "-wal", "-shm")
"""Of the database itself, its write-ahead log and its shared-memory index."""
MIN_SQLITE_VERSION = (3, 38)
"""The first with the `->>` operator, which the schema uses."""
FULL_FSYNC_PRAGMA = "PRAGMA fullfsync = ON"
"""On macOS, a plain fsync leaves the data in the drive's cache. Other platforms ignore this."""
_LOCK_SUFFIX = ".lock"


def require_sqlite_version() -> str:
    """Return the version of SQLite. Raises `StartupError` if it is below `MIN_SQLITE_VERSION`."""
    if sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
        major, minor = MIN_SQLITE_VERSION
        raise StartupError(
            f"Python has SQLite {sqlite3.sqlite_version}, and Skillthrow needs {major}.{minor} or "
            "later: use a Python that includes its own, as `uv run --managed-python` does."
        )
    return sqlite3.sqlite_version


def get_backup_directory(database: Path) -> Path:
    """Return the directory beside `database` that holds its backups."""
    return database.with_name(f"{database.name}.backups")


def restrict_permissions(database: Path) -> None:
    """Create `database` if needed, and make it and its backups readable only by their owner."""
    if not database.exists():
        database.touch(PRIVATE_FILE_MODE)
    # SQLite gives a new -wal or -shm file the mode of its database.
    paths = [Path(f"{database}{suffix}") for suffix in (*SQLITE_FILE_SUFFIXES, _LOCK_SUFFIX)]
    paths += get_backup_directory(database).glob("*")
    for path in paths:
        with suppress(FileNotFoundError):
            path.chmod(PRIVATE_FILE_MODE)


@contextmanager
def lock_database(database: Path) -> Iterator[None]:
    """Hold the process lock of `database`, or raise `StartupError` if it is already held.

    It is an SQLite lock on a separate file, so it is released however the process terminates.
    """
    database.parent.mkdir(parents=True, exist_ok=True)
    lock_path = f"{database.resolve()}{_LOCK_SUFFIX}"
    with closing(sqlite3.connect(lock_path, timeout=0, autocommit=True)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise StartupError("another Skillthrow is using it: stop that one first.") from None
        yield


def connect_to_existing(database: Path) -> sqlite3.Connection:
    """Return a connection to `database`, or raise `StartupError` if it can't be opened."""
    require_sqlite_version()
    if not database.is_file():
        raise StartupError("there is no such file.")
    return sqlite3.connect(database, autocommit=True)


def verify_database(database: Path) -> int:
    """Return the schema version of `database`. Raises `StartupError` if it is corrupt."""
    with closing(connect_to_existing(database)) as db:
        [check_result] = db.execute("PRAGMA integrity_check(1)").fetchone()
        if check_result != "ok":
            raise StartupError(f"it fails its integrity check ({check_result}).")
        return get_schema_version(db)


@contextmanager
def wrap_database_errors(database: Path) -> Iterator[None]:
    """Re-raise a file, SQLite or startup error as a `StartupError` that names `database`."""
    try:
        yield
    except (OSError, sqlite3.Error, StartupError) as error:
        raise StartupError(f"Can't use the database at {database}: {error}") from None
