"""The one error handler, for commands, buttons, menus and modals alike."""

import logging
import secrets
from collections.abc import Sequence

from discord import app_commands

from bot.errors import DuplicateInteractionError
from bot.services.errors import ChannelAccessError, NoCampaignError, NoCharacterError
from cogs.dispatch.corrections import CorrectableError
from cogs.dispatch.delivery import deliver_reply
from cogs.dispatch.expiry import ExpiredInteractionError
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS, START_CAMPAIGN_BUTTON
from cogs.ui.channel_access import build_access_reply, get_channel_access
from cogs.ui.command_mentions import insert_command_mentions
from cogs.ui.interactions import Interaction, format_outcome
from cogs.ui.reply import Button, Reply, build_private_reply
from rules.errors import BudgetExceededError, UserError

log = logging.getLogger(__name__)


async def handle_error(interaction: Interaction, error: Exception) -> None:
    """Tell the user of `error` in private. An unexpected one is logged with an id."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, DuplicateInteractionError | ExpiredInteractionError):
        return
    await deliver_reply(interaction, _build_error_reply(interaction, error))


def _build_error_reply(interaction: Interaction, error: Exception) -> Reply:
    match error:
        case ChannelAccessError():
            return build_access_reply(get_channel_access(interaction), str(error))
        case UserError() | BudgetExceededError():
            message = insert_command_mentions(str(error), interaction.client.command_ids)
            return build_private_reply(message, components=_list_remedies(error))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return build_private_reply(
                "That command has changed. Reload Discord, and try it again."
            )
    incident_id = secrets.token_hex(4)
    log.error("Error %s in interaction %d", incident_id, interaction.id, exc_info=error)
    return build_private_reply(
        t"Something went wrong at my end. {format_outcome(interaction)}",
        t"If it happens again, give the host this id: `{incident_id}`",
    )


def _list_remedies(error: Exception) -> Sequence[Button]:
    match error:
        case NoCampaignError():
            return [START_CAMPAIGN_BUTTON]
        case NoCharacterError():
            return CREATE_CHARACTER_BUTTONS
        case CorrectableError():
            return error.buttons
    return []
