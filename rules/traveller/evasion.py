"""Evading, which replaces a round's attack."""

from rules.core.character import Effect
from rules.core.results import ActionResult
from rules.traveller.deferred_attacks import resolve_deferred_attacks
from rules.traveller.movement import EVADING_EFFECT_NAME, require_turn
from rules.traveller.provisional_attacks import revise_provisional_attacks
from rules.traveller.reloading import reload_while_evading
from rules.traveller.stats import TravellerStats


def start_evading(stats: TravellerStats) -> ActionResult:
    """End the character's turn, and have them evade every attack of this round.

    Raises `UserError` if the character cannot act in a combat now.
    """
    turn = require_turn(stats)
    turn.is_over = True
    stats.sheet.add_effect(Effect(name=EVADING_EFFECT_NAME))
    result = ActionResult(t"**{stats.name} evades**", summary=["Harder to hit this round"])
    result.add_events(
        [
            *revise_provisional_attacks(stats),
            *resolve_deferred_attacks(stats),
            *reload_while_evading(stats),
        ]
    )
    return result
