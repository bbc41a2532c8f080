"""The Attack button of the round card, which plays the whole turns of a player's characters."""

from bot.journal_requests import AttackBatch, AttackRecord, parse_request
from bot.services.attacks import AttackOutcome, complete_batch, execute_attack
from bot.services.context import CommandContext
from bot.services.turn_tokens import require_combat_at_turn
from bot.services.turns import require_own_ready_combatants
from rules.core.turn_order import Combat
from rules.errors import UserError

_MAX_SEARCHED_CHANGES = 20


def play_own_turns(context: CommandContext, turn_token: str, target_id: int = 0) -> AttackOutcome:
    """Make every attack of the caller's waiting characters, each with its default weapon.

    The target is `target_id`, else the attacker's last target, else the first enemy who is up.
    Raises `UserError` if no attack can be made. A character who can't attack keeps the turn.
    """
    combat = require_combat_at_turn(context, turn_token)
    combatants = require_own_ready_combatants(context, combat)
    if target_id and all(
        enemy.character.id != target_id for enemy in combat.list_enemies(combatants[0])
    ):
        raise UserError("That target is out of the fight. Choose another.")
    current_combatants = combat.list_current_combatants()
    undelayed = [combatant for combatant in combatants if combatant in current_combatants]
    if not undelayed and _has_acted_in_current_step(context, combat):
        raise UserError("You have had this turn. To attack with whoever is delaying, press Act….")
    last_target_ids = _get_last_target_ids(context)
    records: list[AttackRecord] = []
    results = []
    errors = []
    for combatant in undelayed or combatants:
        attacker_id = combatant.character.id
        preferred_id = target_id or last_target_ids.get(attacker_id, 0)
        while not combatant.turn.is_over and (enemies := combat.list_enemies(combatant)):
            enemy_ids = [enemy.character.id for enemy in enemies]
            enemy_id = preferred_id if preferred_id in enemy_ids else enemy_ids[0]
            record = AttackRecord(attacker_id=attacker_id, target_ids=[enemy_id])
            try:
                results.append(execute_attack(context, record))
            except UserError as error:
                errors.append(error)
                break
            records.append(record)
    if not records:
        raise errors[0] if errors else UserError("There is nobody left to attack.")
    return complete_batch(context, AttackBatch(steps=[*records]), results)


def _has_acted_in_current_step(context: CommandContext, combat: Combat) -> bool:
    """Return whether the caller has ended a turn at the current initiative, as by a first click."""
    initiatives = {combatant.state.initiative for combatant in combat.list_current_combatants()}
    return any(
        combatant.character.profile.owner_id == context.user_id
        and combatant.turn.is_over
        and combatant.state.initiative in initiatives
        for combatant in combat.combatants
    )


def _get_last_target_ids(context: CommandContext) -> dict[int, int]:
    """Return the latest target in the caller's recent attacks, by the attacker's id."""
    entries = context.transaction.journal.list_undoable_changes(
        context.journal.scope, context.user_id, _MAX_SEARCHED_CHANGES
    )
    return {
        attack.attacker_id: attack.target_ids[0]
        for request in map(parse_request, reversed(entries))
        if isinstance(request, AttackBatch)
        for attack in request.list_attacks()
        if attack.target_ids
    }
