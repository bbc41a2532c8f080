"""From an interaction to its reply: one handler, one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import discord
from discord.ext import commands

from bot.budget import WorkerRequiredError
from bot.client import Skillthrow
from bot.journal import JournalEntry
from bot.services import retention
from bot.services.context import CommandContext, WorkerResult
from bot.services.errors import StaleComponentError
from bot.services.history import list_toggled_requests
from bot.services.live_messages import has_live_messages
from bot.times.durations import SECONDS_PER_DAY
from bot.worker_pool import Lane
from cogs.dispatch.delivery import deliver_modal, deliver_reply
from cogs.dispatch.entry_messages import EntryMessageTracker
from cogs.dispatch.errors import handle_error
from cogs.dispatch.expiry import ExpiryGuard
from cogs.dispatch.finalization import FinalizedResponse, finalize_response
from cogs.dispatch.handlers import BaseCog, ComponentHandler, ComponentRouter
from cogs.dispatch.live_messages import LiveMessageUpdater
from cogs.dispatch.secret_options import has_secret_options
from cogs.ui.channel_access import is_user_install_only
from cogs.ui.components import get_campaign_tag, split_custom_id
from cogs.ui.interactions import Interaction, build_interaction_info, get_state
from cogs.ui.reply import Modal, Reply, Response
from cogs.ui.slow_work import run_job
from rules.dice.limits import MAX_SIDES

type HandlerFunction = Callable[[CommandContext], Response]


@dataclass(frozen=True, slots=True)
class _HandlerResult:
    """What is known inside the transaction, and is needed after it."""

    finalized: FinalizedResponse
    campaign_id: int | None
    needs_refresh: bool
    has_secret_options: bool
    toggled_entries: list[JournalEntry]


class DispatcherCog(BaseCog):
    """Routes components to their handlers, and holds the state of the messages that it edits."""

    def __init__(self, bot: Skillthrow) -> None:
        super().__init__(bot)
        self.live_messages = LiveMessageUpdater(bot, lambda: self.router)
        self.entry_messages = EntryMessageTracker(bot)
        self.expiry_guard = ExpiryGuard()
        self._activity_times: dict[int, int] = {}
        """When activity was last recorded for each guild that lacks the bot user."""

    @cached_property
    def router(self) -> ComponentRouter:
        return ComponentRouter(self.index_handlers(ComponentHandler))

    async def cog_load(self) -> None:
        self.bot.tree.error(handle_error)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._activity_times.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Handle a button, a menu or a modal. The command tree handles everything else."""
        if not (custom_id := cast("dict[str, str]", interaction.data).get("custom_id")):
            return
        campaign_tag, encoded_id = split_custom_id(custom_id)
        try:
            call = self.router.resolve_call(encoded_id)

            def call_if_current(context: CommandContext) -> Response:
                if campaign_tag and campaign_tag != get_campaign_tag(context.campaign_id):
                    raise StaleComponentError
                return call(context)

            await run_handler(interaction, call_if_current, is_write=call.handler.is_write)
        except Exception as error:
            await handle_error(interaction, error)

    async def admit_interaction(self, interaction: Interaction) -> None:
        """Apply the rate limit, and record that the guild is in use. Later calls do nothing."""
        state = get_state(interaction)
        if state.is_admitted:
            return
        self.bot.in_flight.track_current_task()
        self.bot.rate_limiter.admit_action(
            interaction.user.id, is_autocomplete=_is_autocomplete(interaction)
        )
        state.is_admitted = True
        guild_id = interaction.guild_id
        if not guild_id or self.bot.has_bot_user(guild_id):
            return
        now = int(interaction.created_at.timestamp())
        is_recorded = now - self._activity_times.get(guild_id, 0) < SECONDS_PER_DAY
        if not (is_recorded or is_user_install_only(interaction)):
            await retention.record_activity_without_bot(self.bot.store, guild_id, now)
            self._activity_times[guild_id] = now


def get_dispatcher(bot: Skillthrow) -> DispatcherCog:
    return cast("DispatcherCog", bot.get_cog(DispatcherCog.__cog_name__))


async def run_query[T](interaction: Interaction, query: Callable[[CommandContext], T]) -> T:
    """Return `query(context)`, which only reads, without replying."""
    await get_dispatcher(interaction.client).admit_interaction(interaction)
    return await interaction.client.runner.run_read_only(
        build_interaction_info(interaction), query, is_autocomplete=_is_autocomplete(interaction)
    )


