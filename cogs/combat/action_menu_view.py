"""The pages of the Act… menu, apart from that of an attack."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.services.attack_drafts import list_usable_weapon_names
from bot.services.ready_actors import ReadyActor, list_ready_actors
from bot.services.sheet_actions import get_weapon_checksum
from cogs.combat.common_actions import (
    list_item_actions,
    list_power_actions,
    list_reload_actions,
    list_throw_actions,
    list_turn_actions,
)
from cogs.component_ids.action_menu import (
    ActionMenuId,
    ActionTargetId,
    AttackDraftId,
    ChooseActionId,
    WithdrawId,
)
from cogs.shared.combat_actions import CombatAction
from cogs.shared.sheet_pages import build_target_prompt
from cogs.ui.pagination import Page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Button,
    Component,
    Reply,
    Section,
    Select,
    SelectOption,
    build_private_reply,
    build_selects,
)
from rules.core.capabilities import SimultaneousTurns
from rules.core.character import Character
from rules.core.sheet_view import SheetView
from rules.markdown import join_text, render_text, strip_markdown

DEFAULT_WEAPON_CHECKSUM = 0

_ACTION_BUTTONS_PER_PAGE = 6


@dataclass(frozen=True, slots=True)
class ActionMenu:
    """What a combatant can do now, apart from attacking and withdrawing."""

    actor: ReadyActor
    view: SheetView
    button_actions: Sequence[CombatAction]
    actions_by_placeholder: dict[str, list[CombatAction]]
    turn_actions: Sequence[CombatAction]

    @classmethod
    def from_actor(cls, actor: ReadyActor, game_actions: Sequence[CombatAction]) -> ActionMenu:
        view = actor.context.game.build_sheet_view(actor.character)
        actions_by_placeholder = {
            f"Use a {view.power_noun}…": list_power_actions(actor, view),
            "Use an item…": list_item_actions(actor),
            "Throw for…": list_throw_actions(actor, view),
        }
        button_actions = [*list_reload_actions(actor), *game_actions]
        return cls(actor, view, button_actions, actions_by_placeholder, list_turn_actions(actor))

    def find_action(self, checksum: int) -> CombatAction | None:
        groups = [self.button_actions, *self.actions_by_placeholder.values(), self.turn_actions]
        actions = (action for group in groups for action in group)
        return next((action for action in actions if action.checksum == checksum), None)


def build_actor_prompt(actors: Sequence[ReadyActor]) -> Reply:
    """Return the menus that ask which of `actors` is to act."""
    options = [build_target_option(actor, actor.character, is_relative=False) for actor in actors]
    combat_id = actors[0].combat.state.id
    menus = build_selects(options, partial(ActionMenuId, combat_id, 0))
    return build_private_reply(t"**Who acts?**", components=menus, is_redacted=True)


def build_main_page(menu: ActionMenu, page_index: int = 0) -> Reply:
    """Return the page `page_index` of every list of actions that is long enough to have it."""
    actor = menu.actor
    character = actor.character
    selects = _list_selects(menu)
    pages = [
        Page.from_sequence(select.options, page_index, MAX_SELECT_OPTIONS) for select in selects
    ]
    buttons = _build_action_buttons(actor, menu.button_actions)
    button_page = Page.from_sequence(buttons, page_index, _ACTION_BUTTONS_PER_PAGE)
    all_pages: list[Page[Any]] = [*pages, button_page]
    navigation_page = max(all_pages, key=lambda page: page.page_count or 0)
    components: list[Component] = [
        Select(select.placeholder, select.id, page.items)
        for select, page in zip(selects, pages, strict=True)
        if page.items and page.index == navigation_page.index
    ]
    sections = [Section(components=components)] if components else []
    if button_page.items and button_page.index == navigation_page.index:
        sections.append(Section(components=[*button_page.items]))
    turn_buttons = _build_action_buttons(actor, menu.turn_actions) + _build_withdrawal_buttons(
        actor
    )
    if turn_buttons:
        sections.append(Section(components=[*turn_buttons], has_divider=True))
    health = actor.context.game.get_health(character)
    reply = build_private_reply(
        t"**What does {character.name} do?**",
        t"-# {health.summary}",
        *navigation_page.format_footer(),
        components=[
            *navigation_page.build_buttons(
                partial(ActionMenuId, actor.combat.state.id, character.id)
            ),
        ],
    )
    reply.sections = sections
    if len(list_ready_actors(actor.context, actor.combat)) > 1:
        reply.components.append(Button("Someone else", ActionMenuId(actor.combat.state.id)))
    return reply


def build_target_page(
    actor: ReadyActor, action: CombatAction, targets: Sequence[Character], page_index: int = 0
) -> Reply:
    """Return the menu that asks on which of `targets` to use `action`."""
    options = [build_target_option(actor, target) for target in targets]
    build_id = partial(ActionTargetId, actor.character.id, actor.menu_token, action.checksum)
    question = t"**On whom does {actor.character.name} use {action.label}?**"
    reply = build_target_prompt(question, options, build_id, page_index)
    reply.components.append(build_back_button(actor))
    return reply


def build_target_option(
    actor: ReadyActor, target: Character, *, is_relative: bool = True
) -> SelectOption:
    """Return `target` with its public health and, if `is_relative`, its relation to `actor`."""
    description = actor.context.game.get_health(target).public_label
    if is_relative and target not in actor.enemies:
        description = f"{'self' if target is actor.character else 'ally'} · {description}"
    return SelectOption(target.name, str(target.id), description)


def build_back_button(actor: ReadyActor) -> Button:
    return Button("Back", ActionMenuId(actor.combat.state.id, actor.character.id))


def _list_selects(menu: ActionMenu) -> list[Select]:
    """Return the menus with all of their options, which can exceed one page."""
    actor = menu.actor
    weapon_id = AttackDraftId(actor.character.id, actor.menu_token, control="weapon")
    selects = [Select("Attack with…", weapon_id, _list_weapon_options(menu))]
    for menu_number, (placeholder, actions) in enumerate(menu.actions_by_placeholder.items(), 1):
        options = [
            SelectOption(action.label, str(action.checksum), action.description)
            for action in actions
        ]
        menu_id = ChooseActionId(actor.character.id, actor.menu_token, -menu_number)
        selects.append(Select(placeholder, menu_id, options))
    return selects


def _list_weapon_options(menu: ActionMenu) -> list[SelectOption]:
    actor = menu.actor
    if isinstance(actor.context.game, SimultaneousTurns):  # its attacks are part of a declaration
        return []
    descriptions_by_name = {
        weapon.name: strip_markdown(
            render_text(join_text(" · ", [*weapon.attack_values, *weapon.properties]))
        )
        for weapon in menu.view.weapons
    }
    options = [
        SelectOption(name, str(get_weapon_checksum(name)), descriptions_by_name.get(name, ""))
        for name in list_usable_weapon_names(actor)
    ]
    if actor.character.is_secret and len(options) > 1:
        options.insert(0, SelectOption("Usual attack", str(DEFAULT_WEAPON_CHECKSUM)))
    return options


def _build_action_buttons(actor: ReadyActor, actions: Sequence[CombatAction]) -> list[Button]:
    build_id = partial(ChooseActionId, actor.character.id, actor.menu_token)
    return [Button(action.label, build_id(action.checksum)) for action in actions]


def _build_withdrawal_buttons(actor: ReadyActor) -> list[Button]:
    if not actor.context.game.can_act(actor.character):
        return []
    build_id = partial(WithdrawId, actor.character.id, actor.menu_token)
    return [
        Button("Flee", build_id(is_surrender=False), "danger"),
        Button("Surrender", build_id(is_surrender=True), "danger"),
    ]
