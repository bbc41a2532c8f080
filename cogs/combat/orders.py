"""The GM's private panel of standing orders, for one foe or all."""

from collections import defaultdict

from bot.services import orders as orders_service
from bot.services.context import CommandContext
from bot.services.orders import ALL_FOES_ID, FoeSelection
from cogs.component_ids.combat import (
    OpenOrdersId,
    OrderStanceId,
    OrderTargetId,
    OrderWeaponId,
    SelectOrderedFoeId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Button,
    Component,
    Reply,
    Select,
    SelectOption,
    build_private_reply,
    build_selects,
)
from rules.core.combat_state import Combatant, Stance
from rules.core.tactics import format_combatants
from rules.markdown import Text, format_count, join_text

MAX_ORDER_LINES = 8
MAX_OPTION_VALUE_LENGTH = 100

_DEFAULT_WEAPON_VALUE = "*"
_STANCE_LABELS: dict[Stance, str] = {"fight": "Never flee", "hold": "Hold", "flee": "Flee"}


class OrdersCog(BaseCog):
    @read_component(OpenOrdersId)
    def on_orders_click(self, context: CommandContext, button: OpenOrdersId) -> Reply:
        selection = orders_service.select_foes(context, button.combat_id, ALL_FOES_ID)
        return _build_panel(context, selection, edits_in_place=False)

    @read_component(SelectOrderedFoeId)
    def on_foe_select(self, context: CommandContext, menu: SelectOrderedFoeId) -> Reply:
        foe_id = int(context.interaction.submitted_values[0])
        return _build_panel(context, orders_service.select_foes(context, menu.combat_id, foe_id))

    @write_component(OrderTargetId)
    def on_target_select(self, context: CommandContext, menu: OrderTargetId) -> Reply:
        selection = orders_service.select_foes(context, menu.combat_id, menu.foe_id)
        orders_service.set_target(selection, int(context.interaction.submitted_values[0]))
        return _build_change_reply(context, selection)

    @write_component(OrderWeaponId)
    def on_weapon_select(self, context: CommandContext, menu: OrderWeaponId) -> Reply:
        selection = orders_service.select_foes(context, menu.combat_id, menu.foe_id)
        value = context.interaction.submitted_values[0]
        weapon_name = "" if value == _DEFAULT_WEAPON_VALUE else value
        orders_service.set_weapon(context, selection, weapon_name)
        return _build_change_reply(context, selection)

    @write_component(OrderStanceId)
    def on_stance_click(self, context: CommandContext, button: OrderStanceId) -> Reply:
        selection = orders_service.select_foes(context, button.combat_id, button.foe_id)
        if button.stance:
            orders_service.set_stance(selection, button.stance)
        else:
            orders_service.clear_orders(selection)
        return _build_change_reply(context, selection)


def _build_change_reply(context: CommandContext, selection: FoeSelection) -> Reply:
    """Return the secret journal entry of a change of orders, which is shown as the panel."""
    return Reply(
        [t"**Orders changed:** {format_combatants(selection.selected_foes)}"],
        visibility="private",
        panel=_build_panel(context, selection),
        is_journal_only=True,
    )


def _build_panel(
    context: CommandContext, selection: FoeSelection, *, edits_in_place: bool = True
) -> Reply:
    is_all = selection.foe_id == ALL_FOES_ID
    subject = "all foes" if is_all else selection.selected_foes[0].character.name
    combat_id = selection.combat.state.id
    buttons = [
        Button(label, OrderStanceId(combat_id, selection.foe_id, stance))
        for stance, label in _STANCE_LABELS.items()
    ]
    buttons.append(Button("Default", OrderStanceId(combat_id, selection.foe_id, "")))
    return build_private_reply(
        t"**Orders for {subject}**",
        *_format_order_lines(selection),
        t"-# Orders are secret, and last until you change them",
        components=[
            *_build_foe_menus(selection),
            *_build_target_menus(selection),
            _build_weapon_menu(context, selection),
            *buttons,
        ],
        edits_in_place=edits_in_place,
    )


def _format_order_lines(selection: FoeSelection) -> list[Text]:
    """Return a line for each group of the selected foes that have equal orders."""
    groups: dict[tuple[object, ...], list[Combatant]] = defaultdict(list)
    for foe in selection.selected_foes:
        groups[tuple(foe.state.orders or ())].append(foe)
    lines: list[Text] = [
        t"{format_combatants(foes)}: {_format_orders(selection, foes[0])}"
        for foes in list(groups.values())[:MAX_ORDER_LINES]
    ]
    if omitted_count := len(groups) - len(lines):
        lines.append(t"-# {format_count(omitted_count, 'more group')}: choose a foe to see its own")
    return lines


def _format_orders(selection: FoeSelection, foe: Combatant) -> Text:
    parts: list[Text] = []
    if orders := foe.state.orders:
        if orders.stance:
            parts.append(_STANCE_LABELS[orders.stance].lower())
        parts += [
            t"attack {enemy.character.name}"
            for enemy in selection.combat.list_enemies(foe)
            if enemy.character.id == orders.target_id
        ]
        if orders.weapon_name:
            parts.append(t"use {orders.weapon_name}")
    return join_text(" · ", parts) or "default tactics"


def _build_foe_menus(selection: FoeSelection) -> list[Component]:
    if len(selection.foes) == 1:
        return []
    combat_id = selection.combat.state.id
    options = [SelectOption("All foes", str(ALL_FOES_ID)), *map(_build_option, selection.foes)]
    return build_selects(
        options,
        lambda offset: SelectOrderedFoeId(combat_id, offset),
        "More foes…",
        first_placeholder="For which foe…",
    )


def _build_target_menus(selection: FoeSelection) -> list[Component]:
    combat = selection.combat
    enemies = combat.list_targets("party")
    return build_selects(
        [SelectOption("Any target", "0"), *map(_build_option, enemies)],
        lambda offset: OrderTargetId(combat.state.id, selection.foe_id, offset),
        "More targets…",
        first_placeholder="Target…",
    )


def _build_weapon_menu(context: CommandContext, selection: FoeSelection) -> Select:
    options = [SelectOption("Best weapon", _DEFAULT_WEAPON_VALUE)]
    options += [
        SelectOption(name, name)
        for name in orders_service.list_weapon_names(context, selection.selected_foes)
        if len(name) <= MAX_OPTION_VALUE_LENGTH and name != _DEFAULT_WEAPON_VALUE
    ]
    menu_id = OrderWeaponId(selection.combat.state.id, selection.foe_id)
    return Select("Weapon…", menu_id, options[:MAX_SELECT_OPTIONS])


def _build_option(combatant: Combatant) -> SelectOption:
    return SelectOption(combatant.character.name, str(combatant.character.id))
