"""Normalization, validation and resolution of the names that users enter."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz, process

from rules.core.name_comparison import (
    MAX_COMPARED_LENGTH,
    FoldedName,
    differs_by_plural,
    fold_name,
    is_partial_match,
    is_same_spelling,
    is_similar,
)
from rules.errors import AmbiguousNameError, NameNotFoundError, UserError
from rules.markdown import get_utf16_length, truncate_text

type NamePredicate = Callable[[FoldedName, FoldedName], bool]
"""Whether a query, the first argument, matches a name."""

MAX_NAME_LENGTH = 60
WHOLE_NAME_PREDICATES = (is_same_spelling, differs_by_plural)
_PARTIAL_PREDICATES = (*WHOLE_NAME_PREDICATES, is_partial_match)
_MAX_AMBIGUOUS_NAMES = 5
_MAX_LISTED_NAMES = 12
_MAX_SUGGESTION_CANDIDATES = 100
"""How many of the best-scoring names get the slower test of `is_similar`."""
_AUTOCOMPLETE_CUTOFF = 60
_ZERO_WIDTH_JOINERS = "\u200c\u200d"
"""Invisible, but preserved, because emoji and several scripts are spelled with them."""
_INVISIBLE_CATEGORIES = frozenset({"Cc", "Cf", "Cs"})
"""The Unicode categories of control characters, format characters and surrogates."""
# A space between two digits is significant, and so is a minus sign before a digit.
_INSIGNIFICANT_SEPARATOR = re.compile(r"(?<=\w)[ -](?=[^\W\d])|(?<=[^\W\d]) (?=\d)")
_ASCII_PUNCTUATION_TRANSLATION = str.maketrans("\u2018’“”–\u2011", "''\"\"--")


def normalize_whitespace(text: str) -> str:
    """Return `text` on one line, with single spaces and without invisible characters."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    visible_text = "".join(
        character
        for character in unicodedata.normalize("NFC", text)
        if character in _ZERO_WIDTH_JOINERS
        or unicodedata.category(character) not in _INVISIBLE_CATEGORIES
    )
    return " ".join(visible_text.split())


def validate_length(text: str, field_name: str, max_length: int) -> str:
    """Return `text` with its whitespace normalized. Raises `UserError` if it is then too long."""
    text = normalize_whitespace(text)
    length = get_utf16_length(text)
    if length > max_length:
        raise UserError(
            f"{field_name} can be {max_length:,} characters at most. That is {length:,}."
        )
    return text


def validate_name(text: str, field_name: str = "A name", max_length: int = MAX_NAME_LENGTH) -> str:
    """Return `text` with its whitespace normalized. Raises `UserError` if blank or too long."""
    name = validate_length(text, field_name, max_length)
    if not name.strip(_ZERO_WIDTH_JOINERS):
        raise UserError(f"{field_name} can't be blank.")
    validate_length(normalize_name(name), field_name, max_length)  # case folding can lengthen it
    return name


def normalize_name(name: str) -> str:
    """Return the persisted key of `name`, which "Med Kit", "med-kit" and "MEDKIT " share."""
    # A command's option can hold 6,000 characters, which must not stay in the cache.
    return _normalize_cached(name) if len(name) <= MAX_NAME_LENGTH else _normalize_uncached(name)


def _normalize_uncached(name: str) -> str:
    folded_name = normalize_whitespace(name).casefold().translate(_ASCII_PUNCTUATION_TRANSLATION)
    return _INSIGNIFICANT_SEPARATOR.sub("", folded_name)


_normalize_cached = lru_cache(maxsize=8_192)(_normalize_uncached)


def list_matching_names(
    query: str, names: Iterable[str], predicates: Sequence[NamePredicate] = _PARTIAL_PREDICATES
) -> list[str]:
    """Return the `names` with the key of `query`, or else those of the first predicate with any.

    By default, `query` can be an unaccented form, a plural, a prefix or some words of a name.
    """
    names = list(names)
    key = normalize_name(query)
    for name in names:
        if normalize_name(name) == key:
            return [name]
    folded_query = fold_name(query)
    if not folded_query.key or len(query) > MAX_COMPARED_LENGTH:
        return []
    folded_names = {name: fold_name(name) for name in names}
    for is_match in predicates:
        matches = [name for name, folded in folded_names.items() if is_match(folded_query, folded)]
        if matches:
            return matches
    return []


def expand_name(query: str, names: Iterable[str]) -> str:
    """Return the only one of `names` that `query` matches, or else `query`."""
    matches = list_matching_names(query, names)
    return matches[0] if len(matches) == 1 else query


