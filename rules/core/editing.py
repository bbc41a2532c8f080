"""The table of the fields of a sheet that the GM can edit, and that manual entry fills in."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from rules.core.number_parsing import parse_int


@dataclass(frozen=True, slots=True)
class EditableField[T]:
    """One field of the character stats `T`."""

    name: str
    """What users type to select it."""
    get_value: Callable[[T], object]
    set_value: Callable[[T, str], None]
    """Parses the text and stores it, or raises `UserError`."""
    is_available: Callable[[T], bool] = lambda _: True


type FieldFactory[T] = Callable[[T], Iterable[EditableField[T]]]
"""Returns fields that vary by character, such as one for each of their skills."""


class FieldTable[T]:
    """A game's editable fields, in the order that they are listed."""

    def __init__(self, *entries: EditableField[T] | FieldFactory[T]) -> None:
        self._entries = entries

    def get_values(self, stats: T) -> dict[str, str]:
        """Return the current value of each field that `stats` has, by name."""
        return {
            field.name: str(field.get_value(stats)) or "none" for field in self._iter_fields(stats)
        }

    def set_value(self, stats: T, field_name: str, text: str) -> None:
        """Set the field `field_name` from `text`. Raises `UserError` if `text` is invalid."""
        fields_by_name = {field.name: field for field in self._iter_fields(stats)}
        fields_by_name[field_name].set_value(stats, text)

    def _iter_fields(self, stats: T) -> Iterator[EditableField[T]]:
        for entry in self._entries:
            fields = [entry] if isinstance(entry, EditableField) else entry(stats)
            yield from (field for field in fields if field.is_available(stats))


def build_integer_field[T](
    name: str,
    get_value: Callable[[T], int],
    set_value: Callable[[T, int], None],
    minimum: int,
    maximum: int | Callable[[T], int],
    is_available: Callable[[T], bool] = lambda _: True,
) -> EditableField[T]:
    """Return a field that holds an integer from `minimum` to `maximum`."""

    def parse_and_set(stats: T, text: str) -> None:
        limit = maximum if isinstance(maximum, int) else maximum(stats)
        set_value(stats, parse_int(text, name, minimum, limit))

    return EditableField(name, get_value, parse_and_set, is_available)


def build_attribute_field[T](
    name: str,
    get_model: Callable[[T], object],
    attribute_name: str,
    minimum: int,
    maximum: int,
    is_available: Callable[[T], bool] = lambda _: True,
) -> EditableField[T]:
    """Return a field for the integer `attribute_name` of the model that `get_model` returns."""
    return build_integer_field(
        name,
        lambda stats: getattr(get_model(stats), attribute_name),
        lambda stats, value: setattr(get_model(stats), attribute_name, value),
        minimum,
        maximum,
        is_available,
    )
