"""The actions with a weapon that are not attacks: clearing a jam and breaking a missile lock."""

from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text
from rules.vitality.loadout import find_weapon, list_jammed_weapon_names
from rules.vitality.stats import VitalityStats


def clear_jam(
    stats: VitalityStats, weapon_name: str | None, *, is_quick: bool = False
) -> ActionResult:
    """Clear the jam of `weapon_name`, or of the first jammed weapon.

    It is a full-round action, unless `is_quick` says that a skill makes it faster. Raises
    `UserError` if the weapon is not jammed, or if the character cannot take the action.
    """
    stats.require_able()
    stats.context.require_turn(stats.character)
    jammed_names = list_jammed_weapon_names(stats)
    if not jammed_names:
        raise UserError(f"None of {stats.name}'s weapons is jammed.")
    weapon = find_weapon(stats, weapon_name or jammed_names[0])
    if weapon.name not in jammed_names:
        raise UserError(f"The {weapon.name} is not jammed.")
    if not is_quick and (turn := stats.turn):
        if turn.weapons_used and not turn.is_over:
            raise UserError(
                f"The {weapon.name} is jammed, and clearing it takes a whole turn. "
                "Attack with another weapon, or end this turn."
            )
        turn.is_over = True
    stats.sheet.jammed_weapon_names.remove(weapon.name)
    note = "Quickly, by skill" if is_quick else "A full-round action"
    return ActionResult(t"**{stats.name} clears the {weapon.name}'s jam**", notes=[note])


def break_lock(stats: VitalityStats) -> Text:
    """End the character's missile lock. Raises `UserError` if they have none."""
    if not (lock := stats.sheet.lock):
        raise UserError(f"{stats.name} has no missile lock.")
    stats.sheet.lock = None
    return t"**{stats.name} loses the lock on {lock.target_name}**"
