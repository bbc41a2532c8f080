"""What happens when characters enter a combat, finish a round and leave."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.core.round_events import RoundEvent
from rules.markdown import Text
from rules.traveller.deferred_attacks import resolve_deferred_attacks
from rules.traveller.house_rules import OPENING_RANGE
from rules.traveller.movement import (
    EVADING_EFFECT_NAME,
    complete_moves,
    set_position,
    set_range_from_enemy,
)
from rules.traveller.recovery import elapse_rounds
from rules.traveller.sheet import Sheet
from rules.traveller.stats import TravellerStats


def enter_combat(
    context: RulesContext, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
) -> list[Text]:
    """Position `joining`, who are all of one side, beside an ally or at the opening range.

    Everyone keeps the default initiative, because attacks are simultaneous.
    """
    if not joining:
        return []
    for combatant in joining:
        reset_combat_state(combatant.character.sheet)
    if not present:
        return []
    side = joining[0].side
    if ally := next((combatant for combatant in present if combatant.side == side), None):
        for combatant in joining:
            set_position(combatant.character.sheet, ally.character.sheet.round_start_position)
        return []
    opening_range = OPENING_RANGE.get_value(context.house_rules)
    for combatant in joining:
        set_range_from_enemy(combatant, present[0], opening_range)
    return [
        t"The range is **{opening_range.label}**",
        t"-# GM: {UserAction.SET_RANGE} · {UserAction.THROW_FOR_SURPRISE}",
    ]


def end_round(context: RulesContext, combatants: Sequence[Combatant[Sheet]]) -> list[RoundEvent]:
    """Let one round pass for `combatants`, and return a line for each event."""
    lines = resolve_pending_attacks(context, combatants)
    complete_moves(combatants)
    for combatant in combatants:
        sheet = combatant.character.sheet
        sheet.provisional_attacks.clear()
        if sheet.effects:
            sheet.remove_effect(EVADING_EFFECT_NAME)
        if sheet.wounds or sheet.effects:
            lines += elapse_rounds(TravellerStats(combatant.character, context), 1)
    return lines


def resolve_pending_attacks(
    context: RulesContext, combatants: Sequence[Combatant[Sheet]]
) -> list[RoundEvent]:
    """Resolve the deferred attacks on `combatants`, who will take no action in this round."""
    return [
        line
        for combatant in combatants
        if combatant.character.sheet.deferred_attacks
        for line in resolve_deferred_attacks(TravellerStats(combatant.character, context))
    ]


def reset_combat_state(sheet: Sheet) -> None:
    """Clear the values that `sheet` has only during a combat."""
    sheet.wounds_before_combat = None
    set_position(sheet, 0)
    sheet.has_moved = False
    sheet.blow_count = 0
    sheet.shots_fired = {}
    sheet.half_reloaded_weapon_name = ""
    sheet.wielded_weapon_name = ""
    sheet.provisional_attacks = []
    sheet.deferred_attacks = []
    sheet.remove_effect(EVADING_EFFECT_NAME)
