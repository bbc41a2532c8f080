"""The records of a campaign: its settings, its players, and what its GM has prepared."""

import json
import zlib
from typing import Annotated

from pydantic import Field

from rules.core.bounds import MAX_IDENTIFIER, Bounds, Identifier
from rules.core.models import Record, StoredModel
from rules.core.number_parsing import MAX_AMOUNT

MAX_GMS = 10
MAX_NOTE_LENGTH = 1_500
MAX_ENCOUNTER_GROUPS = 15
MAX_FOE_DESCRIPTION_LENGTH = 600
_FOE_GROUP_BOUNDS = Bounds(
    minimum=1, maximum=60, max_items=MAX_ENCOUNTER_GROUPS, max_length=MAX_FOE_DESCRIPTION_LENGTH
)


class Campaign(Record):
    """The settings of one campaign."""

    kind = "campaign"
    key_type = "none"
    max_body_length = 40_000

    name: str
    game: str
    """The `Game.key` of its rules."""
    gm_ids: Annotated[list[int], Bounds(0, MAX_IDENTIFIER, max_items=MAX_GMS)] = Field(alias="gms")
    is_closed: bool = Field(default=False, alias="closed")
    """Whether a new player must be admitted by the GM."""
    house_rules: Annotated[dict[str, str], Bounds(max_items=500)] = Field(
        default_factory=dict, alias="house"
    )
    """The stored setting of each house rule that the GM has changed, by the rule's key."""


class Membership(Record):
    """One player's status and preferences in a campaign."""

    kind = "seat"
    key_type = "discord id"
    max_count = 1_000

    active_character_id: Identifier | None = Field(default=None, alias="active")
    is_removed: bool = Field(default=False, alias="removed")
    is_away: bool = Field(default=False, alias="away")
    allows_pings: bool = Field(default=True, alias="pings")


class VehicleItem(StoredModel):
    """The item from which a vehicle or a ship was converted, with the fields of its stack."""

    name: str
    note: str = ""
    price: Annotated[int, Bounds(0, MAX_AMOUNT)] | None = None
    """None to use the catalogue's."""
    is_claimed: bool = False
    """Whether a player added it, so that only the GM can sell it."""


class Container(Record):
    """A shared inventory of the party, other than the hold."""

    kind = "container"
    max_count = 20

    name: str
    vehicle: VehicleItem | None = None


class Note(Record):
    """A named text that the GM has written."""

    kind = "note"
    key_type = "name"

    name: str
    text: Annotated[str, Bounds(max_length=MAX_NOTE_LENGTH)]
    is_secret: bool = Field(default=True, alias="secret")

    @property
    def is_gm_only(self) -> bool:
        return self.is_secret


class Encounter(Record):
    """The foes that the GM has prepared for a combat. It is always secret."""

    kind = "encounter"
    key_type = "name"

    name: str
    foe_groups: Annotated[list[tuple[str, int]], _FOE_GROUP_BOUNDS] = Field(
        default_factory=list, alias="foes"
    )
    """The description of each kind of foe, with its count. Users read "row" for a group."""

    @property
    def checksum(self) -> str:
        """A digest of the rows, with which a component detects that its row index is stale."""
        return f"{zlib.crc32(json.dumps(self.foe_groups).encode()):x}"

    @property
    def is_gm_only(self) -> bool:
        return True
