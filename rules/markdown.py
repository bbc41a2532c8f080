"""Rendering of Discord markdown, with users' text escaped.

Messages are written as t-strings. The literal parts are trusted and may contain markdown. An
interpolated value is escaped, unless it is another t-string or is already `Markup`.

A token is Discord's syntax for a mention, a custom emoji or a timestamp, such as `<@42>`. It is
escaped like any other text, except by `format_free_text`.
"""

import re
from collections.abc import Iterable
from string.templatelib import Template

from rules.references import CharacterName, format_reference, strip_references


class Markup(str):
    """Markdown that is safe to display without further escaping."""

    __slots__ = ()


type Text = Template | str
"""What `render_text` accepts. A plain `str` is untrusted."""

_SNOWFLAKE_PATTERN = r"[1-9][0-9]{0,19}"
USER_MENTION = re.compile(rf"<@!?({_SNOWFLAKE_PATTERN})>")
TOKEN = re.compile(
    rf"<(?:(?P<sigil>@!?|@&|#){_SNOWFLAKE_PATTERN}"
    rf"|a?(?P<emoji>:[A-Za-z0-9_]{{1,32}}:){_SNOWFLAKE_PATTERN}"
    rf"|(?P<command>/[-\w]{{1,32}}(?: [-\w]{{1,32}}){{0,2}}):{_SNOWFLAKE_PATTERN}"
    r"|t:-?[0-9]{1,13}(?::[tTdDfFsSR])?)>"
)

_ESCAPE_OR_TOKEN = re.compile(rf"(?P<escape>\\.)|{TOKEN.pattern}")
_DESCRIPTIONS_BY_SIGIL = {"@": "someone", "@!": "someone", "@&": "a role", "#": "a channel"}
_SAFE_TEXT = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ,+/()×'-]*")
_WHITESPACE = re.compile(r"\s+")
_INLINE_SYNTAX = re.compile(r"[\\*_~|`\[\]<]")
_BEFORE_BLOCK_SYNTAX = re.compile(r"^ ?(?:(?=[#>-])|[0-9]+(?=\. ))")
"""Ends before the character that would start a heading, a quote or a list."""
_BARE_LINK_PATTERN = r":(?=//)|\.(?=gg/|com/invite)"
_MENTION_OR_BARE_LINK = re.compile(rf"@|{_BARE_LINK_PATTERN}", re.IGNORECASE)
_MASKED_OR_BARE_LINK = re.compile(rf"\](?=\()|{_BARE_LINK_PATTERN}", re.IGNORECASE)
_APPEND_ZERO_WIDTH_SPACE = "\\g<0>\u200b"
"""The replacement that disables a mention or a bare link, which a backslash does not."""
_ESCAPE_OR_FORMATTING = re.compile(r"\\(.)|\*\*|\u200b")
_ESCAPE_OR_BOLD_BOUNDARY = re.compile(r"(\\.)|\*{4}")
"""Discord displays the asterisks between two adjacent bold spans."""
_ESCAPE_OR_SPAN_DELIMITER = re.compile(r"(\\.)|\*\*|~~")
_ESCAPE_OR_FINAL_BACKSLASH = re.compile(r"\\(?=…$)|(\\.)")
_BYTES_PER_UTF16_UNIT = 2


def escape_markdown(text: str) -> str:
    """Return `text` on one line, with its formatting, links and mentions disabled."""
    if _SAFE_TEXT.fullmatch(text):
        return text
    text = _WHITESPACE.sub(" ", text)
    text = _INLINE_SYNTAX.sub(r"\\\g<0>", text)
    text = _BEFORE_BLOCK_SYNTAX.sub(r"\g<0>\\", text)
    return _MENTION_OR_BARE_LINK.sub(_APPEND_ZERO_WIDTH_SPACE, text)


def format_free_text(text: str) -> Markup:
    """Return `text` escaped, apart from its tokens. It is for prose, and never for a name.

    A mention does not ping, since only a message's `allowed_mentions` can make it do so.
    """
    parts = []
    offset = 0
    for match in TOKEN.finditer(text):
        parts += [escape_markdown(text[offset : match.start()]), match[0].replace("<@!", "<@")]
        offset = match.end()
    return Markup("".join([*parts, escape_markdown(text[offset:])]))


