"""Parsing of a list of items and money, such as "Rope, 2 flares, Med Kit x3 and 500 Cr"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.currency import DEFAULT_CURRENCY, MONEY_KEY, MONEY_NAME, Currency
from rules.core.name_matching import MAX_NAME_LENGTH, normalize_name, normalize_whitespace
from rules.core.number_parsing import MAX_QUOTED_LENGTH, normalize_width, parse_decimal, parse_int
from rules.core.number_words import QuantifiedName, split_quantity_words
from rules.core.plurals import NameLookup, find_inflected_name, list_singulars
from rules.errors import UserError
from rules.markdown import truncate_text

MAX_ITEM_LIST_LENGTH = 4_000
EMPTY_ITEM_KEYS = frozenset({"", "none", "no", "-"})
"""The normalized entries that stand for an empty list."""
_MONEY_WORDS = frozenset({MONEY_KEY, DEFAULT_CURRENCY.unit.lower(), "gp"})
_MAX_ENTRY_LENGTH = 2 * MAX_NAME_LENGTH

_QUOTED = r"[\"“”„«](?P<name>[^\"“”„«»]+)[\"“”»]"
_NUMBER = r"[0-9]{1,3}(?:[ '’][0-9]{3})+|[0-9]+(?:[.,][0-9]+)*k?"
_UNIT = r"ft|foot|feet|in|inch(?:es)?|yards?|[ckm]?m|met(?:er|re)s?|k?g|lbs?|oz|m?l|gauge"
_QUOTED_NAME = re.compile(_QUOTED)
_ENTRY_TOKEN = re.compile(
    rf"(?<![\w.]){_QUOTED}|\([^()]*\)|[0-9],(?=[0-9]{{3}}(?![0-9]))"
    r"|(?P<separator>[,;\uff0c\uff1b、•](?: ?(?:and|&) )?"
    r"| (?:and|&) (?=\d|an? )| \+ (?=\d[\d.,]* ?[^\W\d]))",
    re.IGNORECASE,
)
"""A separator, or text in which a comma is not one."""
_CONJUNCTION = re.compile(r" (?:and|&) ", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^(?:[-–—*•·◦▪]|[0-9]{1,2}[.)]) ")
_MEASUREMENT = re.compile(rf"(?:{_NUMBER}) ?(?:(?:{_UNIT})\.?|['’])(?= |$)", re.IGNORECASE)
_VARIABLE_QUANTITY = re.compile(
    r"(?:[0-9]+d[0-9]+\S*|(?:[0-9]*[-–−/])[0-9]+|[½¼¾]"
    r"|a few|a couple|several|(?:dozen|hundred|thousand)s of) ",
    re.IGNORECASE,
)
"""Dice, a range, a fraction, a negative number or an estimate, before a name."""
_QUANTITY_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[x×]?(?P<quantity>{_NUMBER})(?: ?[x*] | ?× ?| |(?=[a-z]{{4}}))(?P<name>.+)",
        rf"(?P<name>.+?)(?: [x*] ?| ?× ?|: )(?P<quantity>{_NUMBER})",
        rf"(?P<name>.+?) \([x×]? ?(?P<quantity>{_NUMBER})\)",
    )
]


class ItemListEntry(NamedTuple):
    name: str
    """`MONEY_NAME` for money."""
    quantity: int | None = None
    """None if the text gives none."""


def parse_item_list(
    text: str, get_known_name: NameLookup, currency: Currency = DEFAULT_CURRENCY
) -> list[ItemListEntry]:
    """Return the entries in `text`, or raise `UserError` for the first invalid or ambiguous one.

    A known name takes precedence over any other reading, and a name in quotation marks is literal.
    """
    if len(text) > MAX_ITEM_LIST_LENGTH:
        raise UserError(f"A list of items can be {MAX_ITEM_LIST_LENGTH:,} characters at most.")
    listed_names_by_key: dict[str, str] = {}
    parser = _ListParser(
        lambda name: get_known_name(name) or listed_names_by_key.get(normalize_name(name)), currency
    )
    entries = []
    for line in text.splitlines():
        for entry in parser.parse_line(line):
            entries.append(entry)
            listed_names_by_key.setdefault(normalize_name(entry.name), entry.name)
    return entries


@dataclass(frozen=True, slots=True)
class _ListParser:
    get_known_name: NameLookup
    currency: Currency

    def parse_line(self, line: str) -> Iterator[ItemListEntry]:
        line = normalize_whitespace(line)
        if entry := self._find_known_entry(line):
            yield entry
            return
        for part in _split_entries(line):
            if normalize_name(part) not in EMPTY_ITEM_KEYS:
                yield from self._parse_part(part)

    def _parse_part(self, text: str) -> list[ItemListEntry]:
        """Return the entry in `text`, or the known entries that "and" joins in it."""
        if len(text) > _MAX_ENTRY_LENGTH:
            raise UserError(
                f"An item's name can be {MAX_NAME_LENGTH} characters at most. "
                f"Put commas between the items in “{truncate_text(text, MAX_QUOTED_LENGTH)}”."
            )
        if entry := self._find_known_entry(text):
            return [entry]
        operands = _CONJUNCTION.split(text)
        if len(operands) > 1 and not _QUOTED_NAME.search(text):
            entries = list(filter(None, map(self._find_known_entry, operands)))
            if len(entries) == len(operands):
                return entries
            if entries or sum(map(_has_quantity, operands)) > 1:
                raise _build_entry_error(text, "could be several items. If so, use commas")
        return [self._parse_new_entry(text)]

    def _find_known_entry(self, text: str) -> ItemListEntry | None:
        """Return the entry if all of `text` is money or a known item, with any quantity."""
        if len(text) > _MAX_ENTRY_LENGTH:
            return None
        for candidate in dict.fromkeys([text, _LIST_MARKER.sub("", text).rstrip(".!")]):
            if name := self._find_name(candidate):
                return ItemListEntry(name)
            if amount := self._find_money_text(candidate):
                return ItemListEntry(MONEY_NAME, parse_int(amount, self.currency.name, 1))
            for name_text, quantity_text in _iter_quantity_readings(candidate):
                if name := self._find_name(name_text):
                    return ItemListEntry(name, parse_int(quantity_text, "A quantity", 1))
            quantified = split_quantity_words(candidate)
            if quantified and (name := self._find_name(quantified.name)):
                return ItemListEntry(name, quantified.quantity)
        return None

    def _find_name(self, text: str) -> str | None:
        if name := self.get_known_name(text):
            return name
        if self.currency.matches_name(text):
            return MONEY_NAME
        return find_inflected_name(text, self.get_known_name)

    def _find_money_text(self, text: str) -> str | None:
        """Return the number in `text` if it is an amount with a unit, such as "Cr500"."""
        text = normalize_width(text)
        amounts = self.currency.strip_unit(text), DEFAULT_CURRENCY.strip_unit(text), text.strip("$")
        for amount in amounts:
            if amount != text and parse_decimal(amount) is not None:
                return amount
        return None

    def _starts_with_unit(self, name: str) -> bool:
        """Return whether `name` is like "Cr each", as opposed to "gold rings"."""
        word = name.partition(" ")[0].lower()
        is_unit = word == self.currency.unit.lower() and word != self.currency.inline_name
        return is_unit or word in _MONEY_WORDS

    def _parse_new_entry(self, text: str) -> ItemListEntry:
        text = _LIST_MARKER.sub("", text)
        if text.count(".") == 1:  # a full stop, as opposed to the points of "E.M.P."
            text = text.removesuffix(".") or text
        if match := _QUOTED_NAME.fullmatch(text):
            return ItemListEntry(match["name"].strip())
        if _VARIABLE_QUANTITY.match(text):
            raise _build_entry_error(text, "needs a whole number from 1 as its quantity")
        if _MEASUREMENT.fullmatch(text) or parse_decimal(text) is not None:
            raise _build_entry_error(text, "names no item")
        for name, quantity in _iter_new_entry_readings(text):
            if match := _QUOTED_NAME.fullmatch(name):
                return ItemListEntry(match["name"].strip(), quantity)
            if self._find_money_text(name) or _has_quantity(name):
                raise _build_entry_error(text, "has two quantities")
            if self._starts_with_unit(name):
                raise _build_entry_error(text, "looks like money. If so, give only the amount")
            return ItemListEntry(name, quantity)
        return ItemListEntry(text)


def _split_entries(line: str) -> Iterator[str]:
    start_index = 0
    for match in _ENTRY_TOKEN.finditer(line):
        if match["separator"]:
            yield line[start_index : match.start()].strip()
            start_index = match.end()
    yield line[start_index:].strip()


def _iter_quantity_readings(text: str) -> Iterator[tuple[str, str]]:
    """Yield each name and quantity that `text` can be. The 50 of "50 ft rope" is not a quantity."""
    narrow_text = normalize_width(text)
    for pattern in _QUANTITY_PATTERNS:
        match = pattern.fullmatch(narrow_text)
        if match and not _MEASUREMENT.match(narrow_text, match.start("quantity")):
            yield text[match.start("name") : match.end("name")], match["quantity"]


def _iter_new_entry_readings(text: str) -> Iterator[tuple[str, int]]:
    """Yield each name and quantity that `text` can be, if it names no known item."""
    if quantified := _split_quantified_plural(text):
        yield quantified.name, quantified.quantity
    for name, quantity_text in _iter_quantity_readings(text):
        yield name, parse_int(quantity_text, "A quantity", 1)


def _split_quantified_plural(text: str) -> QuantifiedName | None:
    """Split a quantity in words from a plural. "One Ring" and "Six Shooter" are names."""
    quantified = split_quantity_words(text)
    if not quantified or quantified.quantity == 1 or _MEASUREMENT.match(f"1 {quantified.name}"):
        return None
    if split_quantity_words(quantified.name.removeprefix("and ")):
        raise _build_entry_error(text, "needs its quantity in digits")
    has_plural = any(map(list_singulars, quantified.name.split()))
    return quantified if has_plural or quantified.has_multiplier else None


def _has_quantity(text: str) -> bool:
    return bool(_VARIABLE_QUANTITY.match(text)) or any(_iter_quantity_readings(text))


def _build_entry_error(text: str, cause: str) -> UserError:
    return UserError(f"“{text}” {cause}. To keep a name as it is, put it in quotation marks.")
