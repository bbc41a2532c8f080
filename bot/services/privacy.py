"""Erasing a user. Rows are anonymized and not deleted, so numbers, the ledger and undo survive."""

import json
import re
from typing import Any

from bot.journal import JournalEntry
from bot.journal_requests import RollRequest, ThrowRecord
from bot.models import ApprovalRequest, Reminder, UnjournalledAction, WizardDraft
from bot.store import Store, Transaction
from bot.store.records import Revision, build_record_key, serialize_body
from bot.tenant import Tenant
from rules.core.campaign import Campaign, Encounter, Membership
from rules.core.character import FORMER_NAME_PREFIX, Profile
from rules.core.name_matching import normalize_name
from rules.references import format_reference, replace_references

_ENTRIES_PER_STEP = 100
_BANNED_MEMBERSHIP = {"removed": True}
_FREE_TEXT_KEYS = frozenset({"effect", "label", "notes", "text"})
"""The stored keys whose text renders its mentions. A name does not, and may be a record's key."""


async def erase_user(store: Store, tenant: Tenant) -> None:
    """Erase the user of `tenant` in every scope. Call `Store.scrub_file` afterwards.

    If it is interrupted, it can be run again.
    """
    user_id = tenant.user_id
    for scope in await store.read_on_new_connection(
        lambda transaction: transaction.retention.list_scopes_with_user(user_id)
    ):
        await store.write_in_steps(UserAnonymizer(scope, user_id).run_step, tenant)
    await store.write_in_steps(
        lambda transaction: transaction.retention.delete_personal_scope(user_id), tenant
    )


