"""Every kind of record, by the scope that stores it. A kind's string is persisted."""

from bot import models
from rules.core.campaign import Campaign, Container, Encounter, Membership, Note
from rules.core.character import Profile, Sheet
from rules.core.combat_state import CombatantState, CombatState
from rules.core.game import Game
from rules.core.homebrew import Homebrew
from rules.core.models import Record
from rules.core.random_tables import RandomTable

CAMPAIGN_RECORD_TYPES: tuple[type[Record], ...] = (
    Campaign,
    Membership,
    Profile,
    Container,
    CombatState,
    CombatantState,
    Note,
    Encounter,
    Homebrew,
    RandomTable,
    models.Reminder,
    models.ThrowRequest,
    models.RequestAnswers,
)
"""The state of a campaign in any game, which is exported."""
TRANSIENT_RECORD_TYPES: tuple[type[Record], ...] = (
    models.AnnouncedTurn,
    models.RoundCards,
    models.LiveMessages,
    models.WizardDraft,
    models.IdleReminderTimer,
    models.ReminderDraft,
    models.TableDraft,
    models.ApprovalRequest,
    models.UnjournalledAction,
)
"""Stored with a campaign, but tied to its Discord messages, and so not exported."""
OTHER_RECORD_TYPES: tuple[type[Record], ...] = (
    models.ChannelCampaignLink,
    models.GuildCampaignLink,
    models.GuildDeletionTimer,
    models.InactivityTimer,
    models.Macro,
    models.CommandSyncState,
    models.PurgeTimer,
    models.PendingCompaction,
)
"""Stored by a guild, a user or the application."""
CHARACTER_KINDS = frozenset({Profile.kind, Sheet.kind, CombatantState.kind})
"""The kinds of record whose key is a character id."""


def get_campaign_record_types(game: type[Game]) -> dict[str, type[Record]]:
    """Return the exported record types of a campaign that plays `game`, by kind."""
    record_types = (*CAMPAIGN_RECORD_TYPES, game.sheet_type, *game.record_types)
    return {record_type.kind: record_type for record_type in record_types}
