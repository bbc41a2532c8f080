"""Splitting a stat block into its name and its labelled fields."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rules.core.name_matching import normalize_whitespace

# The labels of the old-school styles, by the key of their field.
_NUMERIC_LABELS = {
    "AC": "ac|armou?r class",
    "AAC": "aac",
    "HD": "hd|hit dic?e",
    "HP": "hp|hit points",
    "THAC0": "thac[0o]",
    "ATTACK": "ab|attack bonus|to hit",
}
_TEXT_LABELS = {
    "ROUTINE": r"#\s?att?(?:acks)?|(?:no\.?|number|#) of attacks|att?ks?|att|attacks?",
    "DAMAGE": r"damage/attack|damage|dmg|dam|d(?=:? (?:[0-9]*d[0-9]|[0-9]+ ?- ?[0-9]|by ))|d(?=:)",
    "MOVE": "move|movement|mv|speed",
    "SAVE": "save as|saves?|sv|saving throws?",
    "SPECIAL": "special(?: attacks?| defen[cs]es?| abilities)?|sa|sd",
    "OTHER": (
        r"ml|morale|al|alignment|(?:cl|challenge level|level) ?/ ?x\.?p\.?(?: value)?|cl"
        r"|xp(?: value)?|na|#\s?enc|(?:no\.?|number) (?:appearing|enc\.?|encountered)|tt"
        r"|treasure(?: type)?|hoard(?: class)?|frequency|% in lair|magic resistance|mr"
        r"|intelligence|int|size|sz|psionic ability|climate/terrain|organi[sz]ation"
        r"|activity cycle|diet"
    ),
}
_OLD_SCHOOL_LABELS = _NUMERIC_LABELS | _TEXT_LABELS
_UNAMBIGUOUS_LABELS = frozenset({"ATK", "ATT", "#AT"})
"""These end a name even if a word follows them."""
_MAX_SHORT_LABEL_LENGTH = 2

_ASCII_EQUIVALENTS = str.maketrans(
    "０１２３４５６７８９−–—‑‒＋－：；，（）／×’‘′”“″⁄",  # noqa: RUF001
    "0123456789-----+-:;,()/x'''\"\"\"/",
)
_HYPHENATED_LINE_BREAK = re.compile(r"(?<=[a-z])[-\u00ad]\r?\n(?=[a-z])")
_BULLET = re.compile(r"^[ \t]*[-*•▪▶●][ \t]+", re.MULTILINE)
_BOLD_TEXT = re.compile(r"(?<![0-9*])\*\*([^\W\d][^*\n]*)\*\*")
_PARENTHESIZED_TEXT = re.compile(r"\([^()]*\)")
_PARENTHESIZED_BLOCK = re.compile(r"([^()]*)\(((?:AC|HD)\b.*)\)\.?", re.IGNORECASE)
_NUMBER_START = re.compile(r"[-+]?d?[0-9½]", re.IGNORECASE)


class Field(NamedTuple):
    key: str
    label: str
    """As it was typed."""
    text: str

    def __str__(self) -> str:
        return f"{self.label} {self.text}".strip()


def normalize_pasted_text(text: str) -> str:
    """Return `text` on one line, without bullets, bold markers or end-of-line hyphenation."""
    text = _BULLET.sub("", _HYPHENATED_LINE_BREAK.sub("", text))
    return normalize_whitespace(_BOLD_TEXT.sub(r"\1", text))


def split_outside_parentheses(text: str, separator: re.Pattern[str]) -> list[str]:
    """Return the non-blank parts of `text` between the matches of `separator`."""
    spans = [match.span() for match in separator.finditer(_mask_parentheses(text))]
    boundaries = pairwise([(0, 0), *spans, (len(text), len(text))])
    parts = (text[start:end].strip() for (_, start), (end, _) in boundaries)
    return [part for part in parts if part]


def split_clauses(text: str, is_clause: Callable[[str], bool]) -> tuple[str, list[str]]:
    """Return the stat block in `text`, and the game's own clauses that follow semicolons.

    A part that starts with an old-school label is a field, unless all such parts pass `is_clause`.
    """
    text = _unwrap_block(normalize_pasted_text(text))
    first_part, _, remainder = text.partition(";")
    parts = split_outside_parentheses(remainder, re.compile(";"))
    labelled_parts = [part for part in parts if _compile_labels(()).match(part)]
    if all(map(is_clause, labelled_parts)):
        return first_part, parts
    clauses = [part for part in parts if part not in labelled_parts]
    return "; ".join([first_part, *labelled_parts]), clauses


def split_fields(text: str, game_keys: tuple[str, ...]) -> tuple[str, list[Field]]:
    """Return the text before the first label, and each field, with ASCII digits and punctuation."""
    text = _unwrap_block(normalize_pasted_text(text))
    ascii_text = text.translate(_ASCII_EQUIVALENTS)
    matches = list(_find_labels(ascii_text, game_keys))
    starts = [*(match.start() for match in matches), len(text)]
    fields = [
        Field(_get_key(match), match["label"], ascii_text[match.end() : end].strip(" ,;:.|•·"))
        for match, end in zip(matches, starts[1:], strict=True)
    ]
    return text[: starts[0]].strip(), fields


def _unwrap_block(text: str) -> str:
    """Return an adventure module's "Orc (AC 6; HD 1)" as "Orc: AC 6; HD 1"."""
    match = _PARENTHESIZED_BLOCK.fullmatch(text)
    return f"{match[1].strip()}: {match[2]}" if match else text


