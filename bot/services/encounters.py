"""Groups of foes that the GM prepares in secret, and forecasts of combats."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.combat_setup import (
    CombatantArrival,
    include_fighting_followers,
    list_available_party,
    start_combat,
)
from bot.services.context import CommandContext
from bot.services.encounter_validation import (
    format_row_error,
    get_row_errors,
    prefix_row_errors,
    validate_row,
)
from bot.services.foes import (
    FoeGroup,
    create_foe_groups,
    find_persistent_character,
    parse_foe_group,
)
from rules.core.campaign import MAX_ENCOUNTER_GROUPS, Encounter
from rules.core.character import Character, Profile
from rules.core.combat_state import CombatState
from rules.core.forecast import Scenario
from rules.core.name_matching import normalize_name, validate_name
from rules.core.turn_order import Combat
from rules.errors import UserError


class EncounterUpdate(NamedTuple):
    encounter: Encounter
    echo_lines: list[str]


def authorize_preparation(context: CommandContext) -> None:
    """Raise `UserError` unless the caller is a GM."""
    context.permissions.require_gm("prepare an encounter")


def list_encounter_names(context: CommandContext) -> list[str]:
    """Return the saved encounters' names. Raises `UserError` unless the caller is a GM."""
    authorize_preparation(context)
    return context.get_repository(Encounter).list_names()


def find_encounter(context: CommandContext, name: str) -> Encounter:
    """Return the encounter called `name`. Raises `UserError` unless the caller is a GM."""
    context.permissions.require_gm("use an encounter")
    return context.get_repository(Encounter).find_record(name)


def get_encounter_name(context: CommandContext, key: str) -> str:
    """Return the name for a button's `key`. Raises `UserError` if deleted, or for a non-GM."""
    context.permissions.require_gm("use an encounter")
    return context.get_repository(Encounter).require_record(key).name


def require_encounter(context: CommandContext, key: str, checksum: str) -> Encounter:
    """Return the encounter for a component's `key`, if its rows still have `checksum`.

    Raises `UserError` if it was changed, renamed or deleted, or for a non-GM.
    """
    encounter = find_encounter(context, get_encounter_name(context, key))
    if encounter.checksum != checksum:
        raise UserError(
            f"{encounter.name} has changed since this message. Open it again with /gm encounter."
        )
    return encounter


def add_foe_group(
    context: CommandContext, name: str, text: str, count_text: str
) -> EncounterUpdate:
    """Add the foes in `text` to the encounter `name`, which is created if need be.

    Raises `UserError` if the encounter is full, or the new row could not start.
    """
    authorize_preparation(context)
    repository = context.get_repository(Encounter)
    name = validate_name(name)
    encounter = repository.get_visible(name) or Encounter(name=name)
    repository.save_record(name, encounter)
    if len(encounter.foe_groups) >= MAX_ENCOUNTER_GROUPS:
        raise UserError(f"An encounter has up to {MAX_ENCOUNTER_GROUPS} rows. Remove one first.")
    return save_row(context, encounter, len(encounter.foe_groups), text, count_text)


def save_row(
    context: CommandContext, encounter: Encounter, row_index: int, text: str, count_text: str
) -> EncounterUpdate:
    """Replace the row `row_index` with the foes in `text`, or append it if it is past the last.

    Raises `UserError` if that row could not start. Other invalid rows don't prevent the change.
    """
    authorize_preparation(context)
    other_rows = dict(enumerate(encounter.foe_groups))
    other_rows.pop(row_index, None)
    with prefix_row_errors(row_index):
        group = parse_foe_group(context, text, count_text)
        row = (group.description, group.foe_count)
        echo_lines = validate_row(context, row, other_rows, context.roster.list_party())
    encounter.foe_groups[row_index : row_index + 1] = [row]
    return EncounterUpdate(encounter, [*group.echo_lines, *echo_lines])


def remove_row(context: CommandContext, encounter: Encounter, row_index: int) -> None:
    """Remove the row `row_index`. Raises `UserError` if it is the only one, or for a non-GM."""
    authorize_preparation(context)
    if len(encounter.foe_groups) == 1:
        raise UserError("An encounter needs at least one row. Delete the encounter instead.")
    del encounter.foe_groups[row_index]


def rename_encounter(context: CommandContext, name: str, new_name: str) -> Encounter:
    """Rename and return the encounter `name`. Raises `UserError` if `new_name` is another's."""
    encounter = delete_encounter(context, name)
    new_name = validate_name(new_name)
    repository = context.get_repository(Encounter)
    if existing := repository.get_visible(new_name):
        raise UserError(f"There is already an encounter called {existing.name}.")
    renamed = encounter.model_copy(update={"name": new_name}, deep=True)
    repository.save_record(new_name, renamed)
    return renamed


def list_encounters_using(context: CommandContext, foe_name: str) -> list[str]:
    """Return the names of the encounters with a row for `foe_name`, for a GM only."""
    foe_key = normalize_name(foe_name)
    return [
        encounter.name
        for encounter in context.get_repository(Encounter).list_visible()
        if any(normalize_name(description) == foe_key for description, _ in encounter.foe_groups)
    ]


def delete_encounter(context: CommandContext, name: str) -> Encounter:
    """Delete and return the encounter `name`. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("use an encounter")
    return context.get_repository(Encounter).delete_record(name)


def start_encounter(context: CommandContext, name: str) -> CombatantArrival:
    """Start a combat against the foes of the encounter `name`, as `start_combat` does."""
    arrival = start_combat(
        context, _list_valid_groups(context, name, list_available_party(context))
    )
    return replace(arrival, echo_lines=[])  # each was echoed when it was added


def build_encounter_scenario(context: CommandContext, name: str) -> Scenario:
    """Return the party against the encounter `name`, as a combat that is not stored."""
    groups = _list_valid_groups(context, name, context.roster.list_party())
    combat = Combat(context.game, CombatState(id=0), [])
    party = include_fighting_followers(context, context.roster.list_party())
    combat.add_combatants(party, "party", 0)
    for group, new_foes in zip(groups, create_foe_groups(context, groups), strict=True):
        foes = [
            new_character.build_character(Profile(name=foe_name, role="foe"))
            for foe_name, new_character in new_foes
        ]
        character = find_persistent_character(context, group.description)
        combat.add_combatants([character] if character else foes, "foes", 0)
    return Scenario.from_combat(combat, is_in_progress=False)


def build_current_scenario(context: CommandContext) -> Scenario:
    """Return this channel's combat. Raises `UserError` unless both sides have someone standing."""
    context.permissions.require_gm("see a forecast")
    combat = context.combats.require_current()
    active_sides = {
        combatant.side
        for combatant in combat.combatants
        if context.game.is_in_combat(combatant.character) and not combatant.state.has_fled
    }
    if active_sides != {"party", "foes"}:
        raise UserError("A forecast needs someone standing on each side. Try /combat add.")
    return Scenario.from_combat(combat)


def _list_valid_groups(
    context: CommandContext, name: str, party: list[Character]
) -> list[FoeGroup]:
    """Return the rows of the encounter `name`. Raises `UserError` for the first invalid one."""
    encounter = find_encounter(context, name)
    if not encounter.foe_groups:  # only an imported encounter can be empty
        raise UserError(f"{encounter.name} has no foes. Add some first.")
    if row_errors := get_row_errors(context, encounter, party):
        row_index = min(row_errors)
        raise UserError(format_row_error(row_index, row_errors[row_index]))
    return [FoeGroup(description, count) for description, count in encounter.foe_groups]
