"""Replacing the channel ids in a campaign's records, which are not valid in another guild."""

import itertools

from bot.models import Reminder
from bot.store.records import build_record_key
from migrations import Body
from rules.core.combat_state import CombatantState, CombatState

EXPORTING_CHANNEL_KEY = 0
"""In a file, the key of the combat in the channel that it was exported from."""


def remap_channels(
    records: dict[str, Body], old_channel_id: int, new_channel_id: int, guild_id: int
) -> dict[str, Body]:
    """Return `records` with no channel id but `new_channel_id`, in place of `old_channel_id`.

    Other combats get negative keys, and every reminder is paused.
    """
    combat_prefix = build_record_key(CombatState)
    combat_keys = sorted(
        (body["id"], int(subject.removeprefix(combat_prefix)))
        for subject, body in records.items()
        if subject.startswith(combat_prefix)
    )
    unassigned_keys = itertools.count(-1, -1)
    new_keys = {
        key: new_channel_id if key == old_channel_id else next(unassigned_keys)
        for _, key in combat_keys
    }
    remapped = {}
    for subject, body in records.items():
        kind, _, key = subject.partition("/")
        if kind == CombatState.kind:
            remapped[build_record_key(CombatState, new_keys[int(key)])] = body
        elif kind == CombatantState.kind:
            remapped[subject] = body | {"fight": new_keys.get(body["fight"], body["fight"])}
        elif kind == Reminder.kind:
            remapped[subject] = body | {"guild": guild_id, "channel": 0}
        else:
            remapped[subject] = body
    return remapped
