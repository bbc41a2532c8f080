"""The life cycle of the bot: startup, signal handling and graceful shutdown."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import override

import discord

from bot.client import Skillthrow, import_extensions
from bot.connection_errors import wrap_connection_errors
from bot.maintenance import run_maintenance_loop
from bot.settings import Settings
from bot.store import Store

log = logging.getLogger(__name__)

SHUTDOWN_TIMEOUT_SECONDS = 19
"""From the signal to a forced exit. Hosts commonly send SIGKILL 30 seconds after SIGTERM."""
IN_FLIGHT_TIMEOUT_SECONDS = 15
"""The part of that for in-flight interactions. The rest is for closing connections."""
_GIL_SWITCH_INTERVAL_SECONDS = 0.0005
"""Each SQL statement and socket call releases the GIL, and waits this long to reacquire it."""


class _TokenRedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    @override
    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


async def run_bot(settings: Settings) -> None:
    """Run the bot until SIGTERM or SIGINT. Raises `StartupError` if it cannot connect."""
    token = settings.require_token()
    database_path = settings.require_persistent_database_path()
    import_extensions()
    # Modules and game data are never freed, and traversing them is most of each GC pause.
    gc.freeze()
    sys.setswitchinterval(_GIL_SWITCH_INTERVAL_SECONDS)
    discord.utils.setup_logging(formatter=_TokenRedactingFormatter(token))
    stop_event = _install_signal_handlers()
    policy_url = settings.privacy_policy_url
    async with (
        Store(database_path) as store,
        Skillthrow(
            store,
            actions_per_minute=settings.actions_per_minute,
            privacy_policy_url=str(policy_url) if policy_url else None,
            host_contact=settings.host_contact,
        ) as client,
    ):
        log.info("Campaigns are kept in %s", store.path)
        client_task = asyncio.create_task(client.start(token))
        tasks = [
            client_task,
            asyncio.create_task(stop_event.wait()),
            asyncio.create_task(run_maintenance_loop(store)),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if client_task.done():
                with wrap_connection_errors():
                    client_task.result()
        finally:
            client.workers.close_lanes()
            await client.in_flight.close(IN_FLIGHT_TIMEOUT_SECONDS)
            for task in tasks:
                task.cancel()
    log.info("Stopped")


def _install_signal_handlers() -> asyncio.Event:
    """Return an event that SIGTERM and SIGINT set. They also start the shutdown timeout."""
    stop_event = asyncio.Event()

    def request_stop() -> None:
        stop_event.set()
        timer = threading.Timer(SHUTDOWN_TIMEOUT_SECONDS, _force_exit)
        timer.daemon = True
        timer.start()

    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels the main task instead
        for signal_number in signal.SIGTERM, signal.SIGINT:
            asyncio.get_running_loop().add_signal_handler(signal_number, request_stop)
    return stop_event


def _force_exit() -> None:
    """Exit although a backup or an unresponsive socket is blocking. Every commit is on disk."""
    log.warning("Forcing an exit %d s after the signal", SHUTDOWN_TIMEOUT_SECONDS)
    os._exit(0)
