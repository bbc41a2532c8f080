"""The range of totals that labels a row, and the dice that a table can use."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.dice import parse_notation
from rules.dice.nodes import D66, Pool, Roll, list_faces
from rules.errors import UserError

MAX_TOTAL = 9_999
"""The largest magnitude that a range's four digits can have."""
UNIFORM_66_NOTATION = "d67rr67"
"""A uniform roll from 1 to 66, since "d66" means two d6."""
MIN_D66_TOTAL = 11
_D66_SUCCESSORS = {16: 21, 26: 31, 36: 41, 46: 51, 56: 61}
_PERCENTILE_TOTAL = 100

_DASH = "[-\u2010\u2011\u2012–—−\uff0d~\uff5e]"
_NUMBER = r"[-−–]?\d{1,4}"
_RANGE = re.compile(
    r"[(\[#]?(?:(?P<at_most>(?:≤|<=|up to) ?)|(?P<at_least>(?:≥|>=) ?)"
    r"|(?P<below><|less than |under )|(?P<above>>|more than |over ))?"
    rf"(?P<low>{_NUMBER})"
    rf"(?:(?: ?(?:{_DASH}{{1,2}}|to|\.\.\.?|…) ?)(?P<high>{_NUMBER})(?!\d|d[\d%])%?"
    r"|(?P<or_less> (?:or|and) (?:less|lower|fewer|below|under))"
    r"|(?P<or_more> ?[+\uff0b]| (?:or|and) (?:more|higher|greater|above|over|up)))?"
    rf"(?P<separator>[ \t]?(?:[:.)\]|=→]|{_DASH}){{1,2}}(?:\s|$)|[:\uff1a\uff0e]|[.)](?=[^\W\d])"
    r"|\s|$|(?-i:(?=[A-Z][a-z]{2})))",
    re.IGNORECASE,
)
_WORD_START = re.compile(r"(?<=\s)\S|(?<=\D,)\d")
_SINGLE_DIE = re.compile(r"d(?P<sides>[0-9]{1,7})(?:rr67)?")


class RangeLabel(NamedTuple):
    """A range such as "1-3" or "12+", and its offsets in a line."""

    min_total: int
    max_total: int
    is_open_below: bool
    is_open_above: bool
    is_explicit: bool
    """False for a number and a space, which may instead be a quantity, as in "2 pirates"."""
    has_trailing_dash: bool
    start: int
    end: int


def match_range_label(text: str, start: int = 0) -> RangeLabel | None:
    """Return the range that begins at the offset `start` of `text`, if there is one."""
    if not (match := _RANGE.match(text, start)):
        return None
    offset = 1 if match["above"] else -1 if match["below"] else 0
    min_total = _parse_total(match["low"]) + offset
    max_total = _parse_total(match["high"]) if match["high"] else min_total
    if match["high"] and min_total == _PERCENTILE_TOTAL and int(match["low"]) == 0:
        min_total = 0
    is_open_below = bool(match["at_most"] or match["below"] or match["or_less"])
    is_open_above = bool(match["at_least"] or match["above"] or match["or_more"])
    # "Over 20 crates" is prose, and so needs a separator like any other quantity.
    is_explicit = bool(match["high"] or match["or_less"] or match["or_more"])
    return RangeLabel(
        min_total,
        max_total,
        is_open_below,
        is_open_above,
        is_explicit or match["separator"] not in {" ", ""} or match[0][0] in "<>≤≥",
        has_trailing_dash=not match["high"] and bool(re.match(_DASH, match["separator"])),
        start=start,
        end=match.end(),
    )


def iter_inner_labels(text: str) -> Iterator[RangeLabel]:
    """Yield each range that follows the first word of `text` and has text after it."""
    offset = label.end if (label := match_range_label(text)) else 0
    for word in _WORD_START.finditer(text):
        if word.start() > offset and (label := match_range_label(text, word.start())):
            offset = label.end
            if offset < len(text):
                yield label


def get_next_total(total: int, *, is_d66: bool) -> int:
    """Return the lowest possible total above `total`."""
    return _D66_SUCCESSORS.get(total, total + 1) if is_d66 else total + 1


def format_uniform_die(sides: int) -> str:
    """Return the notation for a uniform roll from 1 to `sides`."""
    return UNIFORM_66_NOTATION if sides == D66 else f"d{sides}"


def list_totals(dice: str) -> Sequence[int]:
    """Return the totals of `dice` in ascending order. Raises `UserError` unless a plain pool."""
    if dice == UNIFORM_66_NOTATION:
        return range(1, D66 + 1)
    # A weighted table's die can be larger than `MAX_TOTAL`.
    if (match := _SINGLE_DIE.fullmatch(dice)) and int(match["sides"]) > D66:
        return range(1, int(match["sides"]) + 1)
    match parse_notation(dice):
        case [
            Roll(Pool(count, int(sides), operators=()), success_test=None, label="", repeat_count=1)
        ]:
            if sides == D66 and count == 1:
                return list_faces(D66)
            if sides != D66 and 0 < count * sides <= MAX_TOTAL:
                return range(count, count * sides + 1)
    raise UserError("A table's dice are plain ones, such as d6, 2d6, d100 or d66.")


def is_d66_notation(dice: str) -> bool:
    """Return whether `dice` is two d6 read as digits. Raises `UserError` like `list_totals`."""
    return not isinstance(list_totals(dice), range)


def _parse_total(digits: str) -> int:
    total = int(digits.replace("−", "-").replace("–", "-"))
    is_percentile_zero = total == 0 and len(digits) > 1 and digits.isdecimal()
    return 10 ** len(digits) % (MAX_TOTAL + 1) if is_percentile_zero else total
