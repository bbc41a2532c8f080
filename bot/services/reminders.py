"""Reminders that the GM sets, and those for players who are holding up a turn or a request."""

from dataclasses import dataclass
from datetime import tzinfo

from bot.models import IdleReminderTimer, Reminder, ReminderDraft
from bot.services.context import CommandContext
from bot.services.errors import ChannelAccessError
from bot.services.house_rules import IDLE_REMINDER_HOURS, TIME_ZONE, change_setting
from bot.services.targets import resolve_targets_or_party
from bot.times.durations import SECONDS_PER_HOUR
from bot.times.parsing import Interpretation, parse_english_time, parse_exact_time
from bot.times.schedules import Schedule, get_next_due
from rules.core.game import Game
from rules.core.name_matching import normalize_whitespace, validate_length
from rules.errors import UserError

MAX_REMINDER_LENGTH = 500


@dataclass(frozen=True, slots=True)
class ZoneRequest:
    """A draft's time is local, and the campaign has no time zone."""

    draft_id: int


@dataclass(frozen=True, slots=True)
class ScheduleRequest:
    """A draft's time is ambiguous, so the GM must choose one of `schedules`."""

    draft_id: int
    schedules: list[Schedule]


type ReminderResult = Reminder | ZoneRequest | ScheduleRequest


def get_reminders(context: CommandContext) -> dict[int, Reminder]:
    """Return the campaign's reminders by id. Raises `UserError` unless the caller is a GM."""
    context.permissions.require_gm("set a reminder")
    return {int(key): reminder for key, reminder in context.records.get_all(Reminder).items()}


def count_paused_reminders(context: CommandContext) -> int:
    """Return how many reminders have no channel. Raises `UserError` unless the caller is a GM."""
    return sum(1 for reminder in get_reminders(context).values() if not reminder.channel_id)


def create_reminder(
    context: CommandContext, time_text: str | None, text: str | None, character_names: str | None
) -> ReminderResult:
    """Store a reminder for the owners of `character_names`, or for every player.

    If `time_text` needs an answer from the GM, store a draft instead. Raises `UserError`.
    """
    context.permissions.require_gm("set a reminder")
    if not (time_text and text):
        raise UserError("Give both when, and the text.")
    user_ids = []
    for character in resolve_targets_or_party(context, character_names) if character_names else ():
        if not character.profile.owner_id:
            raise UserError("Name only players' characters.")
        user_ids.append(character.profile.owner_id)
    draft = ReminderDraft(
        draft_id=context.interaction.interaction_id,
        time_text=normalize_whitespace(time_text),
        text=validate_length(text, "A reminder", MAX_REMINDER_LENGTH),
        user_ids=list(dict.fromkeys(user_ids)),
    )
    return _submit_draft(context, draft)


def get_draft(context: CommandContext, draft_id: int) -> ReminderDraft:
    """Return the caller's draft. Raises `UserError` unless it has `draft_id`, or for a non-GM."""
    context.permissions.require_gm("set a reminder")
    draft = context.records.get(ReminderDraft, _build_draft_key(context))
    if not draft or draft.draft_id != draft_id:
        raise UserError("That reminder is already set, or you have started another since.")
    return draft


def submit_zone(context: CommandContext, draft_id: int, zone_text: str) -> ReminderResult:
    """Set the campaign's time zone, and resubmit the caller's draft. Raises `UserError`."""
    draft = _pop_draft(context, draft_id)
    change_setting(context, TIME_ZONE.name, zone_text)
    return _submit_draft(context, draft)


def submit_time(context: CommandContext, draft_id: int, time_text: str) -> ReminderResult:
    """Resubmit the caller's draft with `time_text` as its time. Raises `UserError`."""
    draft = _pop_draft(context, draft_id)
    return _submit_draft(context, draft.model_copy(update={"time_text": time_text}))


def resume_reminder(context: CommandContext, reminder_id: int) -> Reminder:
    """Have a paused reminder posted in the interaction's channel, without any missed repeats."""
    reminder = _get_reminder(context, reminder_id)
    _require_posting_access(context)
    reminder.channel_id = context.interaction.channel_id
    if reminder.recurrence:
        reminder.due = get_next_due(reminder.recurrence, context.interaction.timestamp)
    return reminder


def cancel_reminder(context: CommandContext, reminder_id: int) -> Reminder:
    """Delete and return a reminder. Raises `UserError` if it is gone, or for a non-GM."""
    reminder = _get_reminder(context, reminder_id)
    context.records.delete(Reminder, reminder_id)
    return reminder


def schedule_idle_reminder(context: CommandContext, channel_id: int, request_id: int = 0) -> None:
    """Restart the timer of a throw request or, by default, of the turn in a channel's combat."""
    if hours := IDLE_REMINDER_HOURS.get_value(context.campaign.house_rules):
        timer = IdleReminderTimer(
            due=context.interaction.timestamp + hours * SECONDS_PER_HOUR,
            guild_id=context.interaction.guild_id,
            channel_id=channel_id,
            request_id=request_id,
        )
        context.records.put(timer, request_id or channel_id)


def _submit_draft(context: CommandContext, draft: ReminderDraft) -> ReminderResult:
    """Store `draft` as a reminder or, if its time needs an answer, as the caller's draft."""
    if len(get_reminders(context)) >= Reminder.max_count:
        raise UserError(
            f"A campaign can have {Reminder.max_count} reminders waiting. Cancel one first."
        )
    _require_posting_access(context)
    interpretation = _interpret_time(context, draft.time_text)
    if not interpretation or interpretation.is_ambiguous:
        context.records.put(draft, _build_draft_key(context))
        if interpretation:
            return ScheduleRequest(draft.draft_id, interpretation.schedules)
        return ZoneRequest(draft.draft_id)
    [schedule] = interpretation.schedules
    reminder = Reminder(
        due=schedule.due,
        guild_id=context.interaction.guild_id,
        channel_id=context.interaction.channel_id,
        text=draft.text,
        user_ids=draft.user_ids,
        recurrence=schedule.recurrence,
    )
    return context.records.put(reminder, context.records.allocate_id())


def _interpret_time(context: CommandContext, text: str) -> Interpretation | None:
    now = context.interaction.timestamp
    zone = TIME_ZONE.get_value(context.campaign.house_rules)
    if schedule := parse_exact_time(text, now, zone):
        return Interpretation([schedule])
    return context.run_in_worker(_parse_in_worker, text, now, zone)


def _parse_in_worker(_: Game, text: str, now: int, zone: tzinfo | None) -> Interpretation | None:
    return parse_english_time(text, now, zone)


def _pop_draft(context: CommandContext, draft_id: int) -> ReminderDraft:
    draft = get_draft(context, draft_id)
    context.records.delete(ReminderDraft, _build_draft_key(context))
    return draft


def _build_draft_key(context: CommandContext) -> str:
    return f"reminder/{context.user_id}"


def _get_reminder(context: CommandContext, reminder_id: int) -> Reminder:
    context.permissions.require_gm("change a reminder")
    if not (reminder := context.records.get(Reminder, reminder_id)):
        raise UserError("That reminder has already fired, or been cancelled.")
    return reminder


def _require_posting_access(context: CommandContext) -> None:
    if not context.interaction.access.can_post:
        raise ChannelAccessError("I can't post here, so the reminder is not set")
