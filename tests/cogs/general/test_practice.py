"""The practice table's welcome and clock."""

import asyncio
from itertools import count
from types import SimpleNamespace

from simcord.results import ResponseMessage

from bot import practice
from tests.support.simcord_harness import BotMessage, get_message_text


async def test_welcome_has_a_button_that_opens_the_campaign_modal(guild):
    await guild.env.bot.load_extension("cogs.general.practice")
    [message] = guild.env.backend.messages[guild.channel.id].values()
    welcome = BotMessage(ResponseMessage(guild.env, message))
    assert (await guild.ann.click_button(welcome, "Start a campaign")).modal


async def test_clock_fires_a_reminder_and_refreshes_the_preview(campaign, monkeypatch):
    await campaign.gm.run_command("/gm remind", when="1m", text="Tea")
    monkeypatch.setattr(practice, "_CLOCK_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(practice, "time", SimpleNamespace(monotonic=count(0, 30).__next__))
    refreshed = asyncio.Event()

    async def record_refresh():
        refreshed.set()

    preview = SimpleNamespace(refresh=record_refresh)
    clock = asyncio.create_task(practice.run_clock(campaign.env, campaign.channel, preview))
    await asyncio.wait_for(refreshed.wait(), timeout=10)
    clock.cancel()
    await asyncio.wait([clock])
    assert get_message_text(campaign.channel.last_message).startswith("**⏰ Tea**")
