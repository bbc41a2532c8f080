"""The replies of /gm remind, and their components."""

from bot.models import Reminder
from bot.services import reminders
from bot.services.context import CommandContext
from bot.services.house_rules import TIME_ZONE
from bot.services.reminders import ReminderResult, ScheduleRequest, ZoneRequest
from bot.times.schedules import format_schedule
from bot.times.zones import COMMON_ZONE_NAMES
from cogs.component_ids.gm import (
    CancelReminderId,
    OpenReminderZoneId,
    ReminderPageId,
    ReminderTimeId,
    ReminderZoneId,
    ResumeReminderId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.gm_lists import build_reminder_list_reply, format_recurrence
from cogs.ui.formatting import format_relative_time
from cogs.ui.reply import (
    Button,
    Modal,
    Reply,
    Select,
    SelectOption,
    UsedComponents,
    build_private_reply,
)
from rules.core.house_rules import MAX_SETTING_LENGTH
from rules.core.wizard import TextField
from rules.markdown import Markup, Text, format_free_text


class ReminderCog(BaseCog):
    @read_component(ReminderPageId)
    def on_page_click(self, context: CommandContext, button: ReminderPageId) -> Reply:
        return build_reminder_list_reply(context, button.page_index, ReminderPageId)

    @read_component(OpenReminderZoneId)
    def on_other_zone_click(self, context: CommandContext, button: OpenReminderZoneId) -> Modal:
        reminders.get_draft(context, button.draft_id)
        field = TextField(
            "City or time zone", "Madrid, EST or UTC+2", max_length=MAX_SETTING_LENGTH
        )
        return Modal("The campaign's time zone", ReminderZoneId(button.draft_id), [field])

    @write_component(ReminderZoneId)
    def on_zone_submit(self, context: CommandContext, component: ReminderZoneId) -> Reply:
        zone_text = context.interaction.submitted_values[0]
        result = reminders.submit_zone(context, component.draft_id, zone_text)
        zone_name = TIME_ZONE.format_setting(context.campaign.house_rules)
        zone_line = t"**House rule: {TIME_ZONE.name} is now {zone_name}**"
        reply = build_reminder_reply(result)
        # The first line is the journal's summary, so it must describe a change.
        reply.lines.insert(1 if isinstance(result, Reminder) else 0, zone_line)
        return reply

    @write_component(ReminderTimeId)
    def on_time_select(self, context: CommandContext, menu: ReminderTimeId) -> Reply:
        time_text = context.interaction.submitted_values[0]
        return build_reminder_reply(reminders.submit_time(context, menu.draft_id, time_text))

    @write_component(ResumeReminderId)
    def on_resume_select(self, context: CommandContext, _: ResumeReminderId) -> Reply:
        reminder = reminders.resume_reminder(context, int(context.interaction.submitted_values[0]))
        text = format_free_text(reminder.text)
        headline = t"**Reminder set** for {_format_due_time(reminder)}, here: {text}"
        return Reply([headline], subjects=[reminder])

    @write_component(CancelReminderId)
    def on_cancel_click(self, context: CommandContext, button: CancelReminderId) -> Reply:
        reminder = reminders.cancel_reminder(context, button.reminder_id)
        text = format_free_text(reminder.text)
        return Reply(
            [t"**Reminder cancelled**: {text}"],
            subjects=[reminder],
            used_components=UsedComponents.CLICKED,
        )


def build_reminder_reply(result: ReminderResult) -> Reply:
    """Return the confirmation of a new reminder, or the question that its draft waits for."""
    match result:
        case ZoneRequest(draft_id):
            options = [SelectOption(name, name) for name in COMMON_ZONE_NAMES]
            return build_private_reply(
                t"**Which time zone is this campaign in?** I'll then set the reminder.",
                components=[
                    Select("Choose a zone…", ReminderZoneId(draft_id), options),
                    Button("Another zone", OpenReminderZoneId(draft_id)),
                ],
            )
        case ScheduleRequest(draft_id, schedules):
            options = [SelectOption(text, text) for text in map(format_schedule, schedules)]
            return build_private_reply(
                t"**Which time do you mean?** The reminder is not set yet.",
                components=[Select("Choose a time…", ReminderTimeId(draft_id), options)],
            )
        case Reminder():
            text = format_free_text(result.text)
            headline = t"**Reminder set** for {_format_due_time(result)}: {text}"
            return Reply([headline], subjects=[result])


def _format_due_time(reminder: Reminder) -> Text:
    full_time = Markup(f"<t:{reminder.due}:F>")
    return t"{full_time} ({format_relative_time(reminder.due)}){format_recurrence(reminder)}"
