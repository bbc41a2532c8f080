"""The round card: one public message with a combat's health, results, turn and buttons."""

from bot.models import RoundCard
from bot.services import round_cards
from bot.services.context import CommandContext
from bot.services.turn_tokens import build_attack_token, build_turn_token
from bot.services.turns import is_run_by_gm, list_awaited_user_ids
from cogs.component_ids.combat import (
    CardAttackId,
    CardDetailsId,
    CardTargetId,
    DeclareForFoesId,
    DeclareId,
    EndTurnsId,
    GmTrackerId,
    OpenActionMenuId,
    PlayGmTurnsId,
    RepeatDeclarationId,
    ResolveRoundId,
    ReviewCombatId,
    TrackerId,
    TurnAttackId,
)
from cogs.shared.combatant_lines import format_public_combatants
from cogs.ui.formatting import format_list_excerpt, format_mentions
from cogs.ui.layout import render_markdown
from cogs.ui.pagination import count_text_rows
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Reply,
    Section,
    Select,
    SelectOption,
)
from rules.core.capabilities import Rerolls, SimultaneousTurns
from rules.core.combat_state import Combatant
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text, format_count, get_utf16_length, join_text

MAX_CARD_LENGTH = 3_900
FULL_RESULTS_LENGTH = 1_500
"""A card whose results are longer than this is closed by the click that added the last one."""

_MAX_COMBATANTS_LENGTH = 1_500
_MAX_UNCONDENSED_ROWS = 10
_OVERFLOW_NOTICE_LENGTH = 40
_MAX_NAMED_PLAYER_COMBATANTS = 6
_MAX_NAMED_GM_COMBATANTS = 2


def format_round(round_number: int) -> str:
    return f"Round {round_number}" if round_number else "Surprise round"


def build_attack_button(label: str, combat: Combat, combatant: Combatant) -> Button:
    attack_token = build_attack_token(combat, combatant)
    return Button(label, TurnAttackId(combatant.character.id, attack_token), "primary")


def build_card_view(context: CommandContext, combat_id: int, card_number: int) -> Reply:
    """Return what a card of this channel shows now. Raises `UserError` if it is not stored."""
    channel_id = context.interaction.channel_id
    combat = context.combats.get_current()
    is_running = False
    if combat and combat.state.id == combat_id:
        is_running = True
        card = round_cards.get_open_card(context, channel_id, combat)
        if card.number == card_number:
            return build_open_card(context, combat, card)
    cards = round_cards.list_cards(context, channel_id, combat_id)
    for card in cards:
        if card.number == card_number:
            is_live = is_running and card_number == cards[-1].number - 1
            reply = build_closed_card(context, card, is_live=is_live)
            if card is cards[-1]:
                reply.lines.append(t"-# That fight is over.")
            return reply
    raise UserError("The fight goes on below." if is_running else "That fight is over.")


def build_open_card(context: CommandContext, combat: Combat, card: RoundCard) -> Reply:
    """Return the live message of `card`, which is the same for every user."""
    combatant_lines = format_public_combatants(context, combat)
    lines = [
        *_format_heading(context, combat),
        *_fit_lines(combatant_lines, _MAX_COMBATANTS_LENGTH, "the GM's view"),
    ]
    result_lines = _format_results(context, card, is_condensed=True)
    combat_id = combat.state.id
    cards = round_cards.list_cards(context, context.combats.get_channel_id(combat), combat_id)
    has_details = any(stored_card.results for stored_card in cards)
    if has_details and isinstance(context.game, Rerolls) and combat.is_contested:
        lines.append(t"-# Re-rolls are in Details")
    result_lines = _fit_lines(result_lines, MAX_CARD_LENGTH - _measure_lines(lines), "Details")
    components = _build_turn_components(context, combat)
    if has_details:
        components.append(Button("Details", CardDetailsId(combat_id)))
    components.append(Button("GM", GmTrackerId(combat_id)))
    return Reply(
        lines,
        [*components, *_build_target_menus(context, combat)],
        sections=[Section(result_lines, has_divider=True)] if result_lines else [],
        accent=Accent.INFORMATION,
        refresh_id=TrackerId(combat_id, card.number),
        is_redacted=True,
    )


def build_closed_card(context: CommandContext, card: RoundCard, *, is_live: bool) -> Reply:
    """Return the results of `card`, without its combatants and its buttons.

    `is_live` is for the latest closed card, which is edited after an undo or an adjustment.
    """
    result_lines = _format_results(context, card, is_condensed=False)
    suffix = "" if result_lines else " · continued below"
    lines = [t"-# {format_round(card.round)}{suffix}", *result_lines]
    return Reply(
        _fit_lines(lines, MAX_CARD_LENGTH, "Details"),
        refresh_id=TrackerId(card.combat_id, card.number) if is_live else None,
        is_redacted=True,
    )


def is_card_full(context: CommandContext, card: RoundCard) -> bool:
    """Return whether further results need a new card."""
    lines = _format_results(context, card, is_condensed=False)
    has_max_results = len(card.results) >= round_cards.MAX_CARD_RESULTS - 1
    return has_max_results or _measure_lines(lines) > FULL_RESULTS_LENGTH


def _format_results(context: CommandContext, card: RoundCard, *, is_condensed: bool) -> list[Text]:
    """If `is_condensed` and the results are long, only the latest keeps its subtext."""
    results = round_cards.list_standing_results(context, card)
    lines: list[Text] = [line for result in results for line in result.lines]
    if not is_condensed or count_text_rows(lines) <= _MAX_UNCONDENSED_ROWS:
        return lines
    *earlier_results, latest_result = results
    earlier_lines = (line for result in earlier_results for line in result.lines)
    return [*(line for line in earlier_lines if not line.startswith("-# ")), *latest_result.lines]


