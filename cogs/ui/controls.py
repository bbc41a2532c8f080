"""Rendering buttons and menus, in rows that fit a phone."""

import logging
from collections.abc import Sequence
from itertools import batched
from typing import Any

import discord
from discord import ui

from cogs.ui.action_names import insert_command_names
from cogs.ui.components import build_custom_id
from cogs.ui.reply import MAX_SELECT_OPTIONS, Component, LinkButton, Select, SelectOption
from rules.markdown import get_utf16_length, truncate_text

log = logging.getLogger(__name__)

MAX_ROWS = 5
MAX_BUTTONS_PER_ROW = 5
MAX_OPTION_TEXT_LENGTH = 100
MAX_CUSTOM_ID_LENGTH = 100

_MAX_BUTTON_LABEL_LENGTH = 80
_MAX_PLACEHOLDER_LENGTH = 150
_PROTECTED_BUTTON_COUNT = 3
"""If there are too many buttons, the last few, such as Undo, are never dropped."""
_ROW_WIDTH = 38
"""About how many characters fit across a phone. A wider row wraps."""
_BUTTON_PADDING_WIDTH = 5

type Row = Sequence[ui.Item[Any]]


def render_rows(components: Sequence[Component], campaign_tag: str) -> list[Row]:
    """Return at most `MAX_ROWS` rows: one for each menu, and then the buttons in order."""
    menus: list[ui.Item[Any]] = []
    buttons: list[ui.Button[Any]] = []
    for component in components:
        item = render_component(component, campaign_tag)
        if isinstance(item, ui.Button):
            buttons.append(item)
        elif item:
            menus.append(item)
    rendered_count = len(menus) + len(buttons)
    del menus[MAX_ROWS - 1 if buttons else MAX_ROWS :]
    max_row_count = MAX_ROWS - len(menus)
    capacity = max_row_count * MAX_BUTTONS_PER_ROW
    if len(buttons) > capacity:
        del buttons[capacity - _PROTECTED_BUTTON_COUNT : -_PROTECTED_BUTTON_COUNT]
    if dropped_count := rendered_count - len(menus) - len(buttons):
        log.warning("A reply overflowed: %d components are omitted", dropped_count)
    button_rows = _pack_by_width(buttons)
    if len(button_rows) > max_row_count:
        button_rows = [list(row) for row in batched(buttons, MAX_BUTTONS_PER_ROW, strict=False)]
    return [*([menu] for menu in menus), *button_rows]


def render_component(component: Component, campaign_tag: str) -> ui.Item[Any] | None:
    """Return None if the id is too long, since Discord would reject the whole message."""
    if isinstance(component, LinkButton):
        return ui.Button(label=component.label, url=component.url)
    custom_id = build_custom_id(campaign_tag, component.id)
    if get_utf16_length(custom_id) > MAX_CUSTOM_ID_LENGTH:
        log.warning("Omitting a component of %r, whose id is too long", component.id.handler_key)
        return None
    if isinstance(component, Select):
        return ui.Select(
            custom_id=custom_id,
            placeholder=truncate_text(component.placeholder, _MAX_PLACEHOLDER_LENGTH),
            options=render_options(component.options),
            max_values=min(len(component.options), component.max_selection_count),
        )
    return ui.Button(
        style=discord.ButtonStyle[component.style],
        label=truncate_text(component.label, _MAX_BUTTON_LABEL_LENGTH),
        custom_id=custom_id,
    )


def render_options(options: Sequence[SelectOption]) -> list[discord.SelectOption]:
    rendered = []
    for option in options[:MAX_SELECT_OPTIONS]:
        label = truncate_text(option.label, MAX_OPTION_TEXT_LENGTH)
        description = truncate_text(
            insert_command_names(option.description), MAX_OPTION_TEXT_LENGTH
        )
        rendered.append(
            discord.SelectOption(label=label, value=option.value, description=description or None)
        )
    return rendered


def _pack_by_width(buttons: Sequence[ui.Button[Any]]) -> list[list[ui.Button[Any]]]:
    rows: list[list[ui.Button[Any]]] = []
    free_width = 0
    for button in buttons:
        width = len(button.label or "") + _BUTTON_PADDING_WIDTH
        if width > free_width or len(rows[-1]) == MAX_BUTTONS_PER_ROW:
            rows.append([])
            free_width = _ROW_WIDTH
        rows[-1].append(button)
        free_width -= width
    return rows
