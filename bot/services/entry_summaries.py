"""The first line of a journal entry, for quoting in other text."""

from bot.journal import JournalEntry, Viewer
from rules.markdown import Markup, describe_tokens, strip_markdown


def remove_emphasis(markup: str) -> Markup:
    """Return rendered text without bold, so that it can be quoted inside other formatting."""
    return Markup(markup.replace("**", ""))


def format_entry_summary(entry: JournalEntry, *, is_visible: bool = True) -> Markup:
    """Return the first line of `entry` without emphasis, or a placeholder unless `is_visible`."""
    return remove_emphasis(entry.summary if is_visible else "something secret")


def format_plain_summary(entry: JournalEntry, viewer: Viewer) -> str:
    """Return the first line of `entry` for text in which mentions and times do not render."""
    summary = format_entry_summary(entry, is_visible=viewer.can_see(entry))
    return strip_markdown(describe_tokens(summary))
