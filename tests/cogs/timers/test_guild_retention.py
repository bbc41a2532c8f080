"""The timer that erases a guild's data after the bot is removed from it."""

import logging

import pytest

from tests.cogs.queries import dump_database, find_user_data, read_state
from tests.cogs.scenarios import SECONDS_PER_DAY
from tests.support.simcord_harness import query_rows


@pytest.fixture(autouse=True)
def _increase_timer_interval(monkeypatch):
    """Each timer check costs real time in simcord."""
    monkeypatch.setattr("cogs.timers.cog.CHECK_SECONDS", 5 * SECONDS_PER_DAY)


async def remove_bot_user(guild):
    guild.env.backend.emit("GUILD_DELETE", {"id": str(guild.guild_id)})
    await guild.env.settle()


async def test_interaction_without_the_bot_user_cancels_the_removal_timer(campaign):
    expected_state = read_state(campaign)
    for _ in range(2):
        await remove_bot_user(campaign)
        await campaign.env.advance_time(20 * SECONDS_PER_DAY)
        assert "Vasquez" in await campaign.ann.run_command("/sheet")
        await campaign.env.advance_time(40 * SECONDS_PER_DAY)
        assert read_state(campaign) == expected_state


async def test_adding_the_bot_user_again_cancels_the_removal_timer(campaign):
    expected_state = read_state(campaign)
    await remove_bot_user(campaign)
    await campaign.restart_bot()
    assert not query_rows(campaign, "SELECT * FROM records WHERE subject GLOB 'timer.*'")
    await campaign.env.advance_time(40 * SECONDS_PER_DAY)
    assert read_state(campaign) == expected_state


async def test_guild_erasure_is_logged_and_removes_its_bytes(campaign, caplog):
    await campaign.ann.run_command("/roll", dice="d20", label="Tethys")
    await remove_bot_user(campaign)
    with caplog.at_level(logging.WARNING):
        await campaign.env.advance_time(36 * SECONDS_PER_DAY)
    assert f"Erasing guild {campaign.guild_id}" in caplog.text
    assert not find_user_data(campaign, campaign.ann, "Vasquez", "Tethys", "Weyn")


@pytest.mark.parametrize(
    ("event_fields", "is_retained"), [({"unavailable": True}, True), ({}, False)]
)
async def test_guild_is_erased_30_days_after_a_removal_but_not_after_an_outage(
    campaign, event_fields, is_retained
):
    await campaign.restart_bot()
    campaign.env.backend.emit("GUILD_DELETE", {"id": str(campaign.guild_id)} | event_fields)
    await campaign.env.settle()
    await campaign.env.advance_time(29 * SECONDS_PER_DAY)
    assert "Vasquez" in dump_database(campaign)
    await campaign.env.advance_time(2 * SECONDS_PER_DAY)
    assert ("Vasquez" in dump_database(campaign)) == is_retained
