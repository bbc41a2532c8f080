"""The stored list of a campaign's messages that are edited when the campaign changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.models import LiveMessage, LiveMessages
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.store import Store, Transaction
from bot.tenant import Tenant
from rules.core.campaign import Campaign
from rules.dice import roll_system_dice

MAX_LIVE_MESSAGES = 10
"""The newest message of each view stays live, and so do pinned ones, up to this many in all."""

type ViewBuilder[T] = Callable[[CommandContext, str], T]
"""Returns what the message with a given `refresh_id` shows now."""


def has_live_messages(context: CommandContext, campaign_id: int) -> bool:
    """Return whether the campaign `campaign_id` has any message to refresh."""
    return context.transaction.records.get(campaign_id, LiveMessages) is not None


@dataclass(frozen=True, slots=True)
class LiveMessageRepository:
    """The live messages of one campaign. Views are built for no user, so they hold no secret."""

    store: Store
    campaign_id: int
    guild_id: int

    async def add_message(
        self, message: LiveMessage, tenant: Tenant, compute_digest: ViewBuilder[int]
    ) -> bool:
        """Store `message`, and return whether the campaign's messages need refreshing now."""

        def add_and_compare(transaction: Transaction) -> bool:
            records = transaction.records
            live = records.get(self.campaign_id, LiveMessages)
            live = live or records.put(self.campaign_id, LiveMessages())
            others = (other for other in live.messages if other.message_id != message.message_id)
            live.messages = [*others, message]
            # The campaign may have changed while the message was being sent.
            is_stale = self._build_view(transaction, message, compute_digest) != message.digest
            return is_stale or len(live.messages) > MAX_LIVE_MESSAGES

        return await self.store.write(add_and_compare, tenant=tenant)

    async def build_views[T](self, build_view: ViewBuilder[T]) -> list[tuple[LiveMessage, T]]:
        """Return each live message, oldest first, with its view. A repeated view is built once."""

        def build_all(transaction: Transaction) -> list[tuple[LiveMessage, T]]:
            live = transaction.records.get(self.campaign_id, LiveMessages) or LiveMessages()
            newest_messages = {message.refresh_id: message for message in live.messages}
            views = {
                refresh_id: self._build_view(transaction, message, build_view)
                for refresh_id, message in newest_messages.items()
            }
            return [(message, views[message.refresh_id]) for message in live.messages]

        return await self.store.read(build_all, Tenant(self.guild_id, self.guild_id))

    async def save_digests(self, digests: Mapping[int, int | None]) -> None:
        """Store the new digest of each message, by id. None means that it is no longer live."""

        def update_messages(transaction: Transaction) -> None:
            if not (live := transaction.records.get(self.campaign_id, LiveMessages)):
                return
            live.messages = [
                message.model_copy(update={"digest": digest})
                for message in live.messages
                if (digest := digests.get(message.message_id, message.digest)) is not None
            ]
            if not live.messages:
                transaction.records.delete(self.campaign_id, LiveMessages)

        await self.store.write(update_messages)

    def _build_view[T](
        self, transaction: Transaction, message: LiveMessage, build_view: ViewBuilder[T]
    ) -> T:
        interaction = InteractionInfo.for_system(self.guild_id, message.channel_id)
        context = CommandContext(transaction, interaction, roll_system_dice)
        campaign_exists = transaction.records.get(self.campaign_id, Campaign) is not None
        context.switch_campaign(self.campaign_id if campaign_exists else None)
        return build_view(context, message.refresh_id)
