"""Records that belong to the bot and not to any game."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.times.schedules import Recurrence
from rules.core.bounds import Bounds, Identifier
from rules.core.combat_state import ChannelKey, Side
from rules.core.models import Record, StoredModel
from rules.core.wizard import WizardProgress
from rules.dice.limits import MAX_NOTATION_LENGTH


class ChannelCampaignLink(Record):
    """The campaign that a channel plays. Stored in the guild's scope, by channel id."""

    kind = "channel"

    max_count = 25_000

    campaign_id: Identifier = Field(alias="campaign")


class Macro(Record):
    """A named roll. Stored in the user's scope, by name."""

    kind = "macro"
    max_count = 100

    notation: Annotated[str, Bounds(max_length=MAX_NOTATION_LENGTH)] = Field(alias="dice")


class LiveMessage(StoredModel):
    """A message that is edited when the campaign changes."""

    refresh_id: str = Field(alias="topic")
    """The encoded id of the component handler that builds its content."""
    channel_id: Identifier = Field(alias="channel")
    message_id: Identifier = Field(alias="message")
    digest: Identifier
    """A checksum of its content, so that an edit that would change nothing is not sent."""


class LiveMessages(Record):
    """A campaign's live messages, oldest first."""

    kind = "boards"
    is_journalled = False

    messages: Annotated[list[LiveMessage], Bounds(max_items=1_000)] = Field(
        default_factory=list, alias="live"
    )


class CommandSyncState(Record):
    """A digest of the commands that were last synced. Stored in the application's scope."""

    kind = "registration"
    is_journalled = False

    digest: str


class GuildCampaignLink(Record):
    """A guild's campaign, active or archived. Stored in the guild's scope, by campaign id."""

    kind = "listing"
    max_count = 500


class Reminder(Record):
    """A message to post later. Like every "timer" kind it has a `due`."""

    kind = "timer.reminder"
    max_count = 20

    due: Identifier
    guild_id: Identifier = Field(alias="guild")
    channel_id: Identifier = Field(alias="channel")
    """0 while it is paused, after an import or if its channel has rejected it."""
    text: str
    user_ids: list[Identifier] = Field(default_factory=list, alias="users")
    """The users to ping. If empty, every player is pinged."""
    recurrence: Recurrence | None = None
    """If set, firing advances `due` instead of deleting the reminder."""

    @property
    def is_gm_only(self) -> bool:
        return True


class ReminderDraft(Record):
    """A reminder that waits for the campaign's time zone, or for a choice between readings."""

    kind = "draft"
    is_journalled = False

    draft_id: Identifier = Field(alias="id")
    """Distinguishes it from the user's earlier drafts, whose components may still be shown."""
    time_text: str = Field(alias="when")
    text: str
    user_ids: list[Identifier] = Field(default_factory=list, alias="users")


class IdleReminderTimer(Record):
    """When to ping the users that a turn or a throw request is waiting for."""

    kind = "timer.nudge"
    is_journalled = False

    due: Identifier
    guild_id: Identifier = Field(alias="guild")
    channel_id: ChannelKey = Field(alias="channel")
    request_id: Identifier = Field(default=0, alias="request")
    """The awaited throw request, or 0 for the turn in the channel's combat."""


class GuildDeletionTimer(Record):
    """When to erase a guild that has removed the bot. Stored in the guild's scope."""

    kind = "timer.departure"
    is_journalled = False

    due: Identifier


class InactivityTimer(Record):
    """When to erase a guild that has the app but no bot user, so that no removal is reported."""

    kind = "timer.inactivity"
    is_journalled = False

    due: Identifier


class PurgeTimer(Record):
    """When to delete the rows of the unlinked scope that is its key. Stored in `GLOBAL_SCOPE`."""

    kind = "timer.purge"
    is_journalled = False

    due: Identifier


class PendingCompaction(Record):
    """Marks that erased bytes may remain in the file's free pages. Stored in `GLOBAL_SCOPE`."""

    kind = "compaction"
    is_journalled = False


