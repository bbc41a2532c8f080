"""What other dice notations write differently: hints for errors, and footnotes for results."""

import re

from rules.dice.scanner import Scanner

PRODUCT_FOOTNOTE = "x multiplies. For separate rolls, write #, as in 6#3d6"
SIGN_FOOTNOTE = "That is one d20. For the better or worse of two, write d20 adv or d20 dis"
DIVISION_FOOTNOTE = "Each / rounds down"
EXPLOSION_FOOTNOTE = "!= explodes on that face. To test the total, write d20 = 5"
EDGE_LABEL_FOOTNOTE = "That boon or bane is a label. It adds a die only to one set, as in 2d6 boon"
INEQUALITY_HINT = "There is no “not equal” test. Test for equality, as in d20 = 5."
VALUE_FILTER_HINT = "To keep or drop dice by value, write 4d6keep>3 or 4d6drop=1."

_HINTS_BY_PATTERN = {
    r"ie[0-9]*|e|xo|ex[0-9]+": "To explode dice, write d6! or d6!>=5.",
    r"ir[0-9]*": "To reroll until clear, write 2d6rr1.",
    r"ra[hl][0-9]+": "To add a die if any shows a 6, write 2d6ra6. To add one always, 2d6ra>0.",
    r"e[hl][0-9]+": "Dice explode by value, not rank: write 2d6e6, or 2d6ra>0 for one more die.",
    r"rr[hl][0-9]+": "To reroll by rank, write 4d6rol1 or 4d6roh1. To reroll by value, 2d6rr<3.",
    r"p[<>]?[0-9]+": VALUE_FILTER_HINT,
    r"p[hl]|[bw][0-9]+": "To keep or drop dice, write 4d6kh3, 4d6kl1, 4d6dl1 or 4d6dh1.",
    r"cs|cf[<>=]*[0-9]*": "To count successes and failures, write 6d10t7f1.",
    r"m(?:in|ax|[ia][hl])[0-9]+": "For the least or the most on each die, write 8d6mi2 or 8d6ma5.",
    r"s[ad]?|ul|n[rs]": "Dice are always listed as they were rolled, so leave that out.",
    r"!=.*": INEQUALITY_HINT,
}
_NEXT_WORD = re.compile(r"\s*([^\s;,)]+)")
_PRECEDING_OPERATORS = r"(?:[a-z!]{1,2}[<>=]*+[0-9]++)*?"
_FOREIGN_OPERATOR = re.compile(
    f"{_PRECEDING_OPERATORS}(?:{'|'.join(f'({pattern})' for pattern in _HINTS_BY_PATTERN)})"
    r"(?:(?<=[0-9])|(?!\w|['’./&-][^\W\d]))",
    re.IGNORECASE,
)
_HINTS = list(_HINTS_BY_PATTERN.values())


def reject_foreign_operator(scanner: Scanner) -> None:
    """Raise `UserError`, with our spelling, if the next word is another notation's operator."""
    word = _NEXT_WORD.match(scanner.text, scanner.index)
    if word and (match := _FOREIGN_OPERATOR.match(word[1])) and match.lastindex:
        scanner.raise_error(f"{_HINTS[match.lastindex - 1]} If it is a label, put # before it.")
