"""The bot's process under crashes, API errors, storage errors, shutdown, load and sharding."""

import asyncio
import os
import resource
import shlex
import signal
import sys
from http import HTTPStatus

import pytest

from bot.exit_status import CONFIGURATION_ERROR_STATUS
from tests.e2e.bot_host import PROJECT_ROOT
from tests.e2e.crash_recovery import check_crash_recovery
from tests.e2e.fake_discord import FakeDiscord
from tests.e2e.fake_gateway import get_shard_guild_id
from tests.e2e.payloads import CHANNEL_ID, list_link_urls
from tests.e2e.polling import wait_until
from tests.e2e.protocol import ErrorCode
from tests.support.command_session import ANN, BOB, GM

AUTHENTICATION_FAILED_CLOSE_CODE = 4004


async def add_flare(session):
    """Add one Flare to the hold, and return the reply's text."""
    return (await session.run_command(GM, "/party add", item="Flare")).text


def limit_file_size(process, max_bytes):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (max_bytes, resource.RLIM_INFINITY))


async def test_acknowledged_changes_survive_sigkill(fake_discord):
    assert await check_crash_recovery(fake_discord, kill_count=3) > 0


async def test_event_replayed_after_a_resume_is_applied_once(session):
    exchange = await session.run_command(GM, "/party add", item="Flare")
    await session.gateway.force_resume()
    await session.dispatch_event("INTERACTION_CREATE", exchange.event)
    assert "2 there now" in await add_flare(session)


async def test_429_and_5xx_are_retried_and_the_change_is_applied_once(session):
    session.api.inject_error("/callback", HTTPStatus.TOO_MANY_REQUESTS)
    assert "Flare added" in await add_flare(session)
    session.api.inject_error("/callback", HTTPStatus.BAD_GATEWAY)
    assert "2 there now" in await add_flare(session)


async def test_commands_succeed_without_permission_to_edit_live_messages_or_use_webhooks(session):
    await session.run_command(GM, "/party show")
    session.api.inject_error("/messages/", HTTPStatus.FORBIDDEN, ErrorCode.MISSING_PERMISSIONS)
    while session.api.pending_errors:
        assert "Flare added" in await add_flare(session)
    assert "Flare" in (await session.run_command(GM, "/party show")).text
    assert (await session.run_command(ANN, "/say", text="Hello")).text.startswith("**Ann**\nHello")


@pytest.mark.usefixtures("allow_traceback")
async def test_locked_database_is_reported_and_nothing_is_stored(session):
    with session.bot.connect_database() as db:
        db.execute("BEGIN IMMEDIATE")
        assert "changed nothing" in await add_flare(session)
    assert "there now" not in await add_flare(session)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
@pytest.mark.usefixtures("allow_traceback")
async def test_full_disk_is_reported_and_nothing_is_stored(session):
    wal_path = session.bot.database_path.with_suffix(".db-wal")
    limit_file_size(session.bot.process, wal_path.stat().st_size)
    assert "changed nothing" in await add_flare(session)
    limit_file_size(session.bot.process, resource.RLIM_INFINITY)
    assert "there now" not in await add_flare(session)


async def test_sigterm_completes_in_flight_commands_and_rejects_new_ones(session):
    session.api.inject_error("/callback", HTTPStatus.BAD_GATEWAY)  # the retry takes one second
    in_flight_command = asyncio.create_task(add_flare(session))
    await wait_until(lambda: not session.api.pending_errors)
    session.bot.process.terminate()
    await asyncio.sleep(0.1)
    assert "restarting" in await add_flare(session)
    assert "Flare added" in await in_flight_command
    assert await session.bot.process.wait() == 0


@pytest.mark.parametrize("send_signal", [os.kill, os.killpg])
async def test_sigterm_cancels_running_and_queued_forecasts_and_tells_the_gm(session, send_signal):
    # Neither side can win, so every trial lasts for the maximum number of rounds.
    for field_name in "Maximum HP", "HP":
        await session.run_command(
            GM, "/character edit", character="Ann", number=field_name, value="9999"
        )
    await session.run_command(GM, "/combat start", foe="Wall AC 50 HP 900", count=20)
    events = [session.build_command_event(GM, "/combat forecast") for _ in range(2)]
    forecasts = [asyncio.create_task(session.send_interaction(event)) for event in events]
    await asyncio.sleep(0)
    for event in events:
        await session.api.exchanges_by_token[event["token"]].acknowledgement
    send_signal(session.bot.process.pid, signal.SIGTERM)
    for exchange in await asyncio.gather(*forecasts):
        assert "I am restarting" in exchange.text
    assert await session.bot.process.wait() == 0
    assert session.bot.read_log().endswith("Stopped\n")


async def test_procfile_command_starts_the_bot_and_a_token_reset_stops_it(fake_discord):
    process_type, _, command = (PROJECT_ROOT / "Procfile").read_text().partition(":")
    program, option, module_name, *arguments = shlex.split(command)
    # A buildpack installs requirements.txt only, so there is no `skillthrow` script.
    assert (process_type, program, option) == ("worker", "python", "-m")
    await fake_discord.start_bot(
        module_name=module_name,
        arguments=arguments,
        PRIVACY_POLICY_URL="https://example.org/privacy",
        HOST_CONTACT="the_host@example.org",
    )
    privacy = await fake_discord.run_command(ANN, "/privacy")
    assert r"contact the\_host@" in privacy.text
    assert list_link_urls(privacy.messages[0]) == ["https://example.org/privacy"]

    await fake_discord.gateway.close_connection(AUTHENTICATION_FAILED_CLOSE_CODE)
    assert await fake_discord.bot.process.wait() == CONFIGURATION_ERROR_STATUS
    assert "rejected DISCORD_TOKEN" in fake_discord.bot.read_log().splitlines()[-1]


async def test_second_process_on_the_same_database_exits_with_an_error(session):
    async with FakeDiscord(session.bot.directory) as second_discord:
        await second_discord.spawn_bot()
        assert await second_discord.bot.process.wait() == 1
    assert "another Skillthrow" in session.bot.read_log()
    assert "Flare added" in await add_flare(session)


async def test_rate_limit_applies_only_to_the_user_who_exceeds_it(fake_discord):
    await fake_discord.start_bot(ACTIONS_PER_MINUTE="20")
    exchanges = [await fake_discord.run_command(ANN, "/roll", dice="d6") for _ in range(25)]
    assert [exchange.is_private for exchange in exchanges] == [False] * 20 + [True] * 5
    assert "20 actions a minute" in exchanges[-1].text
    assert not (await fake_discord.run_command(BOB, "/roll", dice="d6")).is_private


async def test_every_shard_handles_commands(fake_discord):
    fake_discord.gateway.shard_count = 2
    await fake_discord.start_bot()
    for shard_id in range(2):
        fake_discord.guild_id = get_shard_guild_id(shard_id)
        fake_discord.channel_id = CHANNEL_ID + shard_id
        assert "begins" in (await fake_discord.run_command(GM, "/campaign start", name="Weyn")).text


async def test_doctor_fails_only_for_an_invalid_token_and_a_corrupt_database(fake_discord):
    bot = fake_discord.bot
    await fake_discord.spawn_bot(arguments=["doctor"])
    assert await bot.process.wait() == 0
    assert "Discord accepts the token" in bot.read_log()

    bot.database_path.write_text("not a database" * 20)
    await fake_discord.spawn_bot(arguments=["doctor"], DISCORD_TOKEN="wrong")
    assert await bot.process.wait() == 1
    assert bot.read_log().count("BAD") == 2
