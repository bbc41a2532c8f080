"""Checks docs/commands.md against the command tree. `python -m tests.test_reference` writes it."""

from pathlib import Path

from discord import AppCommandType

from tests.support.command_tree import BOT, CONTEXT_MENUS

REFERENCE_PATH = Path(__file__).parents[1] / "docs" / "commands.md"
PAGE_HEADER = """\
# Commands

Made from the command tree by `python -m tests.test_reference`. Required options are **bold**.
"""
TABLE_HEADER = ("| Command | What it does | Options |", "|---|---|---|")
CONTEXT_MENU_HEADER = """\
## Context menus

Right-click, or press and hold, and choose **Apps**.

| Command | On a | What it does |
|---|---|---|"""


def format_context_menu_row(menu):
    return f"| {menu.name} | {menu.type.name} | {menu.callback.__doc__} |"


def format_option(option):
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    if not option.choices:
        return f"{name} {option.description}"
    choices = ", ".join(str(choice.value) for choice in option.choices)
    return f"{name} {option.description} ({choices})"


def format_command_row(command):
    options = "<br>".join(map(format_option, command.parameters))
    return f"| `/{command.qualified_name}` | {command.description} | {options} |"


def format_reference():
    """Return the page's Markdown, which has one table for each top-level command."""
    lines = [PAGE_HEADER]
    for top_level in BOT.tree.get_commands(type=AppCommandType.chat_input):
        commands = getattr(top_level, "commands", [top_level])
        lines += [f"## /{top_level.name}\n", *TABLE_HEADER, *map(format_command_row, commands), ""]
    lines += [CONTEXT_MENU_HEADER, *map(format_context_menu_row, CONTEXT_MENUS.values()), ""]
    return "\n".join(lines)


def test_command_reference_matches_the_command_tree():
    assert REFERENCE_PATH.read_text("utf-8") == format_reference()


if __name__ == "__main__":
    REFERENCE_PATH.write_text(format_reference(), "utf-8")
