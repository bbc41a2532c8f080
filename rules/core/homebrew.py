"""The creatures and items that a GM adds or overrides, and the parser of their attributes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, get_origin

from pydantic import Field, ValidationError
from pydantic.fields import FieldInfo

from rules.core.bounds import Bounds
from rules.core.catalogue import Item
from rules.core.models import Record
from rules.core.name_matching import normalize_name, validate_length
from rules.core.number_parsing import MAX_AMOUNT, MAX_QUOTED_LENGTH, parse_decimal
from rules.core.sheet_parsing import split_list
from rules.errors import UserError

CREATURE = "creature"
"""The `homebrew_type` of a creature."""
MAX_ATTRIBUTE_VALUE = 100_000
MAX_EFFECT_LENGTH = 300
_COMMON_KEYS = ("price", "encumbrance")
_UNOFFICIAL_NOTE_KEY = "ours"
"""The stored key of `Item.unofficial_note`."""


class Homebrew(Record):
    """One creature or item that the GM has defined."""

    kind = "homebrew"
    key_type = "name"
    max_body_length = 3_000

    name: str
    homebrew_type: str = Field(alias="sort")
    """`CREATURE`, or a key of the game's `item_kinds`."""
    stat_line: str = Field(default="", alias="typed")
    """A creature's statistics, in the syntax of `Game.create_foe`."""
    attributes: Annotated[dict[str, Any], Bounds(-MAX_ATTRIBUTE_VALUE, MAX_AMOUNT)] = Field(
        default_factory=dict, alias="facts"
    )
    """An item's fields, by their stored keys."""
    is_secret: bool = Field(default=True, alias="secret")
    """Whether a creature is visible only to the GM. An item is in the public catalogue."""

    @property
    def is_gm_only(self) -> bool:
        return self.is_secret and self.homebrew_type == CREATURE


@dataclass(frozen=True, slots=True)
class ItemKind:
    """A kind of item that a GM can homebrew."""

    model: type[Item]
    fields: Sequence[str] = ()
    """The stored keys of the fields that a GM may set, besides the price and the encumbrance."""

    def parse_attributes(
        self, name: str, text: str, effect: str | None, base_item: Item | None
    ) -> dict[str, Any]:
        """Return the fields of an item, by stored key. Raises `UserError` if one is invalid.

        `text` is a list such as "damage 2d6, range 50/100, burst". A field that it omits keeps its
        value in `base_item`, which is the item that is being overridden.
        """
        overrides = dict(map(self._parse_attribute, split_list(text)))
        attributes = self._get_inherited_attributes(base_item) | {"name": name} | overrides
        if overrides.keys() - {"price"}:
            attributes[_UNOFFICIAL_NOTE_KEY] = ""  # it described values that are now the GM's
        if effect:
            attributes["effect"] = validate_length(effect, "An effect", MAX_EFFECT_LENGTH)
        try:
            self.model.model_validate(attributes)
        except ValidationError as error:
            raise UserError(_format_validation_error(error)) from None
        return attributes

    @property
    def _fields_by_key(self) -> dict[str, FieldInfo]:
        return {field.alias or name: field for name, field in self.model.model_fields.items()}

    def _get_inherited_attributes(self, base_item: Item | None) -> dict[str, Any]:
        """Return the fields of `base_item` that this kind has too, since its kind may differ."""
        if base_item is None:
            return {}
        fields_by_key = self._fields_by_key
        attributes = base_item.model_dump(mode="json", exclude_defaults=True)
        return {key: value for key, value in attributes.items() if key in fields_by_key}

    def _parse_attribute(self, text: str) -> tuple[str, Any]:
        """Return the stored key and the value in `text`, such as "range 50/100"."""
        keys = (*_COMMON_KEYS, *self.fields)
        for key in sorted(keys, key=len, reverse=True):
            key_pattern = re.escape(key.removesuffix("s")).replace("_", "[ _-]?")
            if match := re.fullmatch(rf"{key_pattern}s?(?![a-z])[ :=]*(.*)", text, re.IGNORECASE):
                return key, self._parse_value(key, match[1])
        field_names = ", ".join(key.replace("_", " ") for key in keys)
        raise UserError(
            f"I can't read “{text[:MAX_QUOTED_LENGTH]}”. "
            f"Give any of {field_names}, with commas between."
        )

    def _parse_value(self, key: str, text: str) -> object:
        annotation = self._fields_by_key[key].annotation
        if get_origin(annotation) is tuple:
            return sorted(_parse_number(key, part) for part in text.split("/"))
        if annotation is bool:
            return normalize_name(text) not in {"no", "false"}
        # Damage is dice notation, even if it is a constant.
        if key != "damage" and parse_decimal(text) is not None:
            return _parse_number(key, text)
        return text.lower()


def _parse_number(key: str, text: str) -> float:
    value = parse_decimal(text)
    if value is None or (key != "price" and abs(value) > MAX_ATTRIBUTE_VALUE):
        raise UserError(f"{key} must be a number, up to {MAX_ATTRIBUTE_VALUE:,}.")
    return float(value) if value % 1 else int(value)


def _format_validation_error(error: ValidationError) -> str:
    """Return the first failure in `error` as a sentence, after the key of its field, if any."""
    details = error.errors()[0]
    if details["type"] in {"int_parsing", "float_parsing"}:
        kind = "a whole number" if details["type"] == "int_parsing" else "a number"
        return f"{details['loc'][0]} must be {kind}, with no unit."
    cause = details["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{details['loc'][0]}: {cause}." if details["loc"] else f"{cause}."
