"""The listing of a character's gear, and the replies for equipping, using and paying."""

from collections.abc import Sequence
from functools import partial

from bot.journal_requests import ItemUseRecord, RecordedAction
from bot.services import gear
from bot.services.characters import get_readable_character
from bot.services.context import CommandContext
from bot.services.gear import ItemUse, ItemUseRequest, Payment
from bot.services.recorded_actions import record_action
from cogs.component_ids.inventory import (
    EquipItemId,
    EquipItemsId,
    GearPageId,
    OpenGearId,
)
from cogs.component_ids.rolls import RerollItemUseId
from cogs.dispatch.handlers import BaseCog, approval_handler, read_component, write_component
from cogs.shared.approvals import build_consent_reply
from cogs.shared.inventory import (
    format_item_lines,
    format_load,
    format_money,
    format_overload_warning,
    format_stack,
    list_gear_pages,
)
from cogs.shared.rerolls import add_reroll_buttons, build_reroll_reply
from cogs.ui.formatting import (
    format_amount_breakdown,
    format_reason,
)
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import (
    Accent,
    Button,
    Component,
    Reply,
    Section,
    Select,
    SelectOption,
    UsedComponents,
    build_private_reply,
)
from cogs.ui.results import build_result_reply
from rules.core.capabilities import Equipment
from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.character import Character
from rules.core.inventory import ItemStack
from rules.core.name_matching import normalize_name
from rules.markdown import (
    Text,
    format_free_text,
    join_text,
)


class GearComponentCog(BaseCog):
    @read_component(GearPageId)
    def on_page_click(self, context: CommandContext, button: GearPageId) -> Reply:
        character = get_readable_character(context, button.character_id)
        return make_private_page(build_gear_reply(context, character, button.page_index))

    @write_component(EquipItemId)
    def on_equip_click(self, context: CommandContext, button: EquipItemId) -> Reply:
        wearer, stack = gear.equip_listed_item(context, button.character_id, button.item_key)
        reply = build_equipment_reply(context, wearer, stack, is_equipped=True)
        reply.closes_source = True
        reply.used_components = UsedComponents.CLICKED
        return reply

    @write_component(EquipItemsId)
    def on_equip_select(self, context: CommandContext, menu: EquipItemsId) -> Reply:
        wearer = context.roster.resolve_able_actor(menu.character_id)
        names_by_key = {}
        for key in context.interaction.submitted_values:
            _, stack = gear.equip_listed_item(context, wearer.id, key)
            names_by_key[key] = stack.name
        equipped_keys = gear.list_equipped_keys(context, wearer)  # a slot keeps only its last item
        names = join_text(
            ", ", (name for key, name in names_by_key.items() if key in equipped_keys)
        )
        return Reply([t"**{wearer.name} equips the {names}**"], closes_source=True)

    @approval_handler(ItemUseRequest)
    def approve_item_use(self, context: CommandContext, request: ItemUseRequest) -> Reply:
        return build_item_use_reply(context, gear.execute_item_use(context, request))

    @write_component(RerollItemUseId)
    def on_reroll_click(self, context: CommandContext, button: RerollItemUseId) -> Reply:
        def replay_use(record: ItemUseRecord) -> Reply:
            request = ItemUseRequest(
                character_id=record.character_id,
                item_name=record.item_name,
                patient_id=record.patient_id,
            )
            with record_action(context, record):
                use = gear.execute_item_use(context, request)
            return build_rerollable_use_reply(context, use, record)

        return build_reroll_reply(context, button, ItemUseRecord, replay_use)


def build_gear_reply(context: CommandContext, character: Character, page_index: int = 0) -> Reply:
    page = Page.from_pages(list_gear_pages(character), page_index)
    lines = format_gear_lines(context, character, page.items) or ["No items yet."]
    page_buttons = page.build_buttons(partial(GearPageId, character.id))
    return Reply(
        [t"**{character.name}'s gear**", format_load(context, character)],
        [Button("My gear", OpenGearId(0)), *page_buttons],
        sections=[Section([*lines, *page.format_footer()], has_divider=True)],
        accent=Accent.INVENTORY,
    )


