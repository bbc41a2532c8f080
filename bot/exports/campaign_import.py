"""Restoring a campaign from a file.

A worker process validates it in a scratch database. Its rows are then staged in short
transactions, under a scope that no channel links to until the campaign is complete.
"""

import json
from dataclasses import dataclass
from functools import partial

from bot.exports.channels import EXPORTING_CHANNEL_KEY, remap_channels
from bot.exports.schemas import (
    CampaignFile,
    ExportedDelta,
    ExportedJournalEntry,
    parse_export,
    wrap_import_errors,
)
from bot.journal import JournalEntry
from bot.models import ChannelCampaignLink, GuildCampaignLink, PurgeTimer, Reminder, RequestAnswers
from bot.registry import get_campaign_record_types
from bot.services.campaigns import require_vacant_channel
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.services.retention import schedule_purge
from bot.services.validation import validate_campaign
from bot.store import Store, Transaction, open_scratch_database
from bot.store.bulk import RowChunk
from bot.store.inventory import InventoryDelta
from bot.store.journal import GLOBAL_SCOPE, truncate_faces
from bot.store.records import SERIAL_SUBJECT, build_record_key, serialize_body
from rules.core.campaign import MAX_GMS, Campaign
from rules.core.combat_state import CombatState
from rules.core.models import Record
from rules.core.name_matching import normalize_name, validate_name
from rules.dice import roll_system_dice
from rules.markdown import sanitize_markup
from rules.registry import GAMES

_STAGING_SECONDS = 3_600
"""An import that has not finished after this long is purged."""

type StagedRows = list[RowChunk]


@dataclass(frozen=True, slots=True)
class ImportedCampaign:
    name: str
    unassigned_combat_count: int
    paused_reminder_count: int


def prepare_import(content: bytes, interaction: InteractionInfo) -> StagedRows:
    """Return the rows of the valid campaign in `content`, or raise `UserError` with the cause."""
    file = parse_export(content, CampaignFile)
    campaign_id = interaction.interaction_id
    with open_scratch_database() as transaction:
        context = CommandContext(transaction, interaction, roll_system_dice)
        context.switch_campaign(campaign_id)
        transaction.bulk.insert_rows(campaign_id, "records", _build_record_rows(file, interaction))
        with wrap_import_errors("its items or its history"):
            _insert_stacks_and_journal(context, file)
        with wrap_import_errors("the campaign"):
            validate_campaign(context, {interaction.channel_id})
        return list(transaction.bulk.iter_chunks(campaign_id))


def begin_staging(context: CommandContext) -> None:
    """Schedule the purge of the staged rows, in case the import is interrupted."""
    interaction = context.interaction
    due = interaction.timestamp + _STAGING_SECONDS
    schedule_purge(context.transaction, interaction.interaction_id, due)


async def stage_chunks(store: Store, interaction: InteractionInfo, chunks: StagedRows) -> None:
    """Store each of `chunks` in a transaction of its own."""

    def insert_chunk(chunk: RowChunk, transaction: Transaction) -> None:
        transaction.bulk.insert_chunk(interaction.interaction_id, chunk)

    for chunk in chunks:
        await store.write(partial(insert_chunk, chunk), tenant=interaction.tenant)


def link_staged_campaign(context: CommandContext) -> ImportedCampaign:
    """Play the staged campaign in this channel. The links are not journalled, so not undoable."""
    require_vacant_channel(context)
    interaction = context.interaction
    campaign_id = interaction.interaction_id
    context.switch_campaign(campaign_id)
    context.transaction.records.delete(GLOBAL_SCOPE, PurgeTimer, campaign_id)
    links: dict[int, Record] = {
        interaction.channel_id: ChannelCampaignLink(campaign_id=campaign_id),
        campaign_id: GuildCampaignLink(),
    }
    for key, link in links.items():
        subject = build_record_key(type(link), key)
        context.transaction.bulk.write_body(interaction.guild_id, subject, link.model_dump_json())
    combat_channel_ids = set(context.records.list_ids(CombatState))
    return ImportedCampaign(
        context.campaign.name,
        len(combat_channel_ids - {interaction.channel_id}),
        len(context.records.get_all(Reminder)),
    )


