"""The reply for browsing the catalogue."""

from bot.services import shop
from bot.services.context import CommandContext
from cogs.component_ids.inventory import FROM_MENU, BuyItemId, ClosePanelId, ShopPageId
from cogs.shared.inventory import format_load
from cogs.ui.pagination import Page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Reply,
    Select,
    SelectOption,
)
from rules.core.amount_lists import MAX_AMOUNT_LIST_ENTRIES
from rules.core.catalogue import Item, format_price
from rules.core.character import Character
from rules.core.currency import Currency
from rules.markdown import describe_tokens


def build_shop_reply(
    context: CommandContext,
    buyer: Character,
    category_index: int = 0,
    page_index: int = 0,
    first_entry_number: int = 0,
) -> Reply:
    """Return a page of the items in one category that `buyer` can afford."""
    categories = shop.list_categories(context)
    category_index = min(category_index, len(categories) - 1)  # homebrew can remove a category
    category = categories[category_index]
    items = shop.list_affordable_items(context, buyer, category)
    page = Page.from_sequence(items, page_index, MAX_SELECT_OPTIONS)
    lines = [t"**{buyer.name} goes shopping**", format_load(context, buyer), *page.format_footer()]
    category_options = [SelectOption(name, str(index)) for index, name in enumerate(categories)]
    category_id = ShopPageId(buyer.id, FROM_MENU, 0, first_entry_number)
    components: list[Component] = [Select(f"Category: {category}", category_id, category_options)]
    if page.items:
        options = [_build_option(item, context.game.currency) for item in page.items]
        buy_id = BuyItemId(buyer.id, category_index, page.index, first_entry_number)
        components.append(Select("Buy…", buy_id, options, MAX_AMOUNT_LIST_ENTRIES))
    else:
        lines.append(t"{buyer.name} can afford nothing under {category}.")
    components += page.build_buttons(
        lambda index: ShopPageId(buyer.id, category_index, index, first_entry_number)
    )
    components += build_done_buttons(context, buyer, first_entry_number, is_shop=True)
    return Reply(lines, components, accent=Accent.INVENTORY, visibility="private")


def build_done_buttons(
    context: CommandContext, character: Character, first_entry_number: int, *, is_shop: bool
) -> list[Component]:
    """Return the button that posts a panel's summary, or none if it has made no change."""
    if not first_entry_number:
        return []
    last_entry_number = context.journal.next_entry_number
    close_id = ClosePanelId(character.id, first_entry_number, last_entry_number, is_shop)
    return [Button("Done", close_id, "success")]


def _build_option(item: Item, currency: Currency) -> SelectOption:
    description = " · ".join(item.list_attributes()) or describe_tokens(item.effect)
    return SelectOption(f"{item.name}, {format_price(item, currency)}", item.name, description)
