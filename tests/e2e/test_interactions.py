"""Startup, persistence across a restart, and interactions that are concurrent, repeated or late."""

import asyncio

import pytest

from bot.client import PERMISSIONS
from bot.exit_status import CONFIGURATION_ERROR_STATUS
from tests.e2e.fake_application import BOT_TOKEN, build_install_config
from tests.e2e.payloads import get_text, list_components
from tests.e2e.polling import wait_until
from tests.e2e.protocol import GUILD_INSTALL
from tests.support.command_session import ANN, BOB, GM, PLAYERS


async def read_campaign_views(session):
    """Return the text of Ann's sheet, Bob's sheet and gear, the hold and the roll log."""
    commands = [
        (ANN, "/sheet"),
        (BOB, "/sheet"),
        (BOB, "/gear show"),
        (GM, "/party show"),
        (GM, "/log rolls"),
    ]
    return [(await session.run_command(user_id, name)).text for user_id, name in commands]


async def test_campaign_state_and_components_survive_sigkill(session):
    await session.run_command(ANN, "/throw", what="DEX")
    await session.run_command(ANN, "/negotiate")
    await session.run_command(ANN, "/attack", target="Bob", weapon="Fists")
    await session.run_command(GM, "/damage", target="Ann", amount="1")
    for attribute, score in ("WIS", "10"), ("DEX", "16"):  # a Pilot's XP bonus of 10%
        await session.run_command(
            GM, "/character edit", character="Bob", number=attribute, value=score
        )
    await session.run_command(GM, "/xp", amount="500")
    addition = await session.run_command(GM, "/party add", item="Oort pearl", quantity="3")
    await session.run_command(BOB, "/party take", item="oort pearl")
    expected_views = await read_campaign_views(session)

    await session.bot.kill_process()
    await session.start_bot()

    assert await read_campaign_views(session) == expected_views
    _, bob_sheet, bob_gear, hold_view, _ = expected_views
    assert "550 of 1,400 XP" in bob_sheet
    assert "Oort pearl" in bob_gear
    assert "2 × Oort pearl" in hold_view
    undo = await session.click_button(GM, addition.messages[0], "Undo")
    assert "Bob takes Oort pearl" in undo.text
    assert len(session.application.registrations) == 1
    assert len(session.application.edits) == 1
    session.bot.assert_database_integrity()


async def test_startup_requests_minimal_access_and_does_not_log_the_token(fake_discord):
    await fake_discord.start_bot()
    log = fake_discord.bot.read_log()
    assert [name for name, is_enabled in fake_discord.gateway.intents if is_enabled] == ["guilds"]
    # View Channel, Send Messages, Embed Links, Attach Files, Manage Webhooks, Send in Threads.
    assert f"permissions={2**10 + 2**11 + 2**14 + 2**15 + 2**29 + 2**38}" in log
    assert BOT_TOKEN not in log
    commands = {command["name"]: command for command in fake_discord.application.commands}
    # A new application supports only Guild Install, which includes DMs with the bot.
    assert commands["roll"]["integration_types"] == [0]
    assert commands["roll"]["contexts"] == [0, 1]
    assert commands["party"]["contexts"] == [0]
    expected_config = build_install_config(["applications.commands", "bot"], PERMISSIONS.value)
    assert fake_discord.application.install_configs == {GUILD_INSTALL: expected_config}
    assert "Added to the Default Install Settings" in log


@pytest.mark.parametrize(
    ("token", "expected_message"), [("", "is not set"), ("wrong.token", "rejected")]
)
async def test_invalid_token_exits_with_a_one_line_error(fake_discord, token, expected_message):
    await fake_discord.spawn_bot(DISCORD_TOKEN=token)
    assert await fake_discord.bot.process.wait() == CONFIGURATION_ERROR_STATUS
    log = fake_discord.bot.read_log()
    assert expected_message in log.splitlines()[-1]
    assert "wrong.token" not in log


async def test_exactly_50_of_200_concurrent_selections_succeed_for_50_items(session):
    await session.run_command(GM, "/party add", item="Flare", quantity="50")
    [live_message] = (await session.run_command(GM, "/party show")).messages
    snapshot = dict(live_message)
    [menu] = [menu for menu in list_components(snapshot) if menu.get("placeholder") == "Take…"]
    selections = [
        session.send_interaction(session.build_component_event(user_id, snapshot, menu, "flare"))
        for user_id in [ANN, BOB] * 100
    ]
    exchanges = await asyncio.gather(*selections)

    assert sum(1 for exchange in exchanges if not exchange.is_private) == 50
    for user_id, name in PLAYERS.items():
        taken_count = sum(1 for exchange in exchanges if f"{name} takes Flare" in exchange.text)
        assert f"{taken_count} × Flare" in (await session.run_command(user_id, "/gear show")).text
    await wait_until(lambda: "Flare" not in get_text(live_message))
    assert len(session.api.edited_message_ids) <= 3


async def test_replayed_event_changes_nothing(session):
    exchange = await session.run_command(GM, "/party add", item="Flare")
    await session.dispatch_event("INTERACTION_CREATE", exchange.event)
    assert "2 there now" in (await session.run_command(GM, "/party add", item="Flare")).text


async def test_repeated_concurrent_clicks_give_each_player_one_attack(session):
    combat_start = await session.run_command(
        GM, "/combat start", foe="Wall AC 50 HP 900", surprised="foes"
    )
    card, *_ = await wait_until(lambda: combat_start.messages[3:])
    clicks = [
        session.click_button(user_id, card, "Attack") for _ in range(5) for user_id in PLAYERS
    ]
    exchanges = await asyncio.gather(*clicks)

    assert sum(not exchange.is_private for exchange in exchanges) == len(PLAYERS)
    followups = await wait_until(
        lambda: [message for exchange in exchanges for message in exchange.messages[1:]]
    )
    assert sum(1 for message in followups if "Round 1" in get_text(message)) == 1


async def test_slow_odds_time_out_without_blocking_other_commands(session):
    odds_task = asyncio.create_task(session.run_command(ANN, "/odds", dice="30d20!kh15"))
    await asyncio.sleep(0.1)
    assert "= **" in (await session.run_command(BOB, "/roll", dice="2d6")).text
    assert not odds_task.done()
    deferred_exchange = await odds_task
    await wait_until(lambda: "more than my 2 seconds" in deferred_exchange.text)
    assert deferred_exchange.is_private
