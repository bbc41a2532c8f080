"""Runs each scenario while probing the latency of another guild and sampling the bot's memory."""

import asyncio
import itertools
import resource
from statistics import median_high
from typing import NamedTuple

from benchmarks.harness import MILLISECONDS_PER_SECOND, serve_fake_discord
from benchmarks.isolation.load_client import LoadClient
from benchmarks.isolation.scenarios import ACTIONS_PER_MINUTE, SCENARIO_LABELS
from benchmarks.process_usage import read_peak_resident_mebibytes, read_tree_mebibytes
from tests.e2e.payloads import CHANNEL_ID, GUILD_ID
from tests.support.command_session import BOB, GM

TITLE = "Latency in another guild while one user sends maximal loads, under a 1 GiB memory limit"
COLUMNS = (
    "One user's load",
    "Maximum latency, ms",
    "× idle median",
    "Peak MiB",
    "With workers",
    "Last reply",
)
MEMORY_LIMIT_BYTES = 2**30
PROBE_INTERVAL_SECONDS = 0.02
PROBES_PER_MEMORY_SAMPLE = 5
PROBE_USER_IDS = range(10**17, 10**17 + 100)
"""The probes rotate through these users, to stay within the rate limit."""
REPLY_EXCERPT_LENGTH = 40


class ScenarioResult(NamedTuple):
    latencies: list[float]
    peak_process_mebibytes: float
    """Of the bot's process, since it started."""
    peak_tree_mebibytes: float
    """Of the bot's process and its workers, during the scenario."""
    last_reply_text: str


async def measure_probe_latency(fake_discord, user_id, name, /, **options):
    event = fake_discord.build_command_event(user_id, name, **options)
    channel = fake_discord.api.get_channel(CHANNEL_ID).build_payload()
    exchange = await fake_discord.send_interaction(
        event | {"guild_id": str(GUILD_ID), "channel": channel}
    )
    assert not exchange.is_private, f"the probe {name} was rejected: {exchange.text}"
    return exchange.latency_seconds


async def measure_scenario(fake_discord, scenario_index, scenario):
    process_id = fake_discord.bot.process.pid
    client = LoadClient(fake_discord, scenario_index)
    await fake_discord.gateway.add_bot_user(fake_discord.guild_id)
    load_task = asyncio.create_task(scenario(client))
    latencies = []
    tree_sizes = []
    for probe_number, user_id in enumerate(itertools.cycle(PROBE_USER_IDS), start=1):
        if load_task.done():
            break
        latencies += await asyncio.gather(
            measure_probe_latency(fake_discord, user_id, "/roll", dice="2d6"),
            measure_probe_latency(fake_discord, user_id, "/sheet", character="Bob"),
        )
        if probe_number % PROBES_PER_MEMORY_SAMPLE == 0:
            tree_sizes.append(await asyncio.to_thread(read_tree_mebibytes, process_id))
        await asyncio.sleep(PROBE_INTERVAL_SECONDS)
    await load_task
    return ScenarioResult(
        latencies,
        peak_process_mebibytes=read_peak_resident_mebibytes(process_id),
        peak_tree_mebibytes=max(tree_sizes, default=0),
        last_reply_text=client.last_reply_text,
    )


async def measure_scenarios():
    async with serve_fake_discord() as fake_discord:
        await fake_discord.start_bot(ACTIONS_PER_MINUTE=str(ACTIONS_PER_MINUTE))
        memory_limits = (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES)
        resource.prlimit(fake_discord.bot.process.pid, resource.RLIMIT_DATA, memory_limits)
        await fake_discord.run_command(GM, "/campaign start", name="Probed")
        await fake_discord.run_command(BOB, "/character create", name="Bob", quick=True)
        return [
            await measure_scenario(fake_discord, index, scenario)
            for index, scenario in enumerate(SCENARIO_LABELS)
        ]


def run_benchmark():
    results = asyncio.run(measure_scenarios())
    idle_latency = median_high(results[0].latencies)
    for label, result in zip(SCENARIO_LABELS.values(), results, strict=True):
        max_latency = max(result.latencies)
        yield (
            label,
            f"{max_latency * MILLISECONDS_PER_SECOND:.0f}",
            f"{max_latency / idle_latency:.0f}",
            f"{result.peak_process_mebibytes:.0f}",
            f"{result.peak_tree_mebibytes:.0f}",
            result.last_reply_text[:REPLY_EXCERPT_LENGTH],
        )
