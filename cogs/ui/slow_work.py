"""Work that is done in a worker process, outside any transaction."""

import time
from collections.abc import Awaitable, Callable

from bot.rate_limit import THREAD_TIME_WEIGHT, WORKER_TIME_WEIGHT
from bot.worker_pool import Lane
from cogs.ui.interactions import Interaction, get_tenant
from cogs.ui.responses import defer_if_slow
from rules.errors import BudgetExceededError

TIMEOUT_SECONDS = {Lane.SHORT: 2, Lane.FORECAST: 60, Lane.FILES: 60}


async def run_in_lane[T](
    interaction: Interaction, lane: Lane, work: Callable[[], Awaitable[T]]
) -> T:
    """Await `work` in a slot of `lane`, deferring the reply if need be, and charge for its time.

    Raises `BudgetExceededError` if a job in it times out, and `UserError` if a shutdown cancels it.
    """
    client = interaction.client
    tenant = get_tenant(interaction)

    async def run_reserved() -> T:
        async with client.workers.reserve_slot(lane, tenant):
            start_time = time.monotonic()
            try:
                return await work()
            except TimeoutError:
                raise BudgetExceededError(
                    f"That takes more than my {TIMEOUT_SECONDS[lane]} seconds to work out. "
                    "Ask for less."
                ) from None
            finally:
                seconds = time.monotonic() - start_time
                client.rate_limiter.charge_time(tenant.user_id, seconds * WORKER_TIME_WEIGHT)

    return await defer_if_slow(interaction, run_reserved())


async def run_reserved_job[T, *Args](
    interaction: Interaction, lane: Lane, job: Callable[[*Args], T], *arguments: *Args
) -> T:
    """Return `job(*arguments)`, computed in a worker. The caller must hold a slot of `lane`."""
    return await interaction.client.workers.run_job(TIMEOUT_SECONDS[lane], job, *arguments)


async def run_job[T, *Args](
    interaction: Interaction, lane: Lane, job: Callable[[*Args], T], *arguments: *Args
) -> T:
    """Return `job(*arguments)`, computed in a worker once a slot of `lane` is free."""
    return await run_in_lane(
        interaction, lane, lambda: run_reserved_job(interaction, lane, job, *arguments)
    )


async def scrub_erased_bytes(interaction: Interaction) -> None:
    """Clear what the user has erased from the files, and charge them for the writer's time."""
    seconds = await interaction.client.store.scrub_file()
    interaction.client.rate_limiter.charge_time(interaction.user.id, seconds * THREAD_TIME_WEIGHT)
