"""Stored item stacks, and the deltas that record their changes."""

import json
import sqlite3
from collections.abc import ItemsView, Iterator, Mapping, MutableMapping, Sequence, ValuesView
from typing import NamedTuple, override

from bot.store.tables import STACK_COLUMNS, STACKS
from rules.core.catalogue import Item
from rules.core.currency import MONEY_KEY
from rules.core.inventory import ItemStack

_EMPTY_STACK = ItemStack("")
_SELECT_STACK = f"SELECT {STACK_COLUMNS} FROM stacks WHERE scope = ? AND holder = ? AND key = ?"
# Not REPLACE, which would skip the triggers that count a campaign's storage.
_UPSERT_STACK = f"""{STACKS.build_insert()} ON CONFLICT DO UPDATE SET
    name = excluded.name, note = excluded.note, price = excluded.price,
    encumbrance = excluded.encumbrance, quantity = excluded.quantity,
    claimed = excluded.claimed, spent = excluded.spent"""
_DELETE_STACK = "DELETE FROM stacks WHERE scope = ? AND holder = ? AND key = ?"

type StackRow = tuple[str, str, ItemStack | None]
"""A holder, a key, and the stack to store there or None to delete it."""


class InventoryDelta(NamedTuple):
    """A row of `movements`: the differences in one stack's counts, and its old and new labels."""

    holder: str
    key: str
    quantity: int
    claimed: int
    spent: int
    before: str | None
    after: str | None
    is_secret: bool
    """Whether it is omitted from the ledger, as a foe's gear is."""


class InventoryTotals(NamedTuple):
    """The list price and the encumbrance of all of a holder's items."""

    value: int
    load: float


class StoredStacks(MutableMapping[str, ItemStack]):
    """The stacks of one holder, by key. Rows are read on demand, and written immediately."""

    def __init__(self, db: sqlite3.Connection, scope: int, holder: str, *, is_secret: bool) -> None:
        self._db = db
        self._scope = scope
        self._holder = holder
        self._is_secret = is_secret
        self._cached_stacks: dict[str, ItemStack] | None = None
        """Every stack of the holder, or None until an operation needs them all."""
        self._original_stacks: dict[str, ItemStack | None] = {}
        self._written_stacks: dict[str, ItemStack | None] = {}

    def __getitem__(self, key: str) -> ItemStack:
        if self._cached_stacks is not None:
            return self._cached_stacks[key]
        row = self._db.execute(_SELECT_STACK, (self._scope, self._holder, key)).fetchone()
        if row is None:
            raise KeyError(key)
        return ItemStack._make(row)

    def __setitem__(self, key: str, stack: ItemStack) -> None:
        self._track_write(key, stack)
        self._db.execute(_UPSERT_STACK, (self._scope, self._holder, key, *stack))
        if self._cached_stacks is not None:
            self._cached_stacks[key] = stack

    def __delitem__(self, key: str) -> None:
        self._track_write(key, None)
        self._db.execute(_DELETE_STACK, (self._scope, self._holder, key))
        if self._cached_stacks is not None:
            del self._cached_stacks[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._load_stacks())

    def __len__(self) -> int:
        # Counting the rows before each of many insertions would take quadratic time.
        if self._cached_stacks is not None or len(self._written_stacks) > 1:
            return len(self._load_stacks())
        [stack_count] = self._db.execute(
            "SELECT count(*) FROM stacks WHERE scope = ? AND holder = ?",
            (self._scope, self._holder),
        ).fetchone()
        return int(stack_count)

    @override
    def items(self) -> ItemsView[str, ItemStack]:
        return self._load_stacks().items()

    @override
    def values(self) -> ValuesView[ItemStack]:
        return self._load_stacks().values()

    def list_items(self, limit: int, offset: int) -> list[tuple[str, ItemStack]]:
        """Return one page of the keys and stacks, apart from money, without reading the rest."""
        rows = self._db.execute(
            f"""SELECT key, {STACK_COLUMNS} FROM stacks WHERE scope = ? AND holder = ? AND key != ?
            ORDER BY key LIMIT ? OFFSET ?""",
            (self._scope, self._holder, MONEY_KEY, limit, offset),
        )
        return [(key, ItemStack._make(values)) for key, *values in rows]

    def compute_totals(self, items_by_key: Mapping[str, Item]) -> InventoryTotals:
        """Return the totals, loading only the stacks that are in the catalogue `items_by_key`."""
        value, load = self._db.execute(
            """SELECT total(quantity * price), total(quantity * encumbrance) FROM stacks
            WHERE scope = ? AND holder = ? AND key != ?""",
            (self._scope, self._holder, MONEY_KEY),
        ).fetchone()
        rows = self._db.execute(
            """SELECT key, quantity, price, encumbrance FROM stacks
            WHERE scope = ? AND holder = ? AND key IN (SELECT value FROM json_each(?))""",
            (self._scope, self._holder, json.dumps(list(items_by_key))),
        )
        for key, quantity, price, encumbrance in rows:
            if price is None:
                value += quantity * (items_by_key[key].price or 0)
            if encumbrance is None:
                load += quantity * items_by_key[key].encumbrance
        return InventoryTotals(round(value), load)

    @property
    def is_changed(self) -> bool:
        return self._original_stacks != self._written_stacks

    def iter_deltas(self) -> Iterator[InventoryDelta]:
        """Yield the net change of each stack that has been written through this mapping."""
        for key, before in self._original_stacks.items():
            after = self._written_stacks[key]
            if after != before:
                yield build_delta(self._holder, key, before, after, is_secret=self._is_secret)

    def _track_write(self, key: str, stack: ItemStack | None) -> None:
        if key not in self._original_stacks:
            self._original_stacks[key] = self.get(key)
        self._written_stacks[key] = stack

    def _load_stacks(self) -> dict[str, ItemStack]:
        if self._cached_stacks is None:
            rows = self._db.execute(
                f"SELECT key, {STACK_COLUMNS} FROM stacks WHERE scope = ? AND holder = ?",
                (self._scope, self._holder),
            )
            self._cached_stacks = {row[0]: ItemStack._make(row[1:]) for row in rows}
        return self._cached_stacks


