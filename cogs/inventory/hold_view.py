"""The live message that lists a container, and the replies for taking, stowing and splitting."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.services.context import CommandContext
from bot.services.party_inventory import ContainerTransfer
from bot.services.state.containers import PartyContainer
from cogs.component_ids.inventory import (
    PUBLIC_BOARD_INDEX,
    ContainerPageId,
    ContainerViewId,
    OpenContainerFormId,
    OpenHoldId,
    SellMenuId,
    StowMenuId,
    TakeItemId,
    TakeItemsId,
)
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.inventory.gear_view import (
    build_equip_offers,
)
from cogs.shared.inventory import (
    ITEMS_PER_PAGE,
    count_item_rows,
    format_encumbrance,
    format_item_lines,
    format_money,
    format_overload_warning,
    format_stacks,
)
from cogs.ui.formatting import format_names
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import (
    Accent,
    Button,
    Component,
    Reply,
    Section,
    Select,
    SelectOption,
)
from rules.core import trade
from rules.core.amount_lists import (
    MAX_AMOUNT_LIST_ENTRIES,
)
from rules.core.character import Character
from rules.core.currency import MONEY_KEY
from rules.core.inventory import Inventory, ItemStack
from rules.core.name_matching import normalize_name
from rules.markdown import Text, describe_tokens, format_count, join_text, truncate_text

_MAX_OTHER_NAMES_LENGTH = 70


class ContainerViewCog(BaseCog):
    @read_component(ContainerViewId)
    def refresh_container(self, context: CommandContext, view: ContainerViewId) -> Reply:
        return build_container_reply(context, context.containers[view.container_id])

    @read_component(OpenHoldId)
    def on_open_click(self, context: CommandContext, _: OpenHoldId) -> Reply:
        return build_container_reply(context, context.containers.hold, page_index=0)

    @read_component(ContainerPageId)
    def on_page_click(self, context: CommandContext, button: ContainerPageId) -> Reply:
        container = context.containers[button.container_id]
        return make_private_page(build_container_reply(context, container, button.page_index))


def build_container_reply(
    context: CommandContext, container: PartyContainer, page_index: int = PUBLIC_BOARD_INDEX
) -> Reply:
    """Return the live board of `container` or, for any other `page_index`, a private page."""
    source = partial(context.containers.list_items, container.id)
    page = Page.from_measured_source(source, page_index, ITEMS_PER_PAGE, count_item_rows)
    item_lines = [
        line
        for key, stack in page.items
        for line in format_item_lines(stack, _format_unit_price(context, key, stack))
    ]
    ids_by_name = context.containers.get_ids_by_name()
    other_names = [name for name, key in ids_by_name.items() if key != container.id]
    listing: list[Text] = item_lines or ["No items yet."]
    if other_names:
        listing.append(t"-# Also: {truncate_text(', '.join(other_names), _MAX_OTHER_NAMES_LENGTH)}")
    kind_count_text = format_count(container.kind_count, "kind")
    listing += [t"{footer} · {kind_count_text} of item" for footer in page.format_footer()]
    is_public = page_index == PUBLIC_BOARD_INDEX
    return Reply(
        [t"**{container.name}**", *_format_totals(context, container)],
        _build_components(container, page, page_index if is_public else page.index),
        sections=[Section(listing, has_divider=True)],
        accent=Accent.INVENTORY,
        visibility="public" if is_public else "private",
        refresh_id=ContainerViewId(container.id) if is_public else None,
    )


def build_take_reply(context: CommandContext, transfer: ContainerTransfer) -> Reply:
    character = transfer.character
    stacks = format_stacks(context, transfer.stacks)
    headline = t"**{character.name} takes {stacks}** from {transfer.container.inline_name}"
    return Reply(
        [headline, *format_overload_warning(context, character)],
        _build_remainder_buttons(transfer),
        followups=build_equip_offers(context, character, transfer.stacks),
        is_redacted=True,
    )


def build_stow_reply(context: CommandContext, transfer: ContainerTransfer) -> Reply:
    stacks = format_stacks(context, transfer.stacks)
    headline = t"**{transfer.character.name} stows {stacks}** in {transfer.container.inline_name}"
    return Reply([headline], is_redacted=True)


def build_split_reply(context: CommandContext, share: int, party: Sequence[Character]) -> Reply:
    balance = format_money(context, context.containers.hold.credits)
    headline = t"**{format_money(context, share)} each** for {format_names(party)}"
    return Reply([headline, t"-# {balance} left in the purse"])


def build_stack_options(
    holder: Inventory, items: Iterable[tuple[str, ItemStack]]
) -> list[SelectOption]:
    """Return an option for each of `items`, and a last one for any money that `holder` has."""
    options = [SelectOption(str(stack), key, describe_tokens(stack.note)) for key, stack in items]
    if holder.credits:
        balance = holder.currency.format_amount(holder.credits)
        options.append(SelectOption(holder.currency.name, MONEY_KEY, f"Any part of {balance}"))
    return options


def _format_totals(context: CommandContext, container: PartyContainer) -> list[Text]:
    totals = context.containers.compute_totals(container.id)
    parts: list[Text] = []
    if container.credits or container.is_hold:
        parts.append(t"**{format_money(context, container.credits)}**")
    if totals.value:
        parts.append(t"goods {format_money(context, totals.value)}")
    if totals.load:
        parts.append(t"load {format_encumbrance(totals.load)}")
    return [join_text(" · ", parts)] if parts else []


def _format_unit_price(context: CommandContext, key: str, stack: ItemStack) -> str:
    price = trade.get_unit_price(stack, context.game.catalogue.by_key.get(key))
    if not price:
        return ""
    return format_money(context, price) + (" each" if stack.quantity > 1 else "")


def _build_components(
    container: PartyContainer,
    page: Page[tuple[str, ItemStack]],
    page_index: int,
) -> list[Component]:
    components: list[Component] = []
    if options := build_stack_options(container, page.items):
        take_id = TakeItemsId(container.id, page_index)
        components.append(Select("Take…", take_id, options, MAX_AMOUNT_LIST_ENTRIES))
    components.append(Button("Add", OpenContainerFormId("add", container.id, page_index)))
    components.append(Button("Stow", StowMenuId(container.id, 0, page_index)))
    if page.items:
        components.append(Button("Sell", SellMenuId(container.id, 0, page_index)))
    if container.is_hold and container.credits:
        components.append(Button("Split", OpenContainerFormId("split", container.id, page_index)))
    return [*components, *page.build_buttons(partial(ContainerPageId, container.id))]


def _build_remainder_buttons(transfer: ContainerTransfer) -> list[Component]:
    """Return the buttons that take more, if `transfer` is of one kind of item."""
    container = transfer.container
    stack, *other_stacks = transfer.stacks
    item_key = normalize_name(stack.name)
    remainder = container.stacks.get(item_key)
    if other_stacks or stack.is_money or not remainder:
        return []
    buttons: list[Component] = [Button("Take one", TakeItemId(container.id, 1, item_key))]
    if remainder.quantity > 1:
        buttons.append(Button("Take the rest", TakeItemId(container.id, 0, item_key)))
    return buttons
