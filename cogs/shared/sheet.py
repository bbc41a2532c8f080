"""The main page of the character sheet, and the buttons that level a character up."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.services.advancement import list_ready_to_level
from bot.services.context import CommandContext
from bot.services.portraits import get_portrait_url
from bot.services.sheet_actions import get_weapon_checksum
from cogs.component_ids.character import (
    LevelUpId,
    SheetAttackId,
    SheetPageId,
    SheetPowerId,
    SheetThrowId,
)
from cogs.shared.inventory import format_load
from cogs.shared.sheet_text import format_overview, format_worn_items
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Reply,
    Section,
    Select,
    SelectOption,
)
from rules.core.character import Character
from rules.core.sheet_view import SheetView, SheetWeapon, format_weapon_lines

ALL_THROWS_VALUE = "open the page of the sheet that lists every throw the character has"
"""The value of the option that opens the throws page. It is longer than any throw's name."""

_MAX_MAIN_PAGE_WEAPONS = 2
_MAX_LEVEL_UP_BUTTONS = 3
"""Each level gained makes room for the next hireling's button."""


class SheetPage(StrEnum):
    """A value is persisted in `SheetPageId.page`."""

    MAIN = "main"
    WEAPONS = "weapons"
    GEAR = "gear"
    ABILITIES = "abilities"
    NOTES = "notes"
    THROWS = "throws"


def build_sheet_reply(context: CommandContext, character: Character) -> Reply:
    """Return the main page. It offers actions only if the caller can act for `character`."""
    view = context.game.build_sheet_view(character)
    has_actions = can_use_sheet(context, character)
    # The menu of powers takes the space of one weapon.
    weapon_count = _MAX_MAIN_PAGE_WEAPONS - 1 if view.powers else _MAX_MAIN_PAGE_WEAPONS
    sections = build_weapon_sections(
        character, view.weapons[:weapon_count], has_actions=has_actions
    )
    sections.append(
        Section([format_load(context, character), *format_worn_items(context, character)])
    )
    components: list[Component] = []
    if has_actions:
        components += _build_throw_menus(context, character, view)
        components += _build_power_menus(character, view)
    components += [
        Button(page.capitalize(), SheetPageId(character.id, page))
        for page in _list_pages(character, view, weapon_count)
    ]
    if not character.profile.is_retired:
        components += build_level_up_buttons(context, [character])[:_MAX_LEVEL_UP_BUTTONS]
    return Reply(
        [t"**{character.name}**", *format_overview(context, character, view)],
        components,
        sections=sections,
        accent=Accent.INFORMATION,
        portrait=get_portrait_url(character.profile),
    )


def build_level_up_buttons(
    context: CommandContext, characters: Iterable[Character]
) -> list[Component]:
    """Return a button for each of `characters`, or of their hirelings, who has earned a level."""
    return [
        Button(f"Level up {character.name}", LevelUpId(character.id), "success")
        for character in list_ready_to_level(context, characters)
    ]


def can_use_sheet(context: CommandContext, character: Character) -> bool:
    """Return whether `character` is alive and in play, and the caller controls them."""
    profile = character.profile
    is_in_play = not (profile.is_retired or context.game.get_stats(character).is_dead)
    return is_in_play and context.permissions.can_control(profile)


def build_weapon_sections(
    character: Character, weapons: Sequence[SheetWeapon], *, has_actions: bool
) -> list[Section]:
    """Return a section for each of `weapons`, with an Attack button if `has_actions`.

    A hidden character has no button, since an attack is public and would reveal them.
    """
    can_attack = has_actions and not character.profile.is_hidden
    sections: list[Section] = []
    for weapon in {weapon.name: weapon for weapon in weapons}.values():  # ids must be unique
        button_id = SheetAttackId(character.id, get_weapon_checksum(weapon.name))
        button = Button("Attack", button_id, "primary") if can_attack else None
        sections.append(
            Section(format_weapon_lines(weapon), button=button, has_divider=not sections)
        )
    return sections


def list_throw_options(
    context: CommandContext, character: Character, view: SheetView
) -> list[SelectOption]:
    """Return an option for each throw that is not a power."""
    power_names = {power.name for power in view.powers}
    names = context.game.list_throw_names(character)
    return [SelectOption(name, name) for name in names if name not in power_names]


def _list_pages(character: Character, view: SheetView, shown_weapon_count: int) -> list[SheetPage]:
    """Return the pages that have anything to show."""
    has_content_by_page = {
        SheetPage.GEAR: True,
        SheetPage.ABILITIES: bool(view.abilities or character.sheet.effects),
        SheetPage.WEAPONS: len(view.weapons) > shown_weapon_count,
        SheetPage.NOTES: bool(character.profile.notes or view.history),
    }
    return [page for page, has_content in has_content_by_page.items() if has_content]


def _build_throw_menus(
    context: CommandContext, character: Character, view: SheetView
) -> list[Component]:
    options = list_throw_options(context, character, view)
    if len(options) > MAX_SELECT_OPTIONS:
        last_option = SelectOption(f"All {len(options)} throws…", ALL_THROWS_VALUE)
        options = [*options[: MAX_SELECT_OPTIONS - 1], last_option]
    return [Select("Throw for…", SheetThrowId(character.id), options)] if options else []


def _build_power_menus(character: Character, view: SheetView) -> list[Component]:
    options = [SelectOption(power.name, power.name, power.description) for power in view.powers]
    return [
        Select(
            f"More {view.power_noun}s…" if offset else f"Use a {view.power_noun}…",
            SheetPowerId(character.id, offset),
            options[offset : offset + MAX_SELECT_OPTIONS],
        )
        for offset in range(0, len(options), MAX_SELECT_OPTIONS)
    ]
