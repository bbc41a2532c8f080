"""Clickable mentions of slash commands, such as `</party add:123>`."""

import re
from collections.abc import Mapping

from cogs.ui.action_names import insert_command_names
from rules.markdown import Markup, Text, render_text

_QUOTATION_OR_COMMAND = re.compile(
    r"""“.*”|".*"|(?<![^\s(*])/(?P<name>[a-z]+)(?P<subcommand> [a-z]+)?(?![\w/])"""
)
"""A quotation ends at the last closing mark of its line, since users' text can contain one."""


def insert_command_mentions(text: Text, command_ids: Mapping[str, int]) -> Markup:
    """Render `text`, with a mention for each command of `command_ids` outside quotation marks."""

    def format_match(match: re.Match[str]) -> str:
        name = match["name"]
        subcommand = match["subcommand"] or ""
        if name and (command_id := command_ids.get(name + subcommand)):
            return f"</{name}{subcommand}:{command_id}>"
        if name and (command_id := command_ids.get(name)):
            return f"</{name}:{command_id}>{subcommand}"
        return match[0]

    markup = insert_command_names(render_text(text))
    return Markup(_QUOTATION_OR_COMMAND.sub(format_match, markup))
