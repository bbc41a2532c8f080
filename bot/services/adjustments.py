"""The GM's adjustment of an attack: its dice stay the same, and anything else can change.

The attack and the later steps of its combat are reverted, and made again with their own dice.
Other later changes to the same characters are suspended until the replay reaches their position.
A re-roll replays the steps of one entry in the same way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.journal import JournalEntry
from bot.journal_requests import AttackBatch, AttackRecord, TurnChange
from bot.services.attacks import (
    AttackOutcome,
    advance_after_step,
    complete_batch,
    execute_attack,
    parse_modes,
)
from bot.services.context import CommandContext
from bot.services.effects import MAX_MODIFIER
from bot.services.entry_summaries import remove_emphasis
from bot.services.history import load_request
from bot.services.later_changes import (
    MAX_LATER_CHANGES,
    LaterChange,
    apply_later_change,
    is_combat_step,
    list_related_changes,
)
from bot.services.targets import resolve_targets
from bot.services.toggles import revert_and_replay
from rules.core.combat_state import CombatantState
from rules.core.number_parsing import parse_int
from rules.core.parameters import AttackOverride
from rules.core.results import ActionResult
from rules.core.tactics import format_flight
from rules.errors import UserError
from rules.markdown import Markup, Text

MAX_REPLAYED_STEPS = 150


@dataclass(frozen=True, slots=True)
class AttackEdit:
    """The new values of an attack, as the GM typed them."""

    modifier_text: str
    target_names: str
    modes_text: str


@dataclass(frozen=True, slots=True)
class AttackReplay:
    outcome: AttackOutcome
    dropped_outcomes: list[Markup]
    """The earlier outcomes of later attacks that are no longer possible."""


def list_adjustable_attacks(context: CommandContext, entry_number: int) -> list[AttackRecord]:
    """Return the attacks of a journal entry. Raises `UserError` unless the caller is a GM."""
    context.permissions.require_gm("adjust an attack")
    _, batch = load_request(context, entry_number, AttackBatch)
    return batch.list_attacks()


def adjust_attack(
    context: CommandContext,
    entry_number: int,
    attack_index: int,
    change: AttackOverride | AttackEdit,
) -> AttackReplay:
    """Apply `change` to one attack of a journal entry, and replay what has followed it.

    Raises `UserError` if the changed attack is invalid, or a later change conflicts with it.
    """
    context.permissions.require_gm("adjust an attack")
    entry, batch = load_request(context, entry_number, AttackBatch)
    if entry.undone_by is not None:
        raise UserError("That attack has already been adjusted or undone.")
    attacks = batch.list_attacks()
    _apply_change(context, attacks[attack_index], change)
    related_changes = list_related_changes(context, entry, attacks)
    replayer = _CombatReplayer(context, entry, batch, attacks[attack_index], related_changes)
    later_entries = [related.entry for related in related_changes if is_combat_step(related.entry)]
    return revert_and_replay(
        context, [entry, *later_entries], "adjusted", replayer.replay_entries, is_combat_step
    )


def replay_batch(context: CommandContext, batch: AttackBatch) -> AttackReplay:
    """Make the attacks of `batch` again with its dice. Its entry must have been reverted."""
    match batch.steps:
        case [AttackRecord(ended_turn_ids=[]) as record]:
            result = execute_attack(context, record)
            return AttackReplay(complete_batch(context, batch, [result]), [])
    replayer = _StepReplayer(context)
    for step in batch.steps:
        replayer.replay_step(step)
    return replayer.complete_replay(is_adjusted=batch.is_adjusted, has_later_changes=False)


def _apply_change(
    context: CommandContext, record: AttackRecord, change: AttackOverride | AttackEdit
) -> None:
    if not isinstance(change, AttackEdit):
        record.override = change
        return
    record.override = None
    record.modifier = parse_int(change.modifier_text, "The modifier", -MAX_MODIFIER, MAX_MODIFIER)
    targets = resolve_targets(context, change.target_names) if change.target_names else []
    record.target_ids = [target.id for target in targets]
    record.modes = parse_modes(change.modes_text)


@dataclass(slots=True)
class _CombatReplayer:
    """Replays an adjusted entry, and the changes that followed it, in their original order."""

    context: CommandContext
    adjusted_entry: JournalEntry
    adjusted_batch: AttackBatch
    adjusted_attack: AttackRecord
    related_changes: list[LaterChange]

    def replay_entries(self, reverted_entries: list[JournalEntry]) -> AttackReplay:
        context = self.context
        batches = {
            entry.number: load_request(context, entry.number, AttackBatch)[1]
            for entry in reverted_entries[1:]
        }
        batches[self.adjusted_entry.number] = self.adjusted_batch
        if sum(len(batch.steps) for batch in batches.values()) > MAX_REPLAYED_STEPS:
            raise UserError(f"More than {MAX_REPLAYED_STEPS} later attacks depend on that one.")
        # An automatic advance may have been reverted along with the steps.
        suspended_changes = {
            change.entry.number: change
            for change in self.related_changes
            if change.entry.number not in context.transaction.history.toggled_numbers
        }
        for change in reversed(suspended_changes.values()):
            apply_later_change(context, change, self.adjusted_entry, forward=False)
        step_replayer = _StepReplayer(context, self.adjusted_attack)
        for number in sorted([*batches, *suspended_changes]):
            if suspended := suspended_changes.get(number):
                apply_later_change(context, suspended, self.adjusted_entry, forward=True)
            else:
                for step in batches[number].steps:
                    step_replayer.replay_step(step)
        has_later_changes = (
            self.adjusted_batch.has_later_changes or len(batches) > 1 or bool(suspended_changes)
        )
        return step_replayer.complete_replay(is_adjusted=True, has_later_changes=has_later_changes)


@dataclass(slots=True)
class _StepReplayer:
    """Replays steps with their recorded dice, and drops the attacks that have become invalid."""

    context: CommandContext
    required_attack: AttackRecord | None = None
    """The attack whose `UserError` is raised, instead of the attack being dropped."""
    steps: list[AttackRecord | TurnChange] = field(default_factory=list)
    results: list[ActionResult] = field(default_factory=list)
    dropped_outcomes: list[Markup] = field(default_factory=list)
    flight_lines: list[Text] = field(default_factory=list)

    def complete_replay(self, *, is_adjusted: bool, has_later_changes: bool) -> AttackReplay:
        batch = AttackBatch(
            steps=self.steps, is_adjusted=is_adjusted, has_later_changes=has_later_changes
        )
        outcome = complete_batch(self.context, batch, self.results)
        return AttackReplay(replace(outcome, turn_lines=self.flight_lines), self.dropped_outcomes)

    def replay_step(self, step: AttackRecord | TurnChange) -> None:
        is_same_round = self._advance_to_round(step)
        if isinstance(step, AttackRecord):
            self._replay_attack(step)
            self._change_turns(step.ended_turn_ids, is_delay=False)
        elif step.is_flight:
            self._replay_flight(step)
        elif is_same_round:
            self._change_turns(step.character_ids, is_delay=step.is_delay)
            self.steps.append(step)
        advance_after_step(self.context, step)

    def _replay_attack(self, record: AttackRecord) -> None:
        try:
            self.results.append(execute_attack(self.context, record))
        except UserError:  # a later attacker, or their target, may be dead now
            if record is self.required_attack:
                raise
            self.dropped_outcomes.append(remove_emphasis(record.outcome))
        else:
            self.steps.append(record)

    def _replay_flight(self, step: TurnChange) -> None:
        """Withdraw each combatant of `step` who is still present and able to act."""
        context = self.context
        fled_combatants = []
        for character_id in step.character_ids:
            if not context.records.get(CombatantState, character_id):
                continue
            if participation := context.combats.find_participation(context.roster[character_id]):
                combat, combatant = participation
                if combat.withdraw_combatant(combatant):
                    fled_combatants.append(combatant)
        if fled_combatants:
            self.flight_lines.append(format_flight(fled_combatants))
        self.steps.append(step)

    def _advance_to_round(self, step: AttackRecord | TurnChange) -> bool:
        """End rounds until the one that `step` was taken in. Return False if that one is over."""
        context = self.context
        context.reload_views()
        actor_id = step.attacker_id if isinstance(step, AttackRecord) else step.character_ids[0]
        state = context.records.get(CombatantState, actor_id)
        combat = context.combats.get_by_channel(state.channel_id) if state else None
        if step.round is None or not combat:
            return True
        for _ in range(min(step.round - combat.state.round, MAX_LATER_CHANGES)):
            if combat.is_contested:
                for combatant in combat.visible_combatants:
                    combatant.turn.is_over = True
            context.advance_turns()
        return combat.state.round <= step.round

    def _change_turns(self, character_ids: Sequence[int], *, is_delay: bool) -> None:
        """End or delay the turn of each character who still has one."""
        context = self.context
        for character_id in character_ids:
            if not context.records.get(CombatantState, character_id):
                continue
            turn = context.combats.get_turn(context.roster[character_id])
            if turn and is_delay:
                turn.is_delayed = True
                turn.is_simultaneous = False
            elif turn:
                turn.is_over = True
