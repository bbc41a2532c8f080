"""Firing the stored timers that are due: reminders, purges and the erasure of guilds."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.backoff import Backoff
from bot.models import (
    GuildDeletionTimer,
    IdleReminderTimer,
    InactivityTimer,
    PurgeTimer,
    Reminder,
)
from bot.services import retention, throw_requests, turns
from bot.services.channel_links import list_channel_ids
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.services.members import filter_pingable
from bot.store import Store, Transaction
from bot.store.bulk import DueTimer
from bot.times.schedules import get_next_due
from rules.core.campaign import Membership
from rules.dice import roll_system_dice

MIN_RETRY_SECONDS = 15
MAX_RETRY_SECONDS = 900


@dataclass(frozen=True, slots=True)
class DueReminder:
    identity: str
    """The same in every attempt to post this reminder, and different for any other."""
    timer: Reminder | IdleReminderTimer
    user_ids: list[int]
    """The users to ping."""


class DeliveryResult(Enum):
    DELIVERED = auto()
    OUTAGE = auto()
    """Discord could not be reached, or failed."""
    FORBIDDEN = auto()
    """The bot lacks a permission, which it may yet be granted."""
    REJECTED = auto()
    """The channel is gone, or Discord will never accept the message there."""


class TimerRunner:
    """A reminder stays stored until it is delivered, so that an outage or a crash can't lose it."""

    def __init__(
        self,
        store: Store,
        has_bot_user: Callable[[int], bool],
        post_reminder: Callable[[DueReminder], Awaitable[DeliveryResult]],
    ) -> None:
        self._store = store
        self._has_bot_user = has_bot_user
        self._post_reminder = post_reminder
        self._backoff = Backoff[DueTimer](MIN_RETRY_SECONDS, MAX_RETRY_SECONDS)

    async def fire_due_timers(self, now: int) -> None:
        """Fire every timer that is due at the Unix time `now`."""
        store = self._store
        for timer in await store.read(lambda transaction: transaction.bulk.list_due_timers(now)):
            kind, _, key = timer.subject.partition("/")
            if kind == PurgeTimer.kind:
                await retention.purge_scope(store, int(key))
                await store.scrub_file()
            elif kind not in {GuildDeletionTimer.kind, InactivityTimer.kind}:
                await self._fire_reminder(timer, now)
            elif self._has_bot_user(timer.scope):
                await retention.record_guild_join(store, timer.scope)
            else:
                await retention.erase_guild(store, timer.scope, now)

    async def _fire_reminder(self, timer: DueTimer, now: int) -> None:
        if self._backoff.is_waiting(timer, now):
            return
        reminder = await self._store.read(partial(_build_due_reminder, timer, now))
        result = await self._post_reminder(reminder) if reminder else DeliveryResult.DELIVERED
        # A GM's reminder is never discarded. One for an idle turn is retried only in an outage.
        is_set_by_gm = reminder is not None and isinstance(reminder.timer, Reminder)
        if result is DeliveryResult.OUTAGE or (result is DeliveryResult.FORBIDDEN and is_set_by_gm):
            self._backoff.record_failure(timer, now)
            return
        self._backoff.reset_delay(timer)
        should_pause = result is DeliveryResult.REJECTED and is_set_by_gm
        await self._store.write(partial(_finish_timer, timer, now, should_pause=should_pause))


def _load_unchanged(
    timer: DueTimer, transaction: Transaction
) -> Reminder | IdleReminderTimer | None:
    """Return the record of `timer`, unless it has been changed or deleted since it was listed."""
    kind, _, key = timer.subject.partition("/")
    record: Reminder | IdleReminderTimer | None
    if kind == IdleReminderTimer.kind:
        record = transaction.records.get(timer.scope, IdleReminderTimer, key)
    else:
        record = transaction.records.get(timer.scope, Reminder, key)
    return record if record and record == record.model_validate_json(timer.body) else None


def _finish_timer(
    timer: DueTimer, now: int, transaction: Transaction, *, should_pause: bool
) -> None:
    """Pause `timer`, delete it or, if it repeats, skip to its first occurrence after `now`."""
    if not (record := _load_unchanged(timer, transaction)):
        return
    transaction.records.clear_cache()
    if isinstance(record, Reminder) and record.recurrence and not should_pause:
        due = get_next_due(record.recurrence, now)
        transaction.bulk.reschedule_timer(timer.scope, timer.subject, due)
        return
    paused_record = record.model_copy(update={"channel_id": 0})
    body = paused_record.model_dump_json(exclude_defaults=True) if should_pause else None
    transaction.bulk.write_body(timer.scope, timer.subject, body)


def _build_due_reminder(timer: DueTimer, now: int, transaction: Transaction) -> DueReminder | None:
    """Return the reminder to post for `timer`, or None if it is no longer relevant."""
    if not (record := _load_unchanged(timer, transaction)):
        return None
    interaction = InteractionInfo.for_system(record.guild_id, record.channel_id, now)
    context = CommandContext(transaction, interaction, roll_system_dice)
    context.switch_campaign(timer.scope)
    is_archived = not list_channel_ids(context)
    if is_archived:
        return None
    user_ids = filter_pingable(context, _list_recipient_ids(context, record))
    if not user_ids and isinstance(record, IdleReminderTimer):
        return None
    identity = f"{timer.scope}/{timer.subject}/{record.due}/{record.channel_id}"
    return DueReminder(identity, record, user_ids)


def _list_recipient_ids(context: CommandContext, timer: Reminder | IdleReminderTimer) -> list[int]:
    if isinstance(timer, Reminder):
        return timer.user_ids or context.records.list_ids(Membership)
    if timer.request_id:
        return throw_requests.list_awaited_user_ids(context, timer.request_id)
    combat = context.combats.get_by_channel(timer.channel_id)
    return turns.list_awaited_user_ids(context, combat) if combat and combat.is_contested else []
