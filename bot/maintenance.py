"""Daily maintenance: pruning the journal, and backing up the database."""

import asyncio
import logging
import time
from datetime import timedelta
from functools import partial

from bot.store import Store, Transaction, backups
from bot.times.durations import SECONDS_PER_DAY

log = logging.getLogger(__name__)

RETENTION_DAYS = 90
"""How long a roll stays in the log, and a change can be undone. The ledger is never pruned."""
_INITIAL_DELAY_SECONDS = 600
_POLL_INTERVAL_SECONDS = 3_600


async def run_maintenance_loop(store: Store) -> None:
    """Call `run_daily_maintenance` periodically until cancelled, and log its errors."""
    await asyncio.sleep(_INITIAL_DELAY_SECONDS)
    while True:
        try:
            await run_daily_maintenance(store)
        except Exception:
            log.exception("Daily maintenance failed; retrying in %d s", _POLL_INTERVAL_SECONDS)
        await asyncio.sleep(_POLL_INTERVAL_SECONDS)


async def run_daily_maintenance(store: Store) -> None:
    """Prune and back up `store`, unless that was done less than a day ago.

    The newest daily backup dates the last run, so a restart neither skips nor repeats one.
    """
    daily_backups = await asyncio.to_thread(backups.list_backups, store.path, "daily")
    if daily_backups and backups.get_backup_age(daily_backups[-1]) < timedelta(days=1):
        return
    cutoff = int(time.time()) - RETENTION_DAYS * SECONDS_PER_DAY
    scopes = await store.read_on_new_connection(
        lambda tx: tx.retention.list_scopes_to_prune(cutoff)
    )
    for scope in scopes:
        await store.write_in_steps(partial(_prune_scope, scope, cutoff))
    backup = await asyncio.to_thread(backups.create_backup, store.path, "daily")
    log.info("Backed up to %s", backup)


def _prune_scope(scope: int, cutoff: int, tx: Transaction) -> bool:
    return tx.retention.prune_scope(scope, cutoff)
