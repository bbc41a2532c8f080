"""The private message in which a player equips, uses, gives, stows, sells and drops gear."""

from dataclasses import replace
from functools import partial

from bot.journal_requests import RecordedAction
from bot.services import gear, party_inventory, shop
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.history import abbreviate_item_key
from bot.services.recorded_actions import record_action
from cogs.component_ids.inventory import (
    FROM_MENU,
    GearAction,
    GearActionId,
    GearItemId,
    GearPanelId,
    GearTargetsId,
    OpenGearId,
    OpenShopId,
    UndoGearActionId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.inventory.gear_view import (
    build_drop_reply,
    build_equipment_reply,
    build_gift_reply,
    build_rerollable_use_reply,
    format_gear_lines,
)
from cogs.inventory.hold_view import (
    build_stack_options,
    build_stow_reply,
)
from cogs.inventory.panels import (
    attach_panel,
    build_pending_summaries,
    get_first_entry_number,
    undo_panel_change,
)
from cogs.inventory.shop import build_sale_reply
from cogs.shared.inventory import (
    format_load,
    format_stack,
    list_gear_pages,
)
from cogs.shared.shop import build_done_buttons
from cogs.ui.formatting import format_subtext
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Modal,
    Reply,
    Response,
    Section,
    Select,
    SelectOption,
)
from rules.core.character import Character
from rules.core.currency import MONEY_KEY
from rules.core.inventory import ItemStack
from rules.core.wizard import TextField
from rules.markdown import Text

_QUANTITY_ACTIONS = frozenset({"give", "stow", "sell", "drop"})
_ANNOUNCED_ACTIONS = frozenset({"use", "give", "stow"})
"""They can affect other players, so the table sees them without waiting for **Done**."""


class GearPanelCog(BaseCog):
    @read_component(OpenGearId)
    def on_open_click(self, context: CommandContext, button: OpenGearId) -> Reply:
        return _build_panel(context, context.roster.resolve_actor(button.character_id), 0, 0)

    @read_component(GearPanelId)
    def on_page_click(self, context: CommandContext, button: GearPanelId) -> Reply:
        character = context.roster.resolve_actor(button.character_id)
        panel = _build_panel(context, character, button.first_entry_number, button.page_index)
        return make_private_page(panel)

    @read_component(GearItemId)
    def on_item_select(self, context: CommandContext, menu: GearItemId) -> Reply:
        character = context.roster.resolve_actor(menu.character_id)
        [key] = context.interaction.submitted_values
        [stack] = party_inventory.require_listed_stacks(character.gear, [key])
        lines = format_gear_lines(context, character, [] if stack.is_money else [(key, stack)])
        if item := context.game.catalogue.by_key.get(key):
            lines += format_subtext(item.list_attributes())
        back_id = GearPanelId(
            character.id, menu.first_entry_number, _get_page_index(character, key)
        )
        buttons = _build_action_buttons(context, character, key, menu.first_entry_number)
        panel = _build_frame(context, character, lines, [*buttons, Button("Back", back_id)])
        return make_private_page(panel)

    @read_component(GearTargetsId)
    def on_targets_click(self, context: CommandContext, button: GearTargetsId) -> Reply:
        character = context.roster.resolve_actor(button.character_id)
        key = gear.find_abbreviated_key(character, button.abbreviated_key)
        [stack] = party_inventory.require_listed_stacks(character.gear, [key])
        options = _list_target_options(context, character)
        page = Page.from_sequence(options, button.page_index, MAX_SELECT_OPTIONS)
        first_entry_number = button.first_entry_number
        menu_id = GearActionId(
            character.id,
            first_entry_number,
            button.action,
            FROM_MENU,
            is_form=False,
            abbreviated_key=button.abbreviated_key,
        )
        components = [
            Select("Give to…" if button.action == "give" else "Use on…", menu_id, page.items),
            *page.build_buttons(lambda index: replace(button, page_index=index)),
            Button(
                "Back",
                GearPanelId(character.id, first_entry_number, _get_page_index(character, key)),
            ),
        ]
        lines = [t"**{format_stack(context, stack)}**", *page.format_footer()]
        return make_private_page(_build_frame(context, character, lines, components))

    @write_component(GearActionId)
    def on_action_click(self, context: CommandContext, component: GearActionId) -> Response:
        character = context.roster.resolve_actor(component.character_id)
        key = gear.find_abbreviated_key(character, component.abbreviated_key)
        [stack] = party_inventory.require_listed_stacks(character.gear, [key])
        if component.target_id == FROM_MENU:
            component = replace(component, target_id=int(context.interaction.submitted_values[0]))
        if not component.is_form and (form := _build_amount_form(context, component, stack)):
            return form
        page_index = _get_page_index(character, key)
        reply = _apply_action(context, component, stack)
        if component.action in _ANNOUNCED_ACTIONS or reply.approval_id:
            panel = _build_panel(context, character, 0, page_index)
            panel.followups = build_pending_summaries(context, component.first_entry_number)
            return attach_panel(reply, panel, is_journal_only=False)
        first_entry_number = get_first_entry_number(context, component.first_entry_number)
        panel = _build_panel(context, character, first_entry_number, page_index)
        reply.build_undo_id = partial(
            UndoGearActionId, character.id, first_entry_number, page_index
        )
        return attach_panel(reply, panel, is_journal_only=True)

    @write_component(UndoGearActionId)
    def on_undo_click(self, context: CommandContext, button: UndoGearActionId) -> Reply:
        reply = undo_panel_change(context, button.entry_number)
        character = context.roster.resolve_actor(button.character_id)
        panel = _build_panel(context, character, button.first_entry_number, button.page_index)
        return attach_panel(reply, panel, is_journal_only=True)


