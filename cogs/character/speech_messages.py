"""The format of a speech's message, which is the only record of one that has no rolls.

A message is the speaker's name (unless a webhook shows it), the text, the dice and a byline. The
byline is subtext with italics, which no user's text can produce, so it identifies the author.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import discord
from discord import ui

from bot.services.speech import Speech
from cogs.ui.formatting import format_mention
from rules.core.emphasis import list_totals
from rules.markdown import Markup, Text, get_utf16_length, strip_markdown

_SUBTEXT_PREFIX = "-# "
_BYLINE = re.compile(r"-# \*by\* <@(?P<author_id>[0-9]+)>(?: · roll #(?P<entry_number>[0-9]+))?")
_MAX_BODY_LENGTH = 3_700
"""The rest of a message's 4,000 characters are for the name and the byline."""


@dataclass(frozen=True, slots=True)
class PostedSpeech:
    speaker_name: str
    """Empty for a webhook's message."""
    speech: Speech
    author_id: int
    entry_number: int
    """0 if it has no rolls."""

    @property
    def totals(self) -> list[Markup]:
        return list_totals("\n".join(self.speech.lines))


def can_show_breakdowns(speech: Speech) -> bool:
    """Return whether the dice of `speech` fit in its message."""
    body = f"\n{_SUBTEXT_PREFIX}".join(["\n".join(speech.lines), *speech.roll_breakdowns])
    return get_utf16_length(body) <= _MAX_BODY_LENGTH


def format_speech(speech: Speech, author_id: int, entry_number: int) -> list[Text]:
    """Return the lines that follow the speaker's name. `entry_number` is 0 without rolls."""
    byline = t"-# *by* {format_mention(author_id)}"
    if entry_number:
        byline = t"{byline} · roll #{entry_number}"
    breakdowns = speech.roll_breakdowns if can_show_breakdowns(speech) else []
    return [*speech.lines, *(t"-# {breakdown}" for breakdown in breakdowns), byline]


def parse_speech(lines: Sequence[str], *, has_name: bool) -> PostedSpeech | None:
    """Return the speech that `lines` are the rendering of, or None if they have no byline."""
    speaker_name = strip_markdown(lines[0]) if has_name else ""
    speech = Speech([], [])
    for line in lines[1:] if has_name else lines:
        if byline := _BYLINE.fullmatch(line):
            entry_number = int(byline["entry_number"] or 0)
            return PostedSpeech(speaker_name, speech, int(byline["author_id"]), entry_number)
        if line.startswith(_SUBTEXT_PREFIX):
            speech.roll_breakdowns.append(Markup(line.removeprefix(_SUBTEXT_PREFIX)))
        else:
            speech.lines.append(Markup(line))
    return None


def parse_message(message: discord.Message, bot_user_id: int) -> PostedSpeech | None:
    """Return the speech in `message`, or None unless it is a public one of a webhook or the bot."""
    is_fallback = message.author.id == bot_user_id
    if message.flags.ephemeral or not (is_fallback or message.webhook_id):
        return None
    items = ui.LayoutView.from_message(message).walk_children()
    texts = (item.content for item in items if isinstance(item, ui.TextDisplay))
    text = message.content or "\n".join(texts)
    return parse_speech(text.split("\n"), has_name=is_fallback)
