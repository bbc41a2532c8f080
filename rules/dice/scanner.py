"""A cursor over dice notation, which normalizes lookalike characters and locates errors."""

import re
from fractions import Fraction
from typing import NoReturn

from rules.dice.limits import MAX_NOTATION_LENGTH, MAX_NUMBER
from rules.errors import UserError

NUMBER_PATTERN = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
COMPARISON_PATTERN = r">=|<=|=>|=<|==|[<>=≥≤]"

_MAX_QUOTED_TOKEN_LENGTH = 20
_AMBIGUOUS_DECIMAL = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_COMPARISON_ALIASES = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_FULLWIDTH_CODE_POINTS = range(0xFF01, 0xFF5F)
_FULLWIDTH_OFFSET = 0xFEE0
# Not NFKC, which would read 2d6² as 2d62.
_LOOKALIKE_TRANSLATION = str.maketrans(
    {chr(code_point): chr(code_point - _FULLWIDTH_OFFSET) for code_point in _FULLWIDTH_CODE_POINTS}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u2796", "-")
    | dict.fromkeys("\u2715\u2716\u2217\u22c5", "×")
    | dict.fromkeys("\u00f7\u2797\u2215", "/")
    | {"\u2795": "+"}
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff", "")
)


class Scanner:
    """Normalized `text`, and the `index` of the next character to read."""

    def __init__(self, text: str) -> None:
        """Raises `UserError` if `text` is longer than `MAX_NOTATION_LENGTH`."""
        if len(text) > MAX_NOTATION_LENGTH:
            raise UserError(f"A roll can be {MAX_NOTATION_LENGTH} characters at most.")
        self.text = (text if text.isascii() else text.translate(_LOOKALIKE_TRANSLATION)).strip()
        self.index = 0
        self.footnotes: tuple[str, ...] = ()
        """The footnotes of the current roll."""

    def consume_pattern(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match `pattern` at the cursor, and advance past the match if there is one."""
        if match := pattern.match(self.text, self.index):
            self.index = match.end()
        return match

    def raise_error(self, hint: str, index: int | None = None) -> NoReturn:
        """Raise `UserError` for the token at `index`, or at the cursor if that is None."""
        raise UserError(self.format_error(hint, index))

    def format_error(self, hint: str, index: int | None = None) -> str:
        """Return a message that quotes the token at `index` or the cursor, then gives `hint`."""
        remainder = self.text[self.index if index is None else index :].lstrip()
        if not remainder:
            return f"“{self.text}” stops short, at character {len(self.text) + 1}. {hint}"
        token = remainder.split()[0][:_MAX_QUOTED_TOKEN_LENGTH]
        column = len(self.text) - len(remainder) + 1
        return f"I can't read “{token}” at character {column}. {hint}"

    def parse_number(self, digits: str) -> int:
        """Return the value of `digits`. Raises `UserError` if its magnitude is too large."""
        value = int(digits.replace(",", ""))
        if abs(value) > MAX_NUMBER:
            self.raise_error(f"Numbers go up to {MAX_NUMBER:,}.", self.text.find(digits))
        return value

    def parse_decimal(self, digits: str) -> Fraction:
        """Return the value of `digits`. Raises `UserError` if it is ambiguous or too large."""
        if _AMBIGUOUS_DECIMAL.fullmatch(digits):
            self.raise_error(
                "That point could separate thousands. Leave it out, or add a final 0.",
                self.text.find(digits),
            )
        self.parse_number(digits.partition(".")[0] or "0")
        return Fraction(digits)


def normalize_comparison(symbol: str) -> str:
    """Return the canonical spelling of `symbol`, which matches `COMPARISON_PATTERN`."""
    return _COMPARISON_ALIASES.get(symbol, symbol)
