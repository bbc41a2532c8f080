"""The pages of the panel that both roles have."""

from bot.services import random_tables
from bot.services.context import CommandContext
from cogs.component_ids.dispatch import OpenCommandFormId, WriteCommandId
from cogs.component_ids.inventory import OpenHoldId
from cogs.component_ids.play import PanelPageId, PanelSheetId
from cogs.play.gm_pages import REQUEST_FORM_BUTTON, START_COMBAT_BUTTON
from cogs.shared.gm_lists import NAMES_PER_PAGE, PageIdBuilder, build_name_menus
from cogs.shared.inventory import format_money
from cogs.shared.pending_tasks import list_pending_tasks
from cogs.ui.formatting import format_health_bar
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Component, Reply, Section
from rules.core.character import Character
from rules.markdown import Text

HOLD_BUTTON = Button("Hold", OpenHoldId())

_CHARACTERS_PER_PAGE = 6
_TASKS_PER_PAGE = 4
_HEALTH_BAR_WIDTH = 5


def build_task_buttons(context: CommandContext) -> list[Component]:
    """Return the button that leads to the caller's tasks, or no button if there are none."""
    task_count = len(list_pending_tasks(context))
    button = Button(f"Waiting for you ({task_count})", PanelPageId("tasks"), "success")
    return [button] if task_count else []


def build_party_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    page = _get_party_page(context, page_index)
    purse = format_money(context, context.containers.hold.credits)
    lines: list[Text] = [t"**{context.campaign.name}**", t"-# {context.game.title} · purse {purse}"]
    reply = page.build_reply([*lines, *_format_party(context, page)], build_id)
    names = (character.name for character in page.items)
    reply.components += build_name_menus("Open a sheet…", PanelSheetId(), names)
    reply.components += build_task_buttons(context)
    if context.is_gm:
        combat_button = Button("The fight", PanelPageId("fight"), "primary")
        reply.components += [
            combat_button if context.combats.get_current() else START_COMBAT_BUTTON,
            REQUEST_FORM_BUTTON,
            Button("Awards", PanelPageId("awards")),
        ]
    reply.components.append(HOLD_BUTTON)
    return reply


def build_task_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    page = Page.from_sequence(list_pending_tasks(context), page_index, _TASKS_PER_PAGE)
    headline = t"**Waiting for you**" if page.items else t"**Nothing is waiting for you**"
    reply = page.build_reply([headline], build_id)
    reply.sections += (Section([task.text], button=task.button) for task in page.items)
    return reply


def build_health_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    page = _get_party_page(context, page_index)
    reply = page.build_reply([t"**Health**", *_format_party(context, page)], build_id)
    reply.components += [
        Button("Damage", OpenCommandFormId("damage"), "danger"),
        Button("Heal", OpenCommandFormId("heal"), "success"),
        Button("Rest", OpenCommandFormId("rest")),
    ]
    if context.is_gm:
        reply.components.append(Button("Effect", OpenCommandFormId("combat effect")))
    return reply


def build_table_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    page = Page.from_sequence(random_tables.list_tables(context), page_index, NAMES_PER_PAGE)
    lines = [t"{table.name}{' (secret)' if table.is_secret else ''}" for table in page.items]
    reply = page.build_reply([t"**Tables**", *(lines or [t"None yet."])], build_id)
    names = (table.name for table in page.items)
    reply.components += build_name_menus("Roll on…", WriteCommandId("table roll", "name"), names)
    if context.is_gm:
        reply.components.append(Button("New table", OpenCommandFormId("table save"), "primary"))
    return reply


def _get_party_page(context: CommandContext, page_index: int) -> Page[Character]:
    roster = context.roster
    party = roster.include_followers(roster.list_party())
    readable = [character for character in party if context.is_gm or not character.is_secret]
    return Page.from_sequence(readable, page_index, _CHARACTERS_PER_PAGE)


def _format_party(context: CommandContext, page: Page[Character]) -> list[Text]:
    lines: list[Text] = []
    for character in page.items:
        health = context.game.get_health(character)
        bar = format_health_bar(health.fraction, _HEALTH_BAR_WIDTH)
        condition = t" · {health.condition_label}" if health.is_down else t""
        lines.append(t"{bar} **{character.name}** {health.summary}{condition}")
    return lines or ["Nobody is in the party yet. Each player joins with /play."]