class UserAnonymizer:
    """Removes one user from one scope, a few journal entries in each transaction."""

    def __init__(self, scope: int, user_id: int) -> None:
        self._scope = scope
        self._user_id = user_id
        self._last_number = 0
        self._owner_ids: dict[int, int | None] = {}
        self._former_names: dict[str, str] = {}
        self._is_banned = False

    def run_step(self, transaction: Transaction) -> bool:
        """Anonymize the next entries, and after the last the records. Return whether it is done."""
        profiles = transaction.records.get_all(self._scope, Profile)
        self._owner_ids = {int(key): profile.owner_id for key, profile in profiles.items()}
        self._former_names = {
            normalize_name(profile.name): f"{FORMER_NAME_PREFIX}{key}"
            for key, profile in profiles.items()
            if profile.owner_id == self._user_id
        }
        membership = transaction.records.get(self._scope, Membership, self._user_id)
        self._is_banned = bool(membership and membership.is_removed)
        transaction.records.clear_cache()

        entries = transaction.retention.list_entries_after(
            self._scope, self._last_number, _ENTRIES_PER_STEP
        )
        for entry in entries:
            if (anonymized_entry := self._anonymize_entry(entry)) != entry:
                transaction.retention.replace_entry(anonymized_entry)
        for number, revision in transaction.retention.list_revisions_of(entries) if entries else ():
            if (anonymized_revision := self._anonymize_revision(revision)) != revision:
                transaction.retention.replace_revision(self._scope, number, anonymized_revision)
        if len(entries) == _ENTRIES_PER_STEP:
            self._last_number = entries[-1].number
            return False
        for subject, body in transaction.bulk.get_bodies(self._scope).items():
            if (anonymized_body := self._anonymize_body(subject, body)) != body:
                transaction.bulk.write_body(self._scope, subject, anonymized_body)
        return True

    def _is_erased(self, character_id: int, earlier_owner_id: int | None) -> bool:
        """A character belongs to their current owner or, if deleted, to the one they had."""
        return self._owner_ids.get(character_id, earlier_owner_id) == self._user_id

    def _anonymize_reference(self, name: str, character_id: int, owner_id: int | None) -> str:
        if self._is_erased(character_id, owner_id):
            return format_reference(f"{FORMER_NAME_PREFIX}{character_id}", character_id, None)
        return format_reference(name, character_id, None if owner_id == self._user_id else owner_id)

    def _anonymize_text(self, markup: str) -> str:
        return self._anonymize_mentions(replace_references(markup, self._anonymize_reference))

    def _anonymize_mentions(self, text: str) -> str:
        return re.sub(f"<@!?{self._user_id}>", "someone", text)

    def _anonymize_strings(self, value: Any, key: str = "") -> Any:
        """Return the parsed JSON `value` of `key`, with its references and mentions anonymized."""
        match value:
            case str() if key in _FREE_TEXT_KEYS:
                return self._anonymize_text(value)
            case str():
                return replace_references(value, self._anonymize_reference)
            case list():
                return list(map(self._anonymize_strings, value))
            case dict():
                return {name: self._anonymize_strings(item, name) for name, item in value.items()}
        return value

    def _anonymize_entry(self, entry: JournalEntry) -> JournalEntry:
        if entry.user_id == self._user_id and entry.kind == "roll":
            return entry._replace(
                user_id=0, summary="", detail="", faces=None, notation=None, request=None
            )
        anonymized = entry._replace(
            summary=self._anonymize_text(entry.summary),
            detail=self._anonymize_text(entry.detail),
            notation=entry.notation and self._anonymize_mentions(entry.notation),
        )
        if entry.request:
            request = self._anonymize_request(entry.request, is_named=anonymized != entry)
            anonymized = anonymized._replace(request=request)
        if entry.user_id == self._user_id:
            anonymized = anonymized._replace(user_id=0, detail="", notation=None)
        return anonymized

    def _anonymize_request(self, request: str, *, is_named: bool) -> str | None:
        fields = json.loads(request)
        if ThrowRecord.kind in fields and is_named:  # it holds the opponent's name as it was typed
            return None
        if fields.get(RollRequest.kind, {}).get("macro_owner") == self._user_id:
            fields[RollRequest.kind]["macro_owner"] = 0
        elif "</c>" not in request and str(self._user_id) not in request:
            return request
        return serialize_body(self._anonymize_strings(fields))

    def _anonymize_revision(self, revision: Revision) -> Revision:
        bodies = revision.before, revision.after
        if revision.subject != build_record_key(Membership, self._user_id):
            before, after = (self._anonymize_body(revision.subject, body) for body in bodies)
            return revision._replace(before=before, after=after)
        # Only the steps of a ban that stays are kept, so that the GM can undo them.
        was_removed, is_removed = (json.loads(body or "{}").get("removed") for body in bodies)
        if not self._is_banned or was_removed == is_removed:
            return revision._replace(before=None, after=None)
        return revision._replace(
            before=serialize_body(_BANNED_MEMBERSHIP if was_removed else {}),
            after=serialize_body(_BANNED_MEMBERSHIP if is_removed else {}),
        )

    def _anonymize_body(self, subject: str, text: str | None) -> str | None:
        kind, _, key = subject.partition("/")
        if text is None or not (
            kind in {Profile.kind, WizardDraft.kind, Encounter.kind, ApprovalRequest.kind}
            or "</c>" in text
            or str(self._user_id) in subject + text
        ):
            return text
        body = json.loads(text)
        anonymized = self._anonymize_record(kind, key, self._anonymize_strings(body))
        return text if anonymized == body else serialize_body(anonymized)

    def _anonymize_record(self, kind: str, key: str, body: Any) -> Any:
        """Return the parsed `body` without the user, or None if the record is to be deleted."""
        if self._is_transient_record_of_user(kind, key, body):
            return None
        user_key = str(self._user_id)
        match kind:
            case Campaign.kind:
                body["gms"] = [gm_id for gm_id in body["gms"] if gm_id != self._user_id]
            case Profile.kind if self._is_erased(int(key), body.get("owner")):
                retained_fields = {
                    name: body[name] for name in ("role", "employer") if name in body
                }
                return retained_fields | {"name": f"{FORMER_NAME_PREFIX}{key}", "retired": True}
            case Profile.kind if body.get("owner") == self._user_id:
                del body["owner"]
            case Membership.kind if key == user_key:
                return _BANNED_MEMBERSHIP if self._is_banned else None
            case Reminder.kind if self._user_id in body.get("users", ()):
                body["users"] = [user_id for user_id in body["users"] if user_id != self._user_id]
                return body if body["users"] else None
            case Encounter.kind:  # it refers to a kept character by name
                for group in body.get("foes", ()):
                    group[0] = self._former_names.get(normalize_name(group[0]), group[0])
        return body

    def _is_transient_record_of_user(self, kind: str, key: str, body: Any) -> bool:
        match kind:
            case ApprovalRequest.kind:
                return body["user"] == self._user_id or self._is_erased(
                    body.get("patient", 0), None
                )
            case UnjournalledAction.kind:
                return key == str(self._user_id)
            case WizardDraft.kind:
                # A declaration in progress lists its possible targets by name.
                return (
                    key.endswith(f"/{self._user_id}")
                    or key.startswith("declare/")
                    or self._user_id in body.get("users", ())
                    or self._is_erased(body.get("character", 0), None)
                )
        return False
