"""The stacks of items and money that a character or a container holds, and transfers of them."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.actions import UserAction
from rules.core.catalogue import Catalogue, Item
from rules.core.currency import DEFAULT_CURRENCY, MONEY_KEY, MONEY_NAME, Currency
from rules.core.name_matching import (
    build_not_found_error,
    match_name,
    normalize_name,
    validate_length,
    validate_name,
)
from rules.core.number_parsing import MAX_AMOUNT, validate_range
from rules.errors import UserError
from rules.markdown import truncate_text

MAX_ITEM_QUANTITY = 1_000_000
MAX_CONTAINER_KINDS = 5_000
MAX_CARRIED_KINDS = 200
MAX_ITEM_NOTE_LENGTH = 300


class ItemStack(NamedTuple):
    """A quantity of one kind of item, or of money. The field names are persisted."""

    name: str
    note: str = ""
    price: int | None = None
    """The price of one unit, or None to use the catalogue's."""
    encumbrance: float | None = None
    """The encumbrance of one unit, or None to use the catalogue's."""
    quantity: int = 0
    claimed: int = 0
    """How many units a player added, and so cannot sell without the GM's approval."""
    spent: int = 0
    """The charges or shots that have been used from the unit in use."""

    @property
    def has_valid_counts(self) -> bool:
        """Whether the counts are consistent. A quantity of 0 represents a deleted stack."""
        is_spent_valid = self.spent == 0 or (self.spent > 0 and self.quantity > 0)
        return 0 <= self.claimed <= self.quantity and is_spent_valid

    @property
    def is_money(self) -> bool:
        return self.name == MONEY_NAME

    def format_quantity(self, currency: Currency) -> str:
        """Return the name with the quantity, such as "3 × Flare" or "50 Cr"."""
        if self.is_money:
            return currency.format_amount(self.quantity)
        return self.name if self.quantity == 1 else f"{self.quantity:,} × {self.name}"

    def __str__(self) -> str:
        return self.format_quantity(DEFAULT_CURRENCY)


@dataclass(frozen=True, slots=True)
class Encumbrance:
    """A character's load, in the game's own unit."""

    carried: float
    limit: float | None
    """None in a game that sets no limit."""
    penalty: str = ""
    """A description of the effect of the load, if it has one."""


@dataclass(slots=True)
class Inventory:
    """The stacks of one character or container."""

    name: str
    """The holder's name, for error messages."""
    stacks: MutableMapping[str, ItemStack] = field(default_factory=dict)
    """The key of a stack is `normalize_name(stack.name)`."""
    max_kind_count: int = MAX_CARRIED_KINDS
    currency: Currency = DEFAULT_CURRENCY

    @property
    def credits(self) -> int:
        """The amount of money."""
        return stack.quantity if (stack := self.stacks.get(MONEY_KEY)) else 0

    @property
    def kind_count(self) -> int:
        """The number of stacks, apart from the money."""
        stack_count = len(self.stacks)
        return stack_count - 1 if self.credits else stack_count

    def list_items(self) -> dict[str, ItemStack]:
        """Return every stack apart from the money, in order of key."""
        return {key: stack for key, stack in sorted(self.stacks.items()) if key != MONEY_KEY}

    def list_names(self) -> list[str]:
        """Return the name of every stack. Money has the name of the currency."""
        return [
            self.currency.name if stack.is_money else stack.name for stack in self.stacks.values()
        ]

    def resolve_key(self, name: str) -> str:
        """Return the key of the stack that `name` refers to. An item precedes the currency."""
        key = normalize_name(name)
        return MONEY_KEY if self.currency.matches_name(name) and key not in self.stacks else key

    def resolve_name(self, query: str) -> str:
        """Return the full name for the typed `query`, or raise `NameResolutionError`.

        The currency resolves even if there is no money.
        """
        return MONEY_NAME if self.resolve_key(query) == MONEY_KEY else self.find_stack(query).name

    def find_stack(self, query: str) -> ItemStack:
        """Return the only stack that the typed `query` matches, or raise `NameResolutionError`."""
        key = self.resolve_key(query)
        if key == MONEY_KEY or key in self.stacks:
            return self.require_stack(query)
        name = match_name(query, self.list_names(), f"{self.name} has no", self._get_empty_hint())
        return self.require_stack(name)

    def require_stack(self, name: str) -> ItemStack:
        """Return the stack with the key of the full `name`, or raise `NameNotFoundError`."""
        if stack := self.stacks.get(self.resolve_key(name)):
            return stack
        error_prefix = f"{self.name} has no"
        raise build_not_found_error(name, self.list_names(), error_prefix, self._get_empty_hint())

    def _get_empty_hint(self) -> str:
        return "" if self.stacks else "It holds nothing yet."

    def add_stack(self, stack: ItemStack) -> None:
        """Add `stack`, merging it with one of the same key. Raises `UserError` past a limit."""
        if not stack.quantity:
            return
        key = normalize_name(stack.name)
        if existing_stack := self.stacks.get(key):
            stack = _merge_stacks(existing_stack, stack)
        elif key != MONEY_KEY and self.kind_count >= self.max_kind_count:
            raise UserError(
                f"{self.name} has {self.max_kind_count:,} kinds of item, the most allowed."
            )
        max_quantity = MAX_AMOUNT if key == MONEY_KEY else MAX_ITEM_QUANTITY
        if stack.quantity > max_quantity:
            limit_text = stack._replace(quantity=max_quantity).format_quantity(self.currency)
            raise UserError(f"{self.name} can have {limit_text} at most.")
        self.stacks[key] = stack

    def remove_stack(self, name: str, quantity: int, *, prefers_claimed: bool = True) -> ItemStack:
        """Remove and return `quantity` units of `name`. Raises `UserError` if there are too few.

        `name` is a full name, as from `resolve_name`. Claimed units are removed first if
        `prefers_claimed`, and otherwise last. The unit in use, with its spent charges, is the last.
        """
        key = self.resolve_key(name)
        if key == MONEY_KEY:
            stack = self.stacks.get(key, build_money_stack(0))
        else:
            stack = self.require_stack(name)
        validate_range(quantity, "A quantity", 1, MAX_AMOUNT)
        if quantity > stack.quantity:
            raise UserError(
                f"{self.name} has only {stack.format_quantity(self.currency)}, not {quantity:,}."
            )
        remaining_quantity = stack.quantity - quantity
        if not remaining_quantity:
            del self.stacks[key]
            return stack
        if prefers_claimed:
            claimed_count = min(quantity, stack.claimed)
        else:
            claimed_count = max(0, stack.claimed - remaining_quantity)
        self.stacks[key] = stack._replace(
            quantity=remaining_quantity, claimed=stack.claimed - claimed_count
        )
        return stack._replace(quantity=quantity, claimed=claimed_count, spent=0)

    def spend_charges(self, key: str, charge_count: int) -> None:
        """Use charges from the unit in use of the stack `key`. A negative count restores them."""
        stack = self.stacks[key]
        self.stacks[key] = stack._replace(spent=stack.spent + charge_count)

    def consume_charges(self, key: str, charge_count: int, capacity: int) -> None:
        """Use charges from the stack `key`, and remove a unit for every `capacity` of them."""
        stack = self.stacks[key]
        emptied_count, spent_count = divmod(stack.spent + charge_count, capacity)
        if emptied_count:
            self.remove_stack(key, min(emptied_count, stack.quantity))
        if key in self.stacks:
            self.stacks[key] = self.stacks[key]._replace(spent=spent_count)


