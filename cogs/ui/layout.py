"""Rendering a reply as a Components V2 layout."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import discord
from discord import ui

from cogs.ui.action_names import insert_command_names
from cogs.ui.controls import render_component, render_rows
from cogs.ui.reply import Component, Reply, Section
from rules.markdown import Text, format_lines, get_utf16_length, truncate_text

log = logging.getLogger(__name__)

MAX_LAYOUT_TEXT_LENGTH = 4_000
"""The total of a message's texts."""
MAX_LAYOUT_COMPONENTS = 40
"""Including the container, the rows and the texts."""

_MAX_ALT_TEXT_LENGTH = 1_024
_TRUNCATION_NOTICE_LENGTH = 40


def render_markdown(lines: Iterable[Text]) -> str:
    """Return `lines` as Discord receives them."""
    return insert_command_names(format_lines(lines))


def render_layout(reply: Reply, text: str, *, has_container: bool) -> ui.LayoutView:
    """Return the layout of `reply`, whose `lines` have been rendered as `text`."""
    section_texts = [render_markdown(section.lines) for section in reply.sections]
    items = _render_items(reply, text, reply.sections, section_texts)
    text_length = sum(map(get_utf16_length, [text, *section_texts]))
    if text_length > MAX_LAYOUT_TEXT_LENGTH or _count_items(items) >= MAX_LAYOUT_COMPONENTS:
        log.warning("A reply overflowed: %d characters, %d parts", text_length, _count_items(items))
        merged_text = "\n".join(filter(None, [text, *section_texts]))
        items = _render_items(reply, _truncate_lines(merged_text), [], [])
    if has_container:
        items = [ui.Container(*items, accent_colour=reply.accent.value if reply.accent else None)]
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # clicks are routed by their ids, so discord.py must not track it
    return view


def _render_items(
    reply: Reply, text: str, sections: Sequence[Section], section_texts: Sequence[str]
) -> list[ui.Item[Any]]:
    items: list[ui.Item[Any]] = []
    if reply.portrait:
        items.append(
            ui.Section(text, accessory=ui.Thumbnail(reply.portrait, description="Portrait"))
        )
    else:
        items.append(ui.TextDisplay(text))
    for section, section_text in zip(sections, section_texts, strict=True):
        items += _render_section(section, section_text, reply)
    image_names = {section.image.file_name for section in sections if section.image}
    items += (ui.File(f"attachment://{name}") for name in reply.files if name not in image_names)
    return [*items, *_render_action_rows(reply.components, reply.campaign_tag)]


def _render_section(section: Section, text: str, reply: Reply) -> Iterator[ui.Item[Any]]:
    if section.has_divider:
        yield ui.Separator()
    if (image := section.image) and image.file_name in reply.files:
        description = truncate_text(image.alt_text, _MAX_ALT_TEXT_LENGTH)
        url = f"attachment://{image.file_name}"
        yield ui.MediaGallery(discord.MediaGalleryItem(url, description=description))
    button = render_component(section.button, reply.campaign_tag) if section.button else None
    if text:
        yield ui.Section(text, accessory=button) if button else ui.TextDisplay(text)
    yield from _render_action_rows(section.components, reply.campaign_tag)


def _render_action_rows(components: Sequence[Component], campaign_tag: str) -> list[ui.Item[Any]]:
    return [ui.ActionRow(*row) for row in render_rows(components, campaign_tag)]


def _count_items(items: Sequence[ui.Item[Any]]) -> int:
    parents = (item for item in items if isinstance(item, ui.ActionRow | ui.Section))
    return len(items) + sum(len(list(parent.walk_children())) for parent in parents)


def _truncate_lines(text: str) -> str:
    if get_utf16_length(text) <= MAX_LAYOUT_TEXT_LENGTH:
        return text
    truncated = truncate_text(text, MAX_LAYOUT_TEXT_LENGTH - _TRUNCATION_NOTICE_LENGTH)
    truncated = truncated.rpartition("\n")[0] or truncated
    dropped_count = text.count("\n") - truncated.count("\n")
    return f"{truncated}\n-# and {dropped_count} more lines"
