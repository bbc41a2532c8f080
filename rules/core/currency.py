"""What a campaign calls its money."""

from dataclasses import dataclass

from rules.core.name_matching import normalize_name, normalize_whitespace

MONEY_NAME = "Credits"
"""The stored name of the stack of money, whatever the currency is called."""
MONEY_KEY = "credits"


@dataclass(frozen=True, slots=True)
class Currency:
    name: str = MONEY_NAME
    unit: str = "Cr"
    """What follows an amount."""

    @property
    def inline_name(self) -> str:
        """The name as it is written inside a sentence."""
        return self.name.lower()

    def format_amount(self, amount: int) -> str:
        return f"{amount:,} {self.unit}"

    def matches_name(self, name: str) -> bool:
        """Return whether the item name `name` means money. "Credits" does in every campaign."""
        own_keys = normalize_name(self.name), normalize_name(self.unit)
        return normalize_name(name) in {MONEY_KEY, "credit", "cr", *own_keys}

    def strip_unit(self, text: str) -> str:
        """Return the amount `text` without a leading unit, or a trailing unit or name."""
        text = normalize_whitespace(text)
        unit = self.unit.lower()
        for suffix in self.name.lower(), unit:
            if text.lower().endswith(suffix):
                return text[: -len(suffix)].rstrip()
        return text[len(unit) :].lstrip(". ") if text.lower().startswith(unit) else text


DEFAULT_CURRENCY = Currency()
