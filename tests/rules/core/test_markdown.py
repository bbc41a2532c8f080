"""Escaping and truncation of users' text."""

import pytest

from rules.markdown import (
    describe_tokens,
    format_free_text,
    format_lines,
    render_text,
    truncate_markup,
    truncate_text,
)
from rules.references import CharacterName, iter_referenced_ids

TOKENS = [
    "<@42>", "<@&42>", "<#42>", "<:d_20:42>", "<a:spin:42>", "<t:-1>", "<t:1800000000:R>",
    "</party add:42>",
]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2*3*4", r"2\*3\*4"),
        ("[a](u) **b** [c](v)", r"\[a\](u) \*\*b\*\* \[c\](v)"),
        ("@everyone <@1>", "@\u200beveryone \\<@\u200b1>"),
        ("https://x.example/_a_", "https:\u200b//x.example/\\_a\\_"),
        ("# big\n> quote", r"\# big > quote"),
        ("1. first", r"1\. first"),
    ],
)
def test_text_in_a_nested_template_is_escaped_once(text, expected):
    nested_template = t"{text}"
    assert render_text(t"**{nested_template}**") == f"**{expected}**"


def test_truncation_counts_utf16_units_and_preserves_surrogate_pairs():
    assert truncate_text("🎲" * 5, 6) == "🎲🎲…"


@pytest.mark.parametrize("token", TOKENS)
def test_a_token_renders_in_free_text_and_is_escaped_elsewhere(token):
    assert format_free_text(f"*a* \\{token} @here") == f"\\*a\\* \\\\{token} @\u200bhere"
    assert render_text(token).startswith("\\<")


@pytest.mark.parametrize(
    "text",
    ["<@>", "<@042>", "<@4", "<t:1:x>", "<:a*b:1>", "<https://x.example>", "<c7@42>Dirk</c>"],
)
def test_free_text_escapes_malformed_tokens_and_references(text):
    assert format_free_text(text) == render_text(text)


def test_a_command_mention_does_not_affect_a_reference():
    markup = render_text(t"{CharacterName('Dirk', 7, 42)} {format_free_text('<c8>x</c:1></c>')}")
    assert list(iter_referenced_ids(markup)) == [7]


@pytest.mark.parametrize("token", TOKENS)
def test_truncation_retains_or_removes_a_whole_token(token):
    text = f"a{token}bc"
    results = {truncate_text(text, max_length) for max_length in range(2, len(text))}
    assert results == {"a…", f"a{token}…"}


def test_truncated_markup_has_no_open_span_or_escape():
    assert truncate_markup(render_text(t"**ab{'*' * 9}**"), 6) == "ab\\*…"


def test_tokens_are_described_for_plain_text():
    assert describe_tokens(" ".join(TOKENS)) == (
        "someone a role a channel :d_20: :spin: its time its time /party add"
    )


def test_adjacent_bold_spans_are_merged_but_escaped_asterisks_are_retained():
    assert format_lines([t"**a****b** **{'*'}**{'**'}"]) == r"**ab** **\***\*\*"
