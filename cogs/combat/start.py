"""Starting a combat from a form or from a prepared encounter."""

from bot.journal_requests import InitiativeReroll
from bot.services import combat_setup, encounters, rerolls
from bot.services.combat_setup import CombatantArrival
from bot.services.context import CommandContext
from bot.services.foes import parse_foe_group
from cogs.combat.forecast import build_forecast_reply
from cogs.component_ids.combat import (
    FoeFormId,
    ForecastEncounterId,
    RerollInitiativeId,
    StartCombatId,
    StartEncounterId,
)
from cogs.component_ids.foes import PasteStartId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.foes import build_echo_replies, build_foe_modal
from cogs.shared.rerolls import REROLL_NOTE
from cogs.ui.formatting import format_name_excerpt
from cogs.ui.reply import Button, Component, Modal, Reply
from rules.core.combat_state import Side


def build_start_reply(
    context: CommandContext, arrival: CombatantArrival, surprised_side: Side | None = None
) -> Reply:
    combatants = arrival.combat.visible_combatants
    foes = [combatant.character for combatant in combatants if combatant.side == "foes"]
    headline = (
        t"**The party fights {format_name_excerpt(foes)}**"
        if foes
        else t"**The party rolls for initiative**"
    )
    surprise = f". Caught by surprise: the {surprised_side}" if surprised_side else ""
    return Reply(
        [t"{headline}{surprise}", *arrival.lines],
        build_initiative_buttons(context, arrival),
        followups=build_echo_replies(arrival.echo_lines),
        is_redacted=True,
    )


def build_initiative_buttons(context: CommandContext, arrival: CombatantArrival) -> list[Component]:
    """Return the button that re-rolls initiative, if one of those who arrive has a re-roll."""
    characters = arrival.characters
    if not any(rerolls.count_rerolls(context, character) for character in characters):
        return []
    character_id = characters[0].id if len(characters) == 1 else 0
    entry_number = context.journal.next_entry_number
    reroll_id = RerollInitiativeId(arrival.combat.state.id, entry_number, character_id)
    return [Button("Re-roll initiative", reroll_id)]


class CombatStartCog(BaseCog):
    @write_component(RerollInitiativeId)
    def on_reroll_click(self, context: CommandContext, button: RerollInitiativeId) -> Reply:
        combatant = rerolls.reroll_initiative(
            context, button.combat_id, button.entry_number, button.character_id
        )
        character = combatant.character
        initiative = context.game.format_initiative(combatant.state.initiative)
        return Reply(
            [t"**{character.name} re-rolls: {initiative}**", REROLL_NOTE],
            request=InitiativeReroll(character_id=character.id),
        )

    @read_component(FoeFormId)
    def open_foe_modal(self, context: CommandContext, button: FoeFormId) -> Modal:
        combat_setup.authorize_start(context)
        name = context.roster[button.leader_id].name if button.leader_id else ""
        return build_foe_modal(StartCombatId(button.is_ambush), example="Gangboy", foe_name=name)

    @write_component(StartCombatId)
    def on_foe_submit(self, context: CommandContext, modal: StartCombatId) -> Reply:
        foe_group = parse_foe_group(context, *context.interaction.submitted_values)
        surprised_side: Side | None = "party" if modal.is_ambush else None
        arrival = combat_setup.start_combat(context, [foe_group], surprised_side)
        reply = build_start_reply(context, arrival, surprised_side)
        reply.used_components = FoeFormId
        return reply

    @write_component(PasteStartId)
    def on_stat_block_submit(self, context: CommandContext, modal: PasteStartId) -> Reply:
        text, count_text, character_names = context.interaction.submitted_values
        foe_group = parse_foe_group(context, text, count_text)
        surprised_side = modal.surprised_side or None
        arrival = combat_setup.start_combat(context, [foe_group], surprised_side, character_names)
        return build_start_reply(context, arrival, surprised_side)

    @write_component(StartEncounterId)
    def on_start_encounter_click(self, context: CommandContext, button: StartEncounterId) -> Reply:
        name = encounters.get_encounter_name(context, button.encounter_key)
        return build_start_reply(context, encounters.start_encounter(context, name))

    @read_component(ForecastEncounterId)
    def on_forecast_click(self, context: CommandContext, button: ForecastEncounterId) -> Reply:
        name = encounters.get_encounter_name(context, button.encounter_key)
        scenario = encounters.build_encounter_scenario(context, name)
        return build_forecast_reply(scenario)
