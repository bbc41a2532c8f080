"""Sending a character as a file and a printable page, and importing one."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.exports.character import dump_character, load_character, parse_character_file
from bot.exports.schemas import MAX_CHARACTER_FILE_BYTES
from bot.services import character_creation
from bot.services.character_creation import authorize_creation
from bot.services.context import CommandContext
from cogs.character.admission import build_admission_reply
from cogs.dispatch.dispatcher import run_handler, run_query
from cogs.shared import sheet_text
from cogs.shared.inventory import format_load
from cogs.ui.attachments import process_attachment
from cogs.ui.formatting import render_lines
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply
from rules.core.character import Character
from rules.markdown import Text, describe_tokens, strip_markdown

_SUBTEXT_OR_CODE_DELIMITER = re.compile(r"(\\.)|^-# |`")
_PAGE_TEMPLATE = """<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{name}</title>
<style>body {{ font: 12pt/1.5 sans-serif; max-width: 42em; margin: 2em auto }}</style>
<h1>{name}</h1>
{overview}
<pre>{scores}</pre>
{sections}
"""


def build_export_reply(context: CommandContext, character: Character) -> Reply:
    files = {
        "character.json": dump_character(context, character),
        "sheet.html": _render_printable_sheet(context, character).encode(),
    }
    headline = t"**{character.name}**, to import and to print"
    return Reply([headline], visibility="private", files=files)


async def import_character_file(
    interaction: Interaction, file: discord.Attachment, name: str | None
) -> None:
    """Add the character in `file`, under `name` if that is given."""
    await run_query(interaction, authorize_creation)
    character_file = await process_attachment(
        interaction, file, MAX_CHARACTER_FILE_BYTES, parse_character_file
    )

    def admit_character(context: CommandContext) -> Reply:
        admission = character_creation.admit_imported_character(
            context,
            name or character_file.name,
            load_character(context, character_file),
            character_file.portrait,
            character_file.notes,
        )
        return build_admission_reply(context, admission)

    await run_handler(interaction, admit_character)


def _render_printable_sheet(context: CommandContext, character: Character) -> str:
    view = context.game.build_sheet_view(character)
    stacks = character.gear.list_items().values()
    lines_by_title = {
        "Weapons": sheet_text.format_weapons(view),
        "Abilities": sheet_text.format_abilities(character, view),
        "Gear": [
            format_load(context, character),
            *(f"{stack} {describe_tokens(stack.note)}" for stack in stacks),
        ],
        "Notes": sheet_text.format_notes(character, view),
    }
    overview = sheet_text.format_overview(context, character, replace(view, scores=()))
    return _PAGE_TEMPLATE.format(
        name=html.escape(character.name),
        overview=_render_html_lines(overview),
        scores=html.escape(sheet_text.format_score_table(view.scores)),
        sections="\n".join(
            f"<h2>{title}</h2>\n{_render_html_lines(lines)}"
            for title, lines in lines_by_title.items()
            if lines
        ),
    )


def _render_html_lines(lines: Iterable[Text]) -> str:
    markups = (_SUBTEXT_OR_CODE_DELIMITER.sub(r"\1", line) for line in render_lines(lines))
    texts = (strip_markdown(describe_tokens(markup)) for markup in markups)
    return "\n".join(f"<div>{html.escape(text)}</div>" for text in texts)
