"""Commits, isolation and deduplication in the store, and its column lists."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import DuplicateInteractionError, StartupError
from bot.models import CommandSyncState
from bot.store import Store
from bot.store.tables import SCOPED_TABLES


def build_write(scope, after_save=lambda: None):
    """Return a unit of work that saves a record in `scope`, and then calls `after_save`."""

    def save_record(transaction):
        transaction.records.put(scope, CommandSyncState(digest="x"))
        transaction.records.save_changes()
        after_save()

    return save_record


async def list_written_scopes(store):
    return await store.read(
        lambda transaction: [
            scope for scope in range(5) if transaction.records.get(scope, CommandSyncState)
        ]
    )


async def test_a_failed_job_does_not_roll_back_the_rest_of_its_batch(tmp_path):
    async with Store(tmp_path / "a.db") as store:
        jobs = [build_write(1), build_write(2, after_save=lambda: 1 / 0), build_write(3)]
        results = await asyncio.gather(*map(store.write, jobs), return_exceptions=True)
        assert isinstance(results[1], ZeroDivisionError)
        assert await list_written_scopes(store) == [1, 3]


async def test_a_failed_transaction_fails_every_job_of_its_batch(tmp_path):
    async with Store(tmp_path / "a.db") as store:
        with closing(sqlite3.connect(store.path, autocommit=True)) as blocking_connection:
            blocking_connection.execute("BEGIN IMMEDIATE")
            writes = [store.write(build_write(1)), store.write(build_write(2))]
            results = await asyncio.gather(*writes, return_exceptions=True)
        assert all(isinstance(result, sqlite3.OperationalError) for result in results)
        await store.write(build_write(3))
        assert await list_written_scopes(store) == [3]


async def test_readers_do_not_see_uncommitted_writes(tmp_path):
    loop = asyncio.get_running_loop()
    reads_before_commit = []
    async with Store(tmp_path / "a.db") as store:

        def read_concurrently():
            future = asyncio.run_coroutine_threadsafe(list_written_scopes(store), loop)
            reads_before_commit.append(future.result(timeout=5))

        await store.write(build_write(1, after_save=read_concurrently))
        assert reads_before_commit == [[]]
        assert await list_written_scopes(store) == [1]


async def test_a_duplicate_interaction_id_is_rejected(tmp_path):
    async with Store(tmp_path / "a.db") as store:
        await store.write(build_write(1), interaction_id=7)
        with pytest.raises(DuplicateInteractionError):
            await store.write(build_write(2), interaction_id=7)
        assert await list_written_scopes(store) == [1]


async def assert_rejected_unmodified(path, expected_message):
    original_content = path.read_bytes()
    with pytest.raises(StartupError, match=expected_message):
        await Store(path).__aenter__()
    assert path.read_bytes() == original_content


async def test_a_database_of_a_newer_version_is_rejected_unmodified(tmp_path):
    path = tmp_path / "new.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    await assert_rejected_unmodified(path, "upgrade Skillthrow")


async def test_a_file_that_is_not_a_database_is_rejected_unmodified(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("my notes, " * 50)
    await assert_rejected_unmodified(path, "not a database")


@pytest.mark.parametrize("table", SCOPED_TABLES.values(), ids=list(SCOPED_TABLES))
def test_column_lists_match_the_schema(db, table):
    columns = db.execute("SELECT name FROM pragma_table_info(?) ORDER BY cid", (table.name,))
    key_columns = db.execute(
        "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", (table.name,)
    )
    assert ", ".join(name for [name] in columns) == f"scope, {table.columns}"
    assert ", ".join(name for [name] in key_columns) == f"scope, {table.key_columns}"
