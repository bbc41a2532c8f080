"""The timers of /gm remind and of idle turns."""

import pytest

from tests.cogs.scenarios import SECONDS_PER_HOUR
from tests.support.simcord_harness import get_message_text


@pytest.fixture(autouse=True)
def _increase_timer_interval(monkeypatch):
    """Each timer check costs real time in simcord."""
    monkeypatch.setattr("cogs.timers.cog.CHECK_SECONDS", SECONDS_PER_HOUR // 2)


async def test_reminder_fires_once_after_a_restart_and_pings_only_opted_in_players(campaign):
    for when, expected_error in (
        ("soon", "Give a wait"),
        ("2020-03-05 19:00 CET", "for the future"),
        ("400d", "up to a year ahead"),
    ):
        error_reply = await campaign.gm.run_command("/gm remind", when=when, text="x")
        assert error_reply.is_error(expected_error)
    await campaign.gm.run_command("/gm remind", when="1h 30 min", text="Session!")
    await campaign.bob.run_command("/campaign pings", wanted=False)
    await campaign.restart_bot()
    await campaign.env.advance_time(SECONDS_PER_HOUR)
    assert "Session" not in get_message_text(campaign.channel.last_message)
    await campaign.env.advance_time(SECONDS_PER_HOUR)
    assert (
        get_message_text(campaign.channel.last_message)
        == f"**⏰ Session!**\n{campaign.ann.mention}"
    )
    await campaign.env.advance_time(SECONDS_PER_HOUR)
    assert sum("⏰" in get_message_text(message) for message in campaign.channel.history()) == 1


async def test_idle_reminder_pings_only_players_who_have_not_acted(campaign):
    await campaign.gm.run_command("/campaign rules", rule="Nudge after", setting="1h")
    campaign.queue_faces(5, 2)
    reply = await campaign.gm.run_command("/combat start", foe="Ogre AC 10 HP 50")
    _echo, card = reply.followups
    await campaign.ann.click_button(card, "End turn")
    await campaign.env.advance_time(SECONDS_PER_HOUR + 60)
    assert f"your turn**\n{campaign.bob.mention}\n" in get_message_text(
        campaign.channel.last_message
    )
