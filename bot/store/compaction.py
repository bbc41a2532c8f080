"""Removing erased data from the database file and from its write-ahead log."""

import logging
import sqlite3
import time

from bot.models import PendingCompaction
from bot.store.connections import BUSY_TIMEOUT_SECONDS
from bot.store.journal import GLOBAL_SCOPE
from bot.store.records import build_record_key, read_body, write_body

log = logging.getLogger(__name__)


def compact_if_pending(db: sqlite3.Connection, max_bytes: float) -> float:
    """Run VACUUM if an erasure requested it and at most `max_bytes` are in use.

    Return its duration in seconds, or 0 if it did not run.
    """
    [used_byte_count] = db.execute(
        """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    ).fetchone()
    subject = build_record_key(PendingCompaction)
    if used_byte_count > max_bytes or not read_body(db, GLOBAL_SCOPE, subject):
        return 0
    start_time = time.monotonic()
    try:
        db.execute("VACUUM")
    except sqlite3.OperationalError:  # such as a full disk, which must not stop the bot
        log.exception("Could not compact the database; it will be tried again at the next start")
    else:
        write_body(db, GLOBAL_SCOPE, subject, None)
    return time.monotonic() - start_time


def try_checkpoint(db: sqlite3.Connection) -> bool:
    """Truncate the write-ahead log, and return whether that succeeded.

    It does not wait for readers, since that would block every write.
    """
    db.execute("PRAGMA busy_timeout = 0")
    try:
        is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not is_busy
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000:.0f}")
