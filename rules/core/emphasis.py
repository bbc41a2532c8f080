"""Prose that retains its author's italics and bold, and no other markdown.

A word with a digit is never bold, and Unicode's styled digits become ASCII, so a bold number in
the output is always the total of a roll.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules.markdown import TOKEN, Markup, describe_tokens, format_free_text, strip_markdown

ROLL_PLACEHOLDER = "\0"
"""Marks the position of a total. `normalize_whitespace` removes it from users' text."""

_BOLD = "**"
_ITALIC = "*"
_SPAN_SEPARATOR = "\u200b"
"""Without it, the delimiters of adjacent spans would combine."""
_LEXEME = re.compile(rf"{TOKEN.pattern}|\\[\\*_]|\*\*|[*_\0]|[^\s\\*_\0<]+|.")
_ESCAPE_OR_SPAN = re.compile(r"\\.|(?P<delimiter>\*{1,3})(?:\\.|[^*\\\n])+(?P=delimiter)")
_TOTAL = re.compile(r"\*\*\\?-?[0-9][-0-9, ]*\*\*")
_STYLED_DIGIT = re.compile("[\U0001d7ce-\U0001d7ff\U0001ccf0-\U0001ccf9\U0001fbf0-\U0001fbf9]")
"""The mathematical, outlined and segmented digits, which look bold without markdown."""
_DIGIT_LOOKALIKES = re.compile(r"\W*[lIO]{2,}\W*")
"""A word such as "lO", which in bold resembles a total."""
_OUTPUT_ONLY_SYNTAX = re.compile(rf"(\\[\\*_])|\\|{_SPAN_SEPARATOR}")


@dataclass(slots=True)
class _Lexeme:
    text: str
    is_paired: bool = False
    """Whether it is a delimiter that opens or closes a span."""


def format_emphasis(line: str, totals: Iterator[Markup]) -> Markup:
    """Return `line` escaped but for its emphasis, with one of `totals` for each placeholder."""
    line = _STYLED_DIGIT.sub(lambda match: str(int(match[0])), line)
    markup = ""
    for delimiter, group in groupby(_iter_styled_texts(line), key=lambda item: item[0]):
        text = "".join(text for _, text in group)
        if delimiter is None:
            span = " ".join(next(totals) for _ in text)
        else:
            span = _format_span(text, delimiter)
        is_adjacent = markup.endswith("*") and span.startswith("*")
        markup += _SPAN_SEPARATOR + span if is_adjacent else span
    return Markup(markup)


def list_totals(markup: str) -> list[Markup]:
    """Return the totals in `markup`, which is output of `format_emphasis`."""
    spans = (match[0] for match in _ESCAPE_OR_SPAN.finditer(markup))
    return [Markup(span) for span in spans if _TOTAL.fullmatch(span)]


def format_total_source(total: str) -> str:
    """Return the text that stands for the rendered `total` in a form, such as "[[16]]"."""
    return f"[[{strip_markdown(total)}]]"


def restore_source(markup: str) -> str:
    """Return editable text for `markup`, which is output of `format_emphasis`."""
    text = _ESCAPE_OR_SPAN.sub(
        lambda match: format_total_source(match[0]) if _TOTAL.fullmatch(match[0]) else match[0],
        markup,
    )
    return _OUTPUT_ONLY_SYNTAX.sub(r"\1", text)


def _parse_lexemes(line: str) -> list[_Lexeme]:
    """Split `line`, and pair each closing delimiter with the latest equal opening one."""
    lexemes = []
    openers: dict[str, _Lexeme] = {}
    for match in _LEXEME.finditer(line):
        lexeme = _Lexeme(match[0])
        lexemes.append(lexeme)
        if lexeme.text not in {_BOLD, _ITALIC, "_"}:
            continue
        previous_character = line[match.start() - 1] if match.start() else " "
        next_character = line[match.end() : match.end() + 1] or " "
        is_underscore = lexeme.text == "_"  # it is literal inside a word
        can_close = previous_character != " " and not (is_underscore and next_character.isalnum())
        can_open = next_character != " " and not (is_underscore and previous_character.isalnum())
        if can_close and (opener := openers.pop(lexeme.text, None)):
            opener.is_paired = True
            lexeme.is_paired = True
        elif can_open:
            openers[lexeme.text] = lexeme
    return lexemes


def _iter_styled_texts(line: str) -> Iterator[tuple[str | None, str]]:
    """Yield each literal part of `line` after its delimiter, which is None for a placeholder."""
    open_delimiters: set[str] = set()
    for lexeme in _parse_lexemes(line):
        if lexeme.is_paired:
            open_delimiters ^= {lexeme.text}
        elif lexeme.text == ROLL_PLACEHOLDER:
            yield None, lexeme.text
        else:
            text = lexeme.text.removeprefix("\\") or lexeme.text
            has_digit = any(map(str.isnumeric, describe_tokens(text)))
            can_be_bold = not (has_digit or _DIGIT_LOOKALIKES.fullmatch(text))
            bold = _BOLD if _BOLD in open_delimiters and can_be_bold else ""
            italic = _ITALIC if open_delimiters - {_BOLD} else ""
            yield bold + italic, text


def _format_span(text: str, delimiter: str) -> str:
    """Return `text` escaped and delimited. Discord needs its outer spaces outside the span."""
    if not (content := text.strip()):
        return text
    prefix, _, suffix = text.partition(content)
    return f"{prefix}{delimiter}{format_free_text(content)}{delimiter}{suffix}"
