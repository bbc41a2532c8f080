"""The /log commands."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.journal import JournalEntry
from bot.services import history
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_plain_summary, remove_emphasis
from cogs.component_ids.history import ChangeLogPageId, ChooseDetailsId, RollLogPageId
from cogs.dispatch.decorators import read_command
from cogs.dispatch.handlers import BaseGroupCog, read_component
from cogs.shared.journal import (
    build_journal_page,
    format_byline,
    format_change_summary,
    shorten_line,
)
from cogs.ui.components import ComponentId
from cogs.ui.formatting import format_mention
from cogs.ui.pagination import Page, PageSource, count_text_rows, make_private_page
from cogs.ui.reply import Reply, Select, SelectOption
from rules.markdown import Text, format_count

_PAGE_SIZE = 5
_MAX_HEADLINE_LENGTH = 100
_MAX_EXCERPT_LENGTH = 60
_MAX_LISTED_DIE_TYPES = 6


class LogCog(BaseGroupCog, name="log"):
    """What has been rolled and changed."""

    @app_commands.command(name="rolls")
    @read_command
    def show_rolls(self, context: CommandContext, player: discord.User | None = None) -> Reply:
        """See the campaign's recent rolls.

        Args:
            player: Only this person's
        """
        return _build_rolls_reply(context, player.id if player else 0, 0)

    @read_component(RollLogPageId)
    def on_rolls_page_click(self, context: CommandContext, button: RollLogPageId) -> Reply:
        return _build_rolls_reply(context, button.user_id, button.page_index)

    @app_commands.command(name="changes")
    @read_command
    def show_changes(self, context: CommandContext) -> Reply:
        """See what has been changed, and by whom."""
        return _build_changes_reply(context, 0)

    @read_component(ChangeLogPageId)
    def on_changes_page_click(self, context: CommandContext, button: ChangeLogPageId) -> Reply:
        return _build_changes_reply(context, button.page_index)

    @app_commands.command(name="luck")
    @read_command
    def show_fairness(self, context: CommandContext, player: discord.User | None = None) -> Reply:
        """Compare someone's dice with fair ones.

        Args:
            player: Whose. Your own, if not given
        """
        user_id = player.id if player else context.user_id
        report = history.measure_fairness(context, user_id)
        lines: list[Text] = [t"**{format_mention(user_id)}'s luck** · {report.verdict}"]
        by_frequency = sorted(report.faces.items(), key=lambda item: -len(item[1]))
        for sides, faces in by_frequency[:_MAX_LISTED_DIE_TYPES]:
            lines += _format_die_statistics(sides, faces)
        if (omitted_count := len(by_frequency) - _MAX_LISTED_DIE_TYPES) > 0:
            lines.append(t"-# and {format_count(omitted_count, 'rarer kind')} of dice")
        roll_count = history.FAIRNESS_ROLL_COUNT
        return Reply([*lines, t"-# Counts up to {roll_count:,} of their latest public rolls"])


def _build_rolls_reply(context: CommandContext, user_id: int, page_index: int) -> Reply:
    source = partial(history.list_rolls, context, user_id or None)
    build_id = partial(RollLogPageId, user_id)
    return _build_log_reply(context, "Recent rolls", source, _format_roll, page_index, build_id)


def _format_roll(entry: JournalEntry) -> list[Text]:
    headline = shorten_line(entry.summary, _MAX_HEADLINE_LENGTH)
    return [headline, format_byline(entry, *_format_excerpt(entry))]


def _format_excerpt(entry: JournalEntry) -> list[Text]:
    """Return the first subtext of `entry` or, for a /roll, all the lines after its headline.

    Subtext is preferred, since the first line may be a user's speech that imitates a roll.
    """
    lines = entry.detail.splitlines()
    if not entry.notation:
        lines = ([line for line in lines if line.startswith("-# ")] or lines)[:1]
    excerpt = " · ".join(line.removeprefix("-# ") for line in lines)
    return [shorten_line(remove_emphasis(excerpt), _MAX_EXCERPT_LENGTH)] if excerpt else []


def _build_changes_reply(context: CommandContext, page_index: int) -> Reply:
    source = partial(history.list_changes, context)
    return _build_log_reply(
        context, "Recent changes", source, _format_change, page_index, ChangeLogPageId
    )


def _format_change(entry: JournalEntry) -> list[Text]:
    return [format_change_summary(entry, _MAX_HEADLINE_LENGTH), format_byline(entry)]


def _build_log_reply(
    context: CommandContext,
    title: str,
    source: PageSource[JournalEntry],
    format_entry: Callable[[JournalEntry], list[Text]],
    page_index: int,
    build_id: Callable[[int], ComponentId],
) -> Reply:
    """Return a private page of `source`, with a menu that opens any of its entries."""
    page = Page.from_measured_source(
        source, page_index, _PAGE_SIZE, lambda entry: count_text_rows(format_entry(entry))
    )
    lines = [line for entry in page.items for line in format_entry(entry)]
    reply = build_journal_page(title, lines, page, build_id)
    viewer = context.permissions.viewer
    options = [
        SelectOption(f"#{entry.number} {format_plain_summary(entry, viewer)}", str(entry.number))
        for entry in page.items
    ]
    if options:
        reply.components.insert(0, Select("Details…", ChooseDetailsId(), options))
    return make_private_page(reply)


def _format_die_statistics(sides: int, faces: list[int]) -> list[Text]:
    count = len(faces)
    fair_mean = (sides + 1) / 2
    lines: list[Text] = [
        t"{count:,} × d{sides}: average **{sum(faces) / count:.1f}** (fair: {fair_mean:g})"
    ]
    if sides == 20:
        naturals = " and ".join(
            format_count(faces.count(face), f"natural {face}") for face in (20, 1)
        )
        lines.append(t"-# {naturals} (fair: {count / sides:.1f} of each)")
    return lines
