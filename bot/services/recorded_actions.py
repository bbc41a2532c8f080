"""Running an action with its recorded dice, and recording which of them are whose."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.journal_requests import OwnRoll, RecordedAction
from bot.services.context import CommandContext
from rules.core.capabilities import Rerolls
from rules.core.character import Character
from rules.core.context import RollKind


@contextmanager
def record_action(context: CommandContext, action: RecordedAction) -> Iterator[None]:
    """Within the block, replay the dice of `action`, and store any new dice and own rolls in it.

    Its re-rolls are spent here, in the same entry as the dice, so that no undo separates them.
    """
    for roll in action.rerolls:
        spend_reroll(context, context.roster[roll.character_id])
    dice = context.dice
    initial_counts = {sides: len(faces) for sides, faces in dice.faces.items()}

    def mark_own_roll(character: Character, roll_kind: RollKind, count: int, sides: int) -> None:
        if not character.id or character.is_secret:
            return
        offset = len(dice.faces.get(sides, ())) - initial_counts.get(sides, 0)
        roll = OwnRoll(
            character_id=character.id, roll_kind=roll_kind, sides=sides, offset=offset, count=count
        )
        action.own_rolls.append(roll)

    action.own_rolls = []
    rules_context = context.game.context
    previous_callback = rules_context.mark_own_roll
    rules_context.mark_own_roll = mark_own_roll
    try:
        with dice.replay_and_capture(action.faces):
            yield
    finally:
        rules_context.mark_own_roll = previous_callback


def spend_reroll(context: CommandContext, character: Character) -> None:
    """Deduct one re-roll from `character`. Raises `UserError` if the game has none."""
    context.game.require_capability(Rerolls).spend_reroll(character)
