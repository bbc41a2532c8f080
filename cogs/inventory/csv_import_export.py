"""Sending the party's containers as a spreadsheet, and importing one."""

from functools import partial

import discord

from bot.exports import containers
from bot.exports.archives import MAX_ATTACHMENT_BYTES
from bot.exports.inventory_csv import RowNotice
from bot.services.context import CommandContext
from bot.worker_pool import Lane
from cogs.dispatch.dispatcher import run_handler, run_query
from cogs.ui.attachments import process_attachment
from cogs.ui.interactions import Interaction, build_interaction_info
from cogs.ui.reply import Reply
from cogs.ui.responses import send_response
from cogs.ui.slow_work import run_job
from rules.markdown import Text, format_count

_MAX_LISTED_ROW_NUMBERS = 5
_LABELS_BY_NOTICE = {
    RowNotice.TOTAL_SKIPPED: "Skipped as a total",
    RowNotice.ZERO_SKIPPED: "Skipped for a quantity of 0",
    RowNotice.QUANTITY_DEFAULTED: "No quantity, so 1",
    RowNotice.CONTAINER_DEFAULTED: "Empty or merged Container cell, so the hold",
    RowNotice.NAME_INFLECTED: "Read as the singular or plural of a known item",
    RowNotice.NOTE_TRUNCATED: "Note shortened",
    RowNotice.WEIGHT_UNIT_IGNORED: "Weight taken as encumbrance, unconverted",
}


async def send_with_spreadsheet(interaction: Interaction, reply: Reply) -> None:
    """Export the containers in a worker, and send `reply` with the file."""
    database_path = interaction.client.store.path
    interaction_info = build_interaction_info(interaction)
    file, row_count = await run_job(
        interaction, Lane.FILES, containers.export_containers, database_path, interaction_info
    )
    reply.lines.append(t"-# {format_count(row_count, 'row')}")
    reply.files = {file.filename: file.content}
    await send_response(interaction, reply)


async def import_spreadsheet(
    interaction: Interaction, file: discord.Attachment, *, should_replace: bool
) -> None:
    await run_query(
        interaction, partial(containers.authorize_import, should_replace=should_replace)
    )
    plan = await process_attachment(
        interaction,
        file,
        MAX_ATTACHMENT_BYTES,
        containers.plan_import,
        interaction.client.store.path,
        build_interaction_info(interaction),
        should_replace,
    )

    def apply_plan(context: CommandContext) -> Reply:
        containers.apply_import(context, plan)
        return _build_import_reply(plan, file.filename)

    await run_handler(interaction, apply_plan)


def _build_import_reply(plan: containers.ImportPlan, filename: str) -> Reply:
    rows = format_count(plan.row_count, "row")
    verb = "replaced" if plan.should_replace else "added to"
    names = ", ".join(update.inline_name for update in plan.updates)
    lines: list[Text] = [t"**{rows} from {filename} {verb} {names}**"]
    lines += [
        t"-# {update.name}: {format_count(update.removed_kind_count, 'kind')} of item replaced"
        for update in plan.updates
        if update.removed_kind_count
    ]
    lines += [
        t"-# {_LABELS_BY_NOTICE[notice]}: {_format_row_numbers(row_numbers)}"
        for notice, row_numbers in plan.row_numbers_by_notice.items()
    ]
    return Reply(lines)


def _format_row_numbers(row_numbers: list[int]) -> str:
    noun = "row" if len(row_numbers) == 1 else "rows"
    text = f"{noun} {', '.join(map(str, row_numbers[:_MAX_LISTED_ROW_NUMBERS]))}"
    omitted_count = len(row_numbers) - _MAX_LISTED_ROW_NUMBERS
    return f"{text} and {omitted_count:,} more" if omitted_count > 0 else text