def _measure_lines(lines: list[Text]) -> int:
    return get_utf16_length(render_markdown(lines))


def _fit_lines(lines: list[Text], max_length: int, view_name: str) -> list[Text]:
    """Return the first `lines` within `max_length`, and a notice that names `view_name`."""
    remaining_length = max_length - _OVERFLOW_NOTICE_LENGTH
    for index, line in enumerate(lines):
        remaining_length -= _measure_lines([line]) + 1
        if remaining_length < 0:
            line_count = format_count(len(lines) - index, "more line")
            return [*lines[:index], t"-# {line_count} in {view_name}"]
    return lines


def _format_heading(context: CommandContext, combat: Combat) -> list[Text]:
    round_label = format_round(combat.state.round)
    if winner := combat.winner:
        return [t"**{'The foes are beaten' if winner == 'party' else 'The party is down'}.**"]
    if not combat.is_contested:
        if combat.list_active_combatants("foes"):
            return [t"**{round_label}**", t"-# None of the party is in the fight"]
        return [t"**{round_label}**", t"-# Waiting for the GM to /combat add foes"]
    combatants = combat.list_current_combatants()
    lines: list[Text] = [t"**{round_label}: {_format_combatants(combatants)}**"]
    if any(combatant.turn.is_simultaneous for combatant in combatants):
        lines.append(t"-# At the same moment: whoever falls still acts")
    return [*lines, format_mentions(list_awaited_user_ids(context, combat))]


def _build_turn_components(context: CommandContext, combat: Combat) -> list[Component]:
    if not combat.is_contested:
        return [_build_end_button(combat)] if combat.winner else []
    combatants = combat.list_current_combatants()
    if combatants and isinstance(context.game, SimultaneousTurns):
        return _build_declaration_buttons(combat, combatants)
    return _build_turn_buttons(context, combat, combatants)


def _build_target_menus(context: CommandContext, combat: Combat) -> list[Component]:
    """Return the menus that attack a chosen enemy, if a player is ready and has a choice."""
    players, _ = _split_by_controller(combat.list_ready_combatants())
    if not players or not combat.is_contested or isinstance(context.game, SimultaneousTurns):
        return []
    enemies = [enemy.character for enemy in combat.list_enemies(players[0])]
    if len(enemies) <= 1:
        return []
    options = [
        SelectOption(enemy.name, str(enemy.id), context.game.get_health(enemy).public_label)
        for enemy in enemies
    ]
    return [
        Select(
            "More targets…" if offset else "Attack a target…",
            CardTargetId(offset, build_turn_token(combat)),
            options[offset : offset + MAX_SELECT_OPTIONS],
        )
        for offset in range(0, len(options), MAX_SELECT_OPTIONS)
    ]


def _split_by_controller(combatants: list[Combatant]) -> tuple[list[Combatant], list[Combatant]]:
    """Return the players' combatants, and the GM's."""
    players = [combatant for combatant in combatants if not is_run_by_gm(combatant)]
    return players, list(filter(is_run_by_gm, combatants))


def _are_all_foes(combatants: list[Combatant]) -> bool:
    return all(combatant.side == "foes" for combatant in combatants)


def _format_combatants(combatants: list[Combatant]) -> Text:
    player_combatants, gm_combatants = _split_by_controller(combatants)
    names = [combatant.character.name for combatant in player_combatants]
    if len(gm_combatants) <= _MAX_NAMED_GM_COMBATANTS:
        names += [combatant.character.name for combatant in gm_combatants]
    else:
        noun = "foe" if _are_all_foes(gm_combatants) else "NPC"
        names.append(format_count(len(gm_combatants), noun))
    if len(player_combatants) > _MAX_NAMED_PLAYER_COMBATANTS:
        return format_list_excerpt(names)
    return join_text(", ", names) or "nobody can act"


def _build_end_button(combat: Combat) -> Button:
    return Button("End the fight", ReviewCombatId(combat.state.id), "primary")


def _build_declaration_buttons(combat: Combat, combatants: list[Combatant]) -> list[Component]:
    turn_token = build_turn_token(combat)
    buttons: list[Component] = [
        Button("Declare", DeclareId(turn_token), "primary"),
        Button("Repeat", RepeatDeclarationId(turn_token), "primary"),
    ]
    if any(map(is_run_by_gm, combatants)):
        buttons.append(Button("Foes declare", DeclareForFoesId(turn_token), "danger"))
    return [*buttons, Button("Resolve now", ResolveRoundId(turn_token))]


def _build_turn_buttons(
    context: CommandContext, combat: Combat, combatants: list[Combatant]
) -> list[Component]:
    turn_token = build_turn_token(combat)
    _, gm_combatants = _split_by_controller(combatants)
    buttons: list[Component] = []
    if not all(map(is_run_by_gm, combat.list_ready_combatants())):
        buttons += [
            Button("Attack", CardAttackId(turn_token), "primary"),
            Button("Act…", OpenActionMenuId(combat.state.id)),
        ]
    if gm_combatants:
        label = "Foes attack" if _are_all_foes(gm_combatants) else "NPCs attack"
        buttons.append(Button(label, PlayGmTurnsId(turn_token), "danger"))
    buttons.append(Button("End turn", EndTurnsId(turn_token)))
    active_foes = combat.list_active_combatants("foes")
    if all(context.game.get_health(foe.character).is_down for foe in active_foes):
        buttons.append(_build_end_button(combat))
    return buttons
