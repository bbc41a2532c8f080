"""Distinguishing a roll's label from notation that was mistyped or misplaced."""

import re
import unicodedata

from rules.dice.scanner import Scanner
from rules.markdown import TOKEN

_NOTATION_FRAGMENT = re.compile(
    r"""
      (?<!\w) (?: [0-9]*d(?:[0-9]+|%) | [0-9]+df?\b | df\b )
    | \b (?: k[hlm]? | [dp][hl] | r[ora]? | m[ia][nx]? | cs | i[er] | [bhlwfetx] ) [0-9]+ \b
    | \b (?: k[hl]? | adv | dis | disadv | advantage | disadvantage | plus | minus | times ) \b
    | \b (?: re-?roll | explod(?:e|es|ing) ) \b
    | \b (?: keep | drop ) \s* (?: [0-9] | high | low | best | worst | the\b )
    | \b (?: vs\.? | versus | ac | dc | tn | dm | add | x ) \s* [0-9]
    | [+=<>≥≤×] | [-*/] \s* [0-9] | [0-9] \s* -(?!\w) | \s - \s* \w
    | (?: - | \bvs\.? \s ) \s* (?: str | dex | con | int | wis | cha | dc ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EDGE_WORD = re.compile(r"(?<!['’]s )(?<!\w-)\b(?:boons?|banes?)\b(?!\s+of\b)", re.IGNORECASE)
"""Notation in a label without delimiters, but the name of a spell or an effect within them."""
_PARENTHESIZED_WORD = re.compile(r"\([^\W\d]{2}")
_WORD = re.compile(r"[^\W\d]{2}")
_INITIAL_PUNCTUATION = "\"'“\u2018@:_"
_INITIAL_CATEGORIES = frozenset({"Lu", "Ll", "Lt", "Lo", "So"})
"""The Unicode categories of letters and emoji."""


def validate_label(scanner: Scanner, start: int, text: str, *, is_delimited: bool) -> str:
    """Return the label `text`, which is at index `start`, with its whitespace normalized.

    Raises `UserError` if it contains notation, since that was probably meant to change the total.
    A label that `is_delimited`, by brackets or #, may do so if it also has a word: [+1 sword].
    """
    masked_text = TOKEN.sub(lambda token: "_" * len(token[0]), text)  # a token counts as a word
    fragment = _NOTATION_FRAGMENT.search(masked_text)
    if not fragment and not is_delimited:
        fragment = _EDGE_WORD.search(masked_text)
    if fragment and not (is_delimited and _WORD.search(_NOTATION_FRAGMENT.sub(" ", masked_text))):
        scanner.raise_error(
            "It looks like part of the roll, inside a label. Put the roll first, as in "
            "d20+4 vs 15 to hit, or bracket the label, as in 1d6 [fire] + 2.",
            start + fragment.start(),
        )
    return " ".join(text.split())


def can_start_label(text: str) -> bool:
    """Return whether a label without delimiters can start as `text` does."""
    return (
        text[0] in _INITIAL_PUNCTUATION
        or unicodedata.category(text[0]) in _INITIAL_CATEGORIES
        or bool(TOKEN.match(text) or _PARENTHESIZED_WORD.match(text))
    )
