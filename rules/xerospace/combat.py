"""Entering and leaving a combat, on foot or ship to ship."""

from collections.abc import Sequence

from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.markdown import Text
from rules.xerospace import health
from rules.xerospace.sheet import Sheet, XerospaceCharacter
from rules.xerospace.stats import XerospaceStats


def enter_combat(
    context: RulesContext,
    joining: Sequence[Combatant[Sheet]],
    present: Sequence[Combatant[Sheet]],
) -> list[Text]:
    """Refill the Life and Energy of `joining`. Initiative stays equal, since nobody goes first.

    If any visible combatant is aboard a ship, the whole combat becomes ship to ship.
    """
    for combatant in joining:
        health.refill_resources(XerospaceStats(combatant.character, context))
        combatant.character.sheet.rolled_preparation = None
    characters = [combatant.character for combatant in (*present, *joining)]
    has_visible_ship = any(
        character.sheet.is_aboard and not character.profile.is_hidden for character in characters
    )
    return set_aboard(characters, is_aboard=True) if has_visible_ship else []


def leave_combat(stats: XerospaceStats) -> None:
    """Refill the character's Life and Energy, and end their ship-to-ship combat."""
    health.refill_resources(stats)
    stats.sheet.is_aboard = False
    stats.sheet.rolled_preparation = None


def set_aboard(characters: Sequence[XerospaceCharacter], *, is_aboard: bool) -> list[Text]:
    """Put `characters` aboard ships or on foot. Return a note if any of them has just boarded."""
    has_boarded = is_aboard and not all(character.sheet.is_aboard for character in characters)
    for character in characters:
        character.sheet.is_aboard = is_aboard
    return [t"-# The skills are Gunnery, Shields and Repair"] if has_boarded else []
