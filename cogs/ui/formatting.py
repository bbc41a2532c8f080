"""Pieces of text that many replies share."""

from collections.abc import Iterable, Sequence
from math import ceil

from cogs.ui.action_names import insert_command_names
from rules.core.character import Character
from rules.core.name_matching import validate_length
from rules.core.number_parsing import Amount
from rules.markdown import Markup, Text, format_free_text, join_text, render_text, truncate_text

MAX_REASON_LENGTH = 200
MAX_EXCERPT_ITEMS = 6


def format_mention(user_id: int) -> Markup:
    """Return a mention of `user_id`, which is 0 for a user who has been erased."""
    return Markup(f"<@{user_id}>" if user_id else "someone")


def format_mentions(user_ids: Iterable[int], separator: str = " ") -> Markup:
    return join_text(separator, map(format_mention, user_ids))


def format_channel(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")


def format_names(characters: Iterable[Character]) -> Markup:
    return join_text(", ", (character.name for character in characters))


def format_list_excerpt(items: Sequence[Text]) -> Text:
    """Return "A, B and C", with a count in place of the items after `MAX_EXCERPT_ITEMS`."""
    shown_items = list(items[:MAX_EXCERPT_ITEMS])
    if omitted_count := len(items) - len(shown_items):
        shown_items.append(f"{omitted_count:,} more")
    *leading_items, last_item = shown_items
    return t"{join_text(', ', leading_items)} and {last_item}" if leading_items else last_item


def format_name_excerpt(characters: Iterable[Character]) -> Text:
    return format_list_excerpt([character.name for character in characters])


def format_relative_time(timestamp: int) -> Markup:
    return Markup(f"<t:{timestamp}:R>")


def format_subtext(notes: Sequence[Text]) -> list[Text]:
    """Return `notes` as one line of small text, or no line if there are none."""
    return [t"-# {join_text(' · ', notes)}"] if notes else []


def format_health_bar(fraction: float, width: int = 10) -> Markup:
    """Return a bar of `width` segments, which is full only at 1 and empty only at 0."""
    filled_count = width if fraction >= 1 else max(0, min(width - 1, ceil(fraction * width)))
    return Markup(f"`{'▰' * filled_count}{'▱' * (width - filled_count)}`")


def format_amount_breakdown(amount: Amount) -> list[Text]:
    """Return the line that shows the dice of `amount`, or no line if it was not rolled."""
    return [amount.breakdown] if amount.breakdown else []


def format_reason(reason: str | None) -> Text:
    """Return `reason` as the end of a headline. Raises `UserError` if it is too long."""
    if not reason:
        return t""
    return t": {format_free_text(validate_length(reason, 'A reason', MAX_REASON_LENGTH))}"


def format_excerpt(text: str, max_length: int) -> Markup:
    """Return the free text `text`, truncated to `max_length`."""
    return format_free_text(truncate_text(text, max_length))


def render_lines(lines: Iterable[Text]) -> list[Markup]:
    """Return `lines` as markdown, with character references and with the names of commands."""
    return [Markup(insert_command_names(render_text(line))) for line in lines]
