"""Validating that each row of an encounter can join a combat against the party."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from bot.services.combat_setup import MAX_FOE_NAME_LENGTH, include_fighting_followers
from bot.services.context import CommandContext
from bot.services.foes import create_foe, find_homebrew_creature, find_persistent_character
from rules.core.bounds import find_bounds_violation
from rules.core.campaign import Encounter
from rules.core.character import MAX_CHARACTER_NAME_LENGTH, Character
from rules.core.name_matching import normalize_name, validate_name
from rules.core.turn_order import MAX_COMBATANTS
from rules.errors import UserError

type EncounterRow = tuple[str, int]
"""An element of `Encounter.foe_groups`: a description and a count."""

_MISSING_FOE_MESSAGE = "No creature or NPC has this name now. Edit or remove the row."


class _RowError(UserError):
    """A row's description can be parsed, but the row can't join a combat."""


def format_row_error(row_index: int, message: str) -> str:
    """Return `message`, prefixed with the number of the row `row_index`."""
    return f"Row {row_index + 1}: {message}"


@contextmanager
def prefix_row_errors(row_index: int) -> Iterator[None]:
    """Add the row's number to a `UserError` from the block, keeping its type and suggestions."""
    try:
        yield
    except UserError as error:
        error.args = (format_row_error(row_index, str(error)),)
        raise


def validate_row(
    context: CommandContext,
    row: EncounterRow,
    other_rows: Mapping[int, EncounterRow],
    party: list[Character],
) -> list[str]:
    """Return the echo of the stat block in `row`. `other_rows` are keyed by row index.

    Raises `UserError` if `row` can't join a combat that has `party` and `other_rows`.
    """
    description, count = row
    echo_lines = []
    if character := find_persistent_character(context, description):
        _validate_npc_row(character, row, other_rows)
    else:
        echo_lines = _validate_new_foe(context, description)
    party_count = len(include_fighting_followers(context, party)) if party else 1
    foe_count = count + sum(other_count for _, other_count in other_rows.values())
    if party_count + foe_count > MAX_COMBATANTS:
        raise _RowError(
            f"A fight can have {MAX_COMBATANTS} in it. "
            f"This makes {foe_count} foes, and the party needs room for {party_count}."
        )
    return echo_lines


def get_row_errors(
    context: CommandContext, encounter: Encounter, party: list[Character]
) -> dict[int, str]:
    """Return the error message of each row of `encounter` that is invalid now, by row index."""
    row_errors = {}
    valid_rows: dict[int, EncounterRow] = {}
    for row_index, row in enumerate(encounter.foe_groups):
        try:
            validate_row(context, row, valid_rows, party)
        except _RowError as error:
            row_errors[row_index] = str(error)
        except UserError as error:  # the game could read the row when it was saved
            description, _ = row
            is_name = len(description) <= MAX_CHARACTER_NAME_LENGTH
            is_missing = is_name and not find_homebrew_creature(context, description)
            row_errors[row_index] = _MISSING_FOE_MESSAGE if is_missing else str(error)
        else:
            valid_rows[row_index] = row
    return row_errors


def _validate_npc_row(
    character: Character, row: EncounterRow, other_rows: Mapping[int, EncounterRow]
) -> None:
    """Raise unless `character` is an NPC who is listed once.

    The messages omit the name, since the journal keeps them and erasure rewrites only references.
    """
    description, count = row
    if character.profile.role != "npc":
        raise _RowError("A player's character or hireling can't be an encounter's foe.")
    if count > 1:
        raise _RowError(f"An NPC joins a fight once, so the count must be 1, not {count}.")
    for row_index, (other_description, _) in other_rows.items():
        if normalize_name(other_description) == normalize_name(description):
            raise _RowError(f"This NPC is already in row {row_index + 1}.")


def _validate_new_foe(context: CommandContext, description: str) -> list[str]:
    """Create one foe and return its echo. Raises `UserError` unless it could be stored."""
    name, foe = create_foe(context, description)
    try:
        validate_name(name, "A foe's name", MAX_FOE_NAME_LENGTH)
    except UserError as error:
        raise _RowError(str(error)) from None
    if violation := find_bounds_violation(foe.sheet):
        raise _RowError(f"This foe can't be stored: {violation}.")
    return foe.echo_lines