async def run_write[T](
    interaction: Interaction,
    function: Callable[[CommandContext], T],
    worker_result: WorkerResult | None = None,
) -> T:
    """Commit `function(context)` without replying, for an interaction that has been admitted.

    The first write raises `DuplicateInteractionError` if the interaction was handled before,
    and `ExpiredInteractionError` if it can no longer be answered.
    """
    state = get_state(interaction)
    is_first_write = not state.has_written
    if is_first_write:
        await get_dispatcher(interaction.client).expiry_guard.require_unexpired(interaction)
    state.has_written = True
    return await interaction.client.runner.run_and_commit(
        build_interaction_info(interaction),
        function,
        worker_result=worker_result,
        is_first_write=is_first_write,
    )


async def run_handler(
    interaction: Interaction, handler: HandlerFunction, *, is_write: bool = True
) -> None:
    """Run `handler` in a transaction, journal what it did, and send its response."""
    dispatcher = get_dispatcher(interaction.client)
    await dispatcher.admit_interaction(interaction)
    try:
        result = await _run_transaction(interaction, handler, None, is_write=is_write)
    except WorkerRequiredError as error:
        high_digit, low_digit = interaction.client.dice(2, MAX_SIDES)
        seed = high_digit * MAX_SIDES + low_digit
        return_value = await run_job(interaction, Lane.SHORT, error.call.run_seeded, seed)
        worker_result = error.call, return_value
        result = await _run_transaction(interaction, handler, worker_result, is_write=is_write)
    state = get_state(interaction)
    state.is_stored = is_write
    state.is_change = result.finalized.is_change
    state.has_secret_options = result.has_secret_options
    if result.campaign_id and result.needs_refresh and not result.finalized.edits_card:
        dispatcher.live_messages.schedule_refresh(interaction, result.campaign_id)
    response = result.finalized.response
    if isinstance(response, Modal):
        await deliver_modal(interaction, response)
    else:
        await _send_replies(interaction, dispatcher, response, result)


def _is_autocomplete(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.autocomplete


async def _run_transaction(
    interaction: Interaction,
    handler: HandlerFunction,
    worker_result: WorkerResult | None,
    *,
    is_write: bool,
) -> _HandlerResult:
    is_command = interaction.type is discord.InteractionType.application_command
    options = vars(interaction.namespace) if is_command else {}

    def run_and_finalize(context: CommandContext) -> _HandlerResult:
        initial_campaign_id = context.campaign_id
        finalized = finalize_response(context, handler(context), is_write=is_write)
        campaign_id = context.campaign_id or initial_campaign_id
        needs_refresh = bool(
            finalized.is_change and campaign_id and has_live_messages(context, campaign_id)
        )
        return _HandlerResult(
            finalized,
            campaign_id,
            needs_refresh,
            has_secret_options(context, options),
            list_toggled_requests(context),
        )

    if is_write:
        return await run_write(interaction, run_and_finalize, worker_result)
    return await interaction.client.runner.run_read_only(
        build_interaction_info(interaction), run_and_finalize, worker_result=worker_result
    )


async def _send_replies(
    interaction: Interaction, dispatcher: DispatcherCog, first_reply: Reply, result: _HandlerResult
) -> None:
    """Send `first_reply` and its followups, and keep track of the public messages to edit later."""
    campaign_id = result.campaign_id
    channel_id = interaction.channel_id or 0
    entry_messages = dispatcher.entry_messages
    live_messages = dispatcher.live_messages
    clicked = interaction.message
    if campaign_id and first_reply.source_entry_number and clicked and not clicked.flags.ephemeral:
        entry_messages.add_message(
            campaign_id, first_reply.source_entry_number, channel_id, clicked.id
        )
    for reply in first_reply, *first_reply.followups:
        message_id = await deliver_reply(interaction, reply)
        if campaign_id and clicked and reply is first_reply and result.finalized.edits_card:
            if not get_state(interaction).has_reported_failure:
                await live_messages.record_edit(interaction, campaign_id, clicked.id, reply)
                message_id = None
            # Refreshing only now avoids a second edit with the same content.
            live_messages.schedule_refresh(interaction, campaign_id)
        if not campaign_id or not message_id or reply.is_private:
            continue
        if reply.refresh_id:
            await live_messages.add_message(interaction, campaign_id, message_id, reply)
        entry = result.finalized.entry
        if not entry or entry.notation or not reply.request:
            continue
        # A followup with automatic turns has another entry.
        if reply is first_reply or reply.request.serialize() == entry.request:
            entry_messages.add_message(entry.scope, entry.number, channel_id, message_id)
    if campaign_id:
        await entry_messages.update_messages(campaign_id, result.toggled_entries)
