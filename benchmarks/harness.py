"""The fake Discord and the statistics that several benchmarks use."""

import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import quantiles

from tests.e2e.fake_discord import FakeDiscord

MILLISECONDS_PER_SECOND = 1e3
MICROSECONDS_PER_SECOND = 1e6


@asynccontextmanager
async def serve_fake_discord(*, is_strict=False):
    """Yield a `FakeDiscord` in a temporary directory, then assert that its bot had no traceback."""
    with tempfile.TemporaryDirectory() as directory:
        async with FakeDiscord(Path(directory), is_strict=is_strict) as fake_discord:
            yield fake_discord
            fake_discord.bot.assert_no_traceback()


def compute_p99(samples):
    return quantiles(samples, n=100, method="inclusive")[-1]
