"""Parsers for text that is copied from a paper sheet: lists, scores, gear and stat lines."""

import re
from collections.abc import Collection, Iterator

from rules.core.catalogue import Catalogue, Item
from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.inventory import Inventory, ItemStack, validate_stack
from rules.core.item_lists import EMPTY_ITEM_KEYS, parse_item_list
from rules.core.name_matching import normalize_name, normalize_whitespace
from rules.core.number_parsing import MAX_QUOTED_LENGTH
from rules.errors import UserError

_LIST_SEPARATOR = re.compile(r"[;\n]|,(?![0-9])")
_PARENTHESIZED_TEXT = re.compile(r"\([^)]*\)")
_SIGNED_INTEGER = re.compile(r"(?<![0-9])[-+−]?[0-9]+")
_NAMED_BONUS = re.compile(r"(?P<name>.+?)\s*:?\s*(?P<bonus>[-+−]?\s*[0-9]+)")


def split_list(text: str) -> list[str]:
    """Return the items between the commas, semicolons or lines of `text`. "None" is omitted."""
    items = (
        normalize_whitespace(part).strip("•* ").removeprefix("- ")
        for part in _LIST_SEPARATOR.split(text)
    )
    return [item for item in items if normalize_name(item) not in EMPTY_ITEM_KEYS]


def parse_scores(text: str, names: Collection[str]) -> dict[str, str]:
    """Return the text of the score for each of `names`. Raises `UserError` unless each has one.

    The scores are either all labelled, in any order, or all unlabelled, in the order of `names`.
    """
    text = _PARENTHESIZED_TEXT.sub("", text)  # bonuses, as in "16 (+2)"
    labelled_pattern = rf"({'|'.join(names)})[a-z]*[^\w+−-]*([-+−]?[0-9]+)"
    names_by_label = {name.casefold(): name for name in names}
    labelled_scores = {
        names_by_label[label.casefold()]: score
        for label, score in re.findall(labelled_pattern, text, re.IGNORECASE)
    }
    scores = _SIGNED_INTEGER.findall(text)
    if len(scores) != len(names) or (labelled_scores and len(labelled_scores) != len(names)):
        raise UserError(
            f"Give {len(names)} numbers: {' '.join(names)}, in that order or each by name."
        )
    return labelled_scores or dict(zip(names, scores, strict=True))


def parse_bonuses(text: str, noun: str) -> Iterator[tuple[str, str]]:
    """Yield each name and the text of its bonus, from a list such as "Tracking +2, Handgun +1".

    Raises `UserError` for an item that has no bonus, and calls the item a `noun`.
    """
    for item in split_list(text):
        if not (match := _NAMED_BONUS.fullmatch(item)):
            raise UserError(
                f"Give each {noun} its number, as in Climb +2. "
                f"“{item[:MAX_QUOTED_LENGTH]}” has none."
            )
        yield match["name"], match["bonus"]


def parse_gear(
    text: str, catalogue: Catalogue[Item], currency: Currency = DEFAULT_CURRENCY
) -> Iterator[ItemStack]:
    """Yield each stack in a list such as "Auto Gun, 2 Med Kits, Flare x3", or raise `UserError`."""

    def get_known_name(name: str) -> str | None:
        return item.name if (item := catalogue.get(name)) else None

    for entry in parse_item_list(text, get_known_name, currency):
        stack = ItemStack(entry.name, quantity=entry.quantity or 1)
        yield validate_stack(catalogue, stack, is_gm=True, currency=currency)


def describe_unknown_items(gear: Inventory, catalogue: Catalogue[Item]) -> list[str]:
    """Return a line that names any items that the rules ignore, in case they are misspelled."""
    names = [stack.name for key, stack in gear.list_items().items() if key not in catalogue.by_key]
    return [f"Not in the catalogue: {', '.join(names)}"] if names and catalogue.by_key else []
