"""Exporting all stored data about one user. This runs in a worker process."""

import json
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from bot.exports.archives import MAX_ATTACHMENT_BYTES, ExportedFile, pack_file
from bot.journal import Viewer
from bot.models import Macro
from bot.store import Transaction, open_snapshot
from bot.store.records import build_record_key
from rules.core.campaign import Campaign, Membership
from rules.core.character import Profile, Sheet
from rules.core.inventory import ItemStack
from rules.references import strip_references
from rules.registry import GAMES

_MAX_ENTRIES_PER_JOURNAL = 50_000
_ENTRY_LIMIT_DIVISOR = 4
"""The entry limit is divided by this until the file fits in an attachment."""

type _JsonObject = dict[str, Any]


class PersonalDataExport(NamedTuple):
    """The result of `export_personal_data`."""

    file: ExportedFile
    is_truncated: bool
    """Whether a journal reached the entry limit, so that its oldest entries are omitted."""


def export_personal_data(database_path: Path, user_id: int) -> PersonalDataExport:
    """Return the macros, rolls, memberships, characters and journal entries of `user_id`."""
    with open_snapshot(database_path) as tx:
        scopes = tx.retention.list_scopes_with_user(user_id)
        macros = {key: macro.notation for key, macro in tx.records.get_all(user_id, Macro).items()}
        max_entries = _MAX_ENTRIES_PER_JOURNAL
        while True:
            rolls = _serialize_entries(tx, user_id, Viewer(user_id, is_gm=False), max_entries)
            campaigns = [_serialize_campaign(tx, scope, user_id, max_entries) for scope in scopes]
            document = {"user": user_id, "macros": macros, "rolls": rolls, "campaigns": campaigns}
            file = pack_file("my-data.json", json.dumps(document, ensure_ascii=False).encode())
            if len(file.content) <= MAX_ATTACHMENT_BYTES or max_entries == 0:
                journals = [rolls, *(campaign["journal"] for campaign in campaigns)]
                is_truncated = any(len(entries) == max_entries for entries in journals)
                return PersonalDataExport(file, is_truncated)
            max_entries //= _ENTRY_LIMIT_DIVISOR


def _serialize_campaign(tx: Transaction, scope: int, user_id: int, max_entries: int) -> _JsonObject:
    """Return the user's data in one campaign. Its name is None if its creation was undone."""
    bodies = tx.bulk.get_bodies(scope)
    campaign = tx.records.get(scope, Campaign)
    is_gm = campaign is not None and user_id in campaign.gm_ids
    membership_body = bodies.get(build_record_key(Membership, user_id))
    sheet_type = GAMES[campaign.game].sheet_type if campaign else Sheet
    characters = []
    for key, profile in tx.records.get_all(scope, Profile).items():
        if profile.owner_id == user_id:
            sheet = sheet_type.remove_secrets(json.loads(bodies[build_record_key(Sheet, key)]))
            stacks = tx.get_stacks(scope, build_record_key(Profile, key))
            gear = [_serialize_stack(stack) for stack in stacks.values()]
            characters.append(profile.model_dump() | {"sheet": sheet, "gear": gear})
    return {
        "name": campaign.name if campaign else None,
        "gm": is_gm,
        "seat": json.loads(membership_body) if membership_body else None,
        "characters": characters,
        "journal": _serialize_entries(tx, scope, Viewer(user_id, is_gm), max_entries),
    }


def _serialize_stack(stack: ItemStack) -> _JsonObject:
    return {
        "name": stack.name,
        "note": stack.note,
        "price": stack.price,
        "encumbrance": stack.encumbrance,
        "quantity": stack.quantity,
        "claimed": stack.claimed,
        "spent": stack.spent,
    }


def _serialize_entries(
    tx: Transaction, scope: int, viewer: Viewer, max_entries: int
) -> list[_JsonObject]:
    """Return the latest entries by `viewer`, oldest first. A secret one has only its timestamp."""
    own_entries = (
        entry for entry in tx.bulk.iter_entries(scope) if entry.user_id == viewer.user_id
    )
    serialized_entries = []
    for entry in islice(own_entries, max_entries):
        fields: _JsonObject = {"at": entry.timestamp}
        if viewer.can_see(entry):
            fields["summary"] = strip_references(entry.summary)
            fields["detail"] = strip_references(entry.detail)
        serialized_entries.append(fields)
    serialized_entries.reverse()
    return serialized_entries
