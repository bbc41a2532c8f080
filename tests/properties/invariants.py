"""The invariants of the database and of a campaign, which are checked after every interaction."""

import json
from collections import Counter
from typing import NamedTuple

from bot.services.validation import validate_campaign
from rules.core.combat_state import CombatState
from tests.properties.fuzzer import USER_IDS
from tests.properties.harness import THREAD_IDS
from tests.support.command_session import CHANNEL_ID

UNDO_ACTIONS = {"/undo", "undo", "undo.confirm", "redo"}
_UNJOURNALLED_ACTIONS = {"privacy.erase", "/campaign import"}
_SELECT_JOURNAL = "SELECT scope, number, at, kind, undone_by FROM journal"
_SELECT_STORAGE = "SELECT * FROM storage WHERE stack_count OR byte_count ORDER BY scope"
_RECOUNT_STORAGE = """SELECT scope, sum(stack_count), sum(byte_count) FROM (
    SELECT scope, 0 AS stack_count, length(CAST(body AS BLOB)) AS byte_count FROM records
    UNION ALL SELECT scope, 1, 60 + length(CAST(name || note AS BLOB)) FROM stacks
) GROUP BY scope ORDER BY scope"""
_STACK_KEY_LENGTH = 3
"""The number of columns in the primary key of the table `stacks`."""


class EntryHeader(NamedTuple):
    """The columns of a journal entry that never change."""

    scope: int
    number: int
    timestamp: int
    kind: str


class DatabaseSnapshot(NamedTuple):
    records: list[tuple]
    stacks: list[tuple]
    undone_by: dict[EntryHeader, int | None]
    """For every journal entry, the number of the entry that undid it."""


class UndoableChange(NamedTuple):
    """The changes of one interaction."""

    entry_numbers: list[int]
    state_before: tuple


def assert_states_equal(expected_state, actual_state, description):
    """Assert that two results of `query_state` are equal, and list the rows that differ."""
    expected_rows = _index_rows(expected_state)
    actual_rows = _index_rows(actual_state)
    differences = [
        f"{key}: expected {json.dumps(expected_rows.get(key))}, "
        f"got {json.dumps(actual_rows.get(key))}"
        for key in expected_rows | actual_rows
        if expected_rows.get(key) != actual_rows.get(key)
    ]
    assert not differences, f"{description}: {differences}"


def _index_rows(state):
    records, stacks = state
    return records | {row[:_STACK_KEY_LENGTH]: row[_STACK_KEY_LENGTH:] for row in stacks}


class InvariantChecker:
    """Compares the database of `session` before and after each interaction.

    It counts the situations that it has checked in the `Counter` `coverage`.
    """

    def __init__(self, session, coverage):
        self._session = session
        self._coverage = coverage
        self._max_entry_numbers = Counter()
        """The highest journal entry number that each scope has ever had."""
        self.snapshot = self._query_snapshot()
        self.state = session.query_state()
        self.undo_stack = []
        """An `UndoableChange` for each of the campaign's latest consecutive changes."""

    def check_result(self, result):
        if result.is_autocomplete:
            return
        snapshot_before = self.snapshot
        self.snapshot = self._query_snapshot()
        if result.error:
            assert self.snapshot == snapshot_before, f"{result.action} was rejected, but wrote"
            self._coverage["rejection"] += 1
        if self.snapshot == snapshot_before:
            return
        if result.action.startswith("/gear"):
            self._coverage["gear change"] += 1
        new_entries = self._check_journal(snapshot_before, result)
        self._update_undo_stack(result, new_entries)
        assert self._query_rows(_SELECT_STORAGE) == self._query_rows(_RECOUNT_STORAGE)
        context = self._session.create_context()
        if context.campaign_id:
            validate_campaign(context, {CHANNEL_ID, *THREAD_IDS})
            self._count_npcs(context)
            self._check_combats(context)

    def _query_rows(self, query):
        return self._session.db.execute(query).fetchall()

    def _query_snapshot(self):
        return DatabaseSnapshot(
            records=self._query_rows("SELECT * FROM records"),
            stacks=self._query_rows("SELECT * FROM stacks"),
            undone_by={
                EntryHeader(*columns): undone_by
                for *columns, undone_by in self._query_rows(_SELECT_JOURNAL)
            },
        )

    def _check_journal(self, snapshot_before, result):
        """Assert that no journal entry was deleted or renumbered, and return the new entries."""
        entries_before = snapshot_before.undone_by.keys()
        entries_after = self.snapshot.undone_by.keys()
        erased_scopes = {result.user_id} if result.action == "privacy.erase" else set()
        assert {entry.scope for entry in entries_before - entries_after} <= erased_scopes
        new_entries = sorted(entries_after - entries_before)
        for entry in new_entries:
            assert entry.number > self._max_entry_numbers[entry.scope], f"{entry} reuses a number"
            self._max_entry_numbers[entry.scope] = entry.number
        return new_entries

    def _update_undo_stack(self, result, new_entries):
        """Push the changes of `result`, or clear the stack if it is no longer consecutive."""
        state_before = self.state
        self.state = self._session.query_state()
        changes = [entry for entry in new_entries if entry.kind == "change"]
        has_undo_entry = any(entry.kind == "undo" for entry in new_entries)
        is_undo_command = result.action == "command.write" and has_undo_entry
        if is_undo_command or result.action in UNDO_ACTIONS | _UNJOURNALLED_ACTIONS:
            self.undo_stack = []
        elif not changes:
            assert_states_equal(state_before, self.state, "a change has no journal entry")
            if has_undo_entry:
                self.undo_stack = []
        elif changes[0].scope in USER_IDS or result.action == "/campaign start":
            self.undo_stack = []
        else:
            entry_numbers = [entry.number for entry in changes]
            self.undo_stack.append(UndoableChange(entry_numbers, state_before))

    def _count_npcs(self, context):
        for profile in context.roster.get_profiles().values():
            if profile.role == "npc":
                self._coverage["hidden NPC" if profile.is_hidden else "known NPC"] += 1

    def _check_combats(self, context):
        """Assert that each contested combat has a current combatant, unless none can act."""
        for channel_id in map(int, context.records.get_all(CombatState)):
            combat = context.combats.get_by_channel(channel_id)
            if channel_id in THREAD_IDS:
                self._coverage["combat in a thread"] += 1
            if not combat.is_contested:
                continue
            self._coverage["contested combat"] += 1
            characters = (combatant.character for combatant in combat.visible_combatants)
            if any(map(context.game.can_act, characters)):
                assert combat.list_current_combatants(), f"no current turn in channel {channel_id}"