def describe_tokens(text: str) -> str:
    """Replace each unescaped token in `text` with words, for output in which none renders."""

    def describe_match(match: re.Match[str]) -> str:
        if match["sigil"]:
            return _DESCRIPTIONS_BY_SIGIL[match["sigil"]]
        return match["escape"] or match["emoji"] or match["command"] or "its time"

    return _ESCAPE_OR_TOKEN.sub(describe_match, text)


def parse_user_mention(text: str) -> int | None:
    """Return the id of the user that `text` mentions, or None unless it is only a mention."""
    match = USER_MENTION.fullmatch(text.strip())
    return int(match[1]) if match else None


def sanitize_markup(markup: str) -> Markup:
    """Disable each link in `markup` that was read from a file. Rendered text never has a link."""
    return Markup(_MASKED_OR_BARE_LINK.sub(_APPEND_ZERO_WIDTH_SPACE, markup))


def strip_markdown(markup: str) -> str:
    """Return `markup` without escapes, bold or references, for output that has no formatting."""
    return _ESCAPE_OR_FORMATTING.sub(r"\1", strip_references(markup))


def render_text(text: Text) -> Markup:
    """Return `text` as markdown, with its untrusted parts escaped."""
    if isinstance(text, Markup):
        return text
    if isinstance(text, CharacterName):
        return Markup(format_reference(escape_markdown(text), text.character_id, text.owner_id))
    if isinstance(text, str):
        return Markup(escape_markdown(text))
    return Markup(
        "".join(
            part if isinstance(part, str) else _render_value(part.value, part.format_spec)
            for part in text
        )
    )


def _render_value(value: object, format_spec: str) -> str:
    if isinstance(value, int | float):
        return format(value, format_spec).replace("-", "−")
    return render_text(value if isinstance(value, Template | str) else str(value))


def join_text(separator: str, texts: Iterable[Text]) -> Markup:
    """Render `texts` and join them with `separator`, which is not escaped.

    Adjacent bold spans are merged.
    """
    markup = separator.join(map(render_text, texts))
    return Markup(_ESCAPE_OR_BOLD_BOUNDARY.sub(r"\1", markup) if "****" in markup else markup)


def format_lines(lines: Iterable[Text]) -> str:
    """Return `lines` as the markdown that Discord receives, without character references."""
    return strip_references(join_text("\n", lines))


def format_count(count: int, noun: str, plural: str = "") -> str:
    """Return a phrase such as "1 round" or "2 rounds". Give `plural` if it is irregular."""
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{count:,} {noun}"


def truncate_text(text: str, max_length: int) -> str:
    """Return `text`, shortened with an ellipsis if it exceeds `max_length` UTF-16 units.

    A token is retained or removed whole.
    """
    if get_utf16_length(text) <= max_length:
        return text
    encoded_prefix = text.encode("utf-16-le")[: _BYTES_PER_UTF16_UNIT * (max_length - 1)]
    prefix = encoded_prefix.decode("utf-16-le", "ignore")
    last_token = TOKEN.match(text, prefix.rfind("<")) if "<" in prefix else None
    if last_token and last_token.end() > len(prefix):
        prefix = prefix[: last_token.start()]
    return f"{prefix}…"


def truncate_markup(markup: str, max_length: int) -> Markup:
    """Truncate a rendered line. It loses its bold and strikethrough, which could be left open."""
    unformatted = sanitize_markup(_ESCAPE_OR_SPAN_DELIMITER.sub(r"\1", markup))
    return Markup(_ESCAPE_OR_FINAL_BACKSLASH.sub(r"\1", truncate_text(unformatted, max_length)))


def get_utf16_length(text: str) -> int:
    """Return the length in UTF-16 units, the stricter of the two ways that Discord may count."""
    if text.isascii():
        return len(text)
    return len(text.encode("utf-16-le")) // _BYTES_PER_UTF16_UNIT
