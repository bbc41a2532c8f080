"""Entering a combat, ending a round and leaving a combat."""

from collections.abc import Sequence

from rules.core import d20
from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.markdown import Text
from rules.vitality.recovery import elapse_rounds
from rules.vitality.sheet import Sheet, VitalityCharacter
from rules.vitality.stats import VitalityStats


def enter_combat(
    context: RulesContext, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
) -> list[Text]:
    """Give each of `joining` an initiative that none of `present` has. Return no lines."""

    def get_initiative_bonus(character: VitalityCharacter) -> int:
        return VitalityStats(character, context).initiative_bonus

    d20.roll_initiative(joining, present, get_initiative_bonus, context.dice)
    return []


def end_round(context: RulesContext, combatants: Sequence[Combatant[Sheet]]) -> list[Text]:
    """Let one round pass for each living combatant, and return a line for each event."""
    lines: list[Text] = []
    for combatant in combatants:
        lines += elapse_rounds(VitalityStats(combatant.character, context), 1)
    return lines


def leave_combat(stats: VitalityStats) -> None:
    """End the character's missile lock, if they have one."""
    stats.sheet.lock = None
