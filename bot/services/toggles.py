"""Reverting and reapplying journal entries. Undo, redo, adjustments and re-rolls all use this."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bot.journal import JournalEntry
from bot.journal_requests import SERIALIZED_TURN_ADVANCE
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_entry_summary, format_plain_summary
from bot.services.validation import iter_reference_violations
from bot.store.history import ConflictError
from rules.errors import UserError
from rules.markdown import truncate_text

MAX_REPLAYED_ENTRIES = 40

_MAX_QUOTED_SUMMARY_LENGTH = 200


class UndoBlockedError(UserError):
    """A later change, `blocking_entry`, conflicts with the one to revert or reapply."""

    def __init__(self, message: str, blocking_entry: JournalEntry) -> None:
        super().__init__(message)
        self.blocking_entry = blocking_entry


def build_conflict_error(
    context: CommandContext, entry: JournalEntry, later_entry: JournalEntry
) -> UndoBlockedError:
    """Return the error that says that `later_entry` prevents the toggling of `entry`."""
    summary = format_plain_summary(later_entry, context.permissions.viewer)
    return UndoBlockedError(
        f"Change #{later_entry.number} conflicts with #{entry.number}, and must be undone first: "
        f"{truncate_text(summary, _MAX_QUOTED_SUMMARY_LENGTH)}.",
        later_entry,
    )


def parse_toggles(entry: JournalEntry) -> list[int]:
    """Return the numbers of the entries that `entry` reverted (negative) or reapplied."""
    toggles: list[int] = json.loads(entry.toggles or "[]")
    return toggles


def is_automatic_advance(entry: JournalEntry) -> bool:
    """Return whether `entry` is the change that a combat made by itself after an undo or redo."""
    return entry.request == SERIALIZED_TURN_ADVANCE


def toggle_entry(context: CommandContext, entry: JournalEntry, *, reapply: bool) -> None:
    """Revert or reapply `entry`. Raises `UndoBlockedError` if a later change conflicts with it.

    An automatic advance that conflicts is reverted too.
    """
    try:
        context.journal.toggle_entry(entry, reapply=reapply)
    except ConflictError as conflict:
        later_entry = context.transaction.journal.get_unchecked(entry.scope, conflict.number or 0)
        if not later_entry:
            raise UserError("That is no longer possible: something has changed since.") from None
        if not is_automatic_advance(later_entry):
            raise build_conflict_error(context, entry, later_entry) from None
        toggle_entry(context, later_entry, reapply=False)
        toggle_entry(context, entry, reapply=reapply)


def invert_toggles(context: CommandContext, entry: JournalEntry) -> None:
    """Reapply what `entry` reverted, and revert what it reapplied."""
    for toggle in reversed(parse_toggles(entry)):
        if not (target := context.transaction.journal.get_unchecked(entry.scope, abs(toggle))):
            continue
        should_stand = toggle < 0
        is_standing = target.undone_by is None
        if is_standing != should_stand:
            toggle_entry(context, target, reapply=should_stand)
        elif not is_automatic_advance(target):
            raise UserError(f"Change #{target.number} has been undone or redone since.")


@contextmanager
def validate_toggles(context: CommandContext, scope: int, participle: str) -> Iterator[None]:
    """Raise `UserError` if the block's toggles in `scope` break an invariant that held before.

    `participle` completes "That can't be".
    """
    context.journal.switch_scope(scope)
    if context.journal.is_personal:
        yield
        return
    transaction = context.transaction
    earlier_violations = set(iter_reference_violations(context))
    _, earlier_byte_count = transaction.get_storage(scope)
    yield
    context.invalidate_caches()
    context.switch_campaign(scope)  # the toggles may have unlinked the channel
    for violation in iter_reference_violations(context):
        if violation not in earlier_violations:
            raise UserError(f"That can't be {participle}, as afterwards {violation}")
    _, byte_count = transaction.get_storage(scope)
    if byte_count > earlier_byte_count:
        transaction.check_quota(scope)
    context.invalidate_caches()


def revert_and_replay[T](
    context: CommandContext,
    entries: Sequence[JournalEntry],
    participle: str,
    replay_entries: Callable[[list[JournalEntry]], T],
    can_replay: Callable[[JournalEntry], bool] = lambda _: False,
) -> T:
    """Revert `entries`, and return the result of `replay_entries`, which gets them oldest first.

    A later change that conflicts is reverted and replayed too if `can_replay` accepts it;
    otherwise `UndoBlockedError` is raised. Undoing the command's entry reinstates them all.
    `participle` completes "Taken back to be", which the journal shows.
    """
    reverted: dict[int, JournalEntry] = {}
    pending = sorted(entries, key=lambda entry: entry.number)
    while pending:
        if len({*reverted, *(entry.number for entry in pending)}) > MAX_REPLAYED_ENTRIES + 1:
            raise UserError(f"More than {MAX_REPLAYED_ENTRIES} later steps depend on that.")
        newest_entry = pending[-1]
        try:
            if newest_entry.number not in reverted:
                toggle_entry(context, newest_entry, reapply=False)
        except UndoBlockedError as error:
            if not can_replay(error.blocking_entry):
                raise
            pending.append(error.blocking_entry)
        else:
            reverted[newest_entry.number] = pending.pop()
    reverted_entries = [reverted[number] for number in sorted(reverted)]
    oldest_entry = reverted_entries[0]
    summary = f"Taken back to be {participle}: {format_entry_summary(oldest_entry)}"
    context.journal.write_replacement_undo(summary, oldest_entry.visibility)
    context.invalidate_caches()
    return replay_entries(reverted_entries)
