"""Declaring turns, in a game where everyone declares and the round then resolves at once."""

from contextlib import suppress
from dataclasses import dataclass

from bot.models import WizardDraft
from bot.services.context import CommandContext
from bot.services.preparations import roll_declared_preparation
from bot.services.turn_tokens import require_combat_at_turn
from bot.services.turns import end_turns, list_gm_combatants
from rules.core.capabilities import SimultaneousTurns
from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.results import ActionResult
from rules.core.tactics import play_turns
from rules.core.turn_order import Combat
from rules.core.wizard import Wizard
from rules.errors import UserError
from rules.markdown import Text

DECLARATION_WIZARD_KEY = "declare"

_RESOLVED_MESSAGE = "That round has been resolved."


@dataclass(frozen=True, slots=True)
class RepeatedDeclarations:
    combat: Combat
    results: list[ActionResult]
    """Those of the players' characters. The foes' declarations are secret."""
    includes_foes: bool
    flight_lines: list[Text]


@dataclass(frozen=True, slots=True)
class ForcedRound:
    round_number: int
    idle_characters: list[Character]
    """Those who had declared nothing."""
    flight_lines: list[Text]


def build_declaration_draft(context: CommandContext, name_or_id: str | int | None) -> WizardDraft:
    """Return an empty draft for a character that the caller controls."""
    if not isinstance(context.game, SimultaneousTurns):
        raise UserError(f"{context.game.title} takes turns in order. Use /attack.")
    character = context.roster.resolve_actor(name_or_id)
    return WizardDraft(
        wizard_key=DECLARATION_WIZARD_KEY, name=character.name, character_id=character.id
    )


def create_declaration_wizard(context: CommandContext, draft: WizardDraft) -> Wizard[ActionResult]:
    """Return the wizard of `draft`. Raises `UserError` unless turns are simultaneous."""
    character = context.roster.resolve_actor(draft.character_id)
    game = context.game.require_capability(SimultaneousTurns)
    return game.declare_turn(character, _list_enemies(context, character))


def require_open_round(context: CommandContext, turn_token: str) -> Combat:
    """Return this channel's combat, or raise `UserError` if the round of `turn_token` is over."""
    combat = require_combat_at_turn(context, turn_token, _RESOLVED_MESSAGE)
    if not combat.is_contested:
        raise UserError(_RESOLVED_MESSAGE)
    return combat


def list_undeclared_characters(context: CommandContext, combat: Combat) -> list[Character]:
    """Return the caller's characters who have yet to declare or, for a GM with none, everyone."""
    context.permissions.require_access()
    characters = [combatant.character for combatant in combat.list_current_combatants()]
    own_characters = [
        character for character in characters if character.profile.owner_id == context.user_id
    ]
    if not own_characters and not context.is_gm:
        raise UserError("You have nobody left to declare for. To change your mind, press Undo.")
    return own_characters or characters


def repeat_declarations(context: CommandContext, turn_token: str) -> RepeatedDeclarations:
    """Repeat the last declaration of the caller's characters and, for the GM, of the foes."""
    combat = require_open_round(context, turn_token)
    game = context.game.require_capability(SimultaneousTurns)
    characters = list_undeclared_characters(context, combat)
    foes = [character for character in characters if character.is_secret]
    own_characters = [
        character
        for character in characters
        if character.profile.owner_id == context.user_id and not character.is_secret
    ]
    if not (foes or own_characters):
        raise UserError("Players repeat their own turns. To act for one, press Declare.")
    results = [
        game.repeat_declaration(character, _list_enemies(context, character))
        for character in own_characters
    ]
    for character, result in zip(own_characters, results, strict=True):
        roll_declared_preparation(context, character, result)
    with context.dice.suspend_recording():  # the dice in the log would reveal the results
        game.roll_preparations(foes)
    for foe in foes:
        _, combatant = _require_participation(context, foe)
        if not combatant.state.orders:
            with suppress(UserError):  # a foe that can't repeat its turn uses its default tactics
                game.repeat_declaration(foe, _list_enemies(context, foe))
    flight_lines = declare_default_turns(context, combat) if foes else []
    return RepeatedDeclarations(combat, results, bool(foes), flight_lines)


def declare_for_foes(context: CommandContext, turn_token: str) -> tuple[Combat, list[Text]]:
    """Call `declare_default_turns`. Raises `UserError` if every foe and NPC has declared."""
    context.permissions.require_gm("run the foes")
    combat = require_open_round(context, turn_token)
    if not list_gm_combatants(combat):
        raise UserError("The foes have already declared.")
    return combat, declare_default_turns(context, combat)


def force_round(context: CommandContext, turn_token: str) -> ForcedRound:
    """Declare for the foes, and end the turn of anyone else who has not declared."""
    context.permissions.require_gm("resolve the round")
    combat = require_open_round(context, turn_token)
    flight_lines = declare_default_turns(context, combat)
    round_number = combat.state.round
    if idle_combatants := combat.list_current_combatants():
        end_turns(context, combat, idle_combatants)
    idle_characters = [combatant.character for combatant in idle_combatants]
    return ForcedRound(round_number, idle_characters, flight_lines)


def declare_default_turns(context: CommandContext, combat: Combat) -> list[Text]:
    """Declare by the tactics for the GM's characters who have not. Return the lines on flight."""
    game = context.game.require_capability(SimultaneousTurns)
    combatants = list_gm_combatants(combat)
    with context.dice.suspend_recording():  # the dice in the log would reveal their targets
        # Rolling first gives the same declarations as when a player has caused the rolls.
        game.roll_preparations([combatant.character for combatant in combatants])
        return play_turns(combat, combatants).format_flight_lines()


def _require_participation(
    context: CommandContext, character: Character
) -> tuple[Combat, Combatant]:
    participation = context.combats.find_participation(character)
    if not participation or not participation[0].is_contested:
        raise UserError(f"{character.name} has nobody to fight.")
    if character.profile.is_hidden:
        raise UserError(f"{character.name} is hidden. Bring them in with /combat reveal.")
    return participation


def _list_enemies(context: CommandContext, character: Character) -> list[Character]:
    combat, combatant = _require_participation(context, character)
    return [enemy.character for enemy in combat.list_enemies(combatant)]
