"""Bounds on every stored number, text and collection.

They are checked when a record is written or imported, and not when it is loaded, so that a record
which an earlier version stored always opens.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel

from rules.core.models import Record
from rules.core.number_parsing import MAX_AMOUNT

MAX_IDENTIFIER = 2**63 - 1
"""The largest integer that SQLite stores."""
MAX_TEXT_LENGTH = 500
"""The default bound of a stored string."""


@dataclass(frozen=True, slots=True)
class Bounds:
    """Field metadata. It applies to all values nested in the field, except other models."""

    minimum: int = -1_000_000
    maximum: int = 1_000_000
    max_items: int = 100
    max_length: int = MAX_TEXT_LENGTH
    min_items: int = 0


type Identifier = Annotated[int, Bounds(0, MAX_IDENTIFIER)]
"""A Discord id, a record id, a journal number or a Unix time."""
type Total = Annotated[int, Bounds(0, MAX_AMOUNT)]
"""A quantity that accumulates, such as damage or XP."""
type Level = Annotated[int, Bounds(0, 100)]

SCORE_BOUNDS = Bounds(0, 100)
_DEFAULT_BOUNDS = Bounds()
_NUMBER_TYPES = (int, float)
_COLLECTION_TYPES = (list, tuple, dict)


def find_record_violation(record: Record, body: str) -> str | None:
    """Describe how `record`, whose JSON is `body`, is out of bounds, or return None."""
    if violation := find_bounds_violation(record):
        return violation
    if record.is_journalled and len(body) > record.max_body_length:
        return f"its fields are over {record.max_body_length:,} characters long in all"
    return None


def find_bounds_violation(model: BaseModel) -> str | None:
    """Describe the first field of `model` that is out of bounds, or return None."""
    values = model.__dict__
    for field_name, bounds in get_field_bounds(type(model)).items():
        value = values[field_name]
        if value is not None and (violation := _find_value_violation(value, bounds)):
            stored_key = type(model).model_fields[field_name].alias or field_name
            return f"{stored_key}{violation}"
    return None


@cache
def get_field_bounds(model_type: type[BaseModel]) -> dict[str, Bounds]:
    """Return the bounds of each field: those in its annotation, or else the default."""
    return {
        name: _find_bounds([*field.metadata, field.annotation]) or _DEFAULT_BOUNDS
        for name, field in model_type.model_fields.items()
    }


def _find_bounds(annotations: list[object]) -> Bounds | None:
    """Return the first `Bounds` in `annotations`, or in the types and aliases that they contain."""
    for annotation in annotations:
        if isinstance(annotation, Bounds):
            return annotation
        children = [*getattr(annotation, "__metadata__", ()), *getattr(annotation, "__args__", ())]
        if alias_value := getattr(annotation, "__value__", None):
            children.append(alias_value)
        if bounds := _find_bounds(children):
            return bounds
    return None


def _find_value_violation(value: object, bounds: Bounds) -> str | None:
    """Return the text that follows the field name in the description of a violation."""
    if isinstance(value, _NUMBER_TYPES):
        if not bounds.minimum <= value <= bounds.maximum and not isinstance(value, bool):
            return f" must be from {bounds.minimum:,} to {bounds.maximum:,}"
    elif isinstance(value, str):
        if len(value) > bounds.max_length:
            return f" is {len(value):,} characters long; the maximum is {bounds.max_length:,}"
    elif isinstance(value, _COLLECTION_TYPES):
        return _find_collection_violation(value, bounds)
    elif isinstance(value, BaseModel) and (violation := find_bounds_violation(value)):
        return f".{violation}"
    return None


def _find_collection_violation(collection: Collection[object], bounds: Bounds) -> str | None:
    if len(collection) < bounds.min_items:
        return f" has {len(collection):,} entries; the minimum is {bounds.min_items:,}"
    if len(collection) > bounds.max_items:
        return f" has {len(collection):,} entries; the maximum is {bounds.max_items:,}"
    groups = (
        (collection.keys(), collection.values()) if isinstance(collection, dict) else (collection,)
    )
    for group in groups:
        for element in _select_extremes(group):
            if violation := _find_value_violation(element, bounds):
                return violation
    return None


def _select_extremes(elements: Collection[Any]) -> Collection[object]:
    """Return the elements that could be out of bounds, without a Python loop over a long list."""
    element_types = set(map(type, elements))
    if element_types == {int}:
        return min(elements), max(elements)
    if element_types == {str}:
        return (max(elements, key=len),)
    return elements