def _mask_parentheses(text: str) -> str:
    return _PARENTHESIZED_TEXT.sub(lambda match: "(" * len(match[0]), text)


@cache
def _compile_labels(game_keys: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern for any label. The old-school ones are in a group named after their key."""
    groups = [f"(?P<{key}>{labels})" for key, labels in _OLD_SCHOOL_LABELS.items()]
    alternation = "|".join([*groups, *map(re.escape, game_keys)])
    return re.compile(
        rf"(?<!\w)(?P<label>{alternation})(?: ?(?P<colon>[:=]) ?|\.? |(?=[0-9]))", re.IGNORECASE
    )


def _get_key(match: re.Match[str]) -> str:
    return next((key for key in _OLD_SCHOOL_LABELS if match[key]), match["label"].upper())


def _find_labels(text: str, game_keys: tuple[str, ...]) -> Iterator[re.Match[str]]:
    """Yield the matches that start a field, and skip those that are words of a name or a value."""
    previous_key = ""
    for match in _compile_labels(game_keys).finditer(_mask_parentheses(text)):
        key = _get_key(match)
        label = match["label"]
        has_number = bool(_NUMBER_START.match(text, match.end()))
        if key not in _TEXT_LABELS:
            is_label = has_number or bool(previous_key and match["colon"])
        elif previous_key:
            is_label = True
        else:
            is_label = _ends_name(match, game_keys, has_number=has_number)
        is_prose = previous_key == "SPECIAL" and label.islower() and not match["colon"]
        if is_label and not is_prose:
            previous_key = key
            yield match


def _ends_name(match: re.Match[str], game_keys: tuple[str, ...], *, has_number: bool) -> bool:
    """Return whether `match` is the first label, and not part of a name such as "Attack Drone"."""
    label = match["label"]
    if label.upper() in _UNAMBIGUOUS_LABELS or (has_number and label.upper() in game_keys):
        return True
    if match["colon"]:  # in "Al: AC 5", the colon ends a name
        return not _compile_labels(game_keys).match(match.string, match.end())
    is_short_word = len(label) <= _MAX_SHORT_LABEL_LENGTH and label.istitle()  # "Big Al 2"
    return has_number and match[0] != label and not is_short_word
