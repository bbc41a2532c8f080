"""The /combat commands."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from discord import app_commands

from bot.journal_requests import EffectRecord
from bot.services import combat_setup, effects, encounters, turns
from bot.services.combat_setup import CombatantArrival
from bot.services.context import CommandContext
from bot.services.foes import parse_foe_group
from bot.services.recorded_actions import record_action
from bot.services.round_cards import get_open_card
from cogs.combat.card_views import build_gm_view
from cogs.combat.declarations import start_declaration
from cogs.combat.forecast import build_forecast_reply
from cogs.combat.rewards import build_review_reply, format_loot
from cogs.combat.start import build_initiative_buttons, build_start_reply
from cogs.combat.turns import build_turn_reply
from cogs.component_ids.foes import PasteCombatantsId, PasteStartId
from cogs.component_ids.rolls import RerollEffectId
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import REQUIRED_CAPABILITY, read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, write_component
from cogs.options import FoeCountOption, FoeOption, OwnCharacterOption, SaveOption, TargetsOption
from cogs.shared.foes import build_count_field, build_echo_replies, build_stat_block_field
from cogs.shared.list_replies import build_list_reply
from cogs.shared.rerolls import add_reroll_buttons, build_reroll_reply
from cogs.shared.round_card import build_open_card
from cogs.shared.sheet_text import format_effect
from cogs.ui.formatting import format_names
from cogs.ui.reply import Modal, Reply, Response
from rules.core.capabilities import SimultaneousTurns
from rules.core.character import Character
from rules.core.combat_state import DefeatType
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.core.wizard import TextField
from rules.markdown import Text

_MAX_NAMED_COMBATANTS = 4
_DEFEAT_TYPES_BY_REASON: dict[str, DefeatType] = {"fled": "driven off", "won over": "won over"}

OtherCombatOption = Annotated[
    str, autocomplete_from(lambda context, _: combat_setup.get_other_combats_by_label(context))
]
EffectOption = Annotated[
    str,
    autocomplete_from(
        lambda context, options: effects.list_effect_names(context, options.get("target"))
    ),
]
FoeNameOption = app_commands.Range[str, 1, combat_setup.MAX_FOE_NAME_LENGTH]
EffectModifiersOption = app_commands.Range[str, 1, effects.MAX_MODIFIERS_LENGTH]


class CombatCog(BaseGroupCog, name="combat"):
    """Fights, turn by turn."""

    @app_commands.command(name="start")
    @app_commands.rename(surprised_side="surprised", character_names="who", should_paste="paste")
    @write_command
    def start_combat(
        self,
        context: CommandContext,
        foe: FoeOption | None = None,
        count: FoeCountOption = 1,
        surprised_side: Literal["party", "foes"] | None = None,
        character_names: TargetsOption | None = None,
        should_paste: bool = False,
    ) -> Response:
        """As GM, start a fight here and bring in the party.

        Args:
            foe: The first foes, as for /combat add
            count: How many of them
            surprised_side: The side that is caught off guard
            character_names: Only these, if the party has split
            should_paste: True to paste a stat block into a form
        """
        combat_setup.authorize_start(context)
        if should_paste:
            who_field = TextField(
                "Who", "The whole party", character_names or "", is_required=False
            )
            fields = [build_stat_block_field(foe), build_count_field(count), who_field]
            return Modal("Start the fight", PasteStartId(surprised_side or ""), fields)
        foe_groups = [parse_foe_group(context, foe, str(count))] if foe else []
        arrival = combat_setup.start_combat(context, foe_groups, surprised_side, character_names)
        return build_start_reply(context, arrival, surprised_side)

    @app_commands.command(name="add")
    @app_commands.rename(is_hidden="hidden")
    @write_command
    def add_combatants(
        self,
        context: CommandContext,
        foe: FoeOption | None = None,
        count: FoeCountOption = 1,
        name: FoeNameOption | None = None,
        is_hidden: bool = False,
        side: Literal["foes", "party"] | None = None,
    ) -> Response:
        """As GM, bring foes or a latecomer into the fight.

        Args:
            foe: A creature, character, class and level, or statistics. Omit it to paste in a form
            count: How many
            name: What to call them
            is_hidden: True to keep them from the players until they attack or you reveal them
            side: Whose side they are on
        """
        combat_setup.authorize_addition(context)
        if not foe:
            name_field = TextField(
                "Name",
                value=name or "",
                is_required=False,
                max_length=combat_setup.MAX_FOE_NAME_LENGTH,
            )
            fields = [build_stat_block_field(None), build_count_field(count), name_field]
            return Modal("Add to the fight", PasteCombatantsId(is_hidden, side or ""), fields)
        group = parse_foe_group(context, foe, str(count))
        arrival = combat_setup.add_combatants(
            context, group, name=name, is_hidden=is_hidden, side=side
        )
        return _build_arrival_reply(context, arrival, is_hidden=is_hidden)

    @write_component(PasteCombatantsId)
    def on_stat_block_submit(self, context: CommandContext, modal: PasteCombatantsId) -> Reply:
        text, count_text, name = context.interaction.submitted_values
        group = parse_foe_group(context, text, count_text)
        arrival = combat_setup.add_combatants(
            context, group, name=name or None, is_hidden=modal.is_hidden, side=modal.side or None
        )
        return _build_arrival_reply(context, arrival, is_hidden=modal.is_hidden)

    @app_commands.command(name="reveal")
    @write_command
    def reveal_combatants(
        self, context: CommandContext, target: TargetsOption | None = None
    ) -> Reply:
        """As GM, show the players hidden foes.

        Args:
            target: Which. All of them, if not given
        """
        revealed = combat_setup.reveal_combatants(context, target)
        return Reply([t"**Revealed: {_format_group(revealed)}**"], is_redacted=True)

    @app_commands.command(name="remove")
    @app_commands.rename(reason="because")
    @write_command
    def remove_combatants(
        self,
        context: CommandContext,
        target: TargetsOption,
        reason: Literal["fled", "won over", "left"] = "left",
    ) -> Reply:
        """As GM, take someone out of the fight.

        Args:
            target: Who. Several, with commas, or foes
            reason: A foe that fled or was won over counts for XP
        """
        defeat_type = _DEFEAT_TYPES_BY_REASON.get(reason)
        departure = combat_setup.remove_combatants(context, target, defeat_type)
        reason_label = f" ({reason})" if defeat_type else ""
        headline = t"**Out of the fight: {_format_group(departure.characters)}**{reason_label}"
        events = departure.attack_events
        lines = [headline, *list_event_lines(events), *format_loot(context, departure.loot)]
        return Reply(lines, details=list_detail_lines(events), is_redacted=True)

    @app_commands.command(name="show")
    @app_commands.rename(show_numbers="numbers")
    @read_command
    def show_round_card(self, context: CommandContext, show_numbers: bool = False) -> Reply:
        """Post the round card again.

        Args:
            show_numbers: GM only: see the foes' numbers, in private
        """
        combat = context.combats.require_current()
        if show_numbers:
            return build_gm_view(context, combat.state.id)
        card = get_open_card(context, context.interaction.channel_id, combat)
        return build_open_card(context, combat, card)

    @app_commands.command(name="move")
    @app_commands.rename(combat_label="fight")
    @write_command
    def move_combat(
        self, context: CommandContext, combat_label: OtherCombatOption | None = None
    ) -> Reply:
        """As GM, bring a fight here from another channel, or from one that is gone.

        Args:
            combat_label: Which, if there is more than one
        """
        combat_setup.move_combat(context, combat_label)
        return Reply([t"**The fight goes on here**"])

    @app_commands.command(name="next")
    @app_commands.rename(is_delay="delay")
    @write_command
    def end_turn(
        self,
        context: CommandContext,
        character: TargetsOption | None = None,
        is_delay: bool = False,
    ) -> Reply:
        """End your turn or, as GM, anyone's.

        Args:
            character: Whose. If not given, yours or, for the GM, everyone's who is up now
            is_delay: True to keep the turn for later in the round
        """
        if character or is_delay:
            return build_turn_reply(turns.change_named_turns(context, character, is_delay=is_delay))
        return build_turn_reply(turns.end_default_turns(context))

    @app_commands.command(name="declare", extras={REQUIRED_CAPABILITY: SimultaneousTurns})
    @write_command
    def declare_turn(
        self, context: CommandContext, character: OwnCharacterOption | None = None
    ) -> Reply:
        """Choose your turn from menus, in a game where everyone acts at once.

        Args:
            character: For whom. Your active character, if not given
        """
        return start_declaration(context, character)

    @app_commands.command(name="end")
    @read_command
    def review_combat(self, context: CommandContext) -> Reply:
        """As GM, end the fight, once you have confirmed or changed its XP."""
        return build_review_reply(context, context.combats.require_current().state.id)

    @app_commands.command(name="effect")
    @app_commands.rename(is_helpless="helpless", should_end="end")
    @write_command
    def set_effect(
        self,
        context: CommandContext,
        target: TargetsOption,
        name: EffectOption,
        rounds: app_commands.Range[int, 1, 100_000] | None = None,
        modifiers: EffectModifiersOption | None = None,
        is_helpless: bool = False,
        save: SaveOption | None = None,
        should_end: bool = False,
    ) -> Reply:
        """As GM, start or end an effect, in or out of a fight.

        Args:
            target: On whom. Several, with commas
            name: Such as Blinded
            rounds: How long it lasts. Until you end it, if not given
            modifiers: Such as hit -4, AC +2
            is_helpless: True if they can't act while it lasts
            save: What each of them throws to avoid it
            should_end: True to end it
        """
        if should_end:
            change = effects.end_effect(context, target, name)
            return _build_effect_reply(f"{change.effect.name} ends", change)
        record = effects.build_effect_record(
            context,
            target,
            name,
            rounds=rounds,
            modifiers_text=modifiers,
            is_helpless=is_helpless,
            save_name=save,
        )
        return _start_effect(context, record)

    @write_component(RerollEffectId)
    def on_reroll_save_click(self, context: CommandContext, button: RerollEffectId) -> Reply:
        return build_reroll_reply(context, button, EffectRecord, partial(_start_effect, context))

    @app_commands.command(name="forecast")
    @read_command
    def forecast_combat(self, context: CommandContext) -> Reply:
        """As GM, see in private how the fight is likely to go. It changes nothing."""
        return build_forecast_reply(encounters.build_current_scenario(context))


def _build_arrival_reply(
    context: CommandContext, arrival: CombatantArrival, *, is_hidden: bool
) -> Reply:
    verb = "joins" if len(arrival.characters) == 1 else "join"
    hidden_label = ", hidden" if is_hidden else ""
    headline = t"**{_format_group(arrival.characters)} {verb} the fight**{hidden_label}"
    return Reply(
        [headline, *arrival.lines],
        build_initiative_buttons(context, arrival),
        followups=build_echo_replies(arrival.echo_lines),
        is_redacted=True,
    )


def _format_group(characters: Sequence[Character]) -> Text:
    if len(characters) <= _MAX_NAMED_COMBATANTS:
        return format_names(characters)
    return t"{characters[0].name} and {len(characters) - 1} more"


def _start_effect(context: CommandContext, record: EffectRecord) -> Reply:
    with record_action(context, record):
        change = effects.start_effect(context, record)
    reply = _build_effect_reply(format_effect(change.effect), change)
    return add_reroll_buttons(context, reply, record, RerollEffectId)


def _build_effect_reply(title: Text, change: effects.EffectChange) -> Reply:
    headline = t"**{title}**: {format_names(change.affected) or 'nobody'}"
    save_count = len(change.save_breakdowns)
    success_count = save_count - len(change.affected)
    return build_list_reply(
        headline,
        change.condition_lines,
        summary=[t"{success_count} of {save_count} saved"] if save_count else [],
        details=change.save_breakdowns,
        is_redacted=True,
    )
