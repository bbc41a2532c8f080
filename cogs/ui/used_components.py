"""Removing the buttons and menus that a click has used up from their message."""

from typing import Any

import discord
from discord import ui

from cogs.ui.components import get_handler_key, split_custom_id
from cogs.ui.reply import ComponentSelector, UsedComponents


def render_remaining_view(
    message: discord.Message, clicked_custom_id: str, used_components: ComponentSelector
) -> ui.View | ui.LayoutView:
    """Return the components of `message`, without `used_components`."""
    view_type = ui.LayoutView if message.flags.components_v2 else ui.View
    view = view_type.from_message(message, timeout=None)
    for item in list(view.walk_children()):
        custom_id = item.custom_id if isinstance(item, ui.Button | ui.Select) else None
        if custom_id and _is_used(custom_id, clicked_custom_id, used_components):
            _remove_item(view, item)
    view.stop()
    return view


def _is_used(custom_id: str, clicked_custom_id: str, used_components: ComponentSelector) -> bool:
    if not isinstance(used_components, UsedComponents):
        return _get_key(custom_id) == used_components.handler_key
    if used_components is UsedComponents.SAME_HANDLER:
        return _get_key(custom_id) == _get_key(clicked_custom_id)
    return used_components is UsedComponents.ALL or custom_id == clicked_custom_id


def _get_key(custom_id: str) -> str:
    _, encoded_id = split_custom_id(custom_id)
    return get_handler_key(encoded_id)


def _remove_item(view: ui.View | ui.LayoutView, item: ui.Item[Any]) -> None:
    """Remove `item`, and its row if that is then empty. A section's button is disabled instead."""
    match item.parent:
        case ui.Section() if isinstance(item, ui.Button):
            item.disabled = True
        case ui.ActionRow() as row:
            row.remove_item(item)
            if not row.children:
                _remove_item(view, row)
        case ui.Container() as container:
            container.remove_item(item)
        case _:
            view.remove_item(item)
