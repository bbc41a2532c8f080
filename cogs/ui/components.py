"""Typed ids for buttons, menus and modals. An id holds all of a component's state."""

import zlib
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, dataclass_transform

from pydantic import TypeAdapter

_SEPARATOR = ":"


@dataclass_transform(frozen_default=True)
class ComponentId:
    """The arguments of one component handler. Declare a subclass with `key="..."` and fields.

    An id is encoded as its key and its fields, in order. Those live on in old messages, so they
    must not change, and a field that is added needs a default. Only the last may hold a colon.
    """

    handler_key: ClassVar[str]
    _field_names: ClassVar[tuple[str, ...]]
    _adapter: ClassVar[TypeAdapter[Any]]

    def __init_subclass__(cls, *, key: str) -> None:
        cls.handler_key = key
        cls._field_names = tuple(field.name for field in fields(dataclass(frozen=True)(cls)))  # type: ignore[arg-type]
        cls._adapter = TypeAdapter(cls)

    def encode(self) -> str:
        values = (getattr(self, name) for name in self._field_names)
        texts = (str(int(value) if isinstance(value, bool) else value) for value in values)
        return _SEPARATOR.join([self.handler_key, *texts])

    @classmethod
    def decode(cls, encoded_id: str) -> Self:
        """Return the id that `encoded_id` spells. Raises `ValueError` if its fields don't fit."""
        _, *texts = encoded_id.split(_SEPARATOR, len(cls._field_names))
        component_id: Self = cls._adapter.validate_strings(
            dict(zip(cls._field_names, texts, strict=False))
        )
        return component_id


def get_handler_key(encoded_id: str) -> str:
    return encoded_id.partition(_SEPARATOR)[0]


def get_campaign_tag(campaign_id: int | None) -> str:
    """Return the prefix that stops a component from acting on its channel's next campaign."""
    return f"{zlib.crc32(campaign_id.to_bytes(8)):x}" if campaign_id else ""


def build_custom_id(campaign_tag: str, component_id: ComponentId) -> str:
    return f"{campaign_tag}{_SEPARATOR}{component_id.encode()}"


def split_custom_id(custom_id: str) -> tuple[str, str]:
    """Return the campaign tag and the encoded id in Discord's `custom_id`."""
    campaign_tag, _, encoded_id = custom_id.partition(_SEPARATOR)
    return campaign_tag, encoded_id
