"""The private pages of a sheet, and the prompt for the target of one of its actions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import batched
from typing import Any

from bot.services.context import CommandContext
from cogs.component_ids.character import SheetPageId, SheetThrowId
from cogs.component_ids.inventory import OpenGearId, OpenShopId
from cogs.shared.inventory import format_item_lines, format_load
from cogs.shared.sheet import (
    SheetPage,
    build_sheet_reply,
    build_weapon_sections,
    can_use_sheet,
    list_throw_options,
)
from cogs.shared.sheet_text import format_abilities, format_notes
from cogs.ui.components import ComponentId
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Reply,
    Section,
    Select,
    SelectOption,
    build_private_reply,
)
from rules.core.capabilities import Equipment
from rules.core.character import Character
from rules.markdown import Text

_WEAPONS_PER_PAGE = 4
_THROW_MENUS_PER_PAGE = 4


def build_sheet_page(
    context: CommandContext, character: Character, page_name: str, page_index: int = 0
) -> Reply:
    """Return the private page `page_name`. An unknown name gives the main page."""
    view = context.game.build_sheet_view(character)
    has_actions = can_use_sheet(context, character)
    action_buttons: list[Button] = []
    page: Page[Any]
    match page_name:
        case SheetPage.WEAPONS:
            page = Page.from_sequence(view.weapons, page_index, _WEAPONS_PER_PAGE)
            sections = build_weapon_sections(character, page.items, has_actions=has_actions)
        case SheetPage.GEAR:
            page = Page.from_lines(_format_gear(context, character), page_index)
            sections = [Section([format_load(context, character)]), Section([*page.items])]
            if has_actions:
                action_buttons = [
                    Button("Manage", OpenGearId(character.id), "primary"),
                    Button("Shop", OpenShopId(character.id)),
                ]
        case SheetPage.ABILITIES:
            page = Page.from_lines(format_abilities(character, view) or ["None."], page_index)
            sections = [Section([*page.items])]
        case SheetPage.NOTES:
            page = Page.from_lines(format_notes(character, view) or ["None."], page_index)
            sections = [Section([*page.items])]
        case SheetPage.THROWS:
            menus = _build_throw_menus(character, list_throw_options(context, character, view))
            page = Page.from_sequence(menus, page_index, _THROW_MENUS_PER_PAGE)
            sections = [Section(components=[*page.items])]
        case _:
            return make_private_page(build_sheet_reply(context, character))
    reply = Reply(
        [t"**{character.name}'s {page_name}**", *page.format_footer()],
        [
            Button("Back", SheetPageId(character.id)),
            *action_buttons,
            *page.build_buttons(partial(SheetPageId, character.id, page_name)),
        ],
        sections=sections,
        accent=Accent.INFORMATION,
    )
    return make_private_page(reply)


def build_target_prompt(
    question: Text,
    options: Sequence[SelectOption],
    build_id: Callable[[int, bool], ComponentId],
    page_index: int = 0,
) -> Reply:
    """Return a private menu of `options`. `build_id` gets a page's index, and `is_menu`."""
    page = Page.from_sequence(options, page_index, MAX_SELECT_OPTIONS)
    return build_private_reply(
        question,
        *page.format_footer(),
        components=[
            Select("Choose a target…", build_id(page.index, True), page.items),
            *page.build_buttons(lambda index: build_id(index, False)),
        ],
        is_redacted=True,
    )


def _format_gear(context: CommandContext, character: Character) -> list[Text]:
    game = context.game
    equipped_keys = game.list_equipped_keys(character) if isinstance(game, Equipment) else ()
    lines = [
        line
        for key, stack in character.gear.list_items().items()
        for line in format_item_lines(stack, "equipped" if key in equipped_keys else "")
    ]
    return lines or ["No items."]


def _build_throw_menus(character: Character, options: Sequence[SelectOption]) -> list[Select]:
    return [
        Select(
            f"{batch[0].label} … {batch[-1].label}",
            SheetThrowId(character.id, index * MAX_SELECT_OPTIONS),
            batch,
        )
        for index, batch in enumerate(
            batched(
                sorted(options, key=lambda option: option.label.casefold()),
                MAX_SELECT_OPTIONS,
                strict=False,
            )
        )
    ]
