"""The permissions and the compaction of the database file."""

import stat
import sys

import pytest

from bot.models import PendingCompaction
from bot.store import Store, backups
from bot.store.journal import GLOBAL_SCOPE

OWNER_ONLY_MODE = 0o600
VERSION_1_MODE = 0o644


def get_file_modes(directory):
    """Return the permission bits of each file under `directory`, by filename."""
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in paths}


def assert_files_are_owner_only(directory):
    assert set(get_file_modes(directory).values()) == {OWNER_ONLY_MODE}


def get_pending_compaction(transaction):
    return transaction.records.get(GLOBAL_SCOPE, PendingCompaction)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX file modes")
async def test_only_the_owner_can_access_the_database_and_its_backups(tmp_path):
    database_path = tmp_path / "game.db"
    async with Store(database_path) as store:
        await store.write(lambda transaction: transaction.records.allocate_id(1))
        backup_path = backups.create_backup(database_path, "manual")
        assert {"game.db", "game.db-wal", backup_path.name} <= set(get_file_modes(tmp_path))
        assert_files_are_owner_only(tmp_path)

    for path in database_path, backup_path:
        path.chmod(VERSION_1_MODE)
    async with Store(database_path):
        assert_files_are_owner_only(tmp_path)

    backups.restore_backup(database_path, backup_path)
    assert_files_are_owner_only(tmp_path)


async def test_compaction_of_a_large_file_is_deferred_to_the_next_startup(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database.MAX_ONLINE_COMPACTION_BYTES", 0)
    database_path = tmp_path / "game.db"
    large_body = "x" * 1_000_000
    async with Store(database_path) as store:
        await store.write(lambda transaction: transaction.bulk.write_body(1, "note/a", large_body))
        await store.write_in_steps(lambda transaction: transaction.retention.delete_scope(1))
        assert await store.scrub_file() == 0
        assert await store.read(get_pending_compaction)
        assert database_path.stat().st_size > 1_000_000
    async with Store(database_path) as store:
        assert not await store.read(get_pending_compaction)
        assert database_path.stat().st_size < 200_000
