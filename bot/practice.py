"""Practice mode: the real bot in a simulated Discord channel, which is served to a browser."""

import asyncio
import tempfile
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import simcord
from simcord.preview import Preview

from bot.client import Skillthrow
from bot.errors import StartupError
from bot.store import Store

_SETTLE_TIMEOUT_SECONDS = 15
_USER_NAMES = ("GM", "Player 1", "Player 2")
_WELCOME_EXTENSION = "cogs.general.practice"
_CLOCK_INTERVAL_SECONDS = 10


async def run_practice_server(*, port: int | None, should_open_browser: bool) -> None:
    """Serve the channel on `port`, or on a free one, with a temporary database, until it closes.

    Raises `StartupError` if `port` can't be bound.
    """
    with tempfile.TemporaryDirectory(prefix="skillthrow-") as directory:
        async with Store(Path(directory) / "practice.db") as store:
            # The preview waits until the bot is idle, and has no rate limits.
            client = Skillthrow(store, refresh_interval=0, shard_count=1)
            try:
                await _serve_preview(client, port=port, should_open_browser=should_open_browser)
            except simcord.SetupError as error:
                if not (port and isinstance(error.__cause__, OSError)):
                    raise
                raise StartupError(
                    f"Port {port} is in use or reserved: choose another, or leave out --port."
                ) from None


async def _serve_preview(
    client: Skillthrow, *, port: int | None, should_open_browser: bool
) -> None:
    async with simcord.run(
        client, check_errors=False, settle_timeout=_SETTLE_TIMEOUT_SECONDS
    ) as simulator:
        guild = simulator.create_guild("Practice table")
        channel = guild.create_text_channel("table")
        viewers = [guild.add_member(simulator.create_user(name)) for name in _USER_NAMES]
        await simulator.settle()
        assert client.user, "`client.user` is None after the simulated login"
        await client.user.edit(username="Skillthrow")
        await client.load_extension(_WELCOME_EXTENSION)
        async with simulator.preview(
            channel, viewers=viewers, layout="channel", port=port
        ) as preview:
            print(f"The practice table is at {preview.url}\nCtrl+C closes it.", flush=True)
            if should_open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            clock = asyncio.create_task(run_clock(simulator, channel, preview))
            try:
                await preview.wait_closed()
            finally:
                clock.cancel()
                await asyncio.wait([clock])


async def run_clock(
    simulator: simcord.Env, channel: simcord.ChannelHandle, preview: Preview
) -> None:
    """Advance the simulated time with the real time, and show what timers post, until cancelled."""
    synchronized_at = time.monotonic()
    while True:
        await asyncio.sleep(_CLOCK_INTERVAL_SECONDS)
        now = time.monotonic()
        message_count = len(channel.history())
        # simcord refuses while it handles a user's action. The next iteration catches up.
        with suppress(simcord.SetupError, TimeoutError):
            await simulator.advance_time(now - synchronized_at)
            synchronized_at = now
            if len(channel.history()) != message_count:  # a refresh invalidates a pending click
                await preview.refresh()
