"""Repeatedly kills the bot under write load, and checks the database. A benchmark also uses it."""

import asyncio
from random import Random

from tests.support.command_session import ANN, GM

INITIAL_QUANTITY = 1_000_000
WRITER_COUNT = 20
MIN_LOAD_SECONDS = 0.05
MAX_LOAD_SECONDS = 0.25


async def check_crash_recovery(fake_discord, kill_count):
    """Assert that every acknowledged transfer survives each kill, and that none is partial.

    A transfer changes two stacks and writes a journal entry. Return the number that were stored.
    """
    random = Random(1)
    await fake_discord.start_bot()
    await fake_discord.run_command(GM, "/campaign start", name="Weyn")
    await fake_discord.run_command(ANN, "/character create", name="Ann", quick=True)
    await fake_discord.run_command(GM, "/party add", item="Flare", quantity=str(INITIAL_QUANTITY))
    stored_count = 0
    for _ in range(kill_count):
        load_seconds = random.uniform(MIN_LOAD_SECONDS, MAX_LOAD_SECONDS)
        acknowledged_count = await _kill_under_load(fake_discord, load_seconds)
        await fake_discord.start_bot()
        stored_count = _check_database(fake_discord.bot, stored_count + acknowledged_count)
    return stored_count


async def _kill_under_load(fake_discord, load_seconds):
    """Run transfers for `load_seconds`, kill the bot, and return the number it acknowledged."""
    acknowledged_count = 0

    async def transfer_until_cancelled():
        nonlocal acknowledged_count
        while True:
            exchange = await fake_discord.run_command(ANN, "/party take", item="Flare")
            assert "takes Flare" in exchange.text, exchange.text
            acknowledged_count += 1

    writers = [asyncio.create_task(transfer_until_cancelled()) for _ in range(WRITER_COUNT)]
    await asyncio.sleep(load_seconds)
    await fake_discord.bot.kill_process()
    for writer in writers:
        writer.cancel()
    errors = await asyncio.gather(*writers, return_exceptions=True)
    assert not any(isinstance(error, AssertionError) for error in errors), errors
    return acknowledged_count


def _check_database(bot, min_transfer_count):
    """Assert that the stacks and the journal agree, and return the number of stored transfers."""
    bot.assert_database_integrity()
    [carried_quantity], [hold_quantity] = bot.execute_sql(
        "SELECT quantity FROM stacks WHERE key = 'flare' ORDER BY holder"
    )
    [[entry_count]] = bot.execute_sql("SELECT count(*) FROM journal WHERE summary LIKE '%takes%'")
    assert carried_quantity + hold_quantity == INITIAL_QUANTITY, (
        f"{carried_quantity=}, {hold_quantity=}"
    )
    assert entry_count == carried_quantity >= min_transfer_count, (
        f"{entry_count=}, {carried_quantity=}, {min_transfer_count=}"
    )
    return carried_quantity
