"""The changes that have followed an attack, which an adjustment suspends and then restores."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from bot.journal import JournalEntry
from bot.journal_requests import AttackBatch, AttackRecord, parse_request
from bot.registry import CHARACTER_KINDS, get_campaign_record_types
from bot.services.context import CommandContext
from bot.services.toggles import build_conflict_error
from bot.store.inventory import InventoryDelta
from bot.store.merge import FieldConflictError, merge_change
from bot.store.records import Revision, build_record_key
from rules.core.campaign import Campaign
from rules.core.combat_state import CombatantState, CombatState
from rules.core.inventory import ItemStack
from rules.errors import UserError
from rules.registry import GAMES

MAX_LATER_CHANGES = 200

_COMBAT_KINDS = {*CHARACTER_KINDS, CombatState.kind}


@dataclass(frozen=True, slots=True)
class LaterChange:
    """What a standing entry did to characters, combats and house rules."""

    entry: JournalEntry
    revisions: list[Revision]
    deltas: list[InventoryDelta]

    @property
    def character_keys(self) -> set[str]:
        subjects = [revision.subject for revision in self.revisions]
        subjects += [delta.holder for delta in self.deltas]
        parts = (subject.partition("/") for subject in subjects)
        return {key for kind, _, key in parts if kind in CHARACTER_KINDS}


def is_combat_step(entry: JournalEntry) -> bool:
    """Return whether `entry` holds attacks or ended turns, which can be replayed."""
    return isinstance(parse_request(entry), AttackBatch)


def list_related_changes(
    context: CommandContext, entry: JournalEntry, attacks: Sequence[AttackRecord]
) -> list[LaterChange]:
    """Return the later changes to house rules, or to anyone in `attacks` or their combat."""
    history = context.transaction.history
    later_entries = context.transaction.journal.list_undoable_changes(
        entry.scope, None, MAX_LATER_CHANGES + 1, after=entry.number
    )
    if len(later_entries) > MAX_LATER_CHANGES:
        raise UserError(f"That attack is over {MAX_LATER_CHANGES} changes ago, too long to adjust.")
    keys = {str(key) for attack in attacks for key in (attack.attacker_id, *attack.target_ids)}
    states = context.records.get_all(CombatantState)
    channel_ids = {states[key].channel_id for key in keys if key in states}
    keys |= {key for key, state in states.items() if state.channel_id in channel_ids}
    related_changes = []
    for later_entry in reversed(later_entries):
        revisions = [
            revision
            for revision in history.list_revisions(later_entry)
            if revision.subject.partition("/")[0] in _COMBAT_KINDS
            or _is_house_rule_change(revision)
        ]
        change = LaterChange(later_entry, revisions, history.list_gear_deltas(later_entry))
        if not keys.isdisjoint(change.character_keys) or any(map(_is_house_rule_change, revisions)):
            keys |= change.character_keys
            related_changes.append(change)
    return related_changes


def apply_later_change(
    context: CommandContext, change: LaterChange, adjusted_entry: JournalEntry, *, forward: bool
) -> None:
    """Suspend `change` or, if `forward`, restore it. Raises `UndoBlockedError` on a conflict."""
    try:
        for revision in change.revisions:
            _apply_revision(context, revision, forward=forward)
        for delta in change.deltas:
            _apply_delta(context, delta, sign=1 if forward else -1)
    except FieldConflictError:
        raise build_conflict_error(context, adjusted_entry, change.entry) from None
    context.records.clear_cache()  # the campaign's record may have been replaced
    context.reload_views()


def _is_house_rule_change(revision: Revision) -> bool:
    if revision.subject != build_record_key(Campaign) or not (revision.before and revision.after):
        return False
    before, after = map(Campaign.model_validate_json, (revision.before, revision.after))
    return before.house_rules != after.house_rules


def _apply_revision(context: CommandContext, revision: Revision, *, forward: bool) -> None:
    kind, _, key = revision.subject.partition("/")
    record_type = get_campaign_record_types(GAMES[context.campaign.game])[kind]
    record = context.records.get(record_type, key)
    current = record.model_dump(mode="json", exclude_defaults=True) if record else None
    before = json.loads(revision.before or "null")
    after = json.loads(revision.after or "null")
    merged = (
        merge_change(current, before, after) if forward else merge_change(current, after, before)
    )
    if merged is None:
        context.records.delete(record_type, key)
    else:
        context.records.put(record_type.model_validate(merged), key)


def _apply_delta(context: CommandContext, delta: InventoryDelta, sign: int) -> None:
    campaign_id = context.records.require_campaign_id()
    stacks = context.transaction.get_stacks(campaign_id, delta.holder, is_secret=delta.is_secret)
    stack = stacks.get(delta.key) or ItemStack(*json.loads(delta.before or delta.after or ""))
    stack = stack._replace(
        quantity=stack.quantity + sign * delta.quantity,
        claimed=stack.claimed + sign * delta.claimed,
        spent=stack.spent + sign * delta.spent,
    )
    if not stack.has_valid_counts:
        raise FieldConflictError
    if stack.quantity:
        stacks[delta.key] = stack
    else:
        stacks.pop(delta.key, None)
