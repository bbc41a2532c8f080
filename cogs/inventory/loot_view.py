"""The replies for new items and money."""

from bot.journal_requests import XpRefundOffer
from bot.services.context import CommandContext
from bot.services.loot import ItemAddition, LootAddition
from bot.services.party_inventory import MoneyChange
from cogs.component_ids.character import RefundXpId
from cogs.shared.inventory import format_money, format_stack
from cogs.shared.sheet import build_level_up_buttons
from cogs.shared.vehicles import format_new_vehicles
from cogs.ui.formatting import format_amount_breakdown, format_reason, format_subtext
from cogs.ui.reply import Button, Reply, Section
from rules.markdown import Text, join_text


def build_loot_reply(context: CommandContext, loot: LootAddition, reason: str | None) -> Reply:
    """Return the reply that lists each entry of `loot` as it was parsed."""
    has_only_vehicles = all(addition.vehicles for addition in loot.additions)
    destination = "the party" if has_only_vehicles else loot.container.inline_name
    lines: list[Text]
    if len(loot.additions) == 1:
        [addition] = loot.additions
        change = t"{format_stack(context, addition.stack)} added to {destination}"
        lines = [t"**{change}**{format_reason(reason)}", *format_subtext(_list_notes(addition))]
    else:
        lines = [t"**Loot added to {destination}**{format_reason(reason)}"]
        for addition in loot.additions:
            parts = [format_stack(context, addition.stack), *_list_notes(addition)]
            lines.append(t"- {join_text(' · ', parts)}")
    vehicles = [vehicle for addition in loot.additions for vehicle in addition.vehicles]
    lines += format_new_vehicles(vehicles)
    if not loot.money_change:
        return Reply(lines)
    award_lines = _format_xp_award(context, loot.money_change)
    return Reply(
        lines,
        build_level_up_buttons(context, loot.money_change.earners),
        sections=[Section(award_lines, has_divider=True)] if award_lines else [],
    )


def build_money_reply(context: CommandContext, change: MoneyChange, reason: str | None) -> Reply:
    is_addition = change.amount.value > 0
    amount = format_money(context, abs(change.amount.value))
    holder = change.character.name if change.character else "the purse"
    lines = [
        t"**{amount} {'to' if is_addition else 'from'} {holder}**{format_reason(reason)}",
        *format_amount_breakdown(change.amount),
        t"-# {format_money(context, change.balance)} now",
        *_format_xp_award(context, change),
    ]
    xp = change.xp_per_earner
    reply = Reply(lines, build_level_up_buttons(context, change.earners))
    if xp and not is_addition:
        reply.request = XpRefundOffer(character_ids=[earner.id for earner in change.earners], xp=xp)
        refund_id = RefundXpId(context.journal.next_entry_number)
        reply.components.append(Button(f"Take back {xp:,} XP each", refund_id))
    return reply


def _list_notes(addition: ItemAddition) -> list[Text]:
    notes: list[Text] = []
    if addition.total_quantity > addition.stack.quantity:
        notes.append(t"{addition.total_quantity:,} there now")
    if addition.similar_name:
        notes.append(t"Not the catalogue's {addition.similar_name}")
    return notes


def _format_xp_award(context: CommandContext, change: MoneyChange) -> list[Text]:
    if not change.xp_per_earner or change.amount.value < 0:
        return []
    return [t"XP for {format_money(context, change.share)} earned:", *change.award_lines]
