"""Refreshing the private page from which a change was made."""

from bot.client import Skillthrow
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from cogs.dispatch.dispatcher import get_dispatcher
from cogs.ui.reply import Reply, Response


def attach_source_page(
    bot: Skillthrow, context: CommandContext, response: Response, source_id: str
) -> None:
    """Make `response` rebuild the clicked message with the handler of `source_id`, if given.

    Raises `StaleComponentError` unless that handler only reads.
    """
    if not (source_id and isinstance(response, Reply)):
        return
    call = get_dispatcher(bot).router.resolve_call(source_id)
    if call.handler.is_write or not isinstance(page := call(context), Reply):
        raise StaleComponentError
    page.refreshes_live_messages = response.refreshes_live_messages
    response.panel = page