class ThrowRequest(Record):
    """A throw that the GM has asked for."""

    kind = "request"
    max_count = 10

    throw_name: str = Field(alias="what")
    modifier: int = 0
    difficulty: int | None = None
    is_secret: bool = Field(default=False, alias="secret")
    character_ids: list[Identifier] = Field(alias="characters")


class RequestAnswers(Record):
    """The throws made for the request with the same key. Undo leaves them, as it leaves dice."""

    kind = "request.answers"
    is_journalled = False

    entry_numbers: dict[int, Identifier] = Field(default_factory=dict, alias="entries")
    """The journal number of each character's throw, by character id."""


class AnnouncedTurn(Record):
    """The state of a channel's combat when its turn was last announced."""

    kind = "announced.turn"
    is_journalled = False

    combat_id: Identifier = Field(alias="fight")
    round: Identifier = 0
    winner: Side | None = None
    character_ids: list[Identifier] = Field(default_factory=list, alias="characters")


class CardResult(StoredModel):
    """A slice of the lines of a public journal entry."""

    entry_number: Identifier = Field(alias="entry")
    start: Identifier
    stop: Identifier


class RoundCard(StoredModel):
    """One public message of a combat."""

    combat_id: Identifier = Field(alias="fight")
    number: Identifier = 0
    round: Identifier
    """The round in which it was posted."""
    results: list[CardResult] = Field(default_factory=list)


class RoundCards(Record):
    """The latest round cards of a channel, oldest first. Keyed by channel id."""

    kind = "round.cards"
    is_journalled = False

    cards: list[RoundCard] = Field(default_factory=list)


class UnjournalledAction(Record):
    """A user's latest action that left no journal entry, such as speech. Keyed by user id."""

    kind = "action"
    is_journalled = False

    last_entry_number: Identifier = Field(alias="after")
    """The number of the journal's last entry at that time."""
    approval_id: Identifier = Field(default=0, alias="petition")
    """The approval request that the action made, if any."""


class ApprovalArguments(StoredModel):
    """The arguments of an action that can need approval."""

    approval_key: ClassVar[str]
    """Persisted in each pending request, to select its handler."""

    def describe_action(self) -> str:
        """Return the plain text that completes "asks to", for the list of pending requests."""
        return "take an action that needs approval"


class ApprovalRequest(Record):
    """A request that waits for approval."""

    kind = "petition"
    is_journalled = False

    user_id: Identifier = Field(alias="user")
    approval_key: str = Field(alias="matter")
    """The `approval_key` of its `ApprovalArguments`."""
    arguments_json: Annotated[str, Bounds(max_length=400_000)] = Field(alias="terms")
    """The handler's arguments, as JSON."""
    patient_id: Identifier | None = Field(default=None, alias="patient")
    """A character whose owner can approve it, as a GM always can."""


class WizardDraft(Record):
    """The answers and dice of an unfinished wizard."""

    kind = "draft"
    is_journalled = False

    wizard_key: str = Field(alias="purpose")
    name: str = ""
    concept: str | None = None
    character_id: Identifier = Field(default=0, alias="character")
    progress: WizardProgress = Field(default_factory=WizardProgress)
    rejected_values: Annotated[list[str], Bounds(max_length=4_000)] = Field(
        default_factory=list, alias="refused"
    )
    """The values of the last invalid modal submission, with which the modal is prefilled."""
    replacement_level: Annotated[int, Bounds(1, 100)] = 1
    """Above 1, the character replaces a dead one and is advanced to this level."""
    can_restart: bool = True
    """`Question.can_restart` of the pending question."""


class TableDraft(Record):
    """The text of a random table that is invalid, or that awaits confirmation."""

    kind = "draft"
    is_journalled = False

    entries: Annotated[str, Bounds(max_length=6_000)]
    dice: Annotated[str, Bounds(max_length=4_000)]
    name: str = ""
    is_shared: bool | None = None
