"""Backups, restores, failed migrations and daily maintenance."""

import sqlite3
import time
from contextlib import closing

import pytest
from typer.testing import CliRunner

import migrations
from bot import maintenance
from bot.cli import app
from bot.errors import StartupError
from bot.store import Store, backups
from rules.errors import UserError
from tests.support.command_session import GM, CommandSession, get_text

SECONDS_PER_DAY = 86_400


def dump_database(path):
    """Return the SQL dump and the schema version of the database at `path`."""
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


@pytest.fixture
def database_path(tmp_path, monkeypatch):
    """Return the path of a database with two rolls and a change, and set DATABASE_PATH to it."""
    path = tmp_path / "game.db"
    session = CommandSession.start_campaign()
    session.run_command(GM, "/roll", dice="d6")
    session.run_command(GM, "/party add", item="Rope")
    session.run_command(GM, "/roll", dice="d8")
    session.db.execute("VACUUM INTO ?", (str(path),))
    session.db.close()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(path))
    return path


def test_restore_replaces_a_corrupt_database_and_retains_it(database_path):
    original_dump = dump_database(database_path)
    backup_path = CliRunner().invoke(app, ["backup"]).stdout.strip()
    database_path.write_text("corrupt" * 100)
    assert "not a database" in CliRunner().invoke(app, ["restore", str(database_path)]).stderr
    assert CliRunner().invoke(app, ["restore", backup_path]).exit_code == 0
    assert dump_database(database_path) == original_dump
    retained_path = backups.list_backups(database_path, "before-restore")[0]
    assert retained_path.read_text().startswith("corrupt")


async def test_restore_is_rejected_while_the_database_is_locked(database_path):
    backup_path = backups.create_backup(database_path, "manual")
    async with Store(database_path):
        assert "another Skillthrow" in CliRunner().invoke(app, ["restore", str(backup_path)]).stderr


def test_only_the_newest_seven_daily_backups_are_retained(database_path):
    backup_paths = [backups.create_backup(database_path, "daily") for _ in range(9)]
    assert backups.list_backups(database_path) == backup_paths[2:]


async def test_a_failed_migration_is_rolled_back_and_preceded_by_a_backup(
    database_path, monkeypatch
):
    original_dump = dump_database(database_path)
    released_migrations = migrations.list_migrations()
    failing_migration = migrations.Migration("DELETE FROM stacks; SELECT missing_column;")
    monkeypatch.setattr(
        migrations, "list_migrations", lambda: [*released_migrations, failing_migration]
    )
    with pytest.raises(StartupError, match="missing_column"):
        await Store(database_path).__aenter__()
    backup_path = backups.list_backups(database_path, "before-migration")[0]
    assert dump_database(database_path) == original_dump
    assert dump_database(backup_path) == original_dump


async def test_daily_maintenance_prunes_rolls_but_not_the_ledger_and_backs_up_once(database_path):
    session = CommandSession(database_path)  # the fixture's entries date from 1970
    for notation, age_in_days in ("d10", 91), ("d12", 89), ("d20", 0):
        session.timestamp = int(time.time()) - age_in_days * SECONDS_PER_DAY
        session.run_command(GM, "/roll", dice=notation)
    session.db.close()
    async with Store(database_path) as store:
        await maintenance.run_daily_maintenance(store)
        await maintenance.run_daily_maintenance(store)
    assert len(backups.list_backups(database_path, "daily")) == 1
    session = CommandSession(database_path)
    rolls = session.db.execute("SELECT typed FROM journal WHERE kind = 'roll' ORDER BY number")
    assert [notation for [notation] in rolls] == ["d12", "d20"]
    assert "Rope added" in get_text(session.run_command(GM, "/party ledger"))
    with pytest.raises(UserError):
        session.run_command(GM, "/undo")
    session.db.close()


def test_run_rejects_the_default_database_path_on_an_ephemeral_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    result = CliRunner().invoke(app, ["run"], env={"DYNO": "worker.1", "DISCORD_TOKEN": "a.b"})
    assert result.exit_code == 1
    assert "wipes its disk" in result.stderr
