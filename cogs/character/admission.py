"""The reply that introduces a new character, or that asks the GM to approve one."""

from collections.abc import Sequence

from bot.services.approvals import PendingApproval
from bot.services.character_creation import Admission
from bot.services.context import CommandContext
from bot.services.state.journal_writer import MAX_DETAIL_LENGTH
from cogs.shared.approvals import build_approval_reply
from cogs.shared.inventory import format_money
from cogs.shared.sheet import build_sheet_reply
from cogs.shared.sheet_text import format_effect, format_overview, format_weapons
from cogs.shared.shop import build_shop_reply
from cogs.shared.vehicles import format_new_vehicles
from cogs.ui.formatting import format_mention, format_subtext
from cogs.ui.reply import Reply
from rules.core.character import Character, Effect
from rules.core.inventory import ItemStack
from rules.core.trade import get_unit_price
from rules.markdown import (
    Text,
    describe_tokens,
    format_count,
    format_free_text,
    format_lines,
    get_utf16_length,
    join_text,
    strip_markdown,
)

_MAX_DETAILS_LENGTH = MAX_DETAIL_LENGTH // 2
"""Longer details go in a file. The rest of a journal entry's length is for the request itself."""


def build_admission_reply(
    context: CommandContext, admission: Admission, approval_notes: Sequence[Text] = ()
) -> Reply:
    """Return the character's sheet or, if it awaits approval, the request with `approval_notes`."""
    if admission.approval:
        return _build_request_reply(context, admission, admission.approval, approval_notes)
    character = admission.character
    reply = build_sheet_reply(context, character)
    reply.lines[0] = t"**{character.name} joins the party**"
    reply.lines += format_new_vehicles(admission.vehicles)
    reply.details = [*admission.new_character.creation_log]
    if admission.new_character.needs_shopping:
        reply.followups.append(build_shop_reply(context, character))
    return reply


def _build_request_reply(
    context: CommandContext, admission: Admission, approval: PendingApproval, notes: Sequence[Text]
) -> Reply:
    """Return a summary of one screen. Details, or a file, has all that the character brings."""
    character = admission.character
    view = context.game.build_sheet_view(character)
    lines: list[Text] = [
        t"**{format_mention(context.user_id)} asks to bring in {character.name}**",
        *format_overview(context, character, view),
        _format_total_value(context, character),
        *_format_custom_value_warning(character),
        *format_subtext(notes),
    ]
    details = [
        *_list_possessions(context, character),
        *format_weapons(view),
        *view.abilities,
        *view.history,
        *admission.new_character.creation_log,
    ]
    details_text = format_lines(details)
    if get_utf16_length(details_text) <= _MAX_DETAILS_LENGTH:
        reply = build_approval_reply(approval, *lines)
        reply.details = details
        return reply
    notice = "Every ability, item and effect is in the attached file."
    reply = build_approval_reply(approval, *lines, notice)
    reply.files = {"gear.txt": strip_markdown(describe_tokens(details_text)).encode()}
    return reply


def _format_custom_value_warning(character: Character) -> list[Text]:
    """Return a line if any item has its own price or encumbrance, or any effect has modifiers."""
    stacks = character.gear.list_items().values()
    counts_by_noun = {
        "item": sum(stack.price is not None or stack.encumbrance is not None for stack in stacks),
        "effect": sum(bool(effect.modifiers) for effect in character.sheet.effects),
    }
    phrases = [format_count(count, noun) for noun, count in counts_by_noun.items() if count]
    return [t"⚠️ The player set the numbers of {' and '.join(phrases)}"] if phrases else []


def _format_total_value(context: CommandContext, character: Character) -> Text:
    stacks = character.gear.list_items().values()
    gear_value = sum((_get_unit_price(context, stack) or 0) * stack.quantity for stack in stacks)
    money = character.gear.credits
    total_text = t"**Total value {format_money(context, gear_value + money)}**"
    if not stacks:
        return t"{total_text}, with no items"
    return t"{total_text}, of which gear is {format_money(context, gear_value)}"


def _get_unit_price(context: CommandContext, stack: ItemStack) -> int | None:
    return get_unit_price(stack, context.game.catalogue.get(stack.name))


def _list_possessions(context: CommandContext, character: Character) -> list[Text]:
    """Return a line for each item and effect, with whatever the file or the form set itself."""
    lines = [_describe_stack(context, stack) for stack in character.gear.list_items().values()]
    lines += map(_describe_effect, character.sheet.effects)
    if character.profile.notes:
        lines.append(t"Notes: {format_free_text(character.profile.notes)}")
    return lines


def _describe_stack(context: CommandContext, stack: ItemStack) -> Text:
    details = [str(stack)]
    if (price := _get_unit_price(context, stack)) is not None:
        source = " (their own price)" if stack.price is not None else ""
        details.append(f"{format_money(context, price * stack.quantity)}{source}")
    if stack.encumbrance is not None:
        details.append(f"encumbrance set to {stack.encumbrance:g}")
    if stack.note:
        details.append(format_free_text(stack.note))
    return join_text(" · ", details)


def _describe_effect(effect: Effect) -> str:
    modifiers = (f"{term} {value:+}" for term, value in effect.modifiers.items())
    return " · ".join([f"Effect: {format_effect(effect)}", *modifiers])