def write_stacks(db: sqlite3.Connection, scope: int, rows: Sequence[StackRow]) -> None:
    """Store or delete the stack of each of `rows`, without tracking the changes."""
    deletions = ((scope, holder, key) for holder, key, stack in rows if stack is None)
    upserts = ((scope, holder, key, *stack) for holder, key, stack in rows if stack is not None)
    db.executemany(_DELETE_STACK, deletions)
    db.executemany(_UPSERT_STACK, upserts)


def build_delta(
    holder: str,
    key: str,
    before: ItemStack | None,
    after: ItemStack | None,
    *,
    is_secret: bool = False,
) -> InventoryDelta:
    """Return the difference between two states of a stack. None is a stack that does not exist."""
    old_stack = before or _EMPTY_STACK
    new_stack = after or _EMPTY_STACK
    return InventoryDelta(
        holder,
        key,
        new_stack.quantity - old_stack.quantity,
        new_stack.claimed - old_stack.claimed,
        new_stack.spent - old_stack.spent,
        serialize_label(before),
        serialize_label(after),
        is_secret,
    )


def serialize_label(stack: ItemStack | None) -> str | None:
    """Return the label of `stack`: a JSON array of its fields that are not counts."""
    if stack is None:
        return None
    encumbrance = None if stack.encumbrance is None else float(stack.encumbrance)
    return json.dumps([stack.name, stack.note, stack.price, encumbrance])


def apply_label(stack: ItemStack, label: str) -> ItemStack:
    """Return a stack with the counts of `stack` and the other fields of `label`."""
    name, note, price, encumbrance = json.loads(label)
    return ItemStack(name, note, price, encumbrance, stack.quantity, stack.claimed, stack.spent)
