"""The lists of notes, encounters and reminders, which /gm and /play both show."""

from collections.abc import Callable, Iterable

from bot.models import Reminder
from bot.services import encounters, notes, reminders
from bot.services.context import CommandContext
from bot.times.schedules import format_interval
from cogs.component_ids.dispatch import OpenCommandFormId, WriteCommandId
from cogs.component_ids.gm import CancelReminderId, ResumeReminderId
from cogs.ui.components import ComponentId
from cogs.ui.formatting import format_excerpt, format_relative_time
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Component, Reply, Select, SelectOption
from rules.core.campaign import Note
from rules.markdown import Text, describe_tokens, format_count

type PageIdBuilder = Callable[[int], ComponentId]

NAMES_PER_PAGE = 6
"""So many of the longest names fit one screen."""
_EXCERPTS_PER_PAGE = 4
_MAX_EXCERPT_LENGTH = 45


def build_name_menus(
    placeholder: str, menu_id: ComponentId, names: Iterable[str]
) -> list[Component]:
    """Return a menu of `names`, or no menu if there are none."""
    options = [SelectOption(name, name) for name in names]
    return [Select(placeholder, menu_id, options)] if options else []


def build_note_list_reply(
    context: CommandContext, page_index: int, build_id: PageIdBuilder
) -> Reply:
    page = Page.from_sequence(notes.list_notes(context), page_index, _EXCERPTS_PER_PAGE)
    lines = [_format_note(note) for note in page.items] or ["None yet."]
    reply = page.build_reply([t"**Notes**", *lines], build_id)
    titles = (note.name for note in page.items)
    reply.components += build_name_menus("Read…", WriteCommandId("gm note", "title"), titles)
    if context.is_gm:
        reply.components.append(Button("New note", OpenCommandFormId("gm note"), "primary"))
    return make_private_page(reply)


def build_encounter_list_reply(
    context: CommandContext, page_index: int, build_id: PageIdBuilder
) -> Reply:
    page = Page.from_sequence(encounters.list_encounter_names(context), page_index, NAMES_PER_PAGE)
    reply = page.build_reply([t"**Encounters**", *(page.items or ["None yet."])], build_id)
    reply.components += [
        *build_name_menus("Open…", WriteCommandId("gm encounter", "name"), page.items),
        Button("New encounter", OpenCommandFormId("gm encounter"), "primary"),
    ]
    return make_private_page(reply)


def build_encounter_warnings(context: CommandContext, foe_name: str) -> list[Reply]:
    """Return the private followup that lists the encounters using the deleted `foe_name`."""
    if not (names := encounters.list_encounters_using(context, foe_name)):
        return []
    listed_names = names[:NAMES_PER_PAGE]
    lines: list[Text] = [t"⚠ **Used in {format_count(len(names), 'encounter')}**", *listed_names]
    if len(names) > len(listed_names):
        lines.append(t"-# And {len(names) - len(listed_names)} more")
    menus = build_name_menus("Open…", WriteCommandId("gm encounter", "name"), listed_names)
    return [Reply(lines, [*menus], visibility="private")]


def build_reminder_list_reply(
    context: CommandContext, page_index: int, build_id: PageIdBuilder
) -> Reply:
    numbered_reminders = list(enumerate(sorted(reminders.get_reminders(context).items()), 1))
    page = Page.from_sequence(numbered_reminders, page_index, _EXCERPTS_PER_PAGE)
    lines: list[Text] = []
    components: list[Component] = []
    paused_options = []
    for position, (reminder_id, reminder) in page.items:
        state = "" if reminder.channel_id else " (paused)"
        text = format_excerpt(reminder.text, _MAX_EXCERPT_LENGTH)
        due_time = format_relative_time(reminder.due)
        lines.append(t"{position}. {due_time}{format_recurrence(reminder)}{state}: {text}")
        components.append(Button(f"Cancel {position}", CancelReminderId(reminder_id)))
        if not reminder.channel_id:
            label = f"{position}. {describe_tokens(reminder.text)}"
            paused_options.append(SelectOption(label, str(reminder_id)))
    if paused_options:
        components.append(Select("Resume one in this channel…", ResumeReminderId(), paused_options))
    reply = page.build_reply([t"**Reminders**", *(lines or ["None are set."])], build_id)
    new_button = Button("New reminder", OpenCommandFormId("gm remind"), "primary")
    reply.components = [*components, *reply.components, new_button]
    return make_private_page(reply)


def format_recurrence(reminder: Reminder) -> str:
    """Return the phrase that follows the due time of `reminder`, if it repeats."""
    if not (recurrence := reminder.recurrence):
        return ""
    zone_suffix = f" in {recurrence.zone_name}" if recurrence.interval.is_whole_days else ""
    return f", then {format_interval(recurrence)}{zone_suffix}"


def _format_note(note: Note) -> Text:
    secrecy = " (secret)" if note.is_secret else ""
    return t"**{note.name}**{secrecy} {format_excerpt(note.text, _MAX_EXCERPT_LENGTH)}"
