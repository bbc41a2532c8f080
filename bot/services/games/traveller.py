"""Traveller's generated NPCs, surprise, range and medical treatment."""

from bot.services import combat_setup
from bot.services.combat_setup import CombatantArrival
from bot.services.context import CommandContext
from bot.services.foes import FoeGroup
from bot.services.ready_actors import ReadyActor
from bot.services.targets import resolve_combatants, resolve_targets_or_party
from rules.core.character import Character
from rules.core.combat_state import Combatant, Side
from rules.core.game import Game
from rules.core.name_matching import match_name
from rules.core.results import ActionResult
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text
from rules.traveller import Traveller, evasion, movement, npc_generator, surprise
from rules.traveller.npc_filters import NpcFilter, parse_filters
from rules.traveller.ranges import RangeBand
from rules.traveller.stat_line import format_stat_line
from rules.traveller.surprise import SurpriseResult


def generate_stat_lines(
    context: CommandContext, career: str | None, count: int, filters_text: str
) -> list[str]:
    """Return up to `count` NPCs who pass the filters, each as a stat line."""
    context.require_game(Traveller)
    filters = parse_filters(filters_text)
    if career:
        career = npc_generator.find_career_name(career) or match_name(
            career, Traveller.concepts, "There is no career called"
        )
    return context.run_in_worker(_generate_in_worker, career, count, filters)


def _generate_in_worker(
    game: Game, career: str | None, count: int, filters: list[NpcFilter]
) -> list[str]:
    npcs = npc_generator.generate_npcs(game.context, career, count, filters)
    return [format_stat_line(npc) for npc in npcs]


def authorize_surprise(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may throw for surprise."""
    context.require_game(Traveller)
    context.permissions.require_gm("throw for surprise")


def resolve_combat_surprise(
    context: CommandContext, combat_id: int, modifiers: dict[Side, int]
) -> ActionResult:
    """Throw for surprise in this channel's combat, which must be `combat_id`."""
    authorize_surprise(context)
    return surprise.resolve_surprise(context.combats.require_by_id(combat_id), modifiers)


def throw_party_surprise(context: CommandContext, modifiers: dict[Side, int]) -> SurpriseResult:
    """Throw for surprise before a combat, for the party's characters who are able to fight."""
    authorize_surprise(context)
    party = list(filter(context.game.can_act, combat_setup.list_available_party(context)))
    combat_setup.require_party(party)
    return surprise.throw_for_surprise(context.game.context, {"party": party}, modifiers)


def start_combat(
    context: CommandContext, foe_group: FoeGroup, surprised_side: Side | None
) -> CombatantArrival:
    """Start a combat with the surprise that has already been thrown for."""
    arrival = combat_setup.start_combat(context, [foe_group])
    combat = arrival.combat
    if surprised_side:
        surprise.start_surprise_round(combat, surprised_side)
        combat.advance_if_contested()
    return arrival


def require_combat(context: CommandContext) -> Combat:
    """Return this channel's combat, or raise `UserError`."""
    context.require_game(Traveller)
    return context.combats.require_current()


def set_range(context: CommandContext, band: RangeBand, names: str | None) -> list[Combatant]:
    """Set the range of the combatants `names` and return them, or by default set everyone's."""
    combat = require_combat(context)
    context.permissions.require_gm("set the range")
    combatants = resolve_combatants(context, combat, names) if names else []
    movement.set_range(combat, combatants, band)
    return combatants


def resolve_mover(context: CommandContext, name: str | None) -> tuple[Combat, Combatant]:
    """Return the combat and combatant of the acting character, or raise `UserError`."""
    context.require_game(Traveller)
    character = context.roster.resolve_actor(name)
    if not (participation := context.combats.find_participation(character)):
        raise UserError(f"{character.name} is not in a fight.")
    return participation


def can_move(actor: ReadyActor, *, is_closing: bool) -> bool:
    """Return whether `actor` can move one range band towards, or away from, the nearest enemy."""
    return actor.is_allowed(
        lambda run: movement.move_combatant(
            run.copy_combat(), run.copy_combatant(actor.combatant), is_closing=is_closing
        )
    )


def start_evading(context: CommandContext, name: str | None) -> ActionResult:
    """Have a character evade instead of attacking. Raises `UserError` outside a combat."""
    _, combatant = resolve_mover(context, name)
    return evasion.start_evading(context.require_game(Traveller).get_stats(combatant.character))


def treat_wounds(
    context: CommandContext, patient_names: str, medic_name: str | None
) -> tuple[Character, list[Text]]:
    """Treat each patient who needs it. Return the medic, and a line for each treatment."""
    game = context.require_game(Traveller)
    medic = context.roster.resolve_able_actor(medic_name)
    targets = resolve_targets_or_party(context, patient_names)
    context.combats.require_no_turn([medic, *targets], "Wounds are treated afterwards.")
    if not (patients := list(filter(game.needs_first_aid, targets))):
        raise UserError("None of them has wounds that can be treated.")
    return medic, [game.give_first_aid(patient, [medic]) for patient in patients]
