"""The regular plurals of English nouns and of names."""

import re
from collections.abc import Callable

_SUFFIXES = (
    ("", "s"),
    # "Canes" is not the plural of "Can".
    *((suffix, f"{suffix}es") for suffix in ("s", "x", "z", "ch", "sh", "o")),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("man", "men"),
)
"""The suffix of a singular, and the suffix that replaces it in the plural."""
_MIN_SINGULAR_LENGTH = 3
_NON_PLURAL_SUFFIX = "ss"
"""The word "Brass" is not the plural of "Bras"."""
_QUALIFIER = re.compile(r" of | ?\(", re.IGNORECASE)
"""The start of the text after the noun that inflects, as in "Box of Nails" and "Drug (STR)"."""

type NameLookup = Callable[[str], str | None]
"""Returns the stored spelling of a name, or None. It must not accept a partial match."""


def list_singulars(noun: str) -> list[str]:
    """Return each singular of which `noun` could be the plural. Not all are English words."""
    if noun.lower().endswith(_NON_PLURAL_SUFFIX):
        return []
    singulars = (
        noun[: -len(plural_suffix)] + singular_suffix
        for singular_suffix, plural_suffix in _SUFFIXES
        if noun.lower().endswith(plural_suffix)
    )
    return [singular for singular in singulars if len(singular) >= _MIN_SINGULAR_LENGTH]


def list_inflections(noun: str) -> list[str]:
    """Return the possible singulars and plurals of `noun`, such as "Knife" for "Knives"."""
    if len(noun) < _MIN_SINGULAR_LENGTH:
        return []
    candidates = (
        noun[: len(noun) - len(singular_suffix)] + plural_suffix
        for singular_suffix, plural_suffix in _SUFFIXES
        if noun.lower().endswith(singular_suffix)
    )
    plurals = (plural for plural in candidates if not plural.lower().endswith(_NON_PLURAL_SUFFIX))
    return [*list_singulars(noun), *plurals]


def find_inflected_name(name: str, get_known_name: NameLookup) -> str | None:
    """Return the known name that is the singular or the plural of `name`, or None."""
    qualifier = _QUALIFIER.search(name)
    end_index = qualifier.start() if qualifier else len(name)
    candidates = (noun + name[end_index:] for noun in list_inflections(name[:end_index]))
    return next(filter(None, map(get_known_name, candidates)), None)
