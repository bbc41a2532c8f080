"""The replies that list a random table's entries, and the modal that edits them."""

from collections.abc import Iterable

from bot.services import random_tables
from bot.services.context import CommandContext
from bot.services.random_tables import SavedTable, TablePreview
from cogs.component_ids.rolls import (
    ConfirmTableId,
    EditTableId,
    SaveTableId,
    TableDraftPageId,
    TableEntryPageId,
    TableFormId,
)
from cogs.ui.formatting import format_excerpt
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Modal, Reply
from rules.core.name_matching import normalize_name
from rules.core.random_tables import RandomTable
from rules.core.table_parsing.lines import ParseReport
from rules.core.wizard import MAX_ANSWER_LENGTH, TextField
from rules.dice.limits import MAX_NOTATION_LENGTH
from rules.errors import UserError
from rules.markdown import Text, format_count, format_free_text, get_utf16_length

_MAX_EXCERPT_LENGTH = 60
_MAX_PREFILLED_DICE_LENGTH = 20


def build_entries_reply(context: CommandContext, table: RandomTable, page_index: int) -> Reply:
    """Return a private page of the entries of `table`, with **Edit** for a GM."""
    key = normalize_name(table.name)
    texts = (random_tables.redact_references(context, entry.text) for entry in table.entries)
    page = Page.from_lines(_format_rows(table, texts), page_index)
    secret_suffix = " (secret)" if table.is_secret else ""
    reply = page.build_reply(
        [t"**{table.name}** · {_format_size(table)}{secret_suffix}", *page.items],
        lambda index: TableEntryPageId(index, key),
    )
    if context.permissions.is_gm:
        reply.components.append(Button("Edit", EditTableId(key)))
    reply.subjects = [table]
    return make_private_page(reply)


def build_preview_reply(preview: TablePreview, page_index: int) -> Reply:
    """Return a page of an unsaved table, with the parser's assumptions, **Save** and **Edit**."""
    table = preview.table
    assumptions = preview.report.assumptions
    lines: list[Text] = [t"Assumed: {assumption}" for assumption in assumptions]
    lines += [*_format_skipped_lines(preview.report), *_format_rows(table)]
    page = Page.from_lines(lines, page_index)
    headline = t"**Save {table.name} like this?** · {_format_size(table)}"
    reply = page.build_reply(
        [headline, *page.items], lambda index: TableDraftPageId(preview.draft_checksum, index)
    )
    reply.components.append(Button("Save", ConfirmTableId(preview.draft_checksum), "primary"))
    if can_prefill_modal(preview.draft.entries):
        reply.components.append(Button("Edit", TableFormId(table.name)))
    reply.visibility = "private"
    return reply


def build_saved_reply(saved: SavedTable) -> Reply:
    """Return the GM's confirmation, with the first page of entries."""
    table = saved.table
    state = "secret, until saved with shared:True" if table.is_secret else "shared"
    lines: list[Text] = [
        t"**Table saved: {table.name}** · {_format_size(table)}",
        t"-# It is {state}",
        *_format_skipped_lines(saved.report),
    ]
    if replaced := saved.replaced_table:
        first_entry = format_excerpt(replaced.entries[0].text, _MAX_EXCERPT_LENGTH)
        size = _format_size(replaced)
        lines.append(t"-# It replaces the table of {size} that began “{first_entry}”")
    if saved.missing_names:
        names = format_excerpt(", ".join(saved.missing_names), _MAX_EXCERPT_LENGTH)
        lines.append(t"-# It rolls on tables that you have yet to save: {names}")
    page = Page.from_lines([*lines, *_format_rows(table)], 0)
    reply = Reply([*page.items], visibility="gm")
    if page.has_next:
        key = normalize_name(table.name)
        reply.components.append(Button("All entries", TableEntryPageId(0, key)))
    return reply


def can_prefill_modal(entries_text: str) -> bool:
    """Return whether `entries_text` fits in a modal's field."""
    return get_utf16_length(entries_text) <= MAX_ANSWER_LENGTH


def build_paste_modal(name: str, entries_text: str, notation: str) -> Modal:
    """Return the modal for the table `name`. Raises `UserError` if `entries_text` doesn't fit."""
    if not can_prefill_modal(entries_text):
        raise UserError(
            f"{name} is over the {MAX_ANSWER_LENGTH:,} characters that a form holds. "
            "Save it again with the entries option."
        )
    example = "1-3 Pirates\n4-5 2d6 refugees\n6 A crate of [[table:Loot]]"
    fields = [
        TextField("Entries, one a line", example, entries_text, is_multiline=True),
        TextField(
            "Dice, if the numbers don't make it plain",
            "2d6",
            notation[:_MAX_PREFILLED_DICE_LENGTH],
            is_required=False,
            max_length=MAX_NOTATION_LENGTH,
        ),
    ]
    return Modal(name, SaveTableId(name), fields)


def _format_rows(table: RandomTable, texts: Iterable[str] | None = None) -> list[Text]:
    """Return a line for each entry of `table`. `texts` replace the entries' own."""
    texts = texts or (entry.text for entry in table.entries)
    rows = zip(table.list_range_labels(), texts, strict=True)
    return [t"{label}: {format_free_text(text)}" for label, text in rows]


def _format_skipped_lines(report: ParseReport) -> list[Text]:
    heading = format_excerpt(" / ".join(report.skipped_lines), _MAX_EXCERPT_LENGTH)
    return [t"-# Heading skipped: {heading}"] if report.skipped_lines else []


def _format_size(table: RandomTable) -> str:
    return f"{table.dice}, {format_count(len(table.entries), 'entry', 'entries')}"
