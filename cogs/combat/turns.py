"""The buttons of the round card."""

from bot.services import turns
from bot.services.context import CommandContext
from bot.services.player_turns import play_own_turns
from bot.services.turns import RoundEnding, TurnUpdate
from cogs.combat.attack import build_attack_reply
from cogs.combat.card_views import build_card_details, build_gm_view
from cogs.component_ids.combat import (
    CardAttackId,
    CardDetailsId,
    CardTargetId,
    DelayTurnsId,
    EndCharacterTurnId,
    EndTurnsId,
    GmTrackerId,
    PlayGmTurnsId,
    TrackerId,
    TurnAttackId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.round_card import build_card_view, format_round
from cogs.ui.formatting import format_names
from cogs.ui.reply import Button, Component, Reply, show_on_card
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.markdown import Text


class TurnCog(BaseCog):
    @read_component(TrackerId)
    def refresh_card(self, context: CommandContext, view: TrackerId) -> Reply:
        return build_card_view(context, view.combat_id, view.card_number)

    @read_component(GmTrackerId)
    def on_gm_view_click(self, context: CommandContext, button: GmTrackerId) -> Reply:
        return build_gm_view(context, button.combat_id, button.page_number)

    @read_component(CardDetailsId)
    def on_details_click(self, context: CommandContext, button: CardDetailsId) -> Reply:
        return build_card_details(context, button.combat_id, button.page_number)

    @write_component(CardAttackId)
    def on_attack_click(self, context: CommandContext, button: CardAttackId) -> Reply:
        return show_on_card(build_attack_reply(context, play_own_turns(context, button.turn_token)))

    @write_component(CardTargetId)
    def on_target_select(self, context: CommandContext, menu: CardTargetId) -> Reply:
        [target_id] = context.interaction.submitted_values
        outcome = play_own_turns(context, menu.turn_token, int(target_id))
        return show_on_card(build_attack_reply(context, outcome))

    @write_component(EndTurnsId)
    def on_end_turns_click(self, context: CommandContext, button: EndTurnsId) -> Reply:
        return show_on_card(build_turn_reply(turns.end_prompted_turns(context, button.turn_token)))

    @write_component(EndCharacterTurnId)
    def on_end_character_turn_click(
        self, context: CommandContext, button: EndCharacterTurnId
    ) -> Reply:
        update = turns.end_character_turn(context, button.character_id, button.turn_token)
        return build_turn_reply(update)

    @write_component(DelayTurnsId)
    def on_delay_click(self, context: CommandContext, button: DelayTurnsId) -> Reply:
        return build_turn_reply(turns.delay_prompted_turns(context, button.turn_token))

    @write_component(PlayGmTurnsId)
    def on_foes_attack_click(self, context: CommandContext, button: PlayGmTurnsId) -> Reply:
        outcome = turns.play_gm_turns(context, button.turn_token)
        return show_on_card(build_attack_reply(context, outcome))


def build_turn_reply(update: TurnUpdate | RoundEnding) -> Reply:
    if isinstance(update, RoundEnding):
        headline = t"**{format_round(update.round_number)} ends**"
        return Reply(
            [headline, *list_event_lines(update.events)],
            details=list_detail_lines(update.events),
            is_redacted=True,
        )
    characters = [combatant.character for combatant in update.combatants]
    if not update.attack_tokens:
        visible = [character for character in characters if not character.profile.is_hidden]
        headline = t"**Turn over:** {format_names(visible or characters)}"
        return Reply([headline], request=update.batch, is_redacted=True)
    buttons: list[Component] = [
        Button(f"⚔️ {character.name} now", TurnAttackId(character.id, attack_token), "primary")
        for character, attack_token in zip(characters, update.attack_tokens, strict=True)
    ]
    lines: list[Text] = [
        t"**Delaying:** {format_names(characters)}",
        t"-# Act at any time in this round",
    ]
    return Reply(lines, buttons, request=update.batch, is_redacted=True)
