"""Deleting campaigns and guilds, and deciding when a guild has gone."""

import logging
from collections.abc import Collection
from functools import partial

from bot.models import (
    ChannelCampaignLink,
    CommandSyncState,
    GuildCampaignLink,
    GuildDeletionTimer,
    InactivityTimer,
    PurgeTimer,
)
from bot.store import Store, Transaction
from bot.store.journal import GLOBAL_SCOPE
from bot.store.records import build_record_key
from bot.tenant import SYSTEM_TENANT, Tenant
from bot.times.durations import SECONDS_PER_DAY
from rules.core.campaign import Campaign

log = logging.getLogger(__name__)

DAYS_KEPT_AFTER_REMOVAL = 30
DAYS_KEPT_WHILE_INACTIVE = 365
"""For a guild without the bot user, whose removal of the app Discord does not report."""


def schedule_purge(transaction: Transaction, scope: int, due: int) -> None:
    """Have `scope` purged at `due`, in case the process stops before it has done so itself."""
    transaction.records.put(GLOBAL_SCOPE, PurgeTimer(due=due), scope)


def unlink_campaign(transaction: Transaction, guild_id: int, scope: int, now: int) -> None:
    """Make a campaign unreachable at once. `purge_scope` then deletes its rows."""
    transaction.bulk.write_body(scope, build_record_key(Campaign), None)
    transaction.bulk.write_body(guild_id, build_record_key(GuildCampaignLink, scope), None)
    for key, link in transaction.records.get_all(guild_id, ChannelCampaignLink).items():
        if link.campaign_id == scope:
            transaction.bulk.write_body(guild_id, build_record_key(ChannelCampaignLink, key), None)
    transaction.records.clear_cache()
    schedule_purge(transaction, scope, now)


async def purge_scope(store: Store, scope: int, tenant: Tenant = SYSTEM_TENANT) -> None:
    """Delete every row of an unlinked scope. Call `Store.scrub_file` afterwards."""
    await store.write_in_steps(
        lambda transaction: transaction.retention.delete_scope(scope), tenant
    )
    await store.write(
        lambda transaction: transaction.records.delete(GLOBAL_SCOPE, PurgeTimer, scope)
    )


async def record_guild_removal(store: Store, guild_id: int, now: int) -> None:
    """Start the timer that erases a guild from which the bot user has been removed."""
    await store.write(lambda transaction: _start_removal_timer(transaction, guild_id, now))


async def record_guild_join(store: Store, guild_id: int) -> None:
    """Cancel the erasure timers of a guild that has the bot user."""
    await store.write(lambda transaction: _cancel_erasure_timers(transaction, guild_id))


async def record_activity_without_bot(store: Store, guild_id: int, now: int) -> None:
    """Record that a guild without the bot user is in use, and so has not removed the app."""

    def restart_timer(transaction: Transaction) -> None:
        transaction.records.delete(guild_id, GuildDeletionTimer)
        due = now + DAYS_KEPT_WHILE_INACTIVE * SECONDS_PER_DAY
        transaction.records.put(guild_id, InactivityTimer(due=due))

    await store.write(restart_timer)


async def reconcile_guilds(store: Store, present_ids: Collection[int], now: int) -> None:
    """Set and cancel erasure timers, given the guilds that have the bot user."""

    def list_scopes(transaction: Transaction) -> list[set[int]]:
        record_types = GuildCampaignLink, GuildDeletionTimer, InactivityTimer, CommandSyncState
        return [
            set(transaction.bulk.list_scopes_with(record_type.kind)) for record_type in record_types
        ]

    listed_ids, departed_ids, botless_ids, application_ids = await store.read_on_new_connection(
        list_scopes
    )

    def update_timers(transaction: Transaction) -> None:
        for guild_id in (departed_ids | botless_ids).intersection(present_ids):
            _cancel_erasure_timers(transaction, guild_id)
        # If another application has used this file, its guilds have not removed anything.
        if len(application_ids) != 1:
            return
        for guild_id in listed_ids.difference(present_ids):
            if not transaction.records.get(guild_id, InactivityTimer):
                _start_removal_timer(transaction, guild_id, now)

    await store.write(update_timers)


async def erase_guild(store: Store, guild_id: int, now: int) -> None:
    """Erase a guild's campaigns and rolls, unless its timer has been cancelled meanwhile."""
    scopes = await store.read_on_new_connection(
        lambda transaction: transaction.retention.list_scopes_in_guild(guild_id)
    )

    def unlink_campaigns(transaction: Transaction) -> set[int] | None:
        timers = (
            transaction.records.get(guild_id, GuildDeletionTimer),
            transaction.records.get(guild_id, InactivityTimer),
        )
        if not any(timer and timer.due <= now for timer in timers):
            return None
        # A campaign whose start was undone has entries, but no listing.
        campaign_ids = {scope for scope, is_personal in scopes if not is_personal}
        campaign_ids.update(map(int, transaction.records.get_all(guild_id, GuildCampaignLink)))
        transaction.records.clear_cache()
        for subject in transaction.bulk.list_subjects(guild_id):
            transaction.bulk.write_body(guild_id, subject, None)
        transaction.retention.delete_scope(guild_id)
        for scope in campaign_ids:
            schedule_purge(transaction, scope, now)
        return campaign_ids

    def delete_rolls(user_id: int, transaction: Transaction) -> bool:
        return transaction.retention.delete_personal_rolls(user_id, guild_id)

    if (campaign_ids := await store.write(unlink_campaigns)) is None:
        return
    log.warning("Erasing guild %d, with %d campaigns", guild_id, len(campaign_ids))
    for user_id in (scope for scope, is_personal in scopes if is_personal):
        await store.write_in_steps(partial(delete_rolls, user_id))
    for scope in campaign_ids:
        await purge_scope(store, scope)
    await store.scrub_file()


def _start_removal_timer(transaction: Transaction, guild_id: int, now: int) -> None:
    if not transaction.records.get(guild_id, GuildDeletionTimer):
        due = now + DAYS_KEPT_AFTER_REMOVAL * SECONDS_PER_DAY
        transaction.records.put(guild_id, GuildDeletionTimer(due=due))
        log.info(
            "Guild %d has no bot user: erasing it in %d days", guild_id, DAYS_KEPT_AFTER_REMOVAL
        )


def _cancel_erasure_timers(transaction: Transaction, guild_id: int) -> None:
    transaction.records.delete(guild_id, GuildDeletionTimer)
    transaction.records.delete(guild_id, InactivityTimer)
