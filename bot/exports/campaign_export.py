"""Writing a whole campaign to a file. This runs in a worker process."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.exports.archives import MAX_ATTACHMENT_BYTES, MAX_UNPACKED_BYTES, ExportedFile, pack_file
from bot.exports.channels import EXPORTING_CHANNEL_KEY, remap_channels
from bot.exports.schemas import (
    VERSION,
    CampaignFile,
    ExportedDelta,
    ExportedJournalEntry,
    ExportedStack,
)
from bot.journal import Viewer
from bot.models import Reminder
from bot.registry import get_campaign_record_types
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.services.validation import validate_campaign
from bot.store import Transaction, open_snapshot
from bot.store.journal import truncate_faces
from bot.store.records import SERIAL_SUBJECT, build_record_key
from rules.core.campaign import Campaign
from rules.core.combat_state import CombatState
from rules.dice import roll_system_dice
from rules.errors import UserError
from rules.registry import GAMES

_FILE_SUFFIX = b"]}"
"""The end of the JSON, whose last member is the list of journal entries."""
_TYPICAL_COMPRESSION_RATIO = 3
_MIN_DROPPED_BYTES = 500_000
_TOO_LARGE_HINT = "Remove some items, or ask the host for a backup."


@dataclass(frozen=True, slots=True)
class CampaignExport:
    file: ExportedFile
    first_entry_number: int | None
    """The oldest journal entry in the file, if older ones had to be left out."""
    violation: str | None
    """Why the file will not import, if the campaign holds a value that version 1 did not bound."""


class _SerializedEntry(NamedTuple):
    number: int
    json: bytes


def export_campaign(
    database_path: Path, campaign_id: int, interaction: InteractionInfo
) -> CampaignExport:
    """Return the result of `build_export` for a snapshot of the database."""
    with open_snapshot(database_path) as transaction:
        return build_export(transaction, campaign_id, interaction)


def build_export(
    transaction: Transaction, campaign_id: int, interaction: InteractionInfo
) -> CampaignExport:
    """Return the campaign as the calling GM sees it, with as much history as fits.

    Raises `UserError` if it does not fit in an attachment even without its history.
    """
    prefix = _serialize_state(transaction, campaign_id, interaction).removesuffix(_FILE_SUFFIX)
    free_bytes = MAX_UNPACKED_BYTES - len(prefix) - len(_FILE_SUFFIX)
    if free_bytes < 0:
        raise UserError(
            f"Even without its history, the campaign is over {MAX_UNPACKED_BYTES // 10**6} MB. "
            f"{_TOO_LARGE_HINT}"
        )
    entries: list[_SerializedEntry] = []
    viewer = Viewer(interaction.user_id, is_gm=True)
    for entry in _iter_serialized_entries(transaction, campaign_id, viewer):
        free_bytes -= len(entry.json) + len(b",")
        if free_bytes < 0:
            break
        entries.append(entry)
    is_truncated = free_bytes < 0
    while (
        excess_bytes := len((file := _pack_entries(prefix, entries)).content) - MAX_ATTACHMENT_BYTES
    ) > 0:
        if not entries:
            raise UserError(
                f"Even without its history, the campaign is over {MAX_ATTACHMENT_BYTES // 10**6} "
                f"MB compressed. {_TOO_LARGE_HINT}"
            )
        _drop_oldest_entries(entries, excess_bytes)
        is_truncated = True
    first_number = None
    if is_truncated:
        next_number = transaction.journal.get_next_number(campaign_id)
        first_number = entries[-1].number if entries else next_number
    return CampaignExport(
        file, first_number, _find_violation(transaction, campaign_id, interaction)
    )


def _serialize_state(
    transaction: Transaction, campaign_id: int, interaction: InteractionInfo
) -> bytes:
    """Return the JSON of the campaign with an empty journal."""
    bodies = transaction.bulk.get_bodies(campaign_id)
    campaign = Campaign.model_validate_json(bodies[build_record_key(Campaign)])
    record_types = get_campaign_record_types(GAMES[campaign.game])
    records = {
        subject: json.loads(body)
        for subject, body in bodies.items()
        if subject.partition("/")[0] in record_types
    }
    records = remap_channels(records, interaction.channel_id, EXPORTING_CHANNEL_KEY, guild_id=0)
    stacks = transaction.bulk.iter_stacks(campaign_id)
    file = CampaignFile(
        skillthrow="campaign",
        version=VERSION,
        serial=int(bodies.get(SERIAL_SUBJECT, 0)),
        records=dict(sorted(records.items())),
        stacks=[ExportedStack.from_stack(stack, holder) for holder, stack in stacks],
        journal=[],
    )
    return file.model_dump_json(exclude_defaults=True).encode()


def _iter_serialized_entries(
    transaction: Transaction, campaign_id: int, viewer: Viewer
) -> Iterator[_SerializedEntry]:
    """Yield each entry that `viewer` may see, newest first."""
    for entry in filter(viewer.can_see, transaction.bulk.iter_entries(campaign_id)):
        movements = transaction.bulk.list_ledger_movements(entry) if entry.kind != "roll" else []
        exported_entry = ExportedJournalEntry(
            number=entry.number,
            user_id=entry.user_id,
            timestamp=entry.timestamp,
            kind=entry.kind,
            visibility=entry.visibility,
            summary=entry.summary,
            detail=entry.detail,
            faces=truncate_faces(json.loads(entry.faces or "{}")) or None,
            undone_by=entry.undone_by or None,
            deltas=[
                ExportedDelta(holder=holder, name=name, quantity=quantity)
                for holder, name, quantity in movements
            ],
        )
        entry_json = exported_entry.model_dump_json(exclude_defaults=True).encode()
        yield _SerializedEntry(entry.number, entry_json)


def _pack_entries(prefix: bytes, entries: list[_SerializedEntry]) -> ExportedFile:
    journal = b",".join(entry.json for entry in reversed(entries))
    return pack_file("campaign.json", b"".join([prefix, journal, _FILE_SUFFIX]))


def _drop_oldest_entries(entries: list[_SerializedEntry], excess_bytes: int) -> None:
    """Remove enough of `entries` to make the compressed file about `excess_bytes` smaller."""
    bytes_to_drop = max(_TYPICAL_COMPRESSION_RATIO * excess_bytes, _MIN_DROPPED_BYTES)
    while entries and bytes_to_drop > 0:
        bytes_to_drop -= len(entries.pop().json)


def _find_violation(
    transaction: Transaction, campaign_id: int, interaction: InteractionInfo
) -> str | None:
    context = CommandContext(transaction, interaction, roll_system_dice)
    context.switch_campaign(campaign_id)
    channel_ids = set(context.records.list_ids(CombatState))
    channel_ids |= {reminder.channel_id for reminder in context.records.get_all(Reminder).values()}
    try:
        validate_campaign(context, channel_ids)
    except UserError as violation:
        return str(violation)
    return None
