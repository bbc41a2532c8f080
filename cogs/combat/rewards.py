"""Reviewing the XP of a combat, and ending it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.services import combat_rewards
from bot.services.advancement import MAX_XP
from bot.services.combat_rewards import CombatEnding, CombatReview
from bot.services.context import CommandContext
from bot.services.health import needs_first_aid
from bot.services.loot import MAX_LOOT_LENGTH, add_loot
from cogs.component_ids.character import FirstAidId
from cogs.component_ids.combat import (
    AddCombatLootId,
    CombatLootFormId,
    CombatXpFormId,
    EndCombatId,
    ReviewCombatId,
    ReviewSettlementId,
    Settlement,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.awards import build_award_reply
from cogs.shared.inventory import format_money
from cogs.shared.loot import format_stack_excerpt, list_stack_details
from cogs.shared.sheet import build_level_up_buttons
from cogs.ui.reply import Button, Modal, Reply, build_private_reply
from rules.core.character import Character
from rules.core.combat_state import DefeatType
from rules.core.inventory import ItemStack
from rules.core.number_parsing import MAX_AMOUNT_LENGTH, parse_int
from rules.core.wizard import TextField
from rules.markdown import Text

_DEFEAT_TYPES_BY_SETTLEMENT: dict[Settlement, DefeatType] = {
    "peace": "driven off",
    "won over": "won over",
}


class RewardCog(BaseCog):
    @read_component(ReviewCombatId)
    def on_review_click(self, context: CommandContext, button: ReviewCombatId) -> Reply:
        return build_review_reply(context, button.combat_id)

    @read_component(ReviewSettlementId)
    def on_settlement_click(self, context: CommandContext, button: ReviewSettlementId) -> Reply:
        return build_review_reply(context, button.combat_id, button.settlement)

    @read_component(CombatXpFormId)
    def open_xp_modal(self, context: CommandContext, button: CombatXpFormId) -> Modal:
        review = _review_combat(context, button.combat_id, "")
        xp_field = TextField(
            f"{review.xp_name} for each of the party",
            value=str(button.xp),
            max_length=MAX_AMOUNT_LENGTH,
        )
        return Modal("End the fight", EndCombatId(button.combat_id, button.xp), [xp_field])

    @write_component(EndCombatId)
    def on_end_confirmed(self, context: CommandContext, component: EndCombatId) -> Reply:
        combat_id = component.combat_id
        xp = _review_combat(context, combat_id, component.settlement).xp_per_character
        if values := context.interaction.submitted_values:
            xp = parse_int(values[0], "XP", 0, MAX_XP)
        elif xp != component.xp:
            reply = build_review_reply(context, combat_id, component.settlement)
            reply.lines.insert(1, t"⚠️ The fight has changed since you last looked.")
            return reply
        return _build_ending_reply(context, combat_rewards.end_combat(context, combat_id, xp))

    @read_component(CombatLootFormId)
    def open_loot_modal(self, context: CommandContext, _: CombatLootFormId) -> Modal:
        combat_rewards.authorize_loot(context)
        example = f"2 Flares, Star chart, {format_money(context, 500)}"
        loot_field = TextField("Items and money, with commas", example, max_length=MAX_LOOT_LENGTH)
        return Modal("Loot for the hold", AddCombatLootId(), [loot_field])

    @write_component(AddCombatLootId)
    def on_loot_submit(self, context: CommandContext, _: AddCombatLootId) -> Reply:
        combat_rewards.authorize_loot(context)
        [text] = context.interaction.submitted_values
        loot = add_loot(context, text, None, "", None)
        stacks = [addition.stack for addition in loot.additions]
        reply = Reply(
            [t"**Loot added to the hold**: {format_stack_excerpt(context, stacks)}"],
            details=list_stack_details(context, stacks),
            closes_source=True,
        )
        if loot.money_change:
            reply.lines += loot.money_change.award_lines
            reply.components += build_level_up_buttons(context, loot.money_change.earners)
        return reply


def build_review_reply(
    context: CommandContext, combat_id: int, settlement: Settlement = ""
) -> Reply:
    """Return what ending a combat would award, with the buttons that end it."""
    review = _review_combat(context, combat_id, settlement)
    xp_name = review.xp_name
    lines: list[Text] = [t"**End the fight?**"]
    counts = Counter((defeat.defeat_type, defeat.xp) for defeat in review.defeats)
    for (defeat_type, foe_xp), count in counts.items():
        value = t" at {foe_xp:,} {xp_name}" if foe_xp else t""
        lines.append(t"{count} {defeat_type}{value}")
    xp = review.xp_per_character
    label = f"End, with {xp:,} {xp_name} each" if xp else "End the fight"
    buttons = [Button(label, EndCombatId(combat_id, xp, settlement), "success")]
    if xp_name:
        buttons.append(Button(f"Change the {xp_name}…", CombatXpFormId(combat_id, xp)))
    if count := review.undefeated_count:
        lines.append(t"{count} still standing, and not counted")
        buttons += [
            Button("The rest fled", ReviewSettlementId(combat_id, "peace")),
            Button("The rest were won over", ReviewSettlementId(combat_id, "won over")),
        ]
    return build_private_reply(*lines, components=buttons, edits_in_place=True)


def format_loot(context: CommandContext, loot: Sequence[ItemStack]) -> list[Text]:
    """Return a line for what has gone to the hold, or no line if nothing has."""
    return [t"To the hold: {format_stack_excerpt(context, loot)}"] if loot else []


def _review_combat(context: CommandContext, combat_id: int, settlement: Settlement) -> CombatReview:
    defeat_type = _DEFEAT_TYPES_BY_SETTLEMENT.get(settlement)
    return combat_rewards.review_combat(context, combat_id, defeat_type)


def _build_ending_reply(context: CommandContext, ending: CombatEnding) -> Reply:
    xp = ending.xp_per_character
    award = t": {xp:,} {ending.xp_name} each" if xp else t""
    visible = [survivor for survivor in ending.survivors if not survivor.profile.is_hidden]
    hidden = [survivor for survivor in ending.survivors if survivor.profile.is_hidden]
    reply = build_award_reply(
        context, [t"**The fight is over**{award}"], ending.event_lines, ending.xp_recipients
    )
    reply.lines += format_loot(context, ending.loot) or ["No loot."]
    reply.lines += _format_warnings(context, visible)
    reply.details += [*ending.detail_lines, *list_stack_details(context, ending.loot)]
    reply.closes_source = True
    reply.is_redacted = True
    if any(needs_first_aid(context, survivor) for survivor in visible):
        reply.components.append(Button("First aid", FirstAidId(), "primary"))
    if not ending.loot:
        loot_button = Button("Add loot…", CombatLootFormId(), "primary")
        offer = build_private_reply(t"**Did the party find anything?**", components=[loot_button])
        reply.followups.append(offer)
    if hidden_warnings := _format_warnings(context, hidden):
        reply.followups.append(Reply(hidden_warnings))
    return reply


def _format_warnings(context: CommandContext, characters: Iterable[Character]) -> list[Text]:
    return [
        t"⚠️ {character.name} is {health.condition_label}"
        for character in characters
        if (health := context.game.get_health(character)).is_down
    ]
