"""The queries behind the ledger, and behind the summary of a panel's changes."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from bot.journal import JournalEntry, LedgerEntry, Movement
from bot.store.journal import IS_STANDING_CHANGE
from bot.store.tables import ENTRY_COLUMNS
from rules.core.currency import MONEY_KEY
from rules.core.inventory import ItemStack

MAX_LISTED_MOVEMENTS = 3
"""For each entry of the ledger."""

_MAX_ENTRY_NUMBER = 2**63 - 1
_IS_PUBLIC = "NOT secret AND visibility = 'public'"


class _Balance(NamedTuple):
    """A stack's quantity after the entry `entry_number`."""

    entry_number: int
    quantity: int


class Ledger:
    """The public movements of one scope."""

    def __init__(self, db: sqlite3.Connection, scope: int) -> None:
        self._db = db
        self._scope = scope

    def list_entries(
        self,
        *,
        item_key: str | None,
        user_id: int | None,
        holder: str | None,
        limit: int,
        offset: int,
    ) -> list[JournalEntry]:
        """Return a page of the entries that moved items, newest first.

        `item_key`, `user_id` and `holder` are filters, each of which is ignored if it is None.
        """
        # Not coalesce(), which would prevent the use of the index on the key.
        item_condition = "true" if item_key is None else "key = :item_key"
        rows = self._db.execute(
            f"""SELECT {ENTRY_COLUMNS} FROM movements JOIN journal USING (scope, number)
            WHERE scope = :scope AND quantity != 0 AND {_IS_PUBLIC}
            AND user = coalesce(:user_id, user) AND holder = coalesce(:holder, holder)
            AND {item_condition}
            GROUP BY movements.number ORDER BY movements.number DESC LIMIT :limit OFFSET :offset""",
            {
                "scope": self._scope,
                "user_id": user_id,
                "holder": holder,
                "item_key": item_key,
                "limit": limit,
                "offset": offset,
            },
        )
        return list(map(JournalEntry._make, rows))

    def load_movements(
        self, entries: Sequence[JournalEntry], holder: str, item_key: str | None
    ) -> list[LedgerEntry]:
        """Return `entries`, which are newest first, each with its movements for `holder`."""
        balances: dict[str, _Balance] = {}
        ledger_entries = []
        for entry in entries:
            rows = self._db.execute(
                """SELECT key, coalesce(after, before) ->> 0, quantity FROM movements
                WHERE scope = ? AND number = ? AND holder = ? AND key = coalesce(?, key)
                AND quantity != 0 AND NOT secret ORDER BY key != ?, key""",
                (self._scope, entry.number, holder, item_key, MONEY_KEY),
            ).fetchall()
            movements = []
            for key, name, quantity in rows[:MAX_LISTED_MOVEMENTS]:
                later_balance = balances.get(key) or self._get_current_balance(holder, key)
                balances[key] = self._rewind_balance(holder, key, later_balance, entry.number)
                movements.append(Movement(name, quantity, balances[key].quantity))
            ledger_entries.append(LedgerEntry(entry, movements, len(rows) - len(movements)))
        return ledger_entries

    def list_item_names(self) -> list[str]:
        """Return the name of every item in the ledger, including those that nobody has now."""
        rows = self._db.execute(
            f"""SELECT coalesce(after, before) ->> 0
            FROM movements JOIN journal USING (scope, number)
            WHERE scope = ? AND {_IS_PUBLIC} GROUP BY key""",
            (self._scope,),
        )
        return [name for [name] in rows]

    def sum_movements(self, holder: str, user_id: int, numbers: range) -> list[ItemStack]:
        """Return the net changes to `holder` of the standing entries `numbers` of `user_id`."""
        rows = self._db.execute(
            f"""SELECT coalesce(after, before) ->> 0, sum(quantity)
            FROM movements JOIN journal USING (scope, number)
            WHERE scope = ? AND number >= ? AND number < ? AND holder = ? AND user = ?
            AND {_IS_PUBLIC} AND {IS_STANDING_CHANGE}
            GROUP BY +key HAVING sum(quantity) != 0 ORDER BY +key""",
            (self._scope, numbers.start, numbers.stop, holder, user_id),
        )
        return [ItemStack(name, quantity=quantity) for name, quantity in rows]

    def list_change_summaries(self, user_id: int, numbers: range) -> list[str]:
        """Return the summaries of the standing, public, unrolled entries `numbers` of `user_id`."""
        rows = self._db.execute(
            f"""SELECT summary FROM journal WHERE scope = ? AND number >= ? AND number < ?
            AND +user = ? AND visibility = 'public' AND faces IS NULL AND request IS NULL
            AND {IS_STANDING_CHANGE} ORDER BY number""",
            (self._scope, numbers.start, numbers.stop, user_id),
        )
        return [summary for [summary] in rows]

    def _get_current_balance(self, holder: str, key: str) -> _Balance:
        [quantity] = self._db.execute(
            """SELECT coalesce(sum(quantity), 0) FROM stacks
            WHERE scope = ? AND holder = ? AND key = ?""",
            (self._scope, holder, key),
        ).fetchone()
        return _Balance(_MAX_ENTRY_NUMBER, quantity)

    def _rewind_balance(
        self, holder: str, key: str, later_balance: _Balance, entry_number: int
    ) -> _Balance:
        """Return the balance after `entry_number`, by subtracting the movements since."""
        [difference] = self._db.execute(
            """SELECT coalesce(sum(quantity), 0) FROM movements INDEXED BY movements_by_item
            WHERE scope = ? AND key = ? AND number > ? AND number <= ? AND holder = ?""",
            (self._scope, key, entry_number, later_balance.entry_number, holder),
        ).fetchone()
        return _Balance(entry_number, later_balance.quantity - difference)
