"""A game's catalogue of items, and the reference entries that users can look up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Final

from pydantic import Field, NonNegativeFloat, NonNegativeInt

from rules.actions import UserAction
from rules.core.bounds import Bounds
from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.models import TableRow
from rules.core.name_matching import build_not_found_error, find_by_name, normalize_name
from rules.core.number_parsing import MAX_AMOUNT
from rules.markdown import Text, format_free_text

_NOT_FOUND_PREFIX = "The catalogue has no"
GM_DECIDES_LABEL = "The GM decides"
"""Marks an effect that the bot describes, but does not apply."""


class Item(TableRow):
    """An entry of a catalogue. A game's subclasses add the fields of weapons and armour."""

    name: str
    category: str = "Gear"
    price: Annotated[NonNegativeInt, Bounds(0, MAX_AMOUNT)] | None = None
    """None if the book gives no price, so that the GM must set one."""
    encumbrance: NonNegativeFloat = 0
    slot: str = ""
    """The slot that it occupies when equipped, if any. A slot holds one item."""
    effect: str = ""
    unofficial_note: str = Field(default="", alias="ours")
    """The values that the book omits and this project supplies. It is labelled as unofficial."""
    is_gm_decided: bool = Field(default=False, alias="gm_decides")
    """Whether `effect`, or a part of it that it names, is narrative and so not applied."""
    aliases: tuple[str, ...] = ()
    """The book's other names for it."""

    @property
    def is_vehicle(self) -> bool:
        """Whether it becomes one of the party's containers when it is acquired."""
        return False

    def list_attributes(self) -> list[str]:
        """Return the item's statistics, as one short phrase for each."""
        return []


class Catalogue[I: Item]:
    """Items by normalized name. A later item replaces an earlier one that has the same key."""

    def __init__(self, items: Iterable[I]) -> None:
        self.by_key: Final[Mapping[str, I]] = {normalize_name(item.name): item for item in items}
        self._by_alias_key: Final[Mapping[str, I]] = {
            normalize_name(alias): item for item in self for alias in item.aliases
        }

    def __iter__(self) -> Iterator[I]:
        return iter(self.by_key.values())

    def get(self, name: str) -> I | None:
        """Return the item `name`, in any spelling, or None. It mirrors `Mapping.get`."""
        return self.by_key.get(normalize_name(name))

    def __getitem__(self, name: str) -> I:
        """Return the item with the full name or alias `name`, or raise `UserError`."""
        if item := self.get(name) or self._by_alias_key.get(normalize_name(name)):
            return item
        raise build_not_found_error(name, (item.name for item in self), _NOT_FOUND_PREFIX)

    def find_item(self, query: str) -> I:
        """Return the only item that the typed `query` matches, or raise `NameResolutionError`."""
        if item := self.get(query) or self._by_alias_key.get(normalize_name(query)):
            return item
        hint = ""
        if not self.by_key:
            hint = f"This game has no price list. Add things with {UserAction.ADD_ITEM}."
        return find_by_name(query, {item.name: item for item in self}, _NOT_FOUND_PREFIX, hint)


@dataclass(frozen=True, slots=True)
class LookupEntry:
    """A reference entry that users can look up by name."""

    name: str
    kind: str
    """The category that is displayed beside the name."""
    lines: Sequence[Text]
    aliases: Sequence[str] = ()
    """Other names by which it can be looked up."""
    is_creature: bool = False
    is_gm_decided: bool = False
    """Whether what it describes is narrative, and so not applied."""


def format_price(item: Item, currency: Currency) -> str:
    """Return the price of `item`, or a phrase that says that it has none."""
    return "the GM sets the price" if item.price is None else currency.format_amount(item.price)


def build_item_entry(item: Item, currency: Currency = DEFAULT_CURRENCY) -> LookupEntry:
    """Return the entry that shows the price, the attributes and the effect of `item`."""
    lines: list[Text] = [
        f"{format_price(item, currency)} · encumbrance {item.encumbrance:g}",
        " · ".join(item.list_attributes()),
        format_free_text(item.effect),
    ]
    if item.unofficial_note:
        lines.append(t"-# Ours, not the book's: {item.unofficial_note}")
    lines = [line for line in lines if line]
    return LookupEntry(
        item.name, item.category, lines, item.aliases, is_gm_decided=item.is_gm_decided
    )
