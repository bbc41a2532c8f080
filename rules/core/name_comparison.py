"""Predicates that compare a query with one name, ignoring accents, emoji and punctuation."""

import re
import unicodedata
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from rules.core.plurals import list_inflections

MAX_COMPARED_LENGTH = 100
"""Only this many characters of a query or a name are compared."""

_MIN_PREFIX_LENGTH = 3
_MIN_SUBSTRING_LENGTH = 5
"""A shorter word is too often inside an unrelated one: "rope" and "propeller"."""
_MIN_TYPO_KEY_LENGTH = 6
_MIN_ANY_EDIT_KEY_LENGTH = 11
"""In a shorter key, an arbitrary edit too often gives another word: "prison" and "poison"."""
_CHARACTERS_PER_EDIT = 3

_IGNORED_CHARACTER = re.compile("[\u0300-\u036f\ufe00-\ufe0f\u20e3\u00ad\u200b-\u200d'\u2018’]")
"""Accents, emoji modifiers, invisible characters and apostrophes, which do not divide a word."""
_ASCII_TRANSLATION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "−": "-", "–": "-"}
)
_WORD = re.compile(r"(?<!\S)-\d+|\d+|[^\s\d-]+")
_NUMERAL = re.compile(r"-?\d+|[ivx]+")
_NUMBER_IN_KEY = re.compile(r"-?[0-9]+|[ivx]+$")
_REPEATED_LETTER = re.compile(r"(.)(?=\1)")
_NEGATIONS = frozenset({"no", "non", "not", "without"})
_STOP_WORDS = frozenset({"the", "and", "for", "with"})


class FoldedName(NamedTuple):
    """A name in lower case, without accents, emoji or punctuation. It is never persisted."""

    words: tuple[str, ...]
    key: str
    """The words concatenated, with a space only before a number."""


def fold_name(name: str) -> FoldedName:
    """Return the form of `name` that the predicates of this module compare."""
    return _fold_cached(name[:MAX_COMPARED_LENGTH])


@lru_cache(maxsize=8_192)
def _fold_cached(name: str) -> FoldedName:
    text = unicodedata.normalize("NFKD", name).casefold().translate(_ASCII_TRANSLATION)
    text = unicodedata.normalize("NFC", _IGNORED_CHARACTER.sub("", text))
    text = "".join(character if _is_word_character(character) else " " for character in text)
    words = tuple(_WORD.findall(text))
    key = "".join(f" {word}" if word.isdecimal() else word for word in words)
    return FoldedName(words, key)


def _is_word_character(character: str) -> bool:
    return character.isalnum() or character == "-" or unicodedata.category(character)[0] == "M"


def is_same_spelling(query: FoldedName, name: FoldedName) -> bool:
    return query.key == name.key


def differs_by_plural(query: FoldedName, name: FoldedName) -> bool:
    """Return whether the names are equal apart from plurals: "Boxes of Ammo", "Box of Ammo"."""
    if _is_same_noun(query.key, name.key):
        return True
    has_same_word_count = len(query.words) == len(name.words)
    return has_same_word_count and all(map(_is_same_noun, query.words, name.words, strict=True))


def _is_same_noun(query_noun: str, noun: str) -> bool:
    return noun in _get_noun_forms(query_noun)


@lru_cache(maxsize=256)
def _get_noun_forms(noun: str) -> frozenset[str]:
    return frozenset({noun, *list_inflections(noun)})


def is_partial_match(query: FoldedName, name: FoldedName) -> bool:
    """Return whether `query` is a prefix of `name`, or some of its words or their prefixes.

    A number or a numeral must be complete: "Bug 1" is not "Bug 12". A negation can't be omitted:
    "lethal" is not "Non-lethal".
    """
    # An optimization: the prefixes and inflections of a word share its first character.
    if query.key[:1] not in name.key or not any(map(str.isalpha, query.key)):
        return False
    allows_prefix = len(query.key) >= _MIN_PREFIX_LENGTH
    if allows_prefix and name.key.startswith(query.key) and not _NUMERAL.fullmatch(query.words[-1]):
        return True
    if len(query.words) > len(name.words):
        return False
    if not _NEGATIONS.intersection(name.words).issubset(query.words):
        return False
    remaining_words = iter(name.words)  # shared, so that the words must be in the same order
    return all(
        any(_matches_word(query_word, word, allows_prefix) for word in remaining_words)
        for query_word in query.words
    )


def _matches_word(query_word: str, word: str, allows_prefix: bool) -> bool:
    if allows_prefix and word.startswith(query_word) and not _NUMERAL.fullmatch(word):
        return True
    return _is_same_noun(query_word, word)


def differs_by_typo(query: FoldedName, name: FoldedName) -> bool:
    """Return whether the keys differ by a transposition, a doubled letter or, if long, any edit.

    A different number or numeral is not a typo: Blaster II is not Blaster III.
    """
    key_length = len(query.key)
    if key_length < _MIN_TYPO_KEY_LENGTH or OSA.distance(name.key, query.key, score_cutoff=1) > 1:
        return False
    is_transposition = sorted(name.key) == sorted(query.key)
    is_repetition = _REPEATED_LETTER.sub("", name.key) == _REPEATED_LETTER.sub("", query.key)
    if not (is_transposition or is_repetition or key_length >= _MIN_ANY_EDIT_KEY_LENGTH):
        return False
    return _NUMBER_IN_KEY.findall(name.key) == _NUMBER_IN_KEY.findall(query.key)


def is_similar(query: FoldedName, name: FoldedName) -> bool:
    """Return whether `name` is a plausible suggestion: it, or a word of it, resembles `query`'s."""
    term_pairs = product(_list_terms(query), _list_terms(name))
    return any(_is_similar_term(query_term, term) for query_term, term in term_pairs)


def _list_terms(name: FoldedName) -> list[str]:
    words = (word for word in name.words if len(word) >= _MIN_PREFIX_LENGTH)
    return [name.key, *(word for word in words if word not in _STOP_WORDS)]


def _is_similar_term(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) >= _MIN_PREFIX_LENGTH and longer.startswith(shorter):
        return True
    if len(shorter) >= _MIN_SUBSTRING_LENGTH and shorter in longer:
        return True
    max_edit_count = max(1, (len(longer) - 1) // _CHARACTERS_PER_EDIT)
    return OSA.distance(shorter, longer, score_cutoff=max_edit_count) <= max_edit_count