def _build_record_rows(file: CampaignFile, interaction: InteractionInfo) -> list[tuple[str, str]]:
    """Return the subject and the JSON of each record. The caller becomes one of the GMs."""
    with wrap_import_errors("the campaign"):
        campaign = Campaign.model_validate(file.records[build_record_key(Campaign)])
        if campaign.game not in GAMES:
            raise ValueError("its game is not one that this bot plays.")
        records = remap_channels(
            file.records, EXPORTING_CHANNEL_KEY, interaction.channel_id, interaction.guild_id
        )
    if interaction.user_id not in campaign.gm_ids:
        campaign.gm_ids = [*campaign.gm_ids[: MAX_GMS - 1], interaction.user_id]
    records[build_record_key(Campaign)] = campaign.model_dump()
    record_types = get_campaign_record_types(GAMES[campaign.game])
    rows = [(SERIAL_SUBJECT, str(file.serial))]
    for subject, body in records.items():
        with wrap_import_errors(subject):
            if not (record_type := record_types.get(subject.partition("/")[0])):
                raise ValueError("a campaign has no such kind of record.")
            record = record_type.model_validate(body)
            rows.append((subject, record.model_dump_json(exclude_defaults=True)))
    return rows


def _insert_stacks_and_journal(context: CommandContext, file: CampaignFile) -> None:
    bulk = context.transaction.bulk
    campaign_id = context.records.require_campaign_id()
    stack_rows = (
        (exported.holder, normalize_name(validate_name(exported.name)), *exported.stack)
        for exported in file.stacks
    )
    bulk.insert_rows(campaign_id, "stacks", stack_rows)
    entries = [*file.journal, *_build_placeholder_entries(context, file)]
    entry_rows = (_convert_entry(entry, context.interaction.guild_id)[1:] for entry in entries)
    bulk.insert_rows(campaign_id, "journal", entry_rows)
    delta_rows = (
        (entry.number, *_convert_delta(delta)) for entry in entries for delta in entry.deltas
    )
    bulk.insert_rows(campaign_id, "movements", delta_rows)


def _build_placeholder_entries(
    context: CommandContext, file: CampaignFile
) -> list[ExportedJournalEntry]:
    """Reserve the number of a requested throw that the file left out, so that it is not reused."""
    answer_numbers = (
        number
        for answers in context.records.get_all(RequestAnswers).values()
        for number in answers.entry_numbers.values()
    )
    last_number = max(answer_numbers, default=0)
    if last_number <= max((entry.number for entry in file.journal), default=0):
        return []
    placeholder = ExportedJournalEntry(
        number=last_number,
        user_id=0,
        timestamp=context.interaction.timestamp,
        kind="roll",
        visibility="gm",
        summary="",
    )
    return [placeholder]


def _convert_entry(entry: ExportedJournalEntry, guild_id: int) -> JournalEntry:
    """Imported history can be read, but not undone."""
    return JournalEntry(
        scope=0,
        number=entry.number,
        guild_id=guild_id,
        user_id=entry.user_id,
        timestamp=entry.timestamp,
        kind=entry.kind,
        visibility=entry.visibility,
        summary=sanitize_markup(entry.summary),
        detail=sanitize_markup(entry.detail),
        faces=serialize_body(truncate_faces(entry.faces)) if entry.faces else None,
        undone_by=entry.undone_by or 0,
    )


def _convert_delta(delta: ExportedDelta) -> InventoryDelta:
    return InventoryDelta(
        holder=delta.holder,
        key=normalize_name(delta.name),
        quantity=delta.quantity,
        claimed=0,
        spent=0,
        before=None,
        after=json.dumps([validate_name(delta.name)]),
        is_secret=False,
    )
