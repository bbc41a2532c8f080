"""Measures the latency and the CPU time of common commands, end to end. It needs Linux."""

import asyncio
from functools import partial
from itertools import batched
from statistics import median
from typing import NamedTuple

from benchmarks.harness import MICROSECONDS_PER_SECOND, MILLISECONDS_PER_SECOND, serve_fake_discord
from benchmarks.process_usage import read_cpu_seconds
from tests.support.command_session import ANN, BOB, GM, PLAYERS

SEQUENTIAL_COUNT = 60
BATCH_SIZE = 50
BATCH_COUNT = 8
ITEM_COUNT = 2_000
FOE_COUNT = 58

TITLE = 'Commands end to end, compared with a baseline bot that only replies "ok"'
COLUMNS = (
    "Command",
    "Median ms, sequential",
    f"CPU µs, {BATCH_SIZE} concurrent",
    "× the baseline's CPU",
)


class Measurement(NamedTuple):
    label: str
    median_latency_seconds: float
    cpu_seconds: float | None
    """For one interaction of a concurrent batch, or None if no batch was sent."""


class CommandProfiler:
    """Repeats an interaction, and appends its cost to `measurements`."""

    def __init__(self, fake_discord):
        self.measurements = []
        self._discord = fake_discord

    async def measure_command(self, label, user_id, name, /, *, is_batched=True, **options):
        send = partial(self._discord.run_command, user_id, name, **options)
        await self._measure_interaction(label, send, is_batched=is_batched)

    async def measure_autocomplete(self, label, user_id, name, /, **options):
        send = partial(self._discord.run_autocomplete, user_id, name, **options)
        await self._measure_interaction(label, send, is_batched=True)

    async def _measure_interaction(self, label, send, *, is_batched):
        latencies = [(await send()).latency_seconds for _ in range(SEQUENTIAL_COUNT)]
        cpu_seconds = await self._measure_cpu_seconds(send) if is_batched else None
        self.measurements.append(Measurement(label, median(latencies), cpu_seconds))

    async def _measure_cpu_seconds(self, send):
        process_id = self._discord.bot.process.pid
        start_seconds = read_cpu_seconds(process_id)
        for _ in range(BATCH_COUNT):
            await asyncio.gather(*(send() for _ in range(BATCH_SIZE)))
        return (read_cpu_seconds(process_id) - start_seconds) / (BATCH_COUNT * BATCH_SIZE)


async def measure_baseline(fake_discord, profiler):
    await fake_discord.start_bot(module_name="benchmarks.baseline_bot", arguments=())
    await profiler.measure_command("Baseline: ok", GM, "/ok")
    await profiler.measure_command("Baseline: d20.roll", GM, "/roll", dice="4d6kh3+2")
    await fake_discord.bot.kill_process()


async def start_campaign(fake_discord):
    await fake_discord.start_bot()
    await fake_discord.run_command(GM, "/campaign start", name="Weyn")
    for user_id, name, concept in (ANN, "Ann", "Mercenary"), (BOB, "Bob", "Diplomat"):
        await fake_discord.run_command(
            user_id, "/character create", name=name, concept=concept, quick=True
        )
    await fake_discord.run_command(
        GM, "/character edit", character="Bob", number="Maximum HP", value="9999"
    )


async def measure_small_campaign(profiler):
    await profiler.measure_command("/roll, journalled", ANN, "/roll", dice="4d6kh3+2")
    await profiler.measure_autocomplete("/roll, autocomplete", ANN, "/roll", dice="4d")
    await profiler.measure_command("/odds", ANN, "/odds", dice="4d6kh3", is_batched=False)
    commands = [
        (ANN, "/throw", {"what": "poison"}),
        (BOB, "/negotiate", {}),
        (ANN, "/attack", {"target": "Bob", "weapon": "Fists"}),
        (GM, "/xp", {"amount": "1"}),
        (ANN, "/sheet", {}),
        (ANN, "/lookup", {"name": "plasma blastr"}),
        (ANN, "/log rolls", {}),
        (ANN, "/log luck", {}),
        (GM, "/party add", {"item": "Flare"}),
        (ANN, "/party take", {"item": "Flare"}),
        (GM, "/undo", {}),
    ]
    for user_id, name, options in commands:
        await profiler.measure_command(name, user_id, name, **options)


async def measure_large_hold(fake_discord, profiler):
    item_names = (f"Relic {index} of Weyn" for index in range(ITEM_COUNT))
    for batch in batched(item_names, BATCH_SIZE, strict=False):
        await asyncio.gather(
            *(fake_discord.run_command(GM, "/party add", item=item_name) for item_name in batch)
        )
    prefix = f"{ITEM_COUNT:,} distinct items:"
    await profiler.measure_command(f"{prefix} /party add", GM, "/party add", item="Flare")
    await profiler.measure_autocomplete(
        f"{prefix} autocomplete", ANN, "/party take", item="relic 19"
    )
    await profiler.measure_autocomplete(
        f"{prefix} autocomplete with a typo", ANN, "/party take", item="rleic 19 weyn"
    )
    await profiler.measure_command(f"{prefix} /party ledger", ANN, "/party ledger")
    await profiler.measure_command(f"{prefix} /party show", ANN, "/party show", is_batched=False)


async def measure_large_combat(fake_discord, profiler):
    await fake_discord.run_command(
        GM, "/combat start", foe="Wall AC 50 HP 9999", count=FOE_COUNT, surprised="foes"
    )
    prefix = f"{FOE_COUNT + len(PLAYERS)} combatants:"
    await profiler.measure_command(
        f"{prefix} /attack", GM, "/attack", character="Ann", target="Wall 1", weapon="Fists"
    )
    await profiler.measure_command(f"{prefix} the GM's tracker", GM, "/combat show", numbers=True)


async def measure_commands():
    """Return the measurements. The first is that of the baseline."""
    async with serve_fake_discord() as fake_discord:
        profiler = CommandProfiler(fake_discord)
        await measure_baseline(fake_discord, profiler)
        await start_campaign(fake_discord)
        await measure_small_campaign(profiler)
        await measure_large_hold(fake_discord, profiler)
        await measure_large_combat(fake_discord, profiler)
    return profiler.measurements


def format_row(measurement, baseline):
    latency = f"{measurement.median_latency_seconds * MILLISECONDS_PER_SECOND:.2f}"
    if measurement.cpu_seconds is None:
        return measurement.label, latency
    return (
        measurement.label,
        latency,
        f"{measurement.cpu_seconds * MICROSECONDS_PER_SECOND:.0f}",
        f"{measurement.cpu_seconds / baseline.cpu_seconds:.1f}",
    )


def run_benchmark():
    measurements = asyncio.run(measure_commands())
    return [format_row(measurement, baseline=measurements[0]) for measurement in measurements]
