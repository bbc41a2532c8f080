"""References to characters inside rendered text.

A character's name renders as `<c7@42>Dirk</c>`, with the character's id and, if there is one, the
owner's user id. The audience of a reply and the erasure of a name are derived from these tags.
Users' text cannot contain one, because rendering escapes each `<` that does not begin one of
Discord's tokens. Tags are removed for display.
"""

import re
from collections.abc import Callable, Iterator
from typing import Self

_ESCAPE_OR_REFERENCE = re.compile(
    r"\\.|<c(?P<id>[0-9]{1,19})(?:@(?P<owner>[0-9]{1,19}))?>(?P<name>(?:\\.|[^\\<])*+)</c>"
)


class CharacterName(str):
    """A name that renders as a reference when it is interpolated into a t-string."""

    __slots__ = ("character_id", "owner_id")
    character_id: int
    owner_id: int | None

    def __new__(cls, name: str, character_id: int = 0, owner_id: int | None = None) -> Self:
        instance = super().__new__(cls, name)
        instance.character_id = character_id
        instance.owner_id = owner_id
        return instance


def format_reference(escaped_name: str, character_id: int, owner_id: int | None) -> str:
    """Return the reference that displays `escaped_name`, which must already be escaped."""
    owner_suffix = f"@{owner_id}" if owner_id else ""
    return f"<c{character_id}{owner_suffix}>{escaped_name}</c>"


def iter_referenced_ids(markup: str) -> Iterator[int]:
    """Yield the character id of each reference in `markup`."""
    if "</c>" not in markup:
        return
    for match in _ESCAPE_OR_REFERENCE.finditer(markup):
        if match["id"]:
            yield int(match["id"])


def replace_references(markup: str, get_replacement: Callable[[str, int, int | None], str]) -> str:
    """Substitute `get_replacement(escaped_name, character_id, owner_id)` for each reference."""
    if "</c>" not in markup:
        return markup

    def replace_match(match: re.Match[str]) -> str:
        if not match["id"]:
            return match[0]
        owner_id = int(match["owner"] or 0) or None
        return get_replacement(match["name"], int(match["id"]), owner_id)

    return _ESCAPE_OR_REFERENCE.sub(replace_match, markup)


def strip_references(markup: str) -> str:
    """Return `markup` with each reference replaced by the name that it displays."""
    return replace_references(markup, lambda escaped_name, *_: escaped_name)
