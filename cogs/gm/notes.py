"""The replies that list and change notes."""

import textwrap

from bot.services import notes
from bot.services.context import CommandContext
from bot.services.notes import NoteUpdate
from cogs.component_ids.gm import NoteActionId, NotePageId, NoteTextId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.gm_lists import build_note_list_reply
from cogs.ui.formatting import format_excerpt
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Modal, Reply, Response, build_private_reply
from rules.core.campaign import MAX_NOTE_LENGTH, Note
from rules.core.name_matching import normalize_name
from rules.core.wizard import TextField
from rules.markdown import Text, format_free_text

_MAX_QUOTED_TEXT_LENGTH = 150
_CHARACTERS_PER_PAGE = 500


class NoteCog(BaseCog):
    @read_component(NotePageId)
    def on_page_click(self, context: CommandContext, button: NotePageId) -> Reply:
        return build_note_list_reply(context, button.page_index, NotePageId)

    @read_component(NoteTextId)
    def on_text_page_click(self, context: CommandContext, button: NoteTextId) -> Reply:
        note = notes.require_note(context, button.note_key)
        return make_private_page(build_note_reply(context, note, button.page_index))

    @write_component(NoteActionId)
    def on_action_click(self, context: CommandContext, button: NoteActionId) -> Response:
        note = notes.require_note(context, button.note_key)
        if button.action == "delete":
            reply = build_note_deletion_reply(notes.delete_note(context, note.name))
        elif button.action != "edit":
            is_shared = button.action == "share"
            reply = build_note_update_reply(notes.update_note(context, note.name, None, is_shared))
        elif values := context.interaction.submitted_values:
            reply = build_note_update_reply(notes.update_note(context, note.name, values[0], None))
        else:
            field = TextField(
                "Text", value=note.text, is_multiline=True, max_length=MAX_NOTE_LENGTH
            )
            return Modal(note.name, button, [field])
        reply.closes_source = True
        return reply


def build_note_reply(context: CommandContext, note: Note, page_index: int = 0) -> Reply:
    """Return a page of `note` in private. A GM also gets the buttons that change it."""
    key = normalize_name(note.name)
    page = Page.from_sequence(_format_text_pages(note), page_index, size=1)
    reply = page.build_reply(
        [t"**{note.name}**", *page.items], lambda index: NoteTextId(index, key)
    )
    reply.visibility = "private"
    if context.is_gm:
        share_button = Button("Share", NoteActionId("share", key))
        reply.components += [
            Button("Edit", NoteActionId("edit", key)),
            share_button if note.is_secret else Button("Make secret", NoteActionId("hide", key)),
            Button("Delete", NoteActionId("delete", key), "danger"),
        ]
    return reply


def build_note_deletion_reply(note: Note) -> Reply:
    return Reply([t"**Note deleted: {note.name}**"], subjects=[note])


def build_note_update_reply(update: NoteUpdate) -> Reply:
    note = update.note
    pages = _format_text_pages(note)
    reply = Reply([t"**Note: {note.name}**", *pages[:1]], details=pages[1:], subjects=[note])
    if reply.details:
        reply.lines.append(t"-# The rest is in Details")
    if update.old_text and update.old_text != note.text:
        notice = t"-# It replaces: {format_excerpt(update.old_text, _MAX_QUOTED_TEXT_LENGTH)}"
        if update.was_secret and not note.is_secret:  # the old text was never shared
            reply.followups.append(build_private_reply(notice))
        else:
            reply.lines.append(notice)
    return reply


def _format_text_pages(note: Note) -> list[Text]:
    pages = textwrap.wrap(note.text, _CHARACTERS_PER_PAGE, break_on_hyphens=False)
    return [format_free_text(page) for page in pages]
