"""SQLite persistence. No other package contains SQL, apart from the migration scripts."""

from bot.store.connections import open_scratch_database, open_snapshot
from bot.store.database import Store
from bot.store.transaction import Transaction

__all__ = [
    "Store",
    "Transaction",
    "open_scratch_database",
    "open_snapshot",
]
