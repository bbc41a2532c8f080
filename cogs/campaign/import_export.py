"""Sending a campaign as a file, and restoring one."""

from dataclasses import replace
from functools import partial

import discord

from bot.exports import campaign_import
from bot.exports.archives import MAX_ATTACHMENT_BYTES
from bot.exports.campaign_export import export_campaign
from bot.services.campaigns import require_vacant_channel
from bot.services.context import CommandContext
from bot.worker_pool import Lane
from cogs.dispatch.dispatcher import run_handler, run_query, run_write
from cogs.ui.attachments import process_attachment
from cogs.ui.interactions import Interaction, build_interaction_info
from cogs.ui.reply import Reply
from cogs.ui.responses import send_response
from cogs.ui.slow_work import run_job
from rules.core.campaign import Campaign
from rules.markdown import Text, format_count


def build_export_reply(campaign_id: int, campaign: Campaign) -> Reply:
    """Return a reply to which the file is attached after the transaction."""
    return Reply(
        [t"**{campaign.name}**, exported. It holds your secrets."],
        visibility="private",
        sender=partial(send_with_export, campaign_id),
    )


async def send_with_export(campaign_id: int, interaction: Interaction, reply: Reply) -> None:
    """Export the campaign in a worker, and send `reply` with the file and its caveats."""
    database_path = interaction.client.store.path
    interaction_info = build_interaction_info(interaction)
    export = await run_job(
        interaction, Lane.FILES, export_campaign, database_path, campaign_id, interaction_info
    )
    lines = list(reply.lines)
    if export.violation:
        lines.append(t"⚠️ **It will not import** until you correct this: {export.violation}")
    if export.first_entry_number:
        lines.append(t"⚠️ To fit, its history starts at #{export.first_entry_number}.")
    lines.append(
        t"-# Left out: other people's private rolls, half-made characters and waiting approvals"
    )
    files = {export.file.filename: export.file.content}
    await send_response(interaction, replace(reply, lines=lines, files=files))


async def import_campaign_file(interaction: Interaction, file: discord.Attachment) -> None:
    await run_query(interaction, require_vacant_channel)
    interaction_info = build_interaction_info(interaction)

    async def stage_chunks(chunks: campaign_import.StagedRows) -> None:
        await run_write(interaction, campaign_import.begin_staging)
        await campaign_import.stage_chunks(interaction.client.store, interaction_info, chunks)

    await process_attachment(
        interaction,
        file,
        MAX_ATTACHMENT_BYTES,
        campaign_import.prepare_import,
        interaction_info,
        use_result=stage_chunks,
    )
    await run_handler(interaction, _complete_import)


def _complete_import(context: CommandContext) -> Reply:
    imported = campaign_import.link_staged_campaign(context)
    lines: list[Text] = [t"**{imported.name} is restored**"]
    if imported.unassigned_combat_count:
        combats = format_count(imported.unassigned_combat_count, "fight")
        lines.append(t"-# {combats} elsewhere can be resumed with /combat move")
    if imported.paused_reminder_count:
        reminders = format_count(imported.paused_reminder_count, "reminder")
        lines.append(t"-# {reminders} paused: use /gm remind in the channel that is to get them")
    return Reply(lines, warns_of_access=True)
