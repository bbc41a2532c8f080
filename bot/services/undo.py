"""Undo and redo: which changes they apply to, who may use them, and when to confirm first."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.journal import JournalEntry
from bot.journal_requests import PreparationChoice, parse_request
from bot.maintenance import RETENTION_DAYS
from bot.models import UnjournalledAction
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.toggles import (
    invert_toggles,
    is_automatic_advance,
    parse_toggles,
    toggle_entry,
    validate_toggles,
)
from bot.store.records import build_record_key
from bot.times.durations import SECONDS_PER_DAY
from rules.core.campaign import Campaign
from rules.core.character import Profile
from rules.errors import UserError

MAX_UNDO_STEPS = 25
MAX_SEARCHED_CHANGES = 200
CONFIRMATION_AGE_SECONDS = 600


class ConfirmationReason(Enum):
    """Why the caller must confirm an undo."""

    NOT_LATEST_ACTION = auto()
    OLD_CHANGE = auto()
    DELETES_CHARACTER = auto()


def list_standing_changes(context: CommandContext, limit: int) -> list[JournalEntry]:
    """Return the campaign's latest changes that the caller could undo, newest first."""
    user_id = None if context.is_gm else context.user_id
    entries = context.transaction.journal.list_undoable_changes(
        context.records.require_campaign_id(), user_id, limit + MAX_UNDO_STEPS
    )
    return [entry for entry in entries if not is_automatic_advance(entry)][:limit]


def list_undo_targets(context: CommandContext, step_count: int) -> list[JournalEntry]:
    """Return what `step_count` undos revert when no change is named, newest first."""
    if step_count > 1:
        context.permissions.require_gm("undo several steps")
        # The first entry is the campaign's start, which counting back must never reach.
        return [entry for entry in _list_undo_sequence(context, step_count) if entry.number > 1]
    user_id = context.user_id
    personal_entries = context.transaction.journal.list_undoable_changes(user_id, user_id, 1)
    if not context.campaign_id:
        return personal_entries
    campaign_entries = list_standing_changes(context, 1)
    # A change to a macro is undone only if it is the caller's very last change.
    if personal_entries and (
        not campaign_entries or personal_entries[0].timestamp > campaign_entries[0].timestamp
    ):
        return personal_entries
    return _prefer_redone_change(context, campaign_entries)


def get_change(context: CommandContext, entry_number: int, *, is_personal: bool) -> JournalEntry:
    """Return a change that the caller made or may see, or raise `UserError`."""
    scope = context.user_id if is_personal else context.records.require_campaign_id()
    entry = context.transaction.journal.get_unchecked(scope, entry_number)
    is_visible = entry and (
        context.permissions.viewer.can_see(entry) or entry.user_id == context.user_id
    )
    if not entry or entry.kind != "change" or not is_visible:
        raise UserError(f"There is no change #{entry_number} to undo. See /log changes.")
    return entry


def list_confirmed_targets(
    context: CommandContext,
    newest_number: int,
    oldest_number: int,
    count: int,
    *,
    is_personal: bool,
) -> list[JournalEntry]:
    """Return the `count` changes that the caller confirmed, or raise `UserError` if they differ."""
    newest_entry = get_change(context, newest_number, is_personal=is_personal)
    if count <= 1:
        return [newest_entry]
    context.permissions.require_gm("undo several steps")
    entries = _list_undo_sequence(context, count, newest_number)
    numbers = [entry.number for entry in entries]
    if len(numbers) != count or numbers[0] != newest_number or numbers[-1] != oldest_number:
        raise UserError("Some of those have been undone or redone since. Use /undo again.")
    return entries


