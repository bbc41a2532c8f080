"""Ending and delaying turns, and playing those of the GM's characters."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.journal_requests import AttackBatch, TurnChange
from bot.services.attacks import AttackOutcome, advance_after_step, play_turns
from bot.services.context import CommandContext
from bot.services.targets import resolve_combatants
from bot.services.turn_tokens import build_attack_token, require_combat_at_turn
from rules.core.combat_state import Combatant
from rules.core.round_events import RoundEvent
from rules.core.turn_order import Combat
from rules.errors import UserError


@dataclass(frozen=True, slots=True)
class TurnUpdate:
    """Turns that were ended or delayed."""

    combat: Combat
    combatants: list[Combatant]
    batch: AttackBatch
    """The request to journal, from which an adjustment can repeat this step."""
    attack_tokens: list[str] = field(default_factory=list)
    """If the turns were delayed, the token of each combatant's next attack."""


@dataclass(frozen=True, slots=True)
class RoundEnding:
    """A round that the GM ended when nobody could act."""

    round_number: int
    events: Sequence[RoundEvent]


def require_combat_as_gm(context: CommandContext, combat_id: int) -> Combat:
    """Return a combat whose secrets are to be shown. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("see the foes' numbers")
    return context.combats.require_by_id(combat_id)


def is_run_by_gm(combatant: Combatant) -> bool:
    """Return whether no player owns the character of `combatant`."""
    return not combatant.character.profile.owner_id


def list_gm_combatants(combat: Combat) -> list[Combatant]:
    """Return the foes and NPCs whose turn it is."""
    return list(filter(is_run_by_gm, combat.list_current_combatants()))


def list_awaited_user_ids(context: CommandContext, combat: Combat) -> list[int]:
    """Return the users whose turn it is. The GMs act for any character without a player."""
    current_combatants = combat.list_current_combatants()
    owner_ids = [combatant.character.profile.owner_id for combatant in current_combatants]
    user_ids = [owner_id for owner_id in owner_ids if owner_id]
    if not owner_ids or not all(owner_ids):
        user_ids += context.campaign.gm_ids
    return list(dict.fromkeys(user_ids))


def list_channels_awaiting_caller(context: CommandContext) -> list[int]:
    """Return the channel of each combat in which it is the caller's turn."""
    return [
        channel_id
        for channel_id, combat in context.combats.get_all().items()
        if combat.is_contested and context.user_id in list_awaited_user_ids(context, combat)
    ]


def end_default_turns(context: CommandContext) -> TurnUpdate | RoundEnding:
    """End the caller's turns or, for the GM, those of everyone who is up."""
    combat = context.combats.require_current()
    return _end_current_step(context, combat) if context.is_gm else _end_own_turns(context, combat)


def change_named_turns(
    context: CommandContext, character_names: str | None, *, is_delay: bool
) -> TurnUpdate:
    """End or delay the turns of `character_names`, or of the caller's own characters."""
    combat = context.combats.require_current()
    if character_names:
        combatants = resolve_combatants(context, combat, character_names)
    else:
        combatants = _list_own_ready_combatants(context, combat)
    for combatant in combatants:
        context.roster.resolve_actor(combatant.character.id)
    change_turns = _delay_turns if is_delay else end_turns
    return change_turns(context, combat, combatants)


def end_prompted_turns(context: CommandContext, turn_token: str) -> TurnUpdate | RoundEnding:
    """End the turns that the caller is responsible for at `turn_token`."""
    combat = require_combat_at_turn(context, turn_token)
    if not context.is_gm or _list_own_ready_combatants(context, combat):
        return _end_own_turns(context, combat)
    current_combatants = combat.list_current_combatants()
    if any(combatant.turn.is_simultaneous for combatant in current_combatants):
        # Both sides are up at once, and the players end their own turns.
        foes = [combatant for combatant in current_combatants if combatant.side == "foes"]
        return end_turns(context, combat, foes)
    return _end_current_step(context, combat)


