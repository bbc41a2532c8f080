"""The bot's subprocess, with its database and its log."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.e2e import launcher
from tests.e2e.fake_application import BOT_TOKEN

PROJECT_ROOT = Path(__file__).parents[2]
DICE_SEED = "1"
LOG_EXCERPT_LENGTH = 6_000


class BotHost:
    """Runs the bot in `directory`, one process at a time. The files persist between processes."""

    def __init__(self, directory, *, has_seeded_dice):
        self.directory = directory
        self.database_path = directory / "bot.db"
        self.process = None
        self._log_path = directory / "bot.log"
        self._dice_seed = DICE_SEED if has_seeded_dice else ""

    async def spawn_process(self, port, module_name="bot", arguments=("run",), **settings):
        """Run a module against the fake Discord on `port`. `settings` are environment variables."""
        default_settings = {
            "DATABASE_PATH": str(self.database_path),
            "ACTIONS_PER_MINUTE": "0",
            "DISCORD_TOKEN": BOT_TOKEN,
            "PYTHONDONTWRITEBYTECODE": "",  # or each process compiles the project again
            "PYTHONPATH": str(PROJECT_ROOT),
            launcher.DICE_SEED_VARIABLE: self._dice_seed,
        }
        command = [sys.executable, "-m", launcher.__name__, str(port), module_name, *arguments]
        with self._log_path.open("ab") as log_file:
            self.process = await asyncio.create_subprocess_exec(
                *command,
                env=os.environ | default_settings | settings,
                cwd=self.directory,
                stdout=log_file,
                stderr=log_file,
                process_group=0,  # so that a test can signal the bot and its workers together
            )

    async def kill_process(self):
        """Send SIGKILL to the process, if it is running, and wait for it to exit."""
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    def read_log(self):
        """Return the standard output and standard error of every process so far."""
        return self._log_path.read_text()

    def assert_no_traceback(self):
        log = self.read_log()
        assert "Traceback" not in log, log[-LOG_EXCERPT_LENGTH:]

    def connect_database(self):
        """Return a context manager for a new connection, in autocommit mode."""
        return closing(sqlite3.connect(self.database_path, autocommit=True))

    def execute_sql(self, statement, *parameters):
        """Run `statement` on a new connection, and return its rows."""
        with self.connect_database() as db:
            return db.execute(statement, parameters).fetchall()

    def assert_database_integrity(self):
        rows = self.execute_sql("PRAGMA integrity_check")
        assert rows == [("ok",)], f"integrity_check returned {rows}"
