"""/traveller: the commands that only Traveller has."""

from typing import Annotated, Literal

from discord import app_commands

from bot.services import combat_setup
from bot.services.context import CommandContext
from bot.services.foes import parse_foe_group
from bot.services.games import traveller
from bot.services.ready_actors import ReadyActor
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component, write_component
from cogs.options import LongTextOption, ModifierOption, OwnCharacterOption, TargetsOption
from cogs.shared.combat_actions import CombatAction, combat_action_provider
from cogs.shared.foes import build_echo_replies, build_foe_modal
from cogs.shared.list_replies import build_list_reply
from cogs.shared.round_card import build_attack_button
from cogs.ui.components import ComponentId
from cogs.ui.formatting import format_names
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Modal, Reply, UsedComponents, build_private_reply
from cogs.ui.results import build_result_reply
from rules.core.combat_state import Side
from rules.markdown import format_count
from rules.traveller import Traveller, movement
from rules.traveller.house_rules import OPENING_RANGE
from rules.traveller.npc_generator import MAX_NPC_COUNT
from rules.traveller.ranges import RANGE_BANDS_BY_LABEL
from rules.traveller.surprise import can_throw_for_surprise

CareerOption = Annotated[str, autocomplete_from(lambda *_: Traveller.concepts)]


class ThrowSurpriseId(ComponentId, key="traveller.surprise"):
    combat_id: int


class SurpriseFoeFormId(ComponentId, key="traveller.foes"):
    surprised_side: Side | Literal[""]


class StartSurpriseCombatId(ComponentId, key="traveller.fight"):
    surprised_side: Side | Literal[""]


