"""The shop's components, and the replies for buying and selling."""

from collections.abc import Sequence
from functools import partial

from bot.services import gear, shop
from bot.services.context import CommandContext
from bot.services.history import abbreviate_item_key
from bot.services.shop import ContainerSale, ContainerSaleRequest, Purchase, Sale, SaleRequest
from cogs.component_ids.inventory import (
    FROM_MENU,
    BuyItemId,
    EquipPurchaseId,
    OpenShopId,
    ShopPageId,
    UndoPurchaseId,
)
from cogs.dispatch.handlers import BaseCog, approval_handler, read_component, write_component
from cogs.inventory.gear_view import (
    build_equip_offers,
    build_equipment_reply,
)
from cogs.inventory.panels import attach_panel, get_first_entry_number, undo_panel_change
from cogs.shared.approvals import build_approval_reply
from cogs.shared.inventory import (
    format_money,
    format_overload_warning,
    format_stacks,
)
from cogs.shared.shop import build_shop_reply
from cogs.shared.vehicles import format_new_vehicles
from cogs.ui.formatting import format_mention
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import (
    Button,
    Reply,
)
from rules.core.character import Character
from rules.core.inventory import ItemStack
from rules.core.name_matching import normalize_name
from rules.markdown import Text, join_text

_MAX_EQUIP_BUTTONS = 3


class ShopCog(BaseCog):
    @read_component(OpenShopId)
    def on_open_click(self, context: CommandContext, button: OpenShopId) -> Reply:
        return build_shop_reply(context, context.roster.resolve_actor(button.character_id))

    @read_component(ShopPageId)
    def on_page_click(self, context: CommandContext, component: ShopPageId) -> Reply:
        buyer = context.roster.resolve_actor(component.character_id)
        category_index = component.category_index
        if category_index == FROM_MENU:
            category_index = int(context.interaction.submitted_values[0])
        reply = build_shop_reply(
            context, buyer, category_index, component.page_index, component.first_entry_number
        )
        return make_private_page(reply)

    @write_component(BuyItemId)
    def on_item_select(self, context: CommandContext, menu: BuyItemId) -> Reply:
        names = [context.game.catalogue[name].name for name in context.interaction.submitted_values]
        purchases = [shop.buy_item(context, menu.character_id, name) for name in names]
        buyer = purchases[0].buyer
        cost = format_money(context, sum(purchase.cost for purchase in purchases))
        reply = Reply([t"**{buyer.name} buys {join_text(', ', names)}** for {cost}"])
        vehicles = [vehicle for purchase in purchases for vehicle in purchase.vehicles]
        reply.lines += format_new_vehicles(vehicles)
        return _attach_shop(context, reply, buyer, menu, names)

    @write_component(EquipPurchaseId)
    def on_equip_click(self, context: CommandContext, button: EquipPurchaseId) -> Reply:
        buyer = context.roster.resolve_able_actor(button.character_id)
        item_key = gear.find_abbreviated_key(buyer, button.abbreviated_key)
        _, stack = gear.equip_listed_item(context, buyer.id, item_key)
        reply = build_equipment_reply(context, buyer, stack, is_equipped=True)
        other_names = _list_names_for_free_slots(context, buyer)
        return _attach_shop(context, reply, buyer, button, other_names)

    @write_component(UndoPurchaseId)
    def on_undo_click(self, context: CommandContext, button: UndoPurchaseId) -> Reply:
        reply = undo_panel_change(context, button.entry_number)
        buyer = context.roster.resolve_actor(button.character_id)
        return _attach_shop(context, reply, buyer, button, [])

    @approval_handler(SaleRequest)
    def approve_sale(self, context: CommandContext, request: SaleRequest) -> Reply:
        return build_sale_reply(context, shop.execute_sale(context, request))

    @approval_handler(ContainerSaleRequest)
    def approve_container_sale(
        self, context: CommandContext, request: ContainerSaleRequest
    ) -> Reply:
        return build_container_sale_reply(context, shop.execute_container_sale(context, request))


def build_purchase_reply(context: CommandContext, purchase: Purchase) -> Reply:
    buyer = purchase.buyer
    stack = ItemStack(purchase.item.name, quantity=purchase.quantity)
    source = "" if purchase.payer is buyer.gear else ", from the purse"
    lines = [
        t"**{buyer.name} buys {stack}** for {format_money(context, purchase.cost)}{source}",
        t"-# {format_money(context, purchase.payer.credits)} left",
        *format_new_vehicles(purchase.vehicles),
        *format_overload_warning(context, buyer),
    ]
    return Reply(lines, followups=build_equip_offers(context, buyer, [stack]))


def build_sale_reply(context: CommandContext, sale: Sale) -> Reply:
    name = sale.seller.name
    proceeds = format_money(context, sale.proceeds)
    if sale.approval:
        headline = t"**{name} asks to sell {sale.stack}** for {proceeds}: {sale.approval_reason}"
        return build_approval_reply(sale.approval, headline)
    lines = [t"**{name} sells {sale.stack}** for {proceeds}", *_format_xp_advice(sale.treasure_xp)]
    return Reply(lines, is_redacted=True)


def build_container_sale_reply(context: CommandContext, sale: ContainerSale) -> Reply:
    stacks = format_stacks(context, sale.stacks)
    terms = t"from {sale.container.inline_name} for {format_money(context, sale.proceeds)}"
    if sale.approval:
        headline = t"**{format_mention(context.user_id)} asks to sell {stacks}** {terms}"
        return build_approval_reply(sale.approval, headline, t"-# {sale.approval_reason}")
    balance = t"-# {format_money(context, context.containers.hold.credits)} in the purse"
    return Reply([t"**{stacks} sold** {terms}", balance, *_format_xp_advice(sale.treasure_xp)])


def _format_xp_advice(xp: int) -> list[Text]:
    return [t"-# If it was loot, the GM awards {xp:,} XP with /xp"] if xp else []


def _list_names_for_free_slots(context: CommandContext, character: Character) -> list[str]:
    """Return the carried items of `character` whose slots are empty."""
    items = filter(None, map(context.game.catalogue.by_key.get, character.gear.list_items()))
    return [item.name for item in items if item.slot not in character.sheet.equipped]


def _attach_shop(
    context: CommandContext,
    reply: Reply,
    buyer: Character,
    source: BuyItemId | EquipPurchaseId | UndoPurchaseId,
    offered_names: Sequence[str],
) -> Reply:
    """Return `reply` with the shop as its panel, which offers to equip `offered_names`."""
    first_entry_number = get_first_entry_number(context, source.first_entry_number)
    state = source.category_index, source.page_index, first_entry_number
    panel = build_shop_reply(context, buyer, *state)
    reply.build_undo_id = partial(UndoPurchaseId, buyer.id, *state)
    attach_panel(reply, panel, is_journal_only=True)
    for name in gear.list_equippable_names(context, buyer, offered_names)[:_MAX_EQUIP_BUTTONS]:
        equip_id = EquipPurchaseId(buyer.id, *state, abbreviate_item_key(normalize_name(name)))
        panel.sections[-1].components.append(Button(f"Equip {name}", equip_id, "primary"))
    return reply
