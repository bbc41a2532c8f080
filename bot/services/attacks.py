"""Attacks, each recorded with its dice so that it can be repeated, adjusted or re-rolled."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.journal_requests import AttackBatch, AttackRecord, TurnChange
from bot.services.context import CommandContext
from bot.services.history import load_request
from bot.services.preparations import roll_declared_preparation
from bot.services.recorded_actions import record_action, spend_reroll
from bot.services.targets import resolve_targets
from bot.services.throws import MANUAL_ROLL_NOTE
from bot.services.turn_tokens import build_attack_token, build_turn_token
from rules.core import tactics
from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.name_matching import normalize_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.core.round_events import RoundEvent
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text, render_text


@dataclass(frozen=True, slots=True)
class OpenTurn:
    """The turn of an attacker who has attacks left."""

    attacker_id: int
    attack_token: str
    turn_token: str


@dataclass(frozen=True, slots=True)
class AttackOutcome:
    batch: AttackBatch
    results: list[ActionResult]
    can_repeat: bool = False
    """Whether this was a single attack outside a combat, whose weapon and target remain."""
    open_turn: OpenTurn | None = None
    turn_lines: list[Text] = field(default_factory=list)
    """Who fled or made no attack, and any morale check."""

    def append_turns(self, later_outcome: AttackOutcome) -> None:
        """Add the steps, results and lines of `later_outcome`, a result of `play_turns`."""
        self.batch.steps.extend(later_outcome.batch.steps)
        self.results.extend(later_outcome.results)
        self.turn_lines.extend(later_outcome.turn_lines)


@dataclass(frozen=True, slots=True)
class TargetChoice:
    """An attack that can't be made until the caller has chosen among several enemies."""

    attacker: Character
    attack_token: str
    enemies: list[Character]


def parse_modes(text: str | None) -> list[str]:
    """Return the items of the comma-separated list `text`."""
    return [mode for mode in (text or "").split(",") if mode.strip()]


def attempt_attack(
    context: CommandContext,
    attacker_name: str | None,
    target_names: str | None,
    *,
    weapon: str | None,
    modes_text: str | None,
    modifier: int,
    distance: int | None,
    manual_roll: int | None,
) -> AttackOutcome | TargetChoice:
    """Attack `target_names`. In a combat, the default target is the only enemy."""
    attacker = context.roster.resolve_actor(attacker_name)
    targets = resolve_targets(context, target_names) if target_names else []
    modes = parse_modes(modes_text)
    participation = context.combats.find_participation(attacker)
    if not targets and participation and context.game.is_target_required(modes):
        choice = _build_target_choice(*participation)
        targets = choice.enemies
        if len(targets) > 1:
            if weapon or modes_text or modifier or distance or manual_roll is not None:
                raise UserError("There is more than one enemy. Say which, with the target option.")
            return choice
    record = AttackRecord(
        attacker_id=attacker.id,
        target_ids=[target.id for target in targets],
        weapon=weapon and context.game.expand_weapon_name(attacker, weapon),
        modes=modes,
        modifier=modifier,
        distance=distance,
        manual_roll=manual_roll,
    )
    return make_single_attack(context, record)


def attempt_turn_attack(
    context: CommandContext, attacker_id: int, attack_token: str, target_id: int
) -> AttackOutcome | TargetChoice:
    """Make the attack of `attack_token` with the default weapon. `target_id` can be 0."""
    attacker = context.roster.resolve_actor(attacker_id)
    participation = context.combats.find_participation(attacker)
    choice = _build_target_choice(*participation) if participation else None
    is_turn_over = participation is None or participation[1].turn.is_over
    if not choice or is_turn_over or choice.attack_token != attack_token:
        raise UserError(f"{attacker.name} has already made that attack, or the turn has passed.")
    if not (enemy_ids := [enemy.id for enemy in choice.enemies]):
        raise UserError("There is nobody left to attack.")
    if not target_id and len(enemy_ids) == 1:
        target_id = enemy_ids[0]
    if target_id not in enemy_ids:
        return choice
    return make_single_attack(
        context, AttackRecord(attacker_id=attacker_id, target_ids=[target_id])
    )


def repeat_attack(context: CommandContext, entry_number: int) -> AttackOutcome:
    """Make the single attack of a journal entry again, with new dice."""
    _, batch = load_request(context, entry_number, AttackBatch)
    [original] = batch.list_attacks()
    attacker = context.roster.resolve_actor(original.attacker_id)
    if original.weapon:
        weapon_name = context.game.expand_weapon_name(attacker, original.weapon)
        if normalize_name(weapon_name) != normalize_name(original.weapon):
            raise UserError(f"{attacker.name} has no weapon called “{original.weapon}” now.")
    record = AttackRecord(
        attacker_id=original.attacker_id,
        target_ids=original.target_ids,
        weapon=original.weapon,
        modes=original.modes,
        modifier=original.modifier,
        distance=original.distance,
    )
    return make_single_attack(context, record)


