"""Act…, the private menu of everything that a combatant can do now."""

from functools import cached_property

from discord.ext import commands

from bot.services.context import CommandContext
from bot.services.ready_actors import (
    ReadyActor,
    list_ready_actors,
    require_actor_at_token,
    require_ready_actor,
    withdraw_actor,
)
from cogs.combat.action_menu_view import (
    ActionMenu,
    build_actor_prompt,
    build_main_page,
    build_target_page,
)
from cogs.component_ids.action_menu import ActionMenuId, ActionTargetId, ChooseActionId, WithdrawId
from cogs.component_ids.combat import OpenActionMenuId, ReviewCombatId
from cogs.dispatch.command_calls import call_command
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.combat_actions import CombatAction, CombatActionProvider
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import Button, Reply, Response, ResultSource
from rules.core.character import Character
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.errors import UserError


class ActionMenuCog(BaseCog):
    @cached_property
    def providers(self) -> dict[str, tuple[commands.Cog, CombatActionProvider]]:
        return self.index_handlers(CombatActionProvider)

    @read_component(OpenActionMenuId)
    def on_open_click(self, context: CommandContext, button: OpenActionMenuId) -> Reply:
        return self._build_first_page(context, button.combat_id)

    @read_component(ActionMenuId)
    def on_page_click(self, context: CommandContext, component: ActionMenuId) -> Reply:
        """Show the actions of the selected character, or another page of them."""
        context.combats.require_by_id(component.combat_id)
        if selected_values := context.interaction.submitted_values:
            actor = require_ready_actor(context, int(selected_values[0]))
            page = build_main_page(self._build_menu(actor))
        elif component.character_id:
            actor = require_ready_actor(context, component.character_id)
            page = build_main_page(self._build_menu(actor), component.page_index)
        else:
            page = self._build_first_page(context, component.combat_id)
        return make_private_page(page)

    @write_component(ChooseActionId)
    def on_action_select(self, context: CommandContext, component: ChooseActionId) -> Response:
        """Perform the action, or ask for its target if that can be another character."""
        actor = require_actor_at_token(context, component.character_id, component.menu_token)
        selected_values = context.interaction.submitted_values
        checksum = int(selected_values[0]) if selected_values else component.action_checksum
        action = self._require_action(actor, checksum)
        targets = _list_targets(actor, action)
        if targets == [actor.character]:
            return self._perform_action(actor, action, actor.character)
        return make_private_page(build_target_page(actor, action, targets))

    @write_component(ActionTargetId)
    def on_target_select(self, context: CommandContext, component: ActionTargetId) -> Response:
        """Perform the action on the selected target, or turn the page of targets."""
        actor = require_actor_at_token(context, component.character_id, component.menu_token)
        action = self._require_action(actor, component.action_checksum)
        targets = _list_targets(actor, action)
        if not component.is_menu:
            page = build_target_page(actor, action, targets, component.page_index)
            return make_private_page(page)
        targets_by_value = {str(target.id): target for target in targets}
        if not (target := targets_by_value.get(context.interaction.submitted_values[0])):
            raise UserError("That target is no longer possible. Choose another.")
        return self._perform_action(actor, action, target)

    @write_component(WithdrawId)
    def on_withdraw_click(self, context: CommandContext, button: WithdrawId) -> Reply:
        actor = require_actor_at_token(context, button.character_id, button.menu_token)
        name = actor.character.name
        withdrawal = withdraw_actor(actor, is_surrender=button.is_surrender)
        if not withdrawal.has_left:
            headline = t"**{name} falls before leaving the fight**"
        elif button.is_surrender:
            headline = t"**{name} surrenders**, and is out of the fight"
        else:
            headline = t"**{name} flees**, and is out of the fight"
        events = withdrawal.attack_events
        reply = Reply(
            [headline, *list_event_lines(events)],
            details=list_detail_lines(events),
            is_redacted=True,
            closes_source=True,
        )
        combat = actor.combat
        if not (combat.is_contested or combat.winner):  # no turn prompt follows
            reply.components.append(Button("End the fight", ReviewCombatId(combat.state.id)))
        return reply

    def _build_first_page(self, context: CommandContext, combat_id: int) -> Reply:
        actors = list_ready_actors(context, context.combats.require_by_id(combat_id))
        if len(actors) > 1:
            return build_actor_prompt(actors)
        actor = require_ready_actor(context, actors[0].character.id)
        return build_main_page(self._build_menu(actor))

    def _build_menu(self, actor: ReadyActor) -> ActionMenu:
        if actor.context.game.key not in self.providers:
            return ActionMenu.from_actor(actor, [])
        cog, provider = self.providers[actor.context.game.key]
        return ActionMenu.from_actor(actor, provider.method(cog, actor))

    def _require_action(self, actor: ReadyActor, checksum: int) -> CombatAction:
        if not (action := self._build_menu(actor).find_action(checksum)):
            raise UserError(f"{actor.character.name} can no longer do that. Choose another action.")
        return action

    def _perform_action(
        self, actor: ReadyActor, action: CombatAction, target: Character
    ) -> Response:
        names_by_id = actor.option_names_by_id
        options = {**action.options, action.actor_option_name: names_by_id[actor.character.id]}
        if action.targeting and target is not actor.character:
            options[action.targeting.option_name] = names_by_id[target.id]
        response = call_command(self.bot, actor.context, action.command_name, options)
        if isinstance(response, Reply):
            response.closes_source = True
            if _can_show_on_card(response):
                response.result_source = ResultSource.PRIVATE_MENU
        return response


def _can_show_on_card(reply: Reply) -> bool:
    """Return whether `reply` is public, and has no component or ping that the card would omit."""
    return not (reply.is_private or reply.list_components() or reply.pinged_user_ids)


def _list_targets(actor: ReadyActor, action: CombatAction) -> list[Character]:
    return list(action.targeting.list_targets()) if action.targeting else [actor.character]
