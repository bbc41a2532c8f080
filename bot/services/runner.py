"""Running a function in a transaction, with a `CommandContext`, at the cost of its user."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass

from bot.budget import limit_cpu_time
from bot.rate_limit import THREAD_TIME_WEIGHT, RateLimiter
from bot.services.context import CommandContext, WorkerResult
from bot.services.interaction import InteractionInfo
from bot.store import Store, Transaction
from rules.dice import DiceRoller


@dataclass(frozen=True, slots=True)
class CommandRunner:
    store: Store
    dice: DiceRoller
    rate_limiter: RateLimiter

    async def run_read_only[T](
        self,
        interaction: InteractionInfo,
        function: Callable[[CommandContext], T],
        *,
        worker_result: WorkerResult | None = None,
        is_autocomplete: bool = False,
    ) -> T:
        """Return `function(context)`, run on a reader connection that sees committed state."""
        work = self._build_work(interaction, function, worker_result, is_autocomplete)
        return await self.store.read(work, interaction.tenant)

    async def run_and_commit[T](
        self,
        interaction: InteractionInfo,
        function: Callable[[CommandContext], T],
        *,
        worker_result: WorkerResult | None = None,
        is_first_write: bool = True,
    ) -> T:
        """Return `function(context)`, once all of its changes are on the disk.

        With `is_first_write`, raises `DuplicateInteractionError` for a repeated `interaction`.
        """
        work = self._build_work(interaction, function, worker_result, is_autocomplete=False)
        interaction_id = interaction.interaction_id if is_first_write else None
        return await self.store.write(work, interaction_id, interaction.tenant)

    def _build_work[T](
        self,
        interaction: InteractionInfo,
        function: Callable[[CommandContext], T],
        worker_result: WorkerResult | None,
        is_autocomplete: bool,
    ) -> Callable[[Transaction], T]:
        """Return a function for the database's thread, whose time is charged to the user."""
        user_id = interaction.user_id

        def run_metered(transaction: Transaction) -> T:
            self.rate_limiter.check_debt(user_id, is_autocomplete=is_autocomplete)
            start_time = time.thread_time()
            try:
                dice = limit_cpu_time(self.dice)
                with CommandContext(transaction, interaction, dice, worker_result) as context:
                    return function(context)
            except Exception as error:
                traceback.clear_frames(error.__traceback__)  # or their locals outlive the command
                raise
            finally:
                seconds = (time.thread_time() - start_time) * THREAD_TIME_WEIGHT
                self.rate_limiter.charge_time(user_id, seconds, is_autocomplete=is_autocomplete)

        return run_metered