def list_confirmation_reasons(
    context: CommandContext, entries: Sequence[JournalEntry], *, is_selected: bool
) -> list[ConfirmationReason]:
    """Return each reason to ask before reverting `entries`. Raises `UserError` if not permitted.

    `is_selected` is whether the caller chose the entries, and did not just ask for the latest.
    """
    _check_can_undo(context, entries[0])
    latest_action = entries[0]
    latest_redo = _find_latest_redo(context) if context.campaign_id else None
    if latest_redo and latest_action.number in parse_toggles(latest_redo):
        latest_action = latest_redo
    reasons = []
    if not is_selected and _has_acted_since(context, latest_action):
        reasons.append(ConfirmationReason.NOT_LATEST_ACTION)
    oldest_timestamp = min(entry.timestamp for entry in (latest_action, *entries[1:]))
    if context.interaction.timestamp - oldest_timestamp > CONFIRMATION_AGE_SECONDS:
        reasons.append(ConfirmationReason.OLD_CHANGE)
    if any(_creates_character(context, entry) for entry in entries):
        reasons.append(ConfirmationReason.DELETES_CHARACTER)
    return reasons


def undo_entries(context: CommandContext, entries: Sequence[JournalEntry]) -> None:
    """Revert `entries`, which are newest first. Raises `UserError` if any of them cannot be."""
    _check_can_undo(context, entries[0])
    if len(entries) > 1:
        context.permissions.require_gm("undo several steps")
    with validate_toggles(context, entries[0].scope, "undone"):
        for entry in entries:
            current_entry = context.transaction.journal.get_unchecked(entry.scope, entry.number)
            if current_entry and current_entry.undone_by is None:
                toggle_entry(context, entry, reapply=False)
                invert_toggles(context, entry)  # reinstates the original of an adjusted attack


def redo_entry(context: CommandContext, scope: int, undo_number: int) -> list[JournalEntry]:
    """Restore the state before the undo `undo_number`, and return the changes that stand again.

    `scope` is explicit, since the undo may have unlinked the campaign from this channel.
    """
    journal = context.transaction.journal
    undo_entry = journal.get_unchecked(scope, undo_number)
    if not undo_entry or undo_entry.kind != "undo":
        raise StaleComponentError
    is_personal = scope == context.user_id
    if not is_personal:
        if undo_entry.guild_id != context.interaction.guild_id or undo_entry.user_id == scope:
            raise StaleComponentError
        context.switch_campaign(scope)
    reverted_entries = _list_reverted_entries(context, undo_entry)
    cutoff = context.interaction.timestamp - RETENTION_DAYS * SECONDS_PER_DAY
    if not reverted_entries or any(entry.timestamp < cutoff for entry in reverted_entries):
        raise UserError(f"That is past redoing: changes are kept for {RETENTION_DAYS} days.")
    if any(entry.undone_by != undo_number for entry in reverted_entries):
        raise UserError("That has already been redone.")
    if not is_personal:
        _check_can_redo(context, undo_entry, reverted_entries)
    with validate_toggles(context, scope, "redone"):
        next_entry = journal.get_unchecked(scope, undo_number + 1)
        if next_entry and is_automatic_advance(next_entry) and next_entry.undone_by is None:
            toggle_entry(context, next_entry, reapply=False)
        invert_toggles(context, undo_entry)
    return reverted_entries


def record_unjournalled_action(
    context: CommandContext, *, is_public: bool, approval_id: int
) -> None:
    """Record an action without an entry, such as speech, so that an undo asks before passing it."""
    records = context.transaction.records
    scope = context.journal.scope
    is_action = is_public or records.has_written
    if is_action and not context.journal.is_personal and records.get(scope, Campaign):
        last_entry_number = context.transaction.journal.get_next_number(scope) - 1
        action = UnjournalledAction(last_entry_number=last_entry_number, approval_id=approval_id)
        records.put(scope, action, context.user_id)


def _list_reverted_entries(context: CommandContext, entry: JournalEntry) -> list[JournalEntry]:
    journal = context.transaction.journal
    targets = (journal.get_unchecked(entry.scope, -toggle) for toggle in parse_toggles(entry))
    return [target for target in targets if target and not is_automatic_advance(target)]


