"""The throw for surprise, and the free round that it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.actions import UserAction
from rules.core.combat_state import Side, Turn
from rules.core.context import RulesContext
from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.results import ActionResult
from rules.core.roll_summaries import OPEN_FOE_ROLLS, format_bonus
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text
from rules.traveller.sheet import TravellerCharacter
from rules.traveller.stats import TravellerStats
from rules.traveller.throw_2d6 import roll_die

MIN_SURPRISE_MARGIN = 3
MIN_LARGE_GROUP_SIZE = 8
_SURPRISE_SKILL_NAMES = ("Leader", "Tactics")


@dataclass(slots=True)
class SurpriseResult(ActionResult):
    """The result of both sides' throws for surprise."""

    surprised_side: Side | None = None


def can_throw_for_surprise(combat: Combat) -> bool:
    """Return whether `combat` has two sides, of which neither has acted or been surprised."""
    state = combat.state
    has_started = any(combatant.turn.is_over for combatant in combat.visible_combatants)
    return combat.is_contested and state.round == 1 and not (state.surprised_side or has_started)


def resolve_surprise(combat: Combat, extra_dms: Mapping[Side, int]) -> SurpriseResult:
    """Throw for surprise in `combat`, and start a free round if one side is surprised.

    Raises `UserError` unless `can_throw_for_surprise`.
    """
    if not combat.is_contested:
        raise UserError(f"Surprise takes two sides. Add foes with {UserAction.ADD_COMBATANT}.")
    if not can_throw_for_surprise(combat):
        raise UserError("It is too late: surprise is settled once, before anyone acts.")
    characters_by_side = {
        side: [combatant.character for combatant in combat.list_active_combatants(side)]
        for side in extra_dms
    }
    result = throw_for_surprise(combat.game.context, characters_by_side, extra_dms)
    if result.surprised_side:
        start_surprise_round(combat, result.surprised_side)
    return result


def throw_for_surprise(
    context: RulesContext,
    characters_by_side: Mapping[Side, Sequence[TravellerCharacter]],
    extra_dms: Mapping[Side, int],
) -> SurpriseResult:
    """Roll 1D for each side in `extra_dms`. A side without characters has only its extra DM."""
    totals: dict[Side, int] = {}
    breakdown: list[Text] = []
    summary: list[Text] = []
    for side, extra_dm in extra_dms.items():
        characters = characters_by_side.get(side, ())
        group = [TravellerStats(character, context) for character in characters]
        roll = roll_die(context.dice)
        modifiers = _list_modifiers(group, extra_dm)
        totals[side] = roll + sum_modifiers(modifiers)
        has_secrets = not group or any(stats.is_secret for stats in group)
        is_hidden = has_secrets and not OPEN_FOE_ROLLS.get_value(context.house_rules)
        dice_text = t"{side.title()}: 1D ({roll})"
        phrase = t"{dice_text}{format_bonus(sum_modifiers(modifiers), is_hidden=is_hidden)}"
        summary.append(phrase)
        breakdown.append(
            phrase if is_hidden else t"{dice_text}{ModifierText(modifiers)} = **{totals[side]}**"
        )

    notes: list[Text] = [t"It takes a lead of {MIN_SURPRISE_MARGIN}"]
    if abs(totals["party"] - totals["foes"]) < MIN_SURPRISE_MARGIN:
        return SurpriseResult(t"**Nobody is surprised**", breakdown, notes, summary=summary)
    surprised_side = min(totals, key=totals.__getitem__)
    outcome = t"**The {surprised_side} did not see it coming**"
    is_success = surprised_side == "foes"
    return SurpriseResult(
        outcome, breakdown, notes, surprised_side, summary=summary, is_success=is_success
    )


def start_surprise_round(combat: Combat, surprised_side: Side) -> None:
    """Return `combat` to round 0, in which `surprised_side` does not act."""
    combat.state.round = 0
    combat.state.surprised_side = surprised_side
    for combatant in combat.combatants:
        is_surprised = combatant.side == surprised_side
        combatant.state.turn = Turn(is_over=is_surprised, is_surprised=is_surprised)


def _list_modifiers(group: Sequence[TravellerStats], extra_dm: int) -> Modifiers:
    """Return the DMs of one side. Each applies once, however many of `group` qualify for it."""
    modifiers = [
        (1, skill_name)
        for skill_name in _SURPRISE_SKILL_NAMES
        if any(stats.sheet.get_skill_level(skill_name) and stats.can_act for stats in group)
    ]
    if any(stats.has_military_career for stats in group):
        modifiers.append((1, "military experience"))
    armour_dms = [armour.surprise_dm for stats in group if (armour := stats.armour)]
    modifiers.append((max(armour_dms, default=0), "armour"))
    if len(group) >= MIN_LARGE_GROUP_SIZE:
        modifiers.append((-1, "numbers"))
    return filter_nonzero(*modifiers, (extra_dm, "modifier"))
