"""The text for journal entries in the log and the ledger."""

from collections.abc import Callable
from typing import Any

from bot.journal import JournalEntry
from bot.services.entry_summaries import format_entry_summary
from cogs.ui.components import ComponentId
from cogs.ui.formatting import format_mention, format_relative_time
from cogs.ui.pagination import Page
from cogs.ui.reply import Reply
from rules.markdown import (
    Markup,
    Text,
    get_utf16_length,
    join_text,
    truncate_markup,
)
from rules.references import strip_references

MAX_LINE_LENGTH = 170


def shorten_line(markup: str, max_length: int = MAX_LINE_LENGTH) -> Text:
    """Return a line of an entry. If it must be cut it loses its formatting, which could be open."""
    markup = strip_references(markup)  # the entry's own visibility has decided who sees it
    if get_utf16_length(markup) <= max_length:
        return Markup(markup)
    return truncate_markup(markup.removeprefix("-# "), max_length)


def format_change_summary(entry: JournalEntry, max_length: int = MAX_LINE_LENGTH) -> Text:
    summary = shorten_line(format_entry_summary(entry), max_length)
    return t"~~{summary}~~" if entry.undone_by else summary


def format_byline(entry: JournalEntry, *leading_parts: Text) -> Text:
    """Return the number, the author and the time of `entry`, and whether it has been undone."""
    parts: list[Text] = [
        *leading_parts,
        t"#{entry.number}",
        format_mention(entry.user_id),
        format_relative_time(entry.timestamp),
    ]
    if entry.visibility != "public":
        parts.append(entry.visibility)
    if entry.undone_by:
        parts.append(t"undone by #{entry.undone_by}")
    return t"-# {join_text(' · ', parts)}"


def build_journal_page(
    title: str, lines: list[Text], page: Page[Any], build_id: Callable[[int], ComponentId]
) -> Reply:
    return page.build_reply([t"**{title}**", *(lines or ["Nothing yet."])], build_id)
