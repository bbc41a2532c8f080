"""What happens at the start of a combat, at the start of a turn and at the end of a round."""

from collections.abc import Callable, Sequence

from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.markdown import Text
from rules.troopers.consumables import apply_automatic_kit
from rules.troopers.effects import EffectName
from rules.troopers.house_rules import REROLL_INITIATIVE
from rules.troopers.initiative import assign_initiative, roll_initiative
from rules.troopers.recovery import elapse_rounds
from rules.troopers.sheet import Sheet, TroopersCharacter
from rules.troopers.special_attacks import apply_swallowed_damage
from rules.troopers.stats import TroopersStats


def enter_combat(
    context: RulesContext, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
) -> list[Text]:
    """Set the initiative of `joining`, whose earlier wounds can no longer be bound."""
    for combatant in joining:
        combatant.character.sheet.unbound_damage = 0
    assign_initiative(joining, present, context.dice)
    return []


def begin_turn(sheet: Sheet) -> None:
    """End the AC penalty for a charge in the previous turn, and allow a new Aura Field."""
    if sheet.effects:
        sheet.remove_effect(EffectName.CHARGED)
        sheet.remove_effect(EffectName.AURA_FIELD_DOWN)


def end_round(
    context: RulesContext,
    combatants: Sequence[Combatant[Sheet]],
    get_stats: Callable[[TroopersCharacter], TroopersStats],
) -> list[Text]:
    """Let one round pass for each living combatant, and return a line for each change."""
    living = [
        get_stats(combatant.character)
        for combatant in combatants
        if not combatant.character.sheet.is_dead
    ]
    living_ids = {stats.character.id for stats in living}
    lines: list[Text] = []
    for stats in living:
        lines += apply_swallowed_damage(stats, living_ids)
        lines += apply_automatic_kit(stats)
        lines += elapse_rounds(stats, 1)
    if REROLL_INITIATIVE.get_value(context.house_rules):
        roll_initiative(combatants, context.dice)
    return lines
