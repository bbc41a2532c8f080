"""The SQLite version, durability, worker failures, and the documented systemd unit."""

import asyncio
import configparser
import os
import sqlite3
import time
from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.exit_status import CONFIGURATION_ERROR_STATUS
from bot.runner import SHUTDOWN_TIMEOUT_SECONDS
from bot.store import Store
from bot.store.backups import create_backup
from bot.tenant import Tenant
from bot.worker_pool import Lane, WorkerCrashError, WorkerPool
from rules.errors import UserError

HOSTING_PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"
MAX_LOGINS_PER_DAY = 1_000
SECONDS_PER_DAY = 86_400


async def test_old_sqlite_is_rejected_before_a_file_is_created(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    with pytest.raises(StartupError, match=r"needs 3\.38"):
        async with Store(tmp_path / "bot.db"):
            pass
    assert not list(tmp_path.iterdir())


async def test_writer_enables_fullfsync(tmp_path):
    async with Store(tmp_path / "bot.db") as store:
        assert await store._writer.execute_fetchall("PRAGMA fullfsync") == [(1,)]


async def test_unverified_copy_from_a_killed_backup_expires(tmp_path):
    async with Store(tmp_path / "bot.db") as store:
        backup = create_backup(store.path, "manual")
        unverified_copy = backup.with_name("20200101T000000.000000Z-daily.partial")
        unverified_copy.touch()
        create_backup(store.path, "manual")
    assert not unverified_copy.exists()


async def test_worker_crash_is_not_reported_as_the_memory_limit():
    with pytest.raises(WorkerCrashError, match="exited with code 3"):
        await WorkerPool().run_job(30, os._exit, 3)


async def test_closed_pool_cancels_running_and_queued_jobs_and_rejects_new_ones():
    pool = WorkerPool()

    async def run_long_job():
        async with pool.reserve_slot(Lane.FILES, Tenant(1, 2)):
            await pool.run_job(600, time.sleep, 600)

    tasks = [asyncio.create_task(run_long_job()) for _ in range(2)]
    await asyncio.sleep(0.05)
    pool.close_lanes()
    for job in *tasks, run_long_job():
        with pytest.raises(UserError, match="restarting"):
            await job


def test_systemd_unit_restarts_indefinitely_within_the_login_limit():
    _, _, text_after_fence = HOSTING_PAGE.read_text(encoding="utf-8").partition("```ini")
    unit = configparser.ConfigParser()
    unit.read_string(text_after_fence.partition("```")[0])
    service = unit["Service"]
    assert unit["Unit"].getint("StartLimitIntervalSec") == 0
    assert SECONDS_PER_DAY / service.getint("RestartSec") < MAX_LOGINS_PER_DAY
    assert service.getint("RestartPreventExitStatus") == CONFIGURATION_ERROR_STATUS
    assert service.getint("TimeoutStopSec") > SHUTDOWN_TIMEOUT_SECONDS
