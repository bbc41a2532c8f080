"""The one renderer. It enforces Discord's size limits, and lets no text through unescaped."""

import io
from enum import Enum, auto
from typing import Any

import discord
from discord import ui

from cogs.ui.components import build_custom_id
from cogs.ui.controls import MAX_OPTION_TEXT_LENGTH, render_options, render_rows
from cogs.ui.layout import render_layout, render_markdown
from cogs.ui.reply import Modal, Reply
from rules.markdown import get_utf16_length, truncate_text

MAX_CONTENT_LENGTH = 2_000
MAX_PINGS = 80
"""So many mentions fit in `MAX_CONTENT_LENGTH`."""

_MAX_MODAL_LABEL_LENGTH = 45


class Destination(Enum):
    """The message that a reply becomes."""

    NEW_MESSAGE = auto()
    PLACEHOLDER = auto()
    EXISTING_MESSAGE = auto()
    """It always gets a Components V2 layout, since a message that has had one can't lose it."""


def render_message(
    reply: Reply, destination: Destination = Destination.NEW_MESSAGE
) -> dict[str, Any]:
    """Return the keyword arguments for any of discord.py's methods that send or edit a message."""
    text = render_markdown(reply.lines)
    is_edit = destination is not Destination.NEW_MESSAGE
    is_structured = _is_structured(reply, text)
    arguments: dict[str, Any]
    if (
        is_structured
        or destination is Destination.EXISTING_MESSAGE
        or get_utf16_length(text) > MAX_CONTENT_LENGTH
    ):
        arguments = {"view": render_layout(reply, text, has_container=is_structured)}
        if is_edit:
            arguments |= {"content": None, "embed": None}
    else:
        arguments = {"content": text}
        if reply.components:
            arguments["view"] = _render_classic_view(reply)
    if reply.pinged_user_ids:
        user_ids = list(dict.fromkeys(reply.pinged_user_ids))[:MAX_PINGS]
        users = [discord.Object(user_id) for user_id in user_ids]
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        )
    if reply.files:
        files = [discord.File(io.BytesIO(content), name) for name, content in reply.files.items()]
        arguments["attachments" if is_edit else "files"] = files
    return arguments


def render_modal(modal: Modal) -> ui.Modal:
    """Return `modal` as one that discord.py sends and does not track."""
    rendered = ui.Modal(
        title=truncate_text(modal.title, _MAX_MODAL_LABEL_LENGTH),
        custom_id=build_custom_id(modal.campaign_tag, modal.id),
    )
    for index, text_field in enumerate(modal.fields):
        is_multiline = text_field.is_multiline
        text_input: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(index),
            style=discord.TextStyle.paragraph if is_multiline else discord.TextStyle.short,
            placeholder=truncate_text(text_field.placeholder, MAX_OPTION_TEXT_LENGTH) or None,
            default=truncate_text(text_field.value, text_field.max_length) or None,
            required=text_field.is_required,
            max_length=text_field.max_length,
        )
        label = truncate_text(text_field.label, _MAX_MODAL_LABEL_LENGTH)
        rendered.add_item(ui.Label(text=label, component=text_input))
    if select := modal.select:
        options = render_options(select.options)
        options[0].default = True
        menu: ui.Select[ui.Modal] = ui.Select(custom_id=select.key, options=options)
        rendered.add_item(ui.Label(text=select.label, component=menu))
    rendered.stop()
    return rendered


def _is_structured(reply: Reply, text: str) -> bool:
    """Return whether `reply`, whose first lines are `text`, is shown in a container."""
    if reply.accent or reply.sections or reply.portrait:
        return True
    if reply.is_plain or reply.notation or reply.files:
        return False
    return text.count("\n") > text.count("\n-# ")


def _render_classic_view(reply: Reply) -> ui.View:
    view = ui.View(timeout=None)
    for row_index, row in enumerate(render_rows(reply.components, reply.campaign_tag)):
        for item in row:
            item.row = row_index
            view.add_item(item)
    view.stop()  # clicks are routed by their ids, so discord.py must not track it
    return view