def end_character_turn(context: CommandContext, character_id: int, turn_token: str) -> TurnUpdate:
    """End one character's turn. Raises `UserError` if `turn_token` is out of date."""
    combat = require_combat_at_turn(context, turn_token)
    combatant = combat.find_combatant(context.roster.resolve_actor(character_id))
    return end_turns(context, combat, [combatant] if combatant else [])


def delay_prompted_turns(context: CommandContext, turn_token: str) -> TurnUpdate:
    """Delay the caller's ready combatants. Raises `UserError` if `turn_token` is out of date."""
    combat = require_combat_at_turn(context, turn_token)
    return _delay_turns(context, combat, _list_own_ready_combatants(context, combat))


def play_gm_turns(context: CommandContext, turn_token: str) -> AttackOutcome:
    """Play the foes and NPCs who are up at `turn_token`, until a player's turn or a new round."""
    context.permissions.require_gm("run the foes")
    combat = require_combat_at_turn(context, turn_token)
    if not (combatants := list(filter(is_run_by_gm, combat.list_current_combatants()))):
        raise UserError("The foes have already acted.")
    round_number = combat.state.round
    outcome = play_turns(context, combat, combatants)
    while combat.is_contested and combat.state.round == round_number:
        combatants = combat.list_current_combatants()
        if not combatants or not all(map(is_run_by_gm, combatants)):
            break
        outcome.append_turns(play_turns(context, combat, combatants))
    return outcome


def require_own_ready_combatants(context: CommandContext, combat: Combat) -> list[Combatant]:
    """Return the caller's combatants who may act now. Raises `UserError` if there are none."""
    if not (combatants := _list_own_ready_combatants(context, combat)):
        raise UserError("It is not your turn, or you have already had it.")
    return combatants


def end_turns(context: CommandContext, combat: Combat, combatants: list[Combatant]) -> TurnUpdate:
    """End the open turns of `combatants`, and advance. Raises `UserError` if there are none."""
    if not (waiting := [combatant for combatant in combatants if not combatant.turn.is_over]):
        raise UserError("That turn is already over.")
    for combatant in waiting:
        combatant.turn.is_over = True
    return TurnUpdate(combat, waiting, _record_step(context, combat, waiting, is_delay=False))


def _delay_turns(
    context: CommandContext, combat: Combat, combatants: list[Combatant]
) -> TurnUpdate:
    ready_combatants = combat.list_ready_combatants()
    if not (delayed := [combatant for combatant in combatants if combatant in ready_combatants]):
        raise UserError("Only someone whose turn it is can delay. The GM can use /combat next.")
    for combatant in delayed:
        combat.delay_turn(combatant)
    attack_tokens = [build_attack_token(combat, combatant) for combatant in delayed]
    batch = _record_step(context, combat, delayed, is_delay=True)
    return TurnUpdate(combat, delayed, batch, attack_tokens)


def _end_own_turns(context: CommandContext, combat: Combat) -> TurnUpdate:
    return end_turns(context, combat, require_own_ready_combatants(context, combat))


def _end_current_step(context: CommandContext, combat: Combat) -> TurnUpdate | RoundEnding:
    if combatants := combat.list_current_combatants():
        return end_turns(context, combat, combatants)
    round_number = combat.state.round
    return RoundEnding(round_number, combat.end_round())


def _list_own_ready_combatants(context: CommandContext, combat: Combat) -> list[Combatant]:
    context.permissions.require_access()
    return [
        combatant
        for combatant in combat.list_ready_combatants()
        if combatant.character.profile.owner_id == context.user_id
    ]


def _record_step(
    context: CommandContext, combat: Combat, combatants: list[Combatant], *, is_delay: bool
) -> AttackBatch:
    character_ids = [combatant.character.id for combatant in combatants]
    step = TurnChange(character_ids=character_ids, round=combat.state.round, is_delay=is_delay)
    advance_after_step(context, step)
    return AttackBatch(steps=[step])