def transfer_item(
    name: str, quantity: int, *, source: Inventory, destination: Inventory
) -> ItemStack:
    """Move `quantity` units of the typed `name`, and return them, or raise `UserError`."""
    if source is destination:
        raise UserError(f"{destination.name} can't be both where it comes from and where it goes.")
    stack = source.remove_stack(source.resolve_name(name), quantity, prefers_claimed=False)
    destination.add_stack(stack)
    return stack


def build_money_stack(amount: int) -> ItemStack:
    return ItemStack(MONEY_NAME, quantity=amount)


def validate_stack(
    catalogue: Catalogue[Item],
    stack: ItemStack,
    *,
    is_gm: bool,
    currency: Currency = DEFAULT_CURRENCY,
) -> ItemStack:
    """Return the user's `stack` with the catalogue's spelling, or raise `UserError` if invalid.

    Unless the user `is_gm`, all of it is claimed, and it cannot override the catalogue.
    """
    name = validate_name(stack.name, "An item's name")
    if currency.matches_name(name):
        raise UserError(f"Money is not an item. The GM adds it with {UserAction.ADD_MONEY}.")
    if item := catalogue.get(name):
        name = item.name
        if not is_gm or stack.price == item.price:
            stack = stack._replace(price=None)
        if not is_gm or stack.encumbrance == item.encumbrance:
            stack = stack._replace(encumbrance=None)
    return stack._replace(
        name=name,
        note=validate_length(stack.note, "A note", MAX_ITEM_NOTE_LENGTH),
        quantity=validate_range(stack.quantity, "A quantity", 1, MAX_ITEM_QUANTITY),
        claimed=stack.claimed if is_gm else stack.quantity,
        spent=stack.spent if is_gm else 0,
    )


def get_stack_encumbrance(stack: ItemStack, item: Item | None) -> float:
    """Return the encumbrance of all of `stack`, whose entry in the catalogue is `item`."""
    if stack.encumbrance is not None:
        return stack.encumbrance * stack.quantity
    return item.encumbrance * stack.quantity if item else 0


def _merge_stacks(existing: ItemStack, added: ItemStack) -> ItemStack:
    return ItemStack(
        name=existing.name,
        note=_merge_notes(existing.note, added.note),
        price=added.price if existing.price is None else existing.price,
        encumbrance=added.encumbrance if existing.encumbrance is None else existing.encumbrance,
        quantity=existing.quantity + added.quantity,
        claimed=existing.claimed + added.claimed,
        spent=existing.spent + added.spent,
    )


def _merge_notes(existing: str, added: str) -> str:
    if added in existing:
        return existing
    if existing in added:
        return added
    return truncate_text(f"{existing}; {added}", MAX_ITEM_NOTE_LENGTH)