def make_single_attack(context: CommandContext, record: AttackRecord) -> AttackOutcome:
    """Resolve `record` as a batch of its own. Raises `UserError` if the rules forbid it."""
    result = execute_attack(context, record)
    return complete_batch(context, AttackBatch(steps=[record]), [result])


def play_turns(
    context: CommandContext, combat: Combat, combatants: list[Combatant]
) -> AttackOutcome:
    """Play the whole turn of each of `combatants` by the tactics, and record each step."""
    records: list[AttackRecord] = []
    results = []

    def record_attack(choice: tactics.AttackChoice) -> None:
        record = AttackRecord(
            attacker_id=choice.attacker.id,
            target_ids=[target.id for target in choice.targets],
            weapon=choice.option.weapon,
            modes=list(choice.option.modes),
            is_automatic=True,
        )
        results.append(execute_attack(context, record))
        records.append(record)

    report = tactics.play_turns(combat, combatants, record_attack)
    round_number = combat.state.round
    steps: list[AttackRecord | TurnChange] = []
    if fled_ids := [combatant.character.id for combatant in report.fled_combatants]:
        steps.append(TurnChange(character_ids=fled_ids, round=round_number, is_flight=True))
    remaining_ids = [
        combatant.character.id for combatant in combatants if not combatant.state.has_fled
    ]
    if records:
        records[-1].ended_turn_ids = remaining_ids
        steps += records
    elif remaining_ids:
        steps.append(TurnChange(character_ids=remaining_ids, round=round_number))
    outcome = complete_batch(context, AttackBatch(steps=steps), results)
    return replace(outcome, turn_lines=report.format_lines())


def execute_attack(context: CommandContext, record: AttackRecord) -> ActionResult:
    """Resolve `record` with its recorded dice, and store any new dice and the outcome in it."""
    attacker = context.roster[record.attacker_id]
    targets = [context.roster[target_id] for target_id in record.target_ids]
    for character in attacker, *targets:  # an attack is always public
        context.combats.reveal_character(character)
    parameters = AttackParameters(
        targets,
        record.weapon,
        record.modes,
        record.modifier,
        record.distance,
        record.manual_roll,
        record.override,
        record.is_automatic,
    )
    if record.is_reroll:
        spend_reroll(context, attacker)
    combat = context.combats.get_by_character(attacker)
    record.round = combat.state.round if combat else None
    weapon_count = 0 if combat else len(context.game.list_weapon_names(attacker))
    with record_action(context, record):
        result = context.game.resolve_attack(attacker, parameters)
        roll_declared_preparation(context, attacker, result)
    result.add_events(_resolve_pending_attacks(context, record))
    if not combat and len(context.game.list_weapon_names(attacker)) < weapon_count:
        result.can_repeat = False
    if record.manual_roll is not None:
        (result.summary or result.notes).append(MANUAL_ROLL_NOTE)
    record.outcome = render_text(result.outcome)
    return result


def complete_batch(
    context: CommandContext, batch: AttackBatch, results: list[ActionResult]
) -> AttackOutcome:
    """Advance the combat after the last step of `batch`, and return what the caller can do next."""
    outcome = AttackOutcome(batch, results)
    match batch.steps:
        case [AttackRecord(ended_turn_ids=[]) as record]:
            outcome = _describe_single_attack(context, record, outcome)
    if batch.steps:
        advance_after_step(context, batch.steps[-1])
    return outcome


def advance_after_step(context: CommandContext, step: AttackRecord | TurnChange) -> None:
    """Advance the turn. If the round ends, its dice are replayed from `step` or stored in it."""
    with context.dice.replay_and_capture(step.round_end_faces):
        context.advance_turns()


def _resolve_pending_attacks(context: CommandContext, record: AttackRecord) -> Sequence[RoundEvent]:
    """Resolve the attacks that were waiting for the attacker of `record` to act.

    Their dice are recorded separately, so that adjusting them leaves the attacker's dice alone.
    """
    if not (
        participation := context.combats.find_participation(context.roster[record.attacker_id])
    ):
        return []
    _, combatant = participation
    with context.dice.replay_and_capture(record.pending_attack_faces):
        return context.game.resolve_pending_attacks([combatant])


def _describe_single_attack(
    context: CommandContext, record: AttackRecord, outcome: AttackOutcome
) -> AttackOutcome:
    attacker = context.roster[record.attacker_id]
    if not (participation := context.combats.find_participation(attacker)):
        targets = [context.roster[target_id] for target_id in record.target_ids]
        has_target = not targets or not all(
            context.game.get_health(target).is_dead for target in targets
        )
        can_repeat = has_target and all(result.can_repeat for result in outcome.results)
        return replace(outcome, can_repeat=can_repeat)
    combat, combatant = participation
    if combatant.turn.is_over or not combat.is_contested:
        return outcome
    attack_token = build_attack_token(combat, combatant)
    return replace(outcome, open_turn=OpenTurn(attacker.id, attack_token, build_turn_token(combat)))


def _build_target_choice(combat: Combat, combatant: Combatant) -> TargetChoice:
    enemies = [enemy.character for enemy in combat.list_enemies(combatant)]
    return TargetChoice(combatant.character, build_attack_token(combat, combatant), enemies)
