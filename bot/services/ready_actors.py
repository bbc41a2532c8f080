"""The combatants that the caller can act for now, and their flight or surrender."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.services.combat_setup import remove_party_member
from bot.services.context import CommandContext
from bot.services.turn_tokens import build_attack_token
from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.dry_run import DryRun, find_rule_error
from rules.core.round_events import RoundEvent
from rules.core.turn_order import Combat
from rules.errors import UserError


@dataclass(frozen=True)
class ReadyActor:
    """A combatant who may act now, and whom the caller controls."""

    context: CommandContext
    combat: Combat
    combatant: Combatant

    @property
    def character(self) -> Character:
        return self.combatant.character

    @cached_property
    def enemies(self) -> list[Character]:
        """The opponents who are still fighting."""
        return [enemy.character for enemy in self.combat.list_enemies(self.combatant)]

    @cached_property
    def allies(self) -> list[Character]:
        """The other visible combatants of the same side, in order of increasing health."""
        allies = [
            other.character
            for other in self.combat.visible_combatants
            if other.side == self.combatant.side and other is not self.combatant
        ]
        return sorted(allies, key=lambda ally: self.context.game.get_health(ally).fraction)

    @cached_property
    def option_names_by_id(self) -> dict[int, str]:
        """The text that selects exactly each character in a command's option."""
        ids_by_name = self.context.roster.get_visible_ids_by_name()
        return {character_id: name for name, character_id in ids_by_name.items()}

    @cached_property
    def menu_token(self) -> int:
        """A checksum that changes with the turn, the combatants and the caller's latest entry."""
        context = self.context
        campaign_id = context.records.require_campaign_id()
        entries = context.transaction.journal.list_by_user(campaign_id, context.user_id)
        state = (
            build_attack_token(self.combat, self.combatant),
            [entry.number for entry in entries],
            [combatant.character.id for combatant in self.combat.visible_combatants],
        )
        return zlib.crc32(repr(state).encode())

    def is_allowed(self, action: Callable[[DryRun], object]) -> bool:
        """Return whether `action` raises no `UserError` in a dry run."""
        return find_rule_error(self.combat, action) is None


@dataclass(frozen=True, slots=True)
class Withdrawal:
    has_left: bool
    """False if a pending attack defeated the combatant first."""
    attack_events: Sequence[RoundEvent]


def list_ready_actors(context: CommandContext, combat: Combat) -> list[ReadyActor]:
    """Return whom the caller can act for: their own characters, then foes and NPCs, then the rest.

    Raises `UserError` if there is nobody.
    """
    context.permissions.require_access()
    if not combat.is_contested:
        raise UserError("There is nobody left to fight.")
    actors = [
        ReadyActor(context, combat, combatant)
        for combatant in combat.list_ready_combatants()
        if context.permissions.can_control(combatant.character.profile)
    ]
    if not actors:
        raise UserError("It is not your turn, or you have already had it.")
    return sorted(
        actors,
        key=lambda actor: (
            actor.character.profile.owner_id != context.user_id,
            not actor.character.is_secret,
        ),
    )


def require_ready_actor(context: CommandContext, character_id: int) -> ReadyActor:
    """Return `character_id` in this channel's combat. Raises `UserError` unless it can act now."""
    character = context.roster.resolve_able_actor(character_id)
    for actor in list_ready_actors(context, context.combats.require_current()):
        if actor.character is character:
            return actor
    raise UserError(f"It is not {character.name}'s turn now.")


def require_actor_at_token(
    context: CommandContext, character_id: int, menu_token: int
) -> ReadyActor:
    """Return as `require_ready_actor` does. Raises `UserError` if `menu_token` is out of date."""
    actor = require_ready_actor(context, character_id)
    if actor.menu_token != menu_token:
        raise UserError("That menu is out of date. Press Act… again.")
    return actor


def withdraw_actor(actor: ReadyActor, *, is_surrender: bool) -> Withdrawal:
    """Withdraw `actor` from the combat, after the attacks that were waiting for it to act.

    Raises `UserError` if it is already down.
    """
    game = actor.context.game
    if not game.can_act(actor.character):
        raise UserError(f"{actor.character.name} is down, and can't leave the fight.")
    actor.combatant.turn.is_over = True
    attack_events = game.resolve_pending_attacks([actor.combatant])
    has_left = game.is_in_combat(actor.character)
    if has_left and actor.combatant.side == "foes":
        actor.combat.withdraw_combatant(actor.combatant, is_surrender=is_surrender)
    elif has_left:
        remove_party_member(actor.context, actor.combat, actor.combatant)
    return Withdrawal(has_left, attack_events)