def _list_undo_sequence(
    context: CommandContext, step_count: int, newest_number: int | None = None
) -> list[JournalEntry]:
    """Return what `step_count` undos in a row would revert, starting from `newest_number`."""
    pending = list_standing_changes(context, MAX_SEARCHED_CHANGES if newest_number else step_count)
    if newest_number:
        pending = [entry for entry in pending if entry.number <= newest_number]
    sequence: list[JournalEntry] = []
    while pending and len(sequence) < step_count:
        sequence.append(pending.pop(0))
        # Undoing an adjustment or a re-roll reinstates what it replaced.
        replaced_entries = _list_reverted_entries(context, sequence[-1])
        pending += [entry for entry in replaced_entries if entry.kind == "change"]
        pending.sort(key=lambda entry: -entry.number)
    return sequence


def _prefer_redone_change(
    context: CommandContext, latest_entries: list[JournalEntry]
) -> list[JournalEntry]:
    """Return `latest_entries`, or the older change that the caller has redone since."""
    redo = _find_latest_redo(context) if latest_entries else None
    if redo and redo.number > latest_entries[0].number:
        redone = context.transaction.journal.get_unchecked(redo.scope, max(parse_toggles(redo)))
        if redone and redone.undone_by is None:
            return [redone]
    return latest_entries


def _find_latest_redo(context: CommandContext) -> JournalEntry | None:
    """Return the caller's latest entry, if it reapplied a change."""
    campaign_id = context.records.require_campaign_id()
    for entry in context.transaction.journal.list_by_user(campaign_id, context.user_id):
        toggles = parse_toggles(entry)
        if entry.kind == "undo" and toggles and max(toggles, key=abs) > 0:
            return entry
    return None


def _has_acted_since(context: CommandContext, entry: JournalEntry) -> bool:
    """Return whether the caller has since rolled, spoken or made a change that still stands."""
    transaction = context.transaction
    action = transaction.records.get(entry.scope, UnjournalledAction, context.user_id)
    if action and action.last_entry_number >= entry.number:
        return True
    later_entries = transaction.journal.list_by_user(
        entry.scope, context.user_id, entry.number, limit=MAX_SEARCHED_CHANGES
    )
    return any(
        later.kind != "undo" and later.undone_by is None and not is_automatic_advance(later)
        for later in later_entries
    )


def _creates_character(context: CommandContext, entry: JournalEntry) -> bool:
    return any(
        revision.subject.startswith(build_record_key(Profile))
        and revision.before is None
        and Profile.model_validate_json(revision.after or "").role not in {"foe", "vehicle"}
        for revision in context.transaction.history.list_revisions(entry)
    )


def _check_can_undo(context: CommandContext, entry: JournalEntry) -> None:
    if entry.undone_by:
        raise UserError("That has already been undone.")
    if entry.undone_by == 0:
        raise UserError("That change is past undoing.")
    if is_automatic_advance(entry):
        raise UserError("The fight moved on because of an undo. Redo that to take this back.")
    if entry.scope == context.user_id or context.is_gm:
        return
    _check_is_own_choice(context, entry)
    if [entry] != _prefer_redone_change(context, list_standing_changes(context, 1)):
        raise UserError("You can undo only your last change. The GM can undo any.")


def _check_can_redo(
    context: CommandContext, undo_entry: JournalEntry, reverted_entries: Sequence[JournalEntry]
) -> None:
    is_own_undo = undo_entry.user_id == context.user_id
    if not context.records.get(Campaign):  # its start was undone
        if not is_own_undo:
            raise UserError("Only its GM can bring that campaign back.")
    elif not context.is_gm:
        if not is_own_undo:
            raise UserError("That undo is someone else's. They or the GM can redo it.")
        if context.transaction.history.list_later_revisions(undo_entry, build_record_key(Campaign)):
            raise UserError("The campaign's settings have changed since. Ask the GM to redo it.")
        for entry in reverted_entries:
            _check_is_own_choice(context, entry)


def _check_is_own_choice(context: CommandContext, entry: JournalEntry) -> None:
    context.permissions.require_access()
    if entry.user_id != context.user_id:
        raise UserError("That change is someone else's. They or the GM can undo or redo it.")
    if entry.faces:
        raise UserError("Dice decided that, so only the GM can undo or redo it.")
    if isinstance(parse_request(entry), PreparationChoice):
        raise UserError("That showed the foes' preparations, so only the GM can undo or redo it.")