def format_gear_lines(
    context: CommandContext, character: Character, items: Sequence[tuple[str, ItemStack]]
) -> list[Text]:
    """Return the lines for the keys and stacks `items`, which `character` carries."""
    game = context.game
    equipped_keys = gear.list_equipped_keys(context, character)
    lines: list[Text] = []
    for key, stack in items:
        item = game.catalogue.by_key.get(key)
        charges = (
            game.format_charges(character, item) if item and isinstance(game, Equipment) else ""
        )
        placement = ""
        if key in equipped_keys:
            placement = gear.describe_placement(context, character, stack.name) or "equipped"
        lines += format_item_lines(stack, placement, charges)
    return lines


def build_equip_offers(
    context: CommandContext, character: Character, stacks: Sequence[ItemStack]
) -> list[Reply]:
    """Return a private followup that offers to equip any of the new `stacks`, or no followup."""
    names = gear.list_equippable_names(context, character, (stack.name for stack in stacks))
    if not names:
        return []
    component: Component
    if len(names) == 1:
        component = Button("Equip", EquipItemId(character.id, normalize_name(names[0])), "primary")
    else:
        options = [SelectOption(name, normalize_name(name)) for name in names]
        component = Select("Equip…", EquipItemsId(character.id), options, len(options))
    question = t"**Equip the {join_text(', ', names)}?**"
    return [build_private_reply(question, components=[component])]


def build_gift_reply(
    context: CommandContext, stack: ItemStack, giver: Character, recipient: Character
) -> Reply:
    headline = t"**{giver.name} gives {format_stack(context, stack)} to {recipient.name}**"
    return Reply([headline, *format_overload_warning(context, recipient)], is_redacted=True)


def build_drop_reply(
    context: CommandContext, stack: ItemStack, owner: Character, reason: str | None
) -> Reply:
    headline = t"**{owner.name} drops {format_stack(context, stack)}**{format_reason(reason)}"
    return Reply([headline], is_redacted=True)


def build_equipment_reply(
    context: CommandContext, character: Character, stack: ItemStack, *, is_equipped: bool
) -> Reply:
    verb = "equips" if is_equipped else "puts away"
    reply = Reply([t"**{character.name} {verb} the {stack.name}**"])
    if is_equipped and (placement := gear.describe_placement(context, character, stack.name)):
        reply.lines.append(t"-# It is {placement}")
    return reply


def build_rerollable_use_reply(
    context: CommandContext, use: ItemUse, action: RecordedAction
) -> Reply:
    """Return the reply for `use`, with the Re-roll buttons for the dice in `action`."""
    record = ItemUseRecord(
        character_id=use.character.id,
        item_name=use.stack.name,
        patient_id=use.patient.id,
        faces=action.faces,
        own_rolls=action.own_rolls,
        rerolls=action.rerolls,
    )
    return add_reroll_buttons(context, build_item_use_reply(context, use), record, RerollItemUseId)


def build_item_use_reply(context: CommandContext, use: ItemUse) -> Reply:
    name = use.character.name
    if use.approval:
        headline = t"**{name} asks to use a {use.stack.name} on {use.patient.name}**"
        return build_consent_reply(use.approval, headline)
    if use.result:
        # For a GM, the result of treating an NPC includes the NPC's numbers.
        is_redacted = not (use.patient.is_secret and context.is_gm)
        return build_result_reply(use.result, is_redacted=is_redacted)
    if not use.item:
        return Reply([t"**{name} uses up {use.stack}**"], is_redacted=True)
    lines: list[Text] = [t"**{name} uses the {use.item.name}**"]
    if use.item.effect:
        lines.append(format_free_text(use.item.effect))
    if use.item.is_gm_decided:
        lines.append(t"-# {GM_DECIDES_LABEL}")
    lines.append(t"-# It does not run out. If it is gone, /gear drop it")
    return Reply(lines, is_redacted=True)


def build_payment_reply(context: CommandContext, payment: Payment, reason: str | None) -> Reply:
    name = payment.payer.name
    amount = format_money(context, payment.amount.value)
    if not payment.is_paid:
        headline = t"**{name} can't pay {amount}**"
    elif payment.payee is None:
        headline = t"**{name} pays {amount}**{format_reason(reason)}"
    else:
        payee = payment.payee.name if isinstance(payment.payee, Character) else "the purse"
        headline = t"**{name} pays {amount} to {payee}**{format_reason(reason)}"
    return Reply([headline, *format_amount_breakdown(payment.amount)], is_redacted=True)