class TravellerCog(BaseGroupCog, name="traveller", description="Citizens, surprise and range."):
    @combat_action_provider(Traveller.key)
    def list_combat_actions(self, actor: ReadyActor) -> list[CombatAction]:
        """Return the changes of range that are possible, and evading."""
        is_possible_by_manoeuvre = {
            "close in": traveller.can_move(actor, is_closing=True),
            "fall back": traveller.can_move(actor, is_closing=False),
            "evade": True,
        }
        return [
            CombatAction(manoeuvre.capitalize(), "traveller move", {"how": manoeuvre})
            for manoeuvre, is_possible in is_possible_by_manoeuvre.items()
            if is_possible
        ]

    @app_commands.command(name="citizen")
    @read_command
    def generate_npcs(
        self,
        context: CommandContext,
        career: CareerOption | None = None,
        count: app_commands.Range[int, 1, MAX_NPC_COUNT] = 1,
        filters: LongTextOption | None = None,
    ) -> Reply:
        """Make ready NPCs, a line each, for you alone to see.

        Args:
            career: Which. Any, if not given
            count: How many
            filters: The least that each must have, such as Medical-3, Dex 8+, rank 2, terms 4
        """
        stat_lines = traveller.generate_stat_lines(context, career, count, filters or "")
        shortfall = t", of {count}: such people are rare" if len(stat_lines) < count else t""
        headline = t"**{format_count(len(stat_lines), 'citizen')}**{shortfall}"
        hint = t"-# Paste a line into /combat add or /character enter"
        page = Page.from_lines([headline, hint, *(t"- {line}" for line in stat_lines)], 0)
        reply = build_private_reply(*page.items)
        if page.has_next:
            reply.lines.insert(1, t"-# The file lists them all")
            reply.files = {"citizens.txt": "\n".join(stat_lines).encode()}
        return reply

    @app_commands.command(name="surprise")
    @write_command
    def throw_surprise(
        self,
        context: CommandContext,
        party_modifier: ModifierOption = 0,
        foes_modifier: ModifierOption = 0,
    ) -> Reply:
        """As GM, throw for surprise, before a fight or as one begins.

        Args:
            party_modifier: Such as -1 for being in a vehicle
            foes_modifier: The same, for the foes. Before a fight, all of their DMs
        """
        modifiers: dict[Side, int] = {"party": party_modifier, "foes": foes_modifier}
        if combat := context.combats.get_current():
            result = traveller.resolve_combat_surprise(context, combat.state.id, modifiers)
            return build_result_reply(result, is_redacted=True)
        surprise = traveller.throw_party_surprise(context, modifiers)
        button = Button(
            "Start the fight", SurpriseFoeFormId(surprise.surprised_side or ""), "danger"
        )
        return build_result_reply(surprise, [button])

    @write_component(ThrowSurpriseId)
    def on_surprise_click(self, context: CommandContext, button: ThrowSurpriseId) -> Reply:
        modifiers: dict[Side, int] = {"party": 0, "foes": 0}
        result = traveller.resolve_combat_surprise(context, button.combat_id, modifiers)
        reply = build_result_reply(result, is_redacted=True)
        reply.used_components = UsedComponents.CLICKED
        return reply

    @read_component(SurpriseFoeFormId)
    def open_foe_modal(self, context: CommandContext, button: SurpriseFoeFormId) -> Modal:
        combat_setup.authorize_start(context)
        return build_foe_modal(StartSurpriseCombatId(button.surprised_side), example="Pirate")

    @write_component(StartSurpriseCombatId)
    def on_foe_submit(self, context: CommandContext, modal: StartSurpriseCombatId) -> Reply:
        foe_group = parse_foe_group(context, *context.interaction.submitted_values)
        arrival = traveller.start_combat(context, foe_group, modal.surprised_side or None)
        band = OPENING_RANGE.get_value(context.campaign.house_rules)
        headline = t"**The fight opens at {band.label} range**"
        if side := modal.surprised_side:
            headline = t"{headline}, and the {side} did not see it coming"
        return Reply(
            [headline],
            followups=build_echo_replies(arrival.echo_lines),
            used_components=SurpriseFoeFormId,
        )

    @app_commands.command(name="range")
    @app_commands.rename(band_label="to", names="who")
    @write_command
    def set_range(
        self,
        context: CommandContext,
        band_label: Literal["close", "short", "medium", "long", "very long"] | None = None,
        names: TargetsOption | None = None,
    ) -> Reply:
        """See how far everyone is from the enemy or, as GM, set it.

        Args:
            band_label: GM only: the new range
            names: Only these, from their nearest enemy. Everyone, if not given
        """
        combat = traveller.require_combat(context)
        if not band_label:
            lines = movement.format_ranges(combat)
            return build_private_reply(t"**Range to the nearest enemy**", *lines, is_redacted=True)
        combatants = traveller.set_range(context, RANGE_BANDS_BY_LABEL[band_label], names)
        headline = t"**The range is {band_label}**"
        if combatants:
            characters = [combatant.character for combatant in combatants]
            headline = t"{headline} for {format_names(characters)}"
        reply = Reply([headline], is_redacted=True)
        if can_throw_for_surprise(combat):
            reply.components.append(Button("Throw for surprise", ThrowSurpriseId(combat.state.id)))
        return reply

    @app_commands.command(name="move")
    @app_commands.rename(manoeuvre="how")
    @write_command
    def move_character(
        self,
        context: CommandContext,
        manoeuvre: Literal["close in", "fall back", "evade"],
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """In a fight, move by one range before you attack, or evade instead of attacking.

        Args:
            manoeuvre: Towards the nearest enemy, away from them, or dodging
            character: Who. Your active character, if not given
        """
        if manoeuvre == "evade":
            result = traveller.start_evading(context, character)
            return build_result_reply(result, is_redacted=True)
        combat, combatant = traveller.resolve_mover(context, character)
        line = movement.move_combatant(combat, combatant, is_closing=manoeuvre == "close in")
        reply = Reply([line], is_redacted=True)
        if not combatant.turn.is_over:
            reply.components.append(build_attack_button("Attack", combat, combatant))
        return reply

    @app_commands.command(name="treat")
    @write_command
    def treat_wounds(
        self,
        context: CommandContext,
        target: TargetsOption,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Treat wounds after a fight. It takes Medical-1 or, for serious ones, Medical-3.

        Args:
            target: Whose
            character: The medic. Your active character, if not given
        """
        medic, lines = traveller.treat_wounds(context, target, character)
        return build_list_reply(t"**{medic.name} sees to the wounded**", lines, is_redacted=True)
