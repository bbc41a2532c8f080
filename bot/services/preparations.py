"""Rolling preparations before the round resolves, in a game with simultaneous turns."""

from bot.services.context import CommandContext
from rules.core.capabilities import SimultaneousTurns
from rules.core.character import Character
from rules.core.results import ActionResult


def is_turn_open(context: CommandContext, character: Character) -> bool:
    """Return whether `character` has yet to complete this round's declaration."""
    turn = context.combats.get_turn(character)
    return turn is not None and not turn.is_over


def roll_enemy_preparations(context: CommandContext, character: Character) -> None:
    """Roll the preparations of the secret characters who oppose `character` in a combat.

    The results must not be posted: a player sees them only after settling their own preparation.
    """
    game = context.game.require_capability(SimultaneousTurns)
    if participation := context.combats.find_participation(character):
        combat, combatant = participation
        enemies = [enemy.character for enemy in combat.list_enemies(combatant)]
        game.roll_preparations([enemy for enemy in enemies if enemy.is_secret])


def roll_declared_preparation(
    context: CommandContext, character: Character, result: ActionResult
) -> None:
    """Roll the preparation of a turn that a player has declared whole, and add it to `result`.

    Do nothing for a secret `character`, outside a combat, or if turns are not simultaneous.
    """
    game = context.game
    if not isinstance(game, SimultaneousTurns) or character.is_secret:
        return
    game.roll_declared_preparation(character, result)
    if is_turn_open(context, character):
        roll_enemy_preparations(context, character)
