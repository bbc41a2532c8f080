"""Choosing and validating the names of characters, which are unique in a campaign."""

import itertools
import re
from collections.abc import Collection, Iterable

from rules.core.character import FORMER_NAME_PREFIX, MAX_CHARACTER_NAME_LENGTH, Profile
from rules.core.name_matching import normalize_name, validate_name
from rules.errors import UserError

HIDDEN_NAME_PREFIX = "Hidden "
"""Hidden foes are numbered separately, since a gap in the visible numbers would reveal one."""
PARTY_KEYWORD = "party"
FOES_KEYWORD = "foes"
ALL_KEYWORDS = frozenset({"all", "everyone", "everybody"})
"""They mean the party, except where foes are as likely, and unless a character has the name."""
GROUP_KEYWORDS = ALL_KEYWORDS | {PARTY_KEYWORD, FOES_KEYWORD}

_RESERVED_KEYS = {PARTY_KEYWORD, FOES_KEYWORD, "hold"}
_MAX_NUMBER_SUFFIX_LENGTH = 4


def validate_character_name(text: str, existing_names: Iterable[str]) -> str:
    """Return `text` as a name. Raises `UserError` if it is reserved or in `existing_names`."""
    name = validate_name(text, "A character's name", MAX_CHARACTER_NAME_LENGTH)
    key = normalize_name(name)
    is_former_name = key.startswith(normalize_name(FORMER_NAME_PREFIX))
    if key in _RESERVED_KEYS or name.isdecimal() or is_former_name:
        raise UserError(f"“{name}” has a meaning in commands. Choose another name.")
    if key in map(normalize_name, existing_names):
        raise UserError(f"There is already someone here called {name}. Choose another name.")
    return name


def generate_numbered_name(stem: str, profiles: Iterable[Profile], *, allow_bare: bool) -> str:
    """Return `stem` with the lowest number that none of `profiles` has.

    With `allow_bare`, the number is left out if nobody has the name or its first number.
    """
    used_keys = {normalize_name(profile.name) for profile in profiles}
    if allow_bare and used_keys.isdisjoint(map(normalize_name, (stem, f"{stem} 1"))):
        return stem
    names = (f"{stem} {number}" for number in itertools.count(1))
    return next(name for name in names if normalize_name(name) not in used_keys)


def generate_public_name(profile: Profile, profiles: Collection[Profile]) -> str:
    """Return the name that the hidden character of `profile` is to have once revealed."""
    name = profile.name
    if profile.role == "foe" and name.startswith(HIDDEN_NAME_PREFIX):
        stem = re.sub(r" [0-9]+$", "", name.removeprefix(HIDDEN_NAME_PREFIX))
        return generate_numbered_name(stem, profiles, allow_bare=not name[-1].isdigit())
    visible_keys = {normalize_name(other.name) for other in profiles if not other.is_hidden}
    if normalize_name(name) in visible_keys:  # a player took the name while it was hidden
        stem = name[: MAX_CHARACTER_NAME_LENGTH - _MAX_NUMBER_SUFFIX_LENGTH]
        return generate_numbered_name(stem, profiles, allow_bare=False)
    return name
