"""The pages of the panel for a newcomer, and for the caller's own characters."""

from dataclasses import replace

from bot.services.context import CommandContext
from cogs.component_ids.character import CharacterFormId, LevelUpId, SheetPageId
from cogs.component_ids.dispatch import ReadCommandId, WriteCommandId
from cogs.component_ids.inventory import OpenGearId, OpenShopId
from cogs.component_ids.play import PanelPageId
from cogs.play.common_pages import HOLD_BUTTON, build_task_buttons
from cogs.shared.gm_lists import NAMES_PER_PAGE, PageIdBuilder, build_name_menus
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS, START_CAMPAIGN_BUTTON
from cogs.shared.sheet import SheetPage
from cogs.shared.sheet_pages import build_sheet_page
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Component, Reply, Section, build_private_reply

SHEET_KEY = "sheet"

_HELP_BUTTON = Button("Help", ReadCommandId("help"))
_PARTY_BUTTON = Button("Party", PanelPageId("party"))
_MORE_BUTTON = Button("More", PanelPageId("more"))
_ACTIVE_CHARACTER_ID = 0


def build_welcome_page() -> Reply:
    """Return the panel of a channel that has no campaign."""
    return build_private_reply(
        t"**There is no campaign here yet**",
        "Whoever starts one is its GM. Everyone else then uses /play to make a character.",
        components=[START_CAMPAIGN_BUTTON, _HELP_BUTTON],
        edits_in_place=True,
    )


def build_main_sheet_page(context: CommandContext, _index: int, _build_id: PageIdBuilder) -> Reply:
    return build_own_sheet_page(context, SheetPage.MAIN, 0)


def build_own_sheet_page(context: CommandContext, page_name: str, page_index: int) -> Reply:
    """Return a page of the caller's active character's sheet, or else the way to get one."""
    if not (character := context.roster.get_active_character()):
        return Reply(
            [
                t"**You have no active character**",
                t"-# {context.campaign.name} · {context.game.title}",
            ],
            [*CREATE_CHARACTER_BUTTONS, _PARTY_BUTTON, _MORE_BUTTON],
        )
    reply = build_sheet_page(context, character, page_name, page_index)
    reply.components = [_redirect_to_panel(component) for component in reply.components]
    if page_name != SheetPage.MAIN:
        return reply
    # To fit one screen, levels are offered only among the tasks.
    sheet_components = [item for item in reply.components if not _is_level_up_button(item)]
    reply.sections.append(Section(components=sheet_components))
    reply.components = [_PARTY_BUTTON, HOLD_BUTTON]
    if any(context.game.catalogue):
        reply.components.append(Button("Shop", OpenShopId(_ACTIVE_CHARACTER_ID)))
    reply.components += [_MORE_BUTTON, *build_task_buttons(context)]
    return reply


def build_more_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    active_character = context.roster.get_active_character()
    active_id = active_character.id if active_character else None
    other_names = [
        profile.name
        for character_id, profile in context.roster.get_profiles().items()
        if profile.owner_id == context.user_id
        and profile.role == "player"
        and character_id != active_id
    ]
    page = Page.from_sequence(other_names, page_index, NAMES_PER_PAGE)
    reply = page.build_reply([t"**{context.campaign.name}**", t"-# {context.game.title}"], build_id)
    switch_id = WriteCommandId("character use", "character", PanelPageId(SHEET_KEY).encode())
    reply.components += build_name_menus("Switch character…", switch_id, page.items)
    if active_character:
        reply.components.append(Button("Gear", OpenGearId(_ACTIVE_CHARACTER_ID)))
    reply.components += [
        Button("New character", CharacterFormId(is_quick=False)),
        Button("Catch up", ReadCommandId("campaign status")),
        Button("House rules", WriteCommandId("campaign rules")),
        Button("Undo my last", WriteCommandId("undo")),
        _HELP_BUTTON,
    ]
    return reply


def _is_level_up_button(component: Component) -> bool:
    return isinstance(component, Button) and isinstance(component.id, LevelUpId)


def _redirect_to_panel(component: Component) -> Component:
    """Return `component`, made to stay in the panel if it turns a page of the sheet."""
    if isinstance(component, Button) and isinstance(component.id, SheetPageId):
        page_id = PanelPageId(f"{SHEET_KEY}.{component.id.page}", component.id.page_index)
        return replace(component, id=page_id)
    return component
