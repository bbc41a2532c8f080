"""Field-level comparison and merging of the JSON bodies of a record.

An object is compared key by key, and a list of named objects, such as effects, name by name. Any
other value is one field. A missing key is a field at its default.
"""

from itertools import combinations
from typing import Any, Final, NamedTuple

_MISSING: Final = object()
_DEPENDENT_FIELDS = {"xp": "level"}
"""A later change to the value's field depends on the key's field: a level is earned with XP."""

type _Fields = dict[str, Any]


class ValueChange(NamedTuple):
    """A parsed JSON value before and after a change."""

    before: Any
    after: Any


class FieldConflictError(Exception):
    """A field has neither the value that a change starts from nor a mergeable one."""


def has_field_conflict(earlier: ValueChange, later: ValueChange) -> bool:
    """Return whether `later` changes, or depends on, a field that `earlier` changes."""
    if earlier.before == earlier.after or later.before == later.after:
        return False
    mappings = _split_into_fields(*earlier, *later)
    if mappings is None:
        return True
    earlier_before, earlier_after, later_before, later_after = mappings
    if earlier_before == earlier_after or later_before == later_after:
        return True  # one of them changes the field between its default and an empty object
    for key in earlier_before | earlier_after:
        old_value = earlier_before.get(key, _MISSING)
        new_value = earlier_after.get(key, _MISSING)
        if old_value == new_value:
            continue
        later_change = ValueChange(later_before.get(key, _MISSING), later_after.get(key, _MISSING))
        if has_field_conflict(ValueChange(old_value, new_value), later_change):
            return True
        dependent_key = _DEPENDENT_FIELDS.get(key)
        if dependent_key and later_before.get(dependent_key) != later_after.get(dependent_key):
            return True
    return False


def merge_change(current: Any, source: Any, target: Any) -> Any:
    """Return `current` with each field that differs from `source` to `target` set to the latter.

    Raises `FieldConflictError` if such a field of `current` differs from `source`.
    """
    if source == target:
        return current
    if current == source:
        return target
    mappings = _split_into_fields(current, source, target)
    if mappings is None:
        raise FieldConflictError
    current_fields, source_fields, target_fields = mappings
    merged_fields = {}
    for key in dict.fromkeys(_order_keys(current_fields, target_fields)) | source_fields:
        merged_value = merge_change(
            current_fields.get(key, _MISSING),
            source_fields.get(key, _MISSING),
            target_fields.get(key, _MISSING),
        )
        if merged_value is not _MISSING:
            merged_fields[key] = merged_value
    if not merged_fields and target is _MISSING:
        return _MISSING
    is_list = any(isinstance(value, list) for value in (current, source, target))
    return list(merged_fields.values()) if is_list else merged_fields


def _order_keys(current_fields: _Fields, target_fields: _Fields) -> list[str]:
    """Return the keys of both, with each that only `target_fields` has after its predecessor."""
    keys = list(current_fields)
    index = 0
    for key in target_fields:
        if key in current_fields:
            index = keys.index(key)
        else:
            keys.insert(index, key)
        index += 1
    return keys


def _split_into_fields(*values: Any) -> list[_Fields] | None:
    """Return the fields of each of `values`, or None if they must be compared as one field."""
    if _MISSING in values and any(map(_is_named_object, values)):
        return None  # a named object, such as an effect, is added and removed atomically
    mappings: list[_Fields] = []
    for value in values:
        if value is _MISSING:
            mappings.append({})
        elif isinstance(value, dict):
            mappings.append(value)
        elif isinstance(value, list) and all(map(_is_named_object, value)):
            elements_by_name = {element["name"]: element for element in value}
            if len(elements_by_name) < len(value):
                return None  # the names are not unique
            mappings.append(elements_by_name)
        else:
            return None
    if any(isinstance(value, list) for value in values) and _is_reordered(mappings):
        return None
    return mappings


def _is_named_object(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value


def _is_reordered(mappings: list[_Fields]) -> bool:
    """Return whether any two mappings have their common keys in different orders."""
    return any(
        [key for key in first if key in second] != [key for key in second if key in first]
        for first, second in combinations(mappings, 2)
    )
