"""The records of the campaign that an interaction takes place in."""

from functools import cached_property

from bot.services.channel_access import Installation
from bot.services.errors import NoCampaignError, NotInstalledError
from bot.services.interaction import InteractionInfo
from bot.store import Transaction
from bot.store.inventory import StoredStacks
from bot.store.records import build_record_key
from rules.core.campaign import Campaign
from rules.core.models import Record
from rules.errors import UserError

NOT_IN_GUILD_MESSAGE = "Campaigns are played in a server. Here you can /roll."


class CampaignRecords:
    """Every method raises `UserError` if there is no campaign.

    A record that is returned can be mutated, and is saved with the next journal entry.
    """

    def __init__(self, transaction: Transaction, interaction: InteractionInfo) -> None:
        self._transaction = transaction
        self._interaction = interaction

    @cached_property
    def campaign_id(self) -> int | None:
        """The campaign of the interaction's thread or else of its channel, if there is one."""
        interaction = self._interaction
        return self._transaction.find_campaign_id(
            interaction.guild_id, interaction.channel_id, interaction.parent_channel_id
        )

    def require_campaign_id(self) -> int:
        if self.campaign_id:
            return self.campaign_id
        if not self._interaction.guild_id:
            raise UserError(NOT_IN_GUILD_MESSAGE)
        if self._interaction.access.installation is Installation.USER_ONLY:
            raise NotInstalledError
        raise NoCampaignError("This channel has no campaign. Start one, and you are its GM.")

    @cached_property
    def campaign(self) -> Campaign:
        campaign = self.get(Campaign)
        assert campaign, f"campaign {self.campaign_id} is linked to a channel, but does not exist"
        return campaign

    def switch_campaign(self, campaign_id: int | None) -> None:
        """Use `campaign_id` instead of the channel's campaign, until `clear_cache` is called."""
        self.clear_cache()
        self.campaign_id = campaign_id

    def clear_cache(self) -> None:
        for name in "campaign_id", "campaign":
            self.__dict__.pop(name, None)

    def get[R: Record](self, record_type: type[R], key: object = "") -> R | None:
        return self._transaction.records.get(self.require_campaign_id(), record_type, key)

    def get_all[R: Record](self, record_type: type[R]) -> dict[str, R]:
        """Return every record of `record_type`, by key."""
        return self._transaction.records.get_all(self.require_campaign_id(), record_type)

    def get_or_create[R: Record](self, record_type: type[R], key: object = "") -> R:
        """Return a record, which is created with its defaults if it does not exist."""
        return self.get(record_type, key) or self.put(record_type(), key)

    def list_ids(self, record_type: type[Record]) -> list[int]:
        """Return the key of every record of `record_type`, whose keys are integers."""
        return [int(key) for key in self.get_all(record_type)]

    def put[R: Record](self, record: R, key: object = "") -> R:
        return self._transaction.records.put(self.require_campaign_id(), record, key)

    def delete(self, record_type: type[Record], key: object = "") -> None:
        self._transaction.records.delete(self.require_campaign_id(), record_type, key)

    def delete_oldest(self, record_type: type[Record], kept_count: int) -> None:
        """Delete all records of `record_type` except the `kept_count` with the highest ids."""
        for record_id in sorted(self.list_ids(record_type))[:-kept_count]:
            self.delete(record_type, record_id)

    def add_dependency(self, record_type: type[Record], key: object) -> None:
        """Prevent undoing the creation of a record while the current change stands."""
        self._transaction.records.add_dependency(self.require_campaign_id(), record_type, key)

    def allocate_id(self) -> int:
        """Return an id that the campaign has never used."""
        return self._transaction.records.allocate_id(self.require_campaign_id())

    def get_stacks(
        self, holder_type: type[Record], holder_id: int, *, is_secret: bool = False
    ) -> StoredStacks:
        """Return the items of a character or a container. Secret moves stay out of the ledger."""
        holder = build_record_key(holder_type, holder_id)
        return self._transaction.get_stacks(self.require_campaign_id(), holder, is_secret=is_secret)
