"""A game's re-rolls: an entry is reverted, and its request is replayed with one roll replaced.

Initiative is rolled again in place instead, since the entry that holds it also creates the foes.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.journal import JournalEntry
from bot.journal_requests import (
    AttackRecord,
    InitiativeReroll,
    OwnRoll,
    RecordedAction,
    RerollableRequest,
    ThrowRecord,
    parse_request,
)
from bot.models import AnnouncedTurn
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.history import list_rolls, load_request
from bot.services.later_changes import is_combat_step
from bot.services.recorded_actions import spend_reroll
from bot.services.toggles import UndoBlockedError, revert_and_replay
from rules.core.capabilities import Rerolls
from rules.core.character import Character
from rules.core.combat_state import Combatant, CombatantState
from rules.dice.rng import Faces
from rules.errors import UserError

_MAX_CHECKED_CHANGES = 50
_MAX_CHECKED_ROLLS = 50
_MAX_STORED_FACES = 1_000
"""A request with more dice than this is not stored, and so can't be re-rolled."""
_D20_SIDES = 20
_FACES_ADAPTER = TypeAdapter[Faces](Faces)
_TOO_LATE_MESSAGE = "It is too late to re-roll that: play has moved on."


class RerollOffer(NamedTuple):
    """A roll whose character has a re-roll to spend on it."""

    action_index: int
    roll_index: int
    roll: OwnRoll
    reroll_count: int


def count_rerolls(context: CommandContext, character: Character) -> int:
    """Return how many re-rolls `character` has left, in any game."""
    game = context.game
    return game.count_rerolls(character) if isinstance(game, Rerolls) else 0


def list_offers(context: CommandContext, request: RerollableRequest) -> list[RerollOffer]:
    """Return the rolls of `request` that can be re-rolled. Each can be replaced only once."""
    actions = request.list_actions()
    face_count = sum(len(faces) for action in actions for faces in action.faces.values())
    if face_count > _MAX_STORED_FACES:
        return []
    return [
        RerollOffer(action_index, roll_index, roll, reroll_count)
        for action_index, action in enumerate(actions)
        for roll_index, roll in enumerate(action.own_rolls)
        if action.can_reroll(roll)
        and (reroll_count := count_rerolls(context, context.roster[roll.character_id]))
    ]


def get_throw_request_id(entry: JournalEntry) -> int:
    """Return the id of the GM's throw request that `entry` answers, or 0."""
    request = parse_request(entry)
    return request.request_id if isinstance(request, ThrowRecord) else 0


def has_later_roll(context: CommandContext, user_id: int, entry: JournalEntry) -> bool:
    """Return whether `user_id` has rolled since `entry`.

    The answers to one throw request count as simultaneous.
    """
    request_id = get_throw_request_id(entry)
    rolls = list_rolls(context, user_id, _MAX_CHECKED_ROLLS if request_id else 1, 0)
    return any(
        not request_id or get_throw_request_id(roll) != request_id
        for roll in rolls
        if roll.number > entry.number
    )


def reroll_entry[R: RerollableRequest, T](
    context: CommandContext,
    request_type: type[R],
    replay_request: Callable[[R], T],
    *,
    entry_number: int,
    action_index: int,
    roll_index: int,
) -> tuple[T, JournalEntry]:
    """Replace one roll of an entry, and return the result of `replay_request` and that entry.

    Raises `UserError` unless the caller controls the roll's character, and it is not too late.
    """
    entry, request = load_request(context, entry_number, request_type)
    actions = request.list_actions()
    if action_index >= len(actions):
        raise StaleComponentError
    action = actions[action_index]
    if not action.own_rolls:
        _mark_legacy_roll(entry, action)
    if roll_index >= len(action.own_rolls):
        raise StaleComponentError
    roll = action.own_rolls[roll_index]
    character = context.roster.resolve_actor(roll.character_id)
    if entry.undone_by or not action.can_reroll(roll):
        raise UserError("That has already been re-rolled or undone.")
    _require_reroll(context, character)
    if any(has_later_roll(context, user_id, entry) for user_id in (entry.user_id, context.user_id)):
        raise UserError("It is too late: only the latest roll can be re-rolled.")
    is_in_combat = context.combats.get_by_character(character) is not None
    if is_in_combat and any(map(is_combat_step, _list_later_changes(context, entry.number))):
        raise UserError(_TOO_LATE_MESSAGE)

    def replay_with_new_dice(_: list[JournalEntry]) -> T:
        with context.dice.suspend_recording():  # the replay records them
            new_faces = context.dice(roll.count, roll.sides)
        action.faces[roll.sides][roll.offset : roll.offset + roll.count] = new_faces
        action.rerolls.append(roll)
        with _suspend_turn_check(context):
            return replay_request(request)

    try:
        return revert_and_replay(context, [entry], "re-rolled", replay_with_new_dice), entry
    except UndoBlockedError:
        raise UserError(_TOO_LATE_MESSAGE) from None


