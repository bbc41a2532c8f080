"""The components of a container's board: adding, taking, stowing, selling and splitting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.services import loot, party_inventory, shop
from bot.services.context import CommandContext
from cogs.component_ids.inventory import (
    PUBLIC_BOARD_INDEX,
    ContainerFormId,
    ContainerPageId,
    OpenContainerFormId,
    SellItemsId,
    SellMenuId,
    StowItemId,
    StowMenuId,
    TakeItemId,
    TakeItemsId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.inventory.hold_view import (
    build_container_reply,
    build_split_reply,
    build_stack_options,
    build_stow_reply,
    build_take_reply,
)
from cogs.inventory.loot_view import build_loot_reply
from cogs.inventory.panels import attach_panel
from cogs.inventory.shop import build_container_sale_reply
from cogs.shared.inventory import (
    format_money,
)
from cogs.ui.pagination import Page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Button,
    Modal,
    Reply,
    Response,
    Select,
    SelectOption,
    UsedComponents,
    build_private_reply,
)
from rules.core.amount_lists import (
    MAX_AMOUNT_LIST_ENTRIES,
    MAX_AMOUNT_LIST_LENGTH,
    ItemAmount,
    format_amount_list,
    parse_amount_list,
)
from rules.core.inventory import Inventory, ItemStack
from rules.core.wizard import TextField
from rules.errors import UserError
from rules.markdown import Text

_STOWED_ITEMS_PER_PAGE = MAX_SELECT_OPTIONS - 1
"""The last option is the money."""


class ContainerActionCog(BaseCog):
    @write_component(TakeItemId)
    def on_take_click(self, context: CommandContext, component: TakeItemId) -> Reply:
        item_key = component.item_key or context.interaction.submitted_values[0]
        transfer = party_inventory.take_listed_item(
            context, component.container_id, item_key, component.quantity or None
        )
        reply = build_take_reply(context, transfer)
        if component.item_key:  # the new reply has the buttons for any remainder
            reply.used_components = UsedComponents.SAME_HANDLER
        return reply

    @write_component(TakeItemsId)
    def on_take_select(self, context: CommandContext, menu: TakeItemsId) -> Response:
        context.roster.resolve_able_actor()
        container = context.containers[menu.container_id]
        stacks = _require_selected_stacks(context, container)
        form_id = ContainerFormId("take", container.id, menu.page_index)
        is_one_item = len(stacks) == 1 and not stacks[0].is_money
        if not is_one_item and _needs_amounts(stacks):
            defaults = [stack if stack.is_money else stack._replace(quantity=1) for stack in stacks]
            return _build_amounts_form(form_id, container, defaults)
        return _apply_amounts(context, form_id, _list_single_units(stacks))

    @read_component(StowMenuId)
    def on_stow_click(self, context: CommandContext, button: StowMenuId) -> Reply:
        character = context.roster.resolve_actor()
        items = list(character.gear.list_items().items())
        page = Page.from_sequence(items, button.page_number - 1, _STOWED_ITEMS_PER_PAGE)
        if not (options := build_stack_options(character.gear, page.items)):
            raise UserError(f"{character.name} carries nothing to stow.")
        menu_id = StowItemId(button.container_id, button.board_index)
        menu = Select("Stow…", menu_id, options, MAX_AMOUNT_LIST_ENTRIES)
        return _build_menu_reply(t"**What does {character.name} stow?**", menu, page, button)

    @write_component(StowItemId)
    def on_stow_select(self, context: CommandContext, menu: StowItemId) -> Response:
        source = context.roster.resolve_actor().gear
        stacks = _require_selected_stacks(context, source)
        form_id = ContainerFormId("stow", menu.container_id, menu.board_index)
        if _needs_amounts(stacks):
            return _build_amounts_form(form_id, source, stacks)
        return _apply_amounts(context, form_id, _list_single_units(stacks))

    @read_component(SellMenuId)
    def on_sell_click(self, context: CommandContext, button: SellMenuId) -> Reply:
        container = party_inventory.require_editable_container(context, button.container_id)
        source = partial(context.containers.list_items, container.id)
        page = Page.from_counted_source(
            source, container.kind_count, button.page_number - 1, MAX_SELECT_OPTIONS
        )
        if not page.items:
            raise UserError(f"{container.name} has nothing to sell.")
        options = [
            SelectOption(str(stack), key, _describe_offer(context, stack))
            for key, stack in page.items
        ]
        menu_id = SellItemsId(container.id, button.board_index)
        menu = Select("Sell…", menu_id, options, MAX_AMOUNT_LIST_ENTRIES)
        headline = t"**What does the party sell** from {container.inline_name}?"
        return _build_menu_reply(headline, menu, page, button)

    @write_component(SellItemsId)
    def on_sell_select(self, context: CommandContext, menu: SellItemsId) -> Response:
        container = party_inventory.require_editable_container(context, menu.container_id)
        stacks = _require_selected_stacks(context, container)
        form_id = ContainerFormId("sell", container.id, menu.board_index)
        if any(shop.get_shop_proceeds(context, stack, 1) is None for stack in stacks):
            label = "Amounts, and any price (Egg: 1 at 400)"
            return _build_amounts_form(form_id, container, stacks, label)
        if _needs_amounts(stacks):
            return _build_amounts_form(form_id, container, stacks)
        return _apply_amounts(context, form_id, _list_single_units(stacks))

    @read_component(OpenContainerFormId)
    def on_form_click(self, context: CommandContext, button: OpenContainerFormId) -> Modal:
        container = party_inventory.require_editable_container(context, button.container_id)
        form_id = ContainerFormId(button.action, container.id, button.page_index)
        if button.action == "split":
            amount_field = TextField("How much of it", value=str(container.credits))
            return Modal("Split the purse evenly", form_id, [amount_field])
        money_example = f", {format_money(context, 500)}" if context.is_gm else ""
        list_field = TextField(
            "One item, or a list",
            placeholder=f"Rope, 2 flares{money_example}",
            is_multiline=True,
            max_length=loot.MAX_LOOT_LENGTH,
        )
        return Modal(f"Add to {container.inline_name}", form_id, [list_field])

    @write_component(ContainerFormId)
    def on_form_submit(self, context: CommandContext, form: ContainerFormId) -> Reply:
        [text] = context.interaction.submitted_values
        container = context.containers[form.container_id]
        if form.action == "add":
            addition = loot.add_loot(context, text, None, "", container.name)
            return _update_page(context, build_loot_reply(context, addition, None), form)
        if form.action == "split":
            share, party = party_inventory.split_purse(context, text)
            return _update_page(context, build_split_reply(context, share, party), form)
        source = context.roster.resolve_actor().gear if form.action == "stow" else container
        return _apply_amounts(context, form, parse_amount_list(source, text))


def _require_selected_stacks(context: CommandContext, source: Inventory) -> list[ItemStack]:
    return party_inventory.require_listed_stacks(source, context.interaction.submitted_values)


def _needs_amounts(stacks: Sequence[ItemStack]) -> bool:
    return any(stack.quantity > 1 for stack in stacks)


def _list_single_units(stacks: Sequence[ItemStack]) -> list[ItemAmount]:
    return [ItemAmount(stack.name, 1) for stack in stacks]


def _describe_offer(context: CommandContext, stack: ItemStack) -> str:
    proceeds = shop.get_shop_proceeds(context, stack, stack.quantity)
    if proceeds is None:
        return "Agree a price with the GM"
    return f"Shops pay {format_money(context, proceeds)}{' for all' if stack.quantity > 1 else ''}"


def _build_menu_reply(
    headline: Text, menu: Select, page: Page[tuple[str, ItemStack]], source: StowMenuId | SellMenuId
) -> Reply:
    buttons = page.build_buttons(lambda index: replace(source, page_number=index + 1))
    replaces_board = source.board_index != PUBLIC_BOARD_INDEX
    if replaces_board:
        buttons.append(Button("Back", ContainerPageId(source.container_id, source.board_index)))
    return build_private_reply(
        headline,
        *page.format_footer(),
        components=[menu, *buttons],
        edits_in_place=replaces_board or source.page_number > 0,
    )


def _build_amounts_form(
    form_id: ContainerFormId, source: Inventory, stacks: Sequence[ItemStack], label: str = "Amounts"
) -> Modal:
    amounts_field = TextField(
        label,
        value=format_amount_list(source, stacks),
        is_multiline=True,
        max_length=MAX_AMOUNT_LIST_LENGTH,
    )
    return Modal(f"How much to {form_id.action}?", form_id, [amounts_field])


def _apply_amounts(
    context: CommandContext, form: ContainerFormId, amounts: Sequence[ItemAmount]
) -> Reply:
    """Take, stow or sell `amounts`, according to `form.action`."""
    container = context.containers[form.container_id]
    if form.action == "take":
        transfer = party_inventory.take_items(context, container, amounts)
        return _update_page(context, build_take_reply(context, transfer), form)
    if form.action == "stow":
        reply = build_stow_reply(context, party_inventory.stow_items(context, container, amounts))
    else:
        sale = shop.attempt_container_sale(context, container, amounts)
        reply = build_container_sale_reply(context, sale)
    reply.closes_source = form.page_index == PUBLIC_BOARD_INDEX
    return _update_page(context, reply, form)


def _update_page(context: CommandContext, reply: Reply, form: ContainerFormId) -> Reply:
    """Return `reply`, which also updates the clicked board if that is private, and so not live."""
    if form.page_index == PUBLIC_BOARD_INDEX:
        return reply
    page = build_container_reply(context, context.containers[form.container_id], form.page_index)
    return attach_panel(reply, page, is_journal_only=False)
