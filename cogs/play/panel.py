"""The pages of the panel, and the menu that leads to them. A new page is a row of `PAGES`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.services import campaigns
from bot.services.context import CommandContext
from cogs.component_ids.dispatch import OpenCommandFormId
from cogs.component_ids.gm import AnswerRequestId
from cogs.component_ids.play import PanelPageId
from cogs.play import common_pages, gm_pages, player_pages
from cogs.play.player_pages import SHEET_KEY
from cogs.shared import gm_lists
from cogs.shared.gm_lists import PageIdBuilder
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import Accent, Button, Component, Reply, Section, Select, SelectOption


@dataclass(frozen=True, slots=True)
class PanelPage:
    label: str
    description: str
    build_reply: Callable[[CommandContext, int, PageIdBuilder], Reply]
    """It gets the index of the page of its list, and the builder of the adjacent pages' ids."""
    is_gm_only: bool = False


_PARTY_KEY = "party"

PAGES = {
    _PARTY_KEY: PanelPage("Party", "Health, sheets and the hold", common_pages.build_party_page),
    "tasks": PanelPage(
        "Waiting for you", "Turns, throws, levels and approvals", common_pages.build_task_page
    ),
    "fight": PanelPage(
        "Fight", "Start, add foes, end", gm_pages.build_combat_page, is_gm_only=True
    ),
    "encounters": PanelPage(
        "Encounters",
        "Foes prepared in secret",
        gm_lists.build_encounter_list_reply,
        is_gm_only=True,
    ),
    "requests": PanelPage(
        "Throw requests",
        "Ask, and see who has thrown",
        gm_pages.build_request_page,
        is_gm_only=True,
    ),
    "awards": PanelPage(
        "Awards", "Experience, money and loot", gm_pages.build_award_page, is_gm_only=True
    ),
    "health": PanelPage("Health", "Damage, healing and rest", common_pages.build_health_page),
    "notes": PanelPage("Notes", "The campaign's notes", gm_lists.build_note_list_reply),
    "tables": PanelPage("Tables", "Roll on a random table", common_pages.build_table_page),
    "reminders": PanelPage(
        "Reminders", "Messages to post later", gm_lists.build_reminder_list_reply, is_gm_only=True
    ),
    SHEET_KEY: PanelPage(
        "Your sheet", "Throws, attacks and gear", player_pages.build_main_sheet_page
    ),
    "more": PanelPage(
        "More", "Characters, house rules, undo and help", player_pages.build_more_page
    ),
}
"""In the order of the menu. The keys are persisted in component ids."""


def build_panel_reply(context: CommandContext, page_key: str = "", page_index: int = 0) -> Reply:
    """Return the page `page_key` or, if the caller has no such page, the first for their role."""
    if not context.campaign_id:
        campaigns.require_vacant_channel(context)
        return player_pages.build_welcome_page()
    pages = {key: page for key, page in PAGES.items() if context.is_gm or not page.is_gm_only}
    page_key, _, sheet_page_name = page_key.partition(".")
    if page_key not in pages:
        page_key = _PARTY_KEY if context.is_gm else SHEET_KEY
    if sheet_page_name:
        reply = player_pages.build_own_sheet_page(context, sheet_page_name, page_index)
    else:
        reply = pages[page_key].build_reply(context, page_index, partial(PanelPageId, page_key))
    if page_key != SHEET_KEY:  # the sheet has a row of buttons instead
        options = [SelectOption(page.label, key, page.description) for key, page in pages.items()]
        reply.sections.append(Section(components=reply.components))
        reply.components = [Select("Go to…", PanelPageId(""), options)]
    source_id = PanelPageId(page_key, page_index).encode()
    for section in reply.sections:
        section.components = [_add_source_id(item, source_id) for item in section.components]
        if section.button:
            section.button = _add_source_id(section.button, source_id)
    reply.accent = reply.accent or Accent.INFORMATION
    return make_private_page(reply)


def _add_source_id[C: Component](component: C, source_id: str) -> C:
    """Return `component`, made to refresh the page `source_id` if it opens a form or throws."""
    if isinstance(component, Button) and isinstance(
        component.id, OpenCommandFormId | AnswerRequestId
    ):
        return replace(component, id=replace(component.id, source_id=source_id))
    return component
