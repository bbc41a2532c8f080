"""What the user of an interaction may do in its campaign."""

from bot.journal import Viewer
from bot.services.errors import NoCharacterError
from bot.services.interaction import InteractionInfo
from bot.services.state.records import CampaignRecords
from rules.core.campaign import Campaign, Membership
from rules.core.character import Character, Profile
from rules.errors import UserError


class Permissions:
    def __init__(self, records: CampaignRecords, interaction: InteractionInfo) -> None:
        self._records = records
        self._interaction = interaction

    @property
    def is_gm(self) -> bool:
        """Whether the caller is a GM. Raises `UserError` if there is no campaign."""
        campaign = self._records.get(Campaign)
        return campaign is not None and self._interaction.user_id in campaign.gm_ids

    @property
    def viewer(self) -> Viewer:
        """The caller as a reader of the journal. This needs no campaign."""
        is_gm = bool(self._records.campaign_id) and self.is_gm
        return Viewer(self._interaction.user_id, is_gm)

    @property
    def membership(self) -> Membership | None:
        return self._records.get(Membership, self._interaction.user_id)

    def can_control(self, profile: Profile) -> bool:
        """Return whether the caller may act for the character of `profile`."""
        return self.is_gm or profile.owner_id == self._interaction.user_id

    def require_gm(self, action: str, *, allow_manager: bool = False) -> None:
        """Raise `UserError` unless the caller is a GM.

        `action` completes "Only the GM can". `allow_manager` also admits a guild's managers.
        """
        if self.is_gm or (allow_manager and self._interaction.can_manage_guild):
            return
        managers = ", or a member with Manage Server," if allow_manager else ""
        raise UserError(f"Only the GM{managers} can {action}.")

    def require_access(self) -> None:
        """Raise `UserError` unless the caller plays in the campaign, or is free to join it."""
        membership = self.membership
        is_excluded = membership.is_removed if membership else self._records.campaign.is_closed
        if is_excluded and not self.is_gm:
            raise UserError("You are not in this campaign. Ask the GM to admit you.")

    def require_player(self) -> None:
        """Raise `UserError` unless the caller is a GM, or has joined the campaign."""
        self.require_access()
        if not self.is_gm and not self.membership:
            raise NoCharacterError

    def require_control(self, character: Character) -> None:
        """Raise `UserError` unless the caller may act for `character`."""
        if not self.can_control(character.profile):
            raise UserError(f"{character.name} is not your character.")

    def require_sheet_access(self, character: Character) -> None:
        """Raise `UserError` if the numbers of `character` are a secret from the caller."""
        if character.is_secret and not self.is_gm:
            raise UserError(f"Only the GM knows that about {character.name}.")
