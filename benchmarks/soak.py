"""Measures startup, latency and memory under sustained load, and crash recovery. It needs Linux."""

import asyncio
import time
from random import Random
from statistics import median

from benchmarks.harness import MILLISECONDS_PER_SECOND, compute_p99, serve_fake_discord
from benchmarks.process_usage import read_resident_mebibytes
from tests.e2e.crash_recovery import check_crash_recovery
from tests.e2e.protocol import RESPONSE_DEADLINE_SECONDS
from tests.support.command_session import GM

STARTUP_COUNT = 5
CAMPAIGN_COUNT = 200
COMMANDS_PER_SECOND = 500
DURATION_SECONDS = 300
MEMORY_INTERVAL_SECONDS = 30
KILL_COUNT = 100
COMMAND_MIX = [
    *[("/roll", {"dice": "d20+5"})] * 4,
    *[("/throw", {"what": "DEX"})] * 2,
    ("/attack", {"weapon": "Handgun"}),
    ("/party add", {"item": "Flare"}),
    ("/party take", {"item": "Flare"}),
    ("/sheet", {}),
]

TITLE = (
    f"{COMMANDS_PER_SECOND} mixed commands a second for {DURATION_SECONDS} seconds, "
    f"and {KILL_COUNT} kills under load"
)
COLUMNS = ("Metric", "Value")


async def measure_startup_seconds(fake_discord):
    """Restart the bot, and return the time from the start of its process to its first reply."""
    await fake_discord.bot.kill_process()
    start_time = time.monotonic()
    await fake_discord.start_bot()
    await fake_discord.run_command(GM, "/roll", dice="d6")
    return time.monotonic() - start_time


async def start_campaigns(fake_discord):
    """Start a campaign in each channel. Its only member has the same id as the channel."""
    for channel_id in range(1, CAMPAIGN_COUNT + 1):
        user_id = channel_id
        fake_discord.channel_id = channel_id
        await fake_discord.run_command(user_id, "/campaign start", name="Weyn")
        await fake_discord.run_command(
            user_id, "/character create", name="Ann", concept="Pilot", quick=True
        )


async def send_random_command(fake_discord, random):
    """Return the latency of one command. Its records are discarded, to bound the memory used."""
    user_id = random.randint(1, CAMPAIGN_COUNT)
    fake_discord.channel_id = user_id
    name, options = random.choice(COMMAND_MIX)
    exchange = await fake_discord.run_command(user_id, name, **options)
    del fake_discord.api.exchanges_by_token[exchange.event["token"]]
    del fake_discord.api.messages_by_id[exchange.messages[0]["id"]]
    return exchange.latency_seconds


async def measure_sustained_load(fake_discord):
    """Send commands at a fixed rate, without waiting for replies, and return the result rows."""
    random = Random(1)
    latencies = []
    memory_samples = []

    async def record_latency():
        latencies.append(await send_random_command(fake_discord, random))

    start_time = time.monotonic()
    async with asyncio.TaskGroup() as task_group:
        for index in range(COMMANDS_PER_SECOND * DURATION_SECONDS):
            send_time = start_time + index / COMMANDS_PER_SECOND
            await asyncio.sleep(max(0, send_time - time.monotonic()))
            task_group.create_task(record_latency())
            if (index + 1) % (COMMANDS_PER_SECOND * MEMORY_INTERVAL_SECONDS) == 0:
                memory_samples.append(read_resident_mebibytes(fake_discord.bot.process.pid))
    elapsed_seconds = time.monotonic() - start_time
    missed_count = sum(1 for latency in latencies if latency > RESPONSE_DEADLINE_SECONDS)
    return [
        ("Commands a second", f"{len(latencies) / elapsed_seconds:.0f}"),
        ("Median, p99 and maximum latency", format_latencies(latencies)),
        ("Deadlines missed", str(missed_count)),
        (
            f"Memory at {MEMORY_INTERVAL_SECONDS} s, and at the end",
            f"{memory_samples[0]:.0f}, {memory_samples[-1]:.0f} MiB",
        ),
    ]


def format_latencies(latencies):
    milliseconds = [latency * MILLISECONDS_PER_SECOND for latency in latencies]
    return (
        f"{median(milliseconds):.1f}, {compute_p99(milliseconds):.1f}, {max(milliseconds):.0f} ms"
    )


async def run_soak_test():
    async with serve_fake_discord() as fake_discord:
        startup_times = [await measure_startup_seconds(fake_discord) for _ in range(STARTUP_COUNT)]
        await start_campaigns(fake_discord)
        load_rows = await measure_sustained_load(fake_discord)
    async with serve_fake_discord() as fake_discord:
        transfer_count = await check_crash_recovery(fake_discord, KILL_COUNT)
    return [
        ("Startup to first reply", f"{median(startup_times):.2f} s"),
        *load_rows,
        (f"Transfers stored atomically across {KILL_COUNT} kills", f"{transfer_count:,}"),
    ]


def run_benchmark():
    return asyncio.run(run_soak_test())