def reroll_initiative(
    context: CommandContext, combat_id: int, entry_number: int, character_id: int
) -> Combatant:
    """Roll again for `character_id` or, if that is 0, for the caller's active character.

    Raises `UserError` if a turn has been taken since the entry in which they joined the combat.
    """
    combat = context.combats.require_by_id(combat_id)
    if not character_id and context.is_gm and not context.roster.get_active_character():
        raise UserError("That re-rolls your active character's initiative, and you have none.")
    character = context.roster.resolve_actor(character_id)
    if not (combatant := combat.find_combatant(character)):
        raise UserError(f"{character.name} is not in this fight.")
    _require_reroll(context, character)
    later_entries = _list_later_changes(context, entry_number)
    if InitiativeReroll(character_id=character.id) in map(parse_request, later_entries):
        raise UserError(f"{character.name}'s initiative has already been re-rolled.")
    if len(later_entries) == _MAX_CHECKED_CHANGES or any(map(is_combat_step, later_entries)):
        raise UserError(_TOO_LATE_MESSAGE)
    if combatant.turn.weapons_used:  # a reload by /gear use is journalled without an `AttackBatch`
        raise UserError(_TOO_LATE_MESSAGE)
    spend_reroll(context, character)
    combat.combatants.remove(combatant)
    context.records.delete(CombatantState, character.id)
    context.combats.add_combatants(combat, [character], combatant.side)
    # A prompt's buttons hold the current initiative, so even an unchanged turn needs a new one.
    context.records.delete(AnnouncedTurn, context.combats.get_channel_id(combat))
    return combat.combatants[-1]


@contextmanager
def _suspend_turn_check(context: CommandContext) -> Iterator[None]:
    """Within the block, allow acting out of turn, as the GM may have in the replayed entry."""
    rules_context = context.game.context
    require_turn = rules_context.require_turn
    rules_context.require_turn = lambda _: None
    try:
        yield
    finally:
        rules_context.require_turn = require_turn


def _mark_legacy_roll(entry: JournalEntry, action: RecordedAction) -> None:
    """Add the actor's d20 to an `action` that was stored before `own_rolls` existed."""
    action.faces = _FACES_ADAPTER.validate_json(entry.faces or "{}")
    d20_count = len(action.faces.get(_D20_SIDES, ()))
    if d20_count and isinstance(action, AttackRecord):
        character_id = action.attacker_id
        offset = 0
    elif d20_count and isinstance(action, ThrowRecord):
        character_id = action.character_id
        offset = d20_count - 1  # an opponent rolls first
    else:
        return
    action.own_rolls = [
        OwnRoll(
            character_id=character_id, roll_kind="action", sides=_D20_SIDES, offset=offset, count=1
        )
    ]


def _require_reroll(context: CommandContext, character: Character) -> None:
    if not context.game.require_capability(Rerolls).count_rerolls(character):
        raise UserError(f"{character.name} has no re-rolls left.")


def _list_later_changes(context: CommandContext, entry_number: int) -> list[JournalEntry]:
    return context.transaction.journal.list_undoable_changes(
        context.records.require_campaign_id(), None, _MAX_CHECKED_CHANGES, after=entry_number
    )
