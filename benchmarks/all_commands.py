"""Measures the latency of each interaction that the fuzzer sends, at two database sizes."""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import closing
from heapq import nlargest
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from benchmarks.harness import MILLISECONDS_PER_SECOND, compute_p99, serve_fake_discord
from bot.store.tables import SCOPED_TABLES
from cogs.component_ids.combat import ForecastEncounterId
from cogs.component_ids.general import DownloadDataId
from rules.registry import GAMES
from tests.e2e.fuzzer import CommandFuzzer
from tests.support.command_session import GM, PLAYERS, CommandSession

TITLE = "Every command, component and autocomplete, on a new database and on a large one"
COLUMNS = ("Interaction", "Samples", "New: median ms", "Large: median ms", "Large: p99 ms", "Ratio")

GUILD_COUNT = 10_000
CHARACTERS_PER_GUILD = 10
ENTRIES_PER_GUILD = 100
FIRST_EXTRA_USER_ID = 100
ID_COLUMNS = {"scope", "guild", "owner"}
ID_OFFSET_PER_COPY = 10_000

STARTUP_SCAN_SECONDS = 4
"""The time allowed for the bot's scan of its guilds at startup."""
ITERATION_COUNT = 10
SKIPPED_COMMANDS = {"/combat forecast", "/odds"}
UNREPORTED_SUFFIXES = (
    " export",
    " import",
    " delete",
    ForecastEncounterId.handler_key,
    DownloadDataId.handler_key,
)
"""The ends of the names of other interactions that are expected to be slow."""
MIN_SAMPLE_COUNT = 20
ROWS_PER_RANKING = 5
P99_THRESHOLD_MILLISECONDS = 10


class Comparison(NamedTuple):
    """The latency of one kind of interaction on each database, in milliseconds."""

    name: str
    sample_count: int
    new_median: float
    large_median: float
    large_p99: float

    @property
    def median_ratio(self):
        return self.large_median / self.new_median


def write_template_database(path):
    """Write a database with one campaign, which is built by real commands."""
    session = CommandSession.start_campaign()
    for index in range(CHARACTERS_PER_GUILD - len(PLAYERS)):
        session.try_command(
            FIRST_EXTRA_USER_ID + index, "/character create", name=f"Extra {index}", quick=True
        )
    while (entry_number := session.get_next_entry_number()) <= ENTRIES_PER_GUILD:
        if entry_number % 2:
            session.run_command(GM, "/party add", item=f"Relic {entry_number}")
        else:
            session.run_command(GM, "/roll", dice="2d6+1")
    session.db.execute("VACUUM INTO ?", (str(path),))
    session.db.close()


def write_large_database(path):
    """Write a database that has a copy of the template's campaign in each of its guilds."""
    write_template_database(path)
    with closing(sqlite3.connect(path)) as db, db:
        for table_name in SCOPED_TABLES:
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table_name})")]
            expressions = ", ".join(
                f"{column} + copy_number * {ID_OFFSET_PER_COPY}" if column in ID_COLUMNS else column
                for column in columns
            )
            db.execute(
                f"""WITH RECURSIVE copies(copy_number) AS (
                    SELECT 1 UNION ALL SELECT copy_number + 1 FROM copies WHERE copy_number < ?
                )
                INSERT INTO {table_name}
                SELECT {expressions} FROM copies CROSS JOIN {table_name}""",
                (GUILD_COUNT - 1,),
            )


async def measure_latencies(*, is_large):
    """Fuzz every game, and return the latencies in seconds by the name of the interaction."""
    latencies_by_name = defaultdict(list)
    async with serve_fake_discord(is_strict=True) as fake_discord:
        if is_large:
            write_large_database(fake_discord.bot.database_path)
        await fake_discord.start_bot()
        await asyncio.sleep(STARTUP_SCAN_SECONDS)
        for game_key in GAMES:
            fuzzer = CommandFuzzer(fake_discord, game_key, skipped_commands=SKIPPED_COMMANDS)
            await fuzzer.run_iterations(ITERATION_COUNT)
            for name, latencies in fuzzer.latencies_by_name.items():
                latencies_by_name[name] += latencies
        assert not fake_discord.api.violations, fake_discord.api.violations
    return latencies_by_name


def compare_databases():
    """Yield a `Comparison` for each reported interaction with enough samples on both databases."""
    new_latencies_by_name = asyncio.run(measure_latencies(is_large=False))
    large_latencies_by_name = asyncio.run(measure_latencies(is_large=True))
    for name, large_latencies in large_latencies_by_name.items():
        new_latencies = new_latencies_by_name[name]
        has_enough_samples = min(len(new_latencies), len(large_latencies)) >= MIN_SAMPLE_COUNT
        if has_enough_samples and not name.endswith(UNREPORTED_SUFFIXES):
            yield Comparison(
                name,
                sample_count=len(large_latencies),
                new_median=median(new_latencies) * MILLISECONDS_PER_SECOND,
                large_median=median(large_latencies) * MILLISECONDS_PER_SECOND,
                large_p99=compute_p99(large_latencies) * MILLISECONDS_PER_SECOND,
            )


def run_benchmark():
    """Yield the interactions with the highest p99, those with the highest ratio, and a summary."""
    comparisons = list(compare_databases())
    highest_p99s = nlargest(ROWS_PER_RANKING, comparisons, key=attrgetter("large_p99"))
    highest_ratios = nlargest(ROWS_PER_RANKING, comparisons, key=attrgetter("median_ratio"))
    for comparison in dict.fromkeys(highest_p99s + highest_ratios):
        yield (
            comparison.name,
            str(comparison.sample_count),
            f"{comparison.new_median:.2f}",
            f"{comparison.large_median:.2f}",
            f"{comparison.large_p99:.1f}",
            f"{comparison.median_ratio:.2f}",
        )
    slow_count = sum(
        1 for comparison in comparisons if comparison.large_p99 >= P99_THRESHOLD_MILLISECONDS
    )
    yield (
        f"{len(comparisons)} interactions, "
        f"{slow_count} with a p99 over {P99_THRESHOLD_MILLISECONDS} ms",
    )
