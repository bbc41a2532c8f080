"""Damage, healing and rest that users apply by hand, and first aid."""

from dataclasses import dataclass, field

from bot.journal_requests import FirstAidBatch, TreatmentRecord
from bot.services.context import CommandContext
from bot.services.recorded_actions import record_action
from bot.services.rolls import substitute_names
from bot.services.state.character_names import PARTY_KEYWORD
from bot.services.targets import resolve_controlled_targets
from rules.core.capabilities import FirstAid
from rules.core.character import Character
from rules.core.name_matching import match_name
from rules.core.number_parsing import Amount, parse_amount
from rules.core.roll_summaries import format_success_mark
from rules.errors import UserError
from rules.markdown import Text

MAX_HIT_POINT_CHANGE = 100_000
MAX_PATIENTS_PER_TREATMENT = 12
"""The rules search the whole party for each patient's best medic."""
END_COMBAT_HINT = "The GM ends it with /combat end."


@dataclass(frozen=True, slots=True)
class HealthChange:
    amount: Amount
    kind: str | None
    targets: list[Character]
    lines: list[Text]
    """Each target's new state, after the result of any save."""
    save_breakdowns: list[Text] = field(default_factory=list)


def apply_damage(
    context: CommandContext,
    targets: list[Character],
    amount_text: str,
    kind: str | None,
    save_name: str | None,
    *,
    save_halves: bool,
) -> HealthChange:
    """Deal one amount to every target. A successful save halves it, or else negates it.

    A target who is immune to what `save_name` resists takes no damage.
    """
    game = context.game
    if kind:
        kind = match_name(kind, game.damage_kinds, "There is no kind of damage called")
    amount = parse_amount(amount_text, context.dice, "Damage", maximum=MAX_HIT_POINT_CHANGE)
    lines: list[Text] = []
    save_breakdowns: list[Text] = []
    for target in targets:
        damage = amount.value
        save_prefix = t""
        if save_name:
            has_saved, breakdown = game.roll_save(target, save_name)
            save_breakdowns.append(breakdown)
            save_prefix = t"Save {format_success_mark(has_saved)} · "
            if game.is_immune_to(target, save_name):
                damage = 0
            elif has_saved:
                damage = damage // 2 if save_halves else 0
        lines.append(t"{save_prefix}{game.apply_damage(target, damage, kind)}")
    return HealthChange(amount, kind, targets, lines, save_breakdowns)


def apply_healing(
    context: CommandContext, target_names: str, amount_text: str, kind: str | None
) -> HealthChange:
    """Heal every target by one amount."""
    game = context.game
    targets = resolve_controlled_targets(context, target_names)
    if kind:
        kind = match_name(kind, game.healing_kinds, "There is no kind of healing called")
    amount_text = substitute_names(context, amount_text)
    amount = parse_amount(amount_text, context.dice, "Healing", maximum=MAX_HIT_POINT_CHANGE)
    lines = [game.apply_healing(target, amount.value, kind) for target in targets]
    return HealthChange(amount, kind, targets, lines)


def apply_rest(
    context: CommandContext, target_names: str | None, days: int, minutes: int
) -> dict[Character, Text]:
    """Rest `target_names`, and return the new state of each.

    By default that is the caller's character or, for the GM, the party, with any hirelings.
    """
    if not (days or minutes):
        raise UserError("Say how long, in days or minutes.")
    roster = context.roster
    if target_names:
        targets = resolve_controlled_targets(context, target_names)
    elif context.is_gm:
        targets = roster.include_followers(resolve_controlled_targets(context, PARTY_KEYWORD))
    else:
        targets = roster.include_followers([roster.resolve_actor()])
    context.combats.require_outside_combat(targets, END_COMBAT_HINT)
    game = context.game
    # Those who are down rest last, so that a medic who only now recovers tends nobody able.
    ordered_targets = sorted(targets, key=lambda target: not game.can_act(target))
    states = {target: game.apply_rest(target, days, minutes) for target in ordered_targets}
    return {target: states[target] for target in targets}


def needs_first_aid(context: CommandContext, character: Character) -> bool:
    """Return whether the game has first aid, and it can help `character`."""
    game = context.game
    return isinstance(game, FirstAid) and game.needs_first_aid(character)


def plan_first_aid(context: CommandContext) -> FirstAidBatch:
    """Select everyone in the party who needs it or, if a failure does harm, the caller's own."""
    context.permissions.require_player()
    game = context.game.require_capability(FirstAid)
    party = context.roster.include_followers(context.roster.list_party())
    patients = [
        character
        for character in party
        if game.needs_first_aid(character) and not context.combats.get_by_character(character)
    ]
    if not patients:
        raise UserError("Nobody has wounds that first aid can still help.")
    if game.can_first_aid_harm:
        can_control = context.permissions.can_control
        patients = [patient for patient in patients if can_control(patient.profile)]
        if not patients:
            raise UserError(
                "A failure does harm, so the patient's player or the GM must press that."
            )
    treated = patients[:MAX_PATIENTS_PER_TREATMENT]
    return FirstAidBatch(treatments=[TreatmentRecord(patient_id=patient.id) for patient in treated])


def give_first_aid(context: CommandContext, batch: FirstAidBatch) -> list[Text]:
    """Have the party's best medic for each patient of `batch` treat them. Return the results."""
    game = context.game.require_capability(FirstAid)
    party = context.roster.include_followers(context.roster.list_party())
    lines = []
    for treatment in batch.treatments:
        with record_action(context, treatment):
            lines.append(game.give_first_aid(context.roster[treatment.patient_id], party))
    return lines
