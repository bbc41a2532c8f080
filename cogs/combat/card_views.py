"""The private views that the round card's Details and GM buttons open."""

from bot.journal import JournalEntry
from bot.journal_requests import AttackBatch, parse_request
from bot.services.context import CommandContext
from bot.services.round_cards import filter_public_lines, list_recent_entries
from bot.services.turns import require_combat_as_gm
from cogs.component_ids.combat import (
    CardDetailsId,
    ChooseAdjustmentId,
    GmTrackerId,
    OpenOrdersId,
    RerollAttackId,
    ReviewCombatId,
)
from cogs.component_ids.history import ChooseDetailsId, UndoId
from cogs.shared.combatant_lines import format_secret_combatants
from cogs.shared.journal import format_byline
from cogs.shared.rerolls import list_reroll_buttons
from cogs.shared.round_card import format_round
from cogs.ui.pagination import Page
from cogs.ui.reply import MAX_SELECT_OPTIONS, Button, Component, Reply, Select, SelectOption
from rules.errors import UserError
from rules.markdown import strip_markdown

_MAX_REROLL_BUTTONS = 10


def build_gm_view(context: CommandContext, combat_id: int, page_number: int = 0) -> Reply:
    """Return the foes' numbers and the GM's buttons. Raises `UserError` for anyone but a GM."""
    combat = require_combat_as_gm(context, combat_id)
    page = Page.from_lines(format_secret_combatants(context, combat), page_number - 1)
    reply = page.build_reply(
        [t"**{format_round(combat.state.round)}, behind the screen**", *page.items],
        lambda index: GmTrackerId(combat_id, index + 1),
    )
    entries = list_recent_entries(context, combat_id)
    if combat.is_contested:
        reply.components.append(Button("Orders", OpenOrdersId(combat_id)))
    reply.components += [
        *_build_adjust_buttons(entries),
        *_build_undo_buttons(entries),
        Button("End the fight", ReviewCombatId(combat_id), "danger"),
    ]
    reply.visibility = "private"
    reply.edits_in_place = page_number > 0
    return reply


def build_card_details(context: CommandContext, combat_id: int, page_number: int) -> Reply:
    """Return the dice of the recent results, newest first, with re-rolls and the caller's Undo.

    Raises `UserError` if there are no results.
    """
    if not (entries := list_recent_entries(context, combat_id)):
        raise UserError("There are no recent results here. /log rolls has the earlier ones.")
    lines = [
        line
        for entry in entries
        for line in (*filter_public_lines(context, entry.list_lines()), format_byline(entry))
    ]
    page = Page.from_lines(lines, page_number - 1)
    reply = page.build_reply(page.items, lambda index: CardDetailsId(combat_id, index + 1))
    reply.components += _build_reroll_buttons(context, entries)
    if context.is_gm:
        reply.components += _build_adjust_buttons(entries)
    own_entries = [entry for entry in entries if entry.user_id == context.user_id]
    reply.components += _build_undo_buttons(own_entries)
    if len(entries) > 1:
        reply.components.append(_build_entry_menu(context, entries))
    reply.visibility = "private"
    reply.is_redacted = True
    reply.edits_in_place = page_number > 0
    return reply


def _build_entry_menu(context: CommandContext, entries: list[JournalEntry]) -> Select:
    options = []
    for entry in entries[:MAX_SELECT_OPTIONS]:
        summary = "".join(filter_public_lines(context, entry.list_lines()[:1]))
        options.append(
            SelectOption(f"#{entry.number} {strip_markdown(summary)}", str(entry.number))
        )
    return Select("One result…", ChooseDetailsId(), options)


def _build_reroll_buttons(context: CommandContext, entries: list[JournalEntry]) -> list[Button]:
    """Return the re-rolls of the latest attack, since any later one makes it too late for them."""
    for entry in entries:
        if batch := _find_attack_batch(entry):
            is_named = entry.user_id != context.user_id
            buttons = list_reroll_buttons(
                context, batch, entry.number, RerollAttackId, is_named=is_named
            )
            return buttons[:_MAX_REROLL_BUTTONS]
    return []


def _build_adjust_buttons(entries: list[JournalEntry]) -> list[Component]:
    latest = next(filter(_find_attack_batch, entries), None)
    return [Button("Adjust", ChooseAdjustmentId(latest.number))] if latest else []


def _build_undo_buttons(entries: list[JournalEntry]) -> list[Component]:
    if not entries:
        return []
    return [Button("Undo", UndoId(is_personal=False, entry_number=entries[0].number))]


def _find_attack_batch(entry: JournalEntry) -> AttackBatch | None:
    request = parse_request(entry)
    return request if isinstance(request, AttackBatch) and request.list_attacks() else None