def _build_frame(
    context: CommandContext, character: Character, lines: list[Text], components: list[Component]
) -> Reply:
    return Reply(
        [t"**{character.name}'s gear**", format_load(context, character)],
        components,
        sections=[Section(lines, has_divider=True)] if lines else [],
        accent=Accent.INVENTORY,
        visibility="private",
        is_redacted=not character.is_secret,  # an outcome can name an NPC as a recipient
    )


def _build_panel(
    context: CommandContext, character: Character, first_entry_number: int, page_index: int
) -> Reply:
    page = Page.from_pages(list_gear_pages(character), page_index)
    lines = format_gear_lines(context, character, page.items) or ["No items yet."]
    components: list[Component] = []
    if options := build_stack_options(character.gear, page.items):
        menu_id = GearItemId(character.id, first_entry_number)
        components.append(Select("Equip, use, give, sell…", menu_id, options))
    components += page.build_buttons(partial(GearPanelId, character.id, first_entry_number))
    if context.game.catalogue.by_key:
        components.append(Button("Shop", OpenShopId(character.id)))
    components += build_done_buttons(context, character, first_entry_number, is_shop=False)
    return _build_frame(context, character, [*lines, *page.format_footer()], components)


def _get_page_index(character: Character, key: str) -> int:
    pages = list_gear_pages(character)
    return next((index for index, items in enumerate(pages) if key in dict(items)), 0)


def _build_action_buttons(
    context: CommandContext, character: Character, key: str, first_entry_number: int
) -> list[Component]:
    abbreviated_key = abbreviate_item_key(key)

    def build_button(label: str, action: GearAction) -> Button:
        action_id = GearActionId(
            character.id,
            first_entry_number,
            action,
            0,
            is_form=False,
            abbreviated_key=abbreviated_key,
        )
        return Button(label, action_id)

    def build_target_buttons(label: str, action: GearAction) -> list[Button]:
        targets_id = GearTargetsId(character.id, first_entry_number, action, 0, abbreviated_key)
        return [Button(label, targets_id)] if _list_target_options(context, character) else []

    transfer_buttons = [*build_target_buttons("Give", "give"), build_button("Stow", "stow")]
    if key == MONEY_KEY:
        return [*transfer_buttons]
    item = context.game.catalogue.by_key.get(key)
    buttons: list[Component] = []
    if key in gear.list_equipped_keys(context, character):
        buttons.append(build_button("Put away", "unequip"))
    elif item and gear.can_equip_now(context, character, item):
        buttons.append(build_button("Equip", "equip"))
    buttons.append(build_button("Use", "use"))
    if item and not item.slot:
        buttons += build_target_buttons("Use on", "use")
    return [*buttons, *transfer_buttons, build_button("Sell", "sell"), build_button("Drop", "drop")]


def _list_target_options(context: CommandContext, character: Character) -> list[SelectOption]:
    """Return the other characters that the caller may know of, with the party first."""
    party_ids = {member.id for member in context.roster.list_party()}
    ids_by_name = context.roster.get_visible_ids_by_name()
    names = sorted(ids_by_name, key=lambda name: ids_by_name[name] not in party_ids)
    return [
        SelectOption(name, str(ids_by_name[name]))
        for name in names
        if ids_by_name[name] != character.id
    ]


def _require_target_name(context: CommandContext, target_id: int) -> str:
    for name, character_id in context.roster.get_visible_ids_by_name().items():
        if character_id == target_id:
            return name
    raise StaleComponentError


def _build_amount_form(
    context: CommandContext, component: GearActionId, stack: ItemStack
) -> Modal | None:
    """Return the form for the action's quantity and price, or None if it needs neither."""
    action = component.action
    needs_price = action == "sell" and shop.get_shop_proceeds(context, stack, 1) is None
    if not needs_price and (action not in _QUANTITY_ACTIONS or stack.quantity == 1):
        return None
    fields = [TextField("Amount", value=str(stack.quantity))]
    if needs_price:
        fields.append(TextField("The price of one, as agreed with the GM"))
    title = f"{action.capitalize()} {format_stack(context, stack)}"
    return Modal(title, replace(component, is_form=True), fields)


def _apply_action(context: CommandContext, component: GearActionId, stack: ItemStack) -> Reply:
    character_id = component.character_id
    name = stack.name
    quantity_text, *price_texts = (
        context.interaction.submitted_values if component.is_form else ["1"]
    )
    match component.action:
        case "equip" | "unequip":
            is_equipped = component.action == "equip"
            wearer, _ = gear.set_equipped(context, character_id, name, is_equipped=is_equipped)
            return build_equipment_reply(context, wearer, stack, is_equipped=is_equipped)
        case "use":
            target_id = component.target_id
            patient_name = _require_target_name(context, target_id) if target_id else None
            action = RecordedAction()
            with record_action(context, action):
                use = gear.attempt_item_use(context, character_id, name, patient_name)
            return build_rerollable_use_reply(context, use, action)
        case "give":
            recipient_name = _require_target_name(context, component.target_id)
            gift = gear.give_item(context, character_id, recipient_name, name, quantity_text)
            return build_gift_reply(context, *gift)
        case "stow":
            hold = context.containers.hold
            transfer = party_inventory.stow_item(context, name, quantity_text, hold, character_id)
            return build_stow_reply(context, transfer)
        case "sell":
            sale = shop.attempt_sale(
                context, character_id, name, quantity_text, "".join(price_texts)
            )
            return build_sale_reply(context, sale)
        case "drop":
            dropped_stack, owner = gear.drop_item(context, character_id, name, quantity_text)
            return build_drop_reply(context, dropped_stack, owner, None)
