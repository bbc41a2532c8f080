"""Reading a file that a user has attached."""

from collections.abc import Awaitable, Callable

import discord

from bot.worker_pool import Lane
from cogs.ui.interactions import Interaction
from cogs.ui.responses import DELIVERY_ERRORS
from cogs.ui.slow_work import run_in_lane, run_reserved_job
from rules.errors import UserError


async def process_attachment[T, *Args](
    interaction: Interaction,
    attachment: discord.Attachment,
    max_bytes: int,
    job: Callable[[bytes, *Args], T],
    *arguments: *Args,
    use_result: Callable[[T], Awaitable[None]] | None = None,
) -> T:
    """Return `job(content, *arguments)`, computed in a worker. Raises `UserError` past `max_bytes`.

    The download and `use_result` hold the worker's slot too, so that few files are in memory.
    """
    if attachment.size > max_bytes:
        raise UserError(f"That file is too big. It can be {max_bytes / 1_000_000:g} MB at most.")

    async def download_and_process() -> T:
        try:
            content = await attachment.read()
        except DELIVERY_ERRORS:
            raise UserError("Discord would not give me that file. Attach it again.") from None
        result = await run_reserved_job(interaction, Lane.FILES, job, content, *arguments)
        if use_result:
            await use_result(result)
        return result

    return await run_in_lane(interaction, Lane.FILES, download_and_process)
