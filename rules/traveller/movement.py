"""Positions in a combat: the range between combatants, and moving.

A round's moves are simultaneous. Each combatant measures from their own position to where the
others started the round, so no range depends on the order of the commands.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rules.core.combat_state import Combatant, Turn
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.traveller.ranges import RANGE_BANDS, RangeBand
from rules.traveller.sheet import Sheet
from rules.traveller.stats import TravellerStats

EVADING_EFFECT_NAME = "Evading"


def get_range(sheet: Sheet, other_sheet: Sheet) -> RangeBand:
    """Return the range from `sheet` to the round-start position of `other_sheet`."""
    distance = abs(sheet.position - other_sheet.round_start_position)
    return RANGE_BANDS[min(RangeBand.VERY_LONG, distance)]


def format_ranges(combat: Combat) -> list[Text]:
    """Return a line for each range, with the active combatants whose nearest enemy is at it.

    Raises `UserError` if only one side is active.
    """
    names_by_band = defaultdict[RangeBand, list[str]](list)
    for combatant in combat.list_active_combatants("party") + combat.list_active_combatants("foes"):
        enemy = _find_nearest_enemy(combat, combatant)
        range_band = get_range(combatant.character.sheet, enemy.character.sheet)
        names_by_band[range_band].append(combatant.character.name)
    lines: list[Text] = [
        t"**{band.label.capitalize()}**: {join_text(', ', names_by_band[band])}"
        for band in RangeBand
        if band in names_by_band
    ]
    if any(combatant.character.sheet.has_moved for combatant in combat.visible_combatants):
        lines.append(t"-# A move counts for everyone else from the next round")
    return lines


def set_range(
    combat: Combat, combatants: Sequence[Combatant[Sheet]], range_band: RangeBand
) -> None:
    """Put `combatants` at `range_band` from their nearest enemies or, if empty, the two sides.

    Raises `UserError` if one of `combatants` has no active enemy.
    """
    if combatants:
        for combatant in combatants:
            set_range_from_enemy(combatant, _find_nearest_enemy(combat, combatant), range_band)
    else:
        for combatant in combat.combatants:
            position = range_band.value if combatant.side == "foes" else 0
            set_position(combatant.character.sheet, position)


def set_range_from_enemy(
    combatant: Combatant[Sheet], enemy: Combatant[Sheet], range_band: RangeBand
) -> None:
    """Put `combatant` at `range_band` from `enemy`. Foes take the higher position."""
    direction = 1 if combatant.side == "foes" else -1
    position = enemy.character.sheet.round_start_position + direction * range_band
    set_position(combatant.character.sheet, position)


def set_position(sheet: Sheet, position: int) -> None:
    """Set the position of `sheet`, with immediate effect for every combatant."""
    sheet.position = position
    sheet.position_before_move = None


def move_combatant(combat: Combat, combatant: Combatant[Sheet], *, is_closing: bool) -> Text:
    """Move one range band towards or away from the nearest enemy, without ending the turn.

    Raises `UserError` if `combatant` cannot act, has moved this round or can move no further.
    """
    mover = TravellerStats(combatant.character, combat.game.context)
    enemy = _find_nearest_enemy(combat, combatant).character
    require_turn(mover)
    if mover.sheet.has_moved:
        raise UserError(f"{mover.name} has already moved this round.")
    limit = RangeBand.CLOSE if is_closing else RangeBand.VERY_LONG
    if get_range(mover.sheet, enemy.sheet) is limit:
        raise UserError(f"{mover.name} is already at {limit.label} range from {enemy.name}.")
    move_one_band(mover, enemy.sheet, is_closing=is_closing)
    verb = "closes to" if is_closing else "falls back to"
    new_range = get_range(mover.sheet, enemy.sheet)
    return t"**{mover.name} {verb} {new_range.label} range** from {enemy.name}"


def move_one_band(mover: TravellerStats, enemy_sheet: Sheet, *, is_closing: bool) -> None:
    """Change the range from `mover` to an enemy by one band, which uses this round's move."""
    sheet = mover.sheet
    enemy_position = enemy_sheet.round_start_position
    if sheet.position == enemy_position:
        is_above_enemy = mover.is_secret  # A foe or an NPC retreats to the foes' end of the line.
    else:
        is_above_enemy = sheet.position > enemy_position
    enemy_direction = -1 if is_above_enemy else 1
    sheet.position_before_move = sheet.position
    sheet.position += enemy_direction if is_closing else -enemy_direction
    sheet.has_moved = True


def complete_moves(combatants: Sequence[Combatant[Sheet]]) -> None:
    """Combine the round's moves. Enemies who would swap positions meet at the foe's instead."""
    movers = [combatant for combatant in combatants if combatant.character.sheet.has_moved]
    if not movers:
        return
    party_sheets = [mover.character.sheet for mover in movers if mover.side == "party"]
    party_moves = {(sheet.round_start_position, sheet.position) for sheet in party_sheets}
    for mover in movers:
        sheet = mover.character.sheet
        reversed_move = (sheet.position, sheet.round_start_position)
        is_blocked = mover.side == "foes" and reversed_move in party_moves
        set_position(sheet, sheet.round_start_position if is_blocked else sheet.position)
        sheet.has_moved = False
    _limit_gaps([combatant.character.sheet for combatant in combatants])


def _limit_gaps(sheets: Sequence[Sheet]) -> None:
    """Reduce each gap between adjacent positions to at most very long range."""
    for lower, upper in pairwise(sorted(sheets, key=lambda sheet: sheet.position)):
        if (excess := upper.position - lower.position - RangeBand.VERY_LONG) > 0:
            for sheet in sheets:
                if sheet.position > lower.position:
                    sheet.position -= excess


def require_turn(stats: TravellerStats) -> Turn:
    """Return the character's turn, or raise `UserError` if they cannot take it now."""
    if not (turn := stats.turn):
        raise UserError(f"{stats.name} has nobody to fight.")
    stats.require_able()
    stats.context.require_turn(stats.character)
    return turn


def _find_nearest_enemy(combat: Combat, combatant: Combatant[Sheet]) -> Combatant[Sheet]:
    """Return the nearest enemy, including one who fell in this round. Raises `UserError`."""
    enemies = [
        other
        for other in combat.visible_combatants
        if other.side != combatant.side
        and (other.turn.is_simultaneous or combat.game.is_in_combat(other.character))
    ]
    if not enemies:
        raise UserError(f"{combatant.character.name} has nobody to fight.")
    sheet = combatant.character.sheet
    return min(enemies, key=lambda enemy: get_range(sheet, enemy.character.sheet))
