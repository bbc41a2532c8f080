"""House rules: the points of a game that the GM decides for a campaign.

A campaign stores the key of each rule that the GM has changed, with the key of its setting. Keys
are persisted and never change. To reword a rule or a setting, give it a `label`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

from rules.core.name_matching import find_by_name, validate_length
from rules.core.number_parsing import parse_int
from rules.core.wizard import Option

MAX_SETTING_LENGTH = 60

type StoredSettings = Mapping[str, str]
"""The stored setting of each changed rule, by the rule's key."""


@dataclass(frozen=True, eq=False)
class HouseRule[T](ABC):
    """A house rule whose setting the rules read as a value of type `T`."""

    key: str
    _: KW_ONLY
    label: str = ""
    """The name that users see, if it differs from `key`."""
    is_listed: bool = True
    """False for one of many similar rules, which is listed only once it has been changed."""

    @property
    def name(self) -> str:
        return self.label or self.key

    @abstractmethod
    def get_value(self, stored: StoredSettings) -> T:
        """Return the value of this rule in a campaign, which is the default unless it is stored."""

    @abstractmethod
    def format_setting(self, stored: StoredSettings) -> str:
        """Return the campaign's setting as users see it."""

    @abstractmethod
    def parse_setting(self, text: str) -> str:
        """Return the form in which to store the setting `text`, or raise `UserError`."""

    @abstractmethod
    def list_options(self) -> list[Option]:
        """Return the settings to offer, starting with the default."""


@dataclass(frozen=True, slots=True)
class Setting[T]:
    """One of the fixed settings of a `ChoiceRule`."""

    key: str
    value: T
    description: str = ""
    _: KW_ONLY
    label: str = ""
    """The name that users see, if it differs from `key`."""

    @property
    def name(self) -> str:
        return self.label or self.key


@dataclass(frozen=True, eq=False)
class ChoiceRule[T](HouseRule[T]):
    """A rule with a fixed list of settings."""

    settings: Sequence[Setting[T]]
    """The first is the default."""

    def get_value(self, stored: StoredSettings) -> T:
        return self._get_setting(stored).value

    def format_setting(self, stored: StoredSettings) -> str:
        return self._get_setting(stored).name

    def parse_setting(self, text: str) -> str:
        keys_by_name = {setting.name: setting.key for setting in self.settings}
        return find_by_name(text, keys_by_name, f"{self.name} has no setting")

    def list_options(self) -> list[Option]:
        return [Option(setting.name, setting.description) for setting in self.settings]

    def _get_setting(self, stored: StoredSettings) -> Setting[T]:
        stored_key = stored.get(self.key)
        matches = (setting for setting in self.settings if setting.key == stored_key)
        return next(matches, self.settings[0]) if stored_key else self.settings[0]


@dataclass(frozen=True, eq=False)
class ValueRule[T](HouseRule[T]):
    """A rule whose setting is free-form, such as a number that the book does not give."""

    default: T
    description: str
    parse_value: Callable[[str], T]
    """Reads what the GM types, and whatever `format_value` has returned. Raises `UserError`."""
    format_value: Callable[[T], str] = str

    def get_value(self, stored: StoredSettings) -> T:
        if (text := stored.get(self.key)) is None:
            return self.default
        value: T = _parse_cached(self.parse_value, text)
        return value

    def format_setting(self, stored: StoredSettings) -> str:
        return stored.get(self.key, self.format_value(self.default))

    def parse_setting(self, text: str) -> str:
        value = self.parse_value(validate_length(text, "A setting", MAX_SETTING_LENGTH))
        return self.format_value(value)

    def list_options(self) -> list[Option]:
        return [Option(self.format_value(self.default), self.description)]


def build_integer_rule(
    key: str,
    default: int,
    description: str,
    *,
    maximum: int,
    field_name: str = "",
    is_listed: bool = True,
) -> ValueRule[int]:
    """Return a rule whose value is from 0 to `maximum`. Errors call it `field_name`, or `key`."""

    def parse_value(text: str) -> int:
        return parse_int(text, field_name or key, 0, maximum)

    return ValueRule(key, default, description, parse_value, is_listed=is_listed)


@lru_cache(maxsize=1_024)
def _parse_cached[T](parse_value: Callable[[str], T], text: str) -> T:
    return parse_value(text)
