"""Retrying a reminder until Discord has taken it."""

import itertools
from contextlib import closing

import pytest

from bot.backoff import Backoff
from bot.services.reminders import get_reminders
from bot.services.timers import MAX_RETRY_SECONDS, MIN_RETRY_SECONDS, DeliveryResult, TimerRunner
from bot.store import Store
from bot.times.durations import SECONDS_PER_DAY
from tests.support.command_session import GM, CommandSession, get_text

DUE_TIME = 3_600


class ScriptedChannel:
    """Returns `results` in order, and records the identity of each reminder."""

    def __init__(self, *results):
        self.results = list(results)
        self.identities = []

    async def post_reminder(self, reminder):
        self.identities.append(reminder.identity)
        return self.results.pop(0)


@pytest.fixture
async def store(tmp_path):
    session = CommandSession.start_campaign()
    with closing(session.db):
        session.run_command(GM, "/gm remind", when="1h", text="Play")
        session.db.execute("VACUUM INTO ?", (str(tmp_path / "test.db"),))
    async with Store(tmp_path / "test.db") as store:
        yield store


def list_reminder_channel_ids(store):
    with closing(CommandSession(store.path).db) as db:
        statement = "SELECT body ->> 'channel' FROM records WHERE subject GLOB 'timer.reminder/*'"
        return [channel_id for (channel_id,) in db.execute(statement)]


@pytest.mark.parametrize("failure", [DeliveryResult.OUTAGE, DeliveryResult.FORBIDDEN])
async def test_reminder_is_retried_after_a_delay_with_the_same_identity(store, failure):
    channel = ScriptedChannel(failure, DeliveryResult.DELIVERED)
    runner = TimerRunner(store, lambda _: True, channel.post_reminder)
    for now in DUE_TIME - 1, DUE_TIME, DUE_TIME + MIN_RETRY_SECONDS - 1:
        await runner.fire_due_timers(now)
    assert len(channel.identities) == 1
    assert list_reminder_channel_ids(store)

    for now in DUE_TIME + MIN_RETRY_SECONDS, DUE_TIME + 2 * MAX_RETRY_SECONDS:
        await runner.fire_due_timers(now)
    first_identity, second_identity = channel.identities
    assert first_identity == second_identity
    assert not list_reminder_channel_ids(store)


async def test_reminder_whose_channel_is_gone_is_paused(store):
    channel = ScriptedChannel(DeliveryResult.REJECTED)
    runner = TimerRunner(store, lambda _: True, channel.post_reminder)
    for now in DUE_TIME, DUE_TIME + 2 * MAX_RETRY_SECONDS:
        await runner.fire_due_timers(now)
    assert list_reminder_channel_ids(store) == [0]


def test_backoff_doubles_up_to_its_maximum():
    backoff = Backoff(min_delay=10, max_delay=35)
    for expected_delay in 10, 20, 35, 35:
        backoff.record_failure("key", now=0)
        assert backoff.is_waiting("key", expected_delay - 1)
        assert not backoff.is_waiting("key", expected_delay)
    backoff.reset_delay("key")
    assert not backoff.is_waiting("key", 0)


async def test_repeating_reminder_fires_once_after_an_outage_and_can_still_be_undone(store):
    session = CommandSession(store.path)
    session.interaction_ids = itertools.count(5_000)

    def list_due_times():
        return [reminder.due for reminder in get_reminders(session.create_context()).values()]

    with closing(session.db):
        session.click_button(GM, session.run_command(GM, "/gm remind"), "Cancel 1")
        session.run_command(GM, "/gm remind", when="daily 1am UTC", text="Play")
        channel = ScriptedChannel(DeliveryResult.DELIVERED, DeliveryResult.DELIVERED)
        runner = TimerRunner(store, lambda _: True, channel.post_reminder)
        for day_count in 0, 0, 10, 10:
            await runner.fire_due_timers(DUE_TIME + day_count * SECONDS_PER_DAY)
        assert len(set(channel.identities)) == 2
        assert "then every day in UTC" in get_text(session.run_command(GM, "/gm remind"))
        undo_reply = session.try_undo(GM)
        assert list_due_times() == []
        session.click_button(GM, undo_reply, "Redo")
        assert list_due_times() == [DUE_TIME + 11 * SECONDS_PER_DAY]


async def test_cancelled_repeat_is_restored_with_its_next_due_time_after_a_restart(store):
    session = CommandSession(store.path)
    session.interaction_ids = itertools.count(5_000)
    with closing(session.db):
        session.click_button(GM, session.run_command(GM, "/gm remind"), "Cancel 1")
        session.run_command(GM, "/gm remind", when="every first thursday 1am UTC", text="Play")
        channel = ScriptedChannel(DeliveryResult.DELIVERED)
        for _ in range(2):
            await TimerRunner(store, lambda _: True, channel.post_reminder).fire_due_timers(
                DUE_TIME
            )
        assert len(channel.identities) == 1
        session.click_button(GM, session.run_command(GM, "/gm remind"), "Cancel 1")
        session.try_undo(GM)
        [reminder] = get_reminders(session.create_context()).values()
        assert reminder.due == DUE_TIME + 35 * SECONDS_PER_DAY  # Thursday 5 February 1970
