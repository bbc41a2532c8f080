"""Throws and negotiation."""

from dataclasses import dataclass

from bot.journal_requests import ThrowRecord
from bot.services.approvals import PendingApproval, needs_consent, request_approval
from bot.services.context import CommandContext
from bot.services.foes import create_foe, find_homebrew_creature
from bot.services.recorded_actions import record_action
from rules.core.capabilities import Negotiation, RiskyThrows
from rules.core.character import Character, Profile
from rules.core.homebrew import Homebrew
from rules.core.name_matching import find_closest_names, list_matching_names, validate_length
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult
from rules.errors import UserError

MAX_THROW_NAME_LENGTH = 60
MANUAL_ROLL_NOTE = "Rolled with real dice"


@dataclass(frozen=True, slots=True)
class ThrowOutcome:
    record: ThrowRecord
    result: ActionResult
    opponent: Character | None
    secret_creature: Homebrew | None
    """The homebrew creature that opposed it, which the result discloses."""


@dataclass(frozen=True, slots=True)
class ThrowConsentRequest:
    """A throw that waits for approval, since it can harm the character that it is meant to help."""

    record: ThrowRecord
    character: Character
    patient: Character
    approval: PendingApproval


def validate_throw_name(text: str) -> str:
    """Return `text`, or raise `UserError` if it is too long."""
    return validate_length(text, "A throw", MAX_THROW_NAME_LENGTH)


def build_throw_record(
    context: CommandContext,
    character_name: str | None,
    throw_name: str,
    *,
    modifier: int,
    difficulty: int | None,
    opponent_name: str | None,
    opposing_name: str | None,
    manual_roll: int | None,
) -> ThrowRecord:
    """Return the throw that the caller has asked for. Raises `UserError` if it is incomplete."""
    if not throw_name.strip():
        raise UserError("Say what to throw for.")
    if opposing_name and not opponent_name:
        raise UserError("Say who opposes the throw, with the against option.")
    return ThrowRecord(
        character_id=context.roster.resolve_actor(character_name).id,
        throw_name=validate_throw_name(throw_name),
        modifier=modifier,
        difficulty=difficulty,
        opponent_name=opponent_name,
        opposing_name=opposing_name,
        manual_roll=manual_roll,
    )


def attempt_throw(
    context: CommandContext, record: ThrowRecord
) -> ThrowOutcome | ThrowConsentRequest:
    """Make a throw or a negotiation for one of the caller's characters, or request consent."""
    character = context.roster.resolve_actor(record.character_id)
    with record_action(context, record):
        if record.is_negotiation:
            return _resolve_negotiation(context, record, character)
        return _resolve_or_request_consent(context, record, character)


def _resolve_or_request_consent(
    context: CommandContext, record: ThrowRecord, character: Character
) -> ThrowOutcome | ThrowConsentRequest:
    parameters = _build_parameters(context, record)
    patient = parameters.opponent
    game = context.game
    if (
        patient
        and needs_consent(context, patient)
        and isinstance(game, RiskyThrows)
        and game.can_throw_harm(character, parameters)
    ):
        approval = request_approval(context, record, patient)
        return ThrowConsentRequest(record, character, patient, approval)
    return _resolve_throw(context, record, character, parameters)


def execute_throw(context: CommandContext, record: ThrowRecord) -> ThrowOutcome:
    """Make a throw or a negotiation that has been authorized already."""
    character = context.roster[record.character_id]
    with record_action(context, record):
        if record.is_negotiation:
            return _resolve_negotiation(context, record, character)
        return _resolve_throw(context, record, character, _build_parameters(context, record))


def attempt_negotiation(
    context: CommandContext, character_name: str | None, leader_name: str | None, modifier: int
) -> ThrowOutcome:
    """Negotiate with `leader_name` or, by default, with the first active foe in this channel."""
    character = context.roster.resolve_actor(character_name)
    record = ThrowRecord(
        character_id=character.id, throw_name="", modifier=modifier, opponent_name=leader_name
    )
    return execute_throw(context, record)


def _build_parameters(context: CommandContext, record: ThrowRecord) -> ThrowParameters:
    return ThrowParameters(
        record.throw_name,
        record.modifier,
        record.difficulty,
        _resolve_opponent(context, record.opponent_name),
        record.opposing_name,
        record.manual_roll,
    )


def _resolve_throw(
    context: CommandContext, record: ThrowRecord, character: Character, parameters: ThrowParameters
) -> ThrowOutcome:
    result = context.game.resolve_throw(character, parameters)
    return _build_outcome(context, record, result, parameters.opponent)


def _resolve_negotiation(
    context: CommandContext, record: ThrowRecord, character: Character
) -> ThrowOutcome:
    game = context.game.require_capability(Negotiation)
    leader = _resolve_opponent(context, record.opponent_name)
    if not leader and (combat := context.combats.get_current()):
        leader = next((foe.character for foe in combat.list_active_combatants("foes")), None)
    result = game.resolve_negotiation(character, leader, record.modifier)
    return _build_outcome(context, record, result, leader)


def _build_outcome(
    context: CommandContext, record: ThrowRecord, result: ActionResult, opponent: Character | None
) -> ThrowOutcome:
    if record.manual_roll is not None:
        (result.summary or result.notes).append(MANUAL_ROLL_NOTE)
    creature = None
    if record.opponent_name and not context.roster.is_character_name(record.opponent_name):
        creature = find_homebrew_creature(context, record.opponent_name)
    return ThrowOutcome(record, result, opponent, creature)


def _resolve_opponent(context: CommandContext, name: str | None) -> Character | None:
    """Return the character called `name`, or else a creature that the game makes from it."""
    if not name:
        return None
    roster = context.roster
    if roster.is_character_name(name):
        return roster.find_character(name)
    if creature := find_homebrew_creature(context, name):
        _, new_character = create_foe(context, name)
        return new_character.build_character(Profile(name=creature.name, role="foe"))
    try:
        return context.game.create_opponent(name)
    except UserError:
        visible_names = roster.get_visible_ids_by_name()
        if not (
            list_matching_names(name, visible_names) or find_closest_names(name, visible_names)
        ):
            raise
    return roster.find_character(name)  # a partial match, or an error with suggestions
