"""Ending a combat, with its XP and its loot."""

from dataclasses import dataclass

from bot.services.combat_setup import disband_combat
from bot.services.context import CommandContext
from rules.core.capabilities import Experience
from rules.core.character import Character
from rules.core.combat_state import Defeat, DefeatType
from rules.core.inventory import ItemStack
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.core.turn_order import Combat
from rules.markdown import Text


@dataclass(frozen=True, slots=True)
class CombatReview:
    """What ending a combat would award."""

    combat_id: int
    defeats: list[Defeat]
    undefeated_count: int
    """The foes who can still act, and who count for nothing."""
    xp_name: str | None
    """None in a game without XP."""
    xp_per_character: int


@dataclass(frozen=True, slots=True)
class CombatEnding:
    xp_name: str | None
    xp_per_character: int
    xp_recipients: list[Character]
    event_lines: list[Text]
    """The outcomes of any pending attacks, and then of the award."""
    survivors: list[Character]
    """The living on the party's side."""
    loot: list[ItemStack]
    detail_lines: list[Text]
    """The dice of any pending attacks."""


def review_combat(
    context: CommandContext, combat_id: int, remaining_defeat_type: DefeatType | None
) -> CombatReview:
    """Return the award for a combat, if its remaining foes count as `remaining_defeat_type`."""
    combat = _authorize_ending(context, combat_id)
    game = context.game
    defeats = combat.list_defeats(remaining_defeat_type)
    undefeated_count = 0
    if not remaining_defeat_type:
        foes = combat.list_active_combatants("foes")
        undefeated_count = sum(not game.get_health(foe.character).is_down for foe in foes)
    if not isinstance(game, Experience):
        return CombatReview(combat_id, defeats, undefeated_count, None, 0)
    roles = [combatant.character.profile.role for combatant in combat.combatants]
    xp = game.get_xp_share(sum(defeat.xp for defeat in defeats), roles.count("player"))
    return CombatReview(combat_id, defeats, undefeated_count, game.xp_name, xp)


def end_combat(context: CommandContext, combat_id: int, xp_per_character: int) -> CombatEnding:
    """End a combat, and award `xp_per_character` to each living player's character in it."""
    combat = _authorize_ending(context, combat_id)
    game = context.game
    events = game.resolve_pending_attacks(combat.combatants)
    lines = list_event_lines(events)
    details = list_detail_lines(events)
    survivors = [
        combatant.character
        for combatant in combat.combatants
        if combatant.side == "party" and not game.get_health(combatant.character).is_dead
    ]
    recipients = [character for character in survivors if character.profile.role == "player"]
    loot = disband_combat(context, combat)
    if not xp_per_character:
        return CombatEnding(None, 0, recipients, lines, survivors, loot, details)
    experience = game.require_capability(Experience)
    lines += experience.award_xp(recipients, xp_per_character)
    return CombatEnding(
        experience.xp_name, xp_per_character, recipients, lines, survivors, loot, details
    )


def authorize_loot(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may add the loot of a combat."""
    context.permissions.require_gm("add a fight's loot")


def _authorize_ending(context: CommandContext, combat_id: int) -> Combat:
    context.permissions.require_gm("end a fight")
    return context.combats.require_by_id(combat_id)