def find_exact_name(query: str, names: Iterable[str]) -> str | None:
    """Return the only name of which `query` is a spelling, an unaccented form or a plural."""
    matches = list_matching_names(query, names, WHOLE_NAME_PREDICATES)
    return matches[0] if len(matches) == 1 else None


def find_closest_names(
    query: str, names: Iterable[str], limit: int = 3, cutoff: int = 70
) -> list[str]:
    """Return up to `limit` plausible `names`, best first, that score at least `cutoff` of 100."""
    folded_query = fold_name(query)
    names = list(names)
    matches = process.extract(
        " ".join(folded_query.words)[:MAX_NAME_LENGTH],
        [" ".join(fold_name(name).words) for name in names],
        scorer=fuzz.WRatio,
        limit=_MAX_SUGGESTION_CANDIDATES,
        score_cutoff=cutoff,
    )
    ranked_names = (names[index] for _, _, index in matches)
    similar_names = (name for name in ranked_names if is_similar(folded_query, fold_name(name)))
    return list(islice(similar_names, limit))


def suggest_names(query: str, names: Iterable[str], limit: int = 25) -> list[str]:
    """Return the `names` that contain `query`, prefix matches first, or else the closest names."""
    query = normalize_whitespace(query).casefold()
    names = list(names)
    matches = [name for name in names if query in name.casefold()]
    matches.sort(key=lambda name: not name.casefold().startswith(query))
    return matches[:limit] or find_closest_names(query, names, limit, _AUTOCOMPLETE_CUTOFF)


def build_not_found_error(
    query: str, names: Iterable[str], error_prefix: str, hint: str = ""
) -> NameNotFoundError:
    """Return an error such as: The hold has no “med kitt”. Did you mean Med Kit?

    `error_prefix` precedes the quoted `query`. `hint` follows it if none of `names` is similar.
    """
    query = _truncate_query(query)
    names = list(names)
    if closest_names := find_closest_names(query, names):
        hint = f"Did you mean {' or '.join(closest_names)}?"
    elif not hint and 0 < len(names) <= _MAX_LISTED_NAMES:
        hint = f"Choose from {', '.join(names)}."
    elif not hint and names:
        hint = "Choose from the list as you type."
    return NameNotFoundError(f"{error_prefix} “{query}”. {hint}".rstrip(), query, closest_names)


def build_ambiguity_error(query: str, names: Sequence[str]) -> AmbiguousNameError:
    """Return an error such as: “las” could be Laser Pistol or Laser Rifle. Say which."""
    query = _truncate_query(query)
    suggestions = names[:_MAX_AMBIGUOUS_NAMES]
    alternatives = list(suggestions)
    if len(names) > len(suggestions):
        alternatives.append("others")
    message = f"“{query}” could be {', '.join(alternatives[:-1])} or {alternatives[-1]}. Say which."
    return AmbiguousNameError(message, query, suggestions)


def _truncate_query(query: str) -> str:
    return truncate_text(normalize_whitespace(query), MAX_NAME_LENGTH)


def find_by_key[T](
    name: str, values_by_name: Mapping[str, T], error_prefix: str, hint: str = ""
) -> T:
    """Return the value whose name has the key of `name`, or raise `NameNotFoundError`.

    Use it for a name that was stored or decoded from a component, which must not match another.
    """
    if name in values_by_name:
        return values_by_name[name]
    if matches := list_matching_names(name, values_by_name, predicates=()):
        return values_by_name[matches[0]]
    raise build_not_found_error(name, values_by_name, error_prefix, hint)


def find_by_name[T](
    query: str, values_by_name: Mapping[str, T], error_prefix: str, hint: str = ""
) -> T:
    """Return the only value that the typed `query` matches, as in `list_matching_names`.

    `values_by_name` must hold only names that the caller may see. Names with equal values are
    aliases. Raises `NameNotFoundError` or `AmbiguousNameError`.
    """
    if query in values_by_name:
        return values_by_name[query]
    distinct_names: list[str] = []
    for name in list_matching_names(query, values_by_name):
        if all(values_by_name[name] != values_by_name[other] for other in distinct_names):
            distinct_names.append(name)
        if len(distinct_names) > _MAX_AMBIGUOUS_NAMES:
            break
    if not distinct_names:
        raise build_not_found_error(query, values_by_name, error_prefix, hint)
    if len(distinct_names) > 1:
        raise build_ambiguity_error(query, distinct_names)
    return values_by_name[distinct_names[0]]


def match_name(query: str, names: Iterable[str], error_prefix: str, hint: str = "") -> str:
    """Return the only one of `names` that `query` matches. Raises as `find_by_name` does."""
    return find_by_name(query, {name: name for name in names}, error_prefix, hint)
