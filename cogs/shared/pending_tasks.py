"""What waits for the caller, with the button that deals with each task."""

from typing import NamedTuple

from bot.services import advancement, approvals, reminders, throw_requests, turns
from bot.services.context import CommandContext
from cogs.component_ids.character import LevelUpId
from cogs.component_ids.dispatch import ApprovalPageId, ReadCommandId, WriteCommandId
from cogs.component_ids.gm import AnswerRequestId
from cogs.ui.formatting import format_channel
from cogs.ui.reply import Button
from rules.markdown import Text, format_count


class PendingTask(NamedTuple):
    text: Text
    button: Button | None = None


def list_pending_tasks(context: CommandContext) -> list[PendingTask]:
    """Return the caller's turns, throws and levels, and what a GM has to decide."""
    channel_ids = turns.list_channels_awaiting_caller(context)
    tasks = [_build_turn_task(context, channel_id) for channel_id in channel_ids]
    for request_id, request in throw_requests.get_requests_awaiting_caller(context).items():
        button = Button("Throw", AnswerRequestId(request_id, is_for_everyone=False), "primary")
        tasks.append(PendingTask(t"A throw that the GM asked for: {request.throw_name}", button))
    for character_id, profile in context.roster.get_profiles().items():
        is_own = profile.owner_id == context.user_id and not profile.is_retired
        if is_own and advancement.can_level_up(context, context.roster[character_id]):
            button = Button("Level up", LevelUpId(character_id), "success")
            tasks.append(PendingTask(t"{profile.name} can level up", button))
    if request_count := len(approvals.get_decidable_requests(context)):
        button = Button("Review", ApprovalPageId(0), "primary")
        tasks.append(PendingTask(t"{format_count(request_count, 'request')} to approve", button))
    if context.is_gm and (paused_count := reminders.count_paused_reminders(context)):
        text = t"{format_count(paused_count, 'paused reminder')} to resume with /gm remind"
        tasks.append(PendingTask(text, Button("Reminders", WriteCommandId("gm remind"))))
    return tasks


def _build_turn_task(context: CommandContext, channel_id: int) -> PendingTask:
    if channel_id <= 0:
        return PendingTask(t"Your turn, in a fight that awaits /combat move")
    is_current_channel = channel_id == context.interaction.channel_id
    button = Button("Show the fight", ReadCommandId("combat show"), "primary")
    text = t"Your turn, in {format_channel(channel_id)}"
    return PendingTask(text, button if is_current_channel else None)
