"""The stored state of a combat. The current turn is derived from it, and is not stored."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.bounds import MAX_IDENTIFIER, Bounds, Identifier, Total
from rules.core.character import Character, Sheet
from rules.core.models import Record, StoredModel
from rules.core.number_parsing import MAX_AMOUNT

SURPRISE_ROUND = 0
"""The number of the extra round in which only the side that has surprise acts."""

type Side = Literal["party", "foes"]
type DefeatType = Literal["killed", "subdued", "won over", "driven off"]
type Stance = Literal["", "fight", "hold", "flee"]
"""Whether to attack without morale checks, pass or flee. If empty, the tactics decide."""
type ChannelKey = Annotated[int, Bounds(-(2**31), MAX_IDENTIFIER)]
"""A channel id, or a negative number for an imported combat that has no channel yet."""


class Turn(StoredModel):
    """The state of one combatant during one round."""

    has_begun: bool = Field(default=False, alias="begun")
    is_over: bool = Field(default=False, alias="over")
    is_delayed: bool = Field(default=False, alias="delayed")
    is_surprised: bool = Field(default=False, alias="surprised")
    is_simultaneous: bool = Field(default=False, alias="tied")
    """Whether an enemy acts at the same initiative."""
    was_hurt: bool = Field(default=False, alias="hurt")
    weapons_used: Annotated[list[str], Bounds(max_items=1_000)] = Field(
        default_factory=list, alias="used"
    )
    """The weapon of each attack so far."""
    free_attack_count: int = Field(default=0, alias="free")
    """The extra attacks that have been earned and not yet made."""
    earned_attack_count: int = Field(default=0, alias="earned")
    """The extra attacks that have been earned in this turn, whether or not they were made."""

    @property
    def can_strike_back(self) -> bool:
        """Whether the combatant takes this turn even if down, because it is simultaneous."""
        return self.is_simultaneous and not self.is_over


class Orders(StoredModel):
    """The GM's secret standing orders to one foe. The tactics decide whatever is unset."""

    stance: Stance = ""
    target_id: Identifier = 0
    """Ignored while that character is not an active enemy."""
    weapon_name: str = ""
    """Ignored while the rules forbid an attack with that weapon."""


class CombatantState(Record):
    """One character's participation in a combat."""

    kind = "combatant"
    parent_kind = "character"
    max_count = Sheet.max_count

    channel_id: ChannelKey = Field(alias="fight")
    """The channel of the combat, which is the key of its `CombatState`."""
    side: Side
    initiative: Annotated[int, Bounds(-MAX_AMOUNT, MAX_AMOUNT)] = 0
    group: int = 0
    """The combatants of one side that have the same group share an initiative roll."""
    turn: Turn = Field(default_factory=Turn)
    orders: Orders | None = None
    has_fled: bool = False
    """Whether it has left the turn order. It is kept so that its attacks can be replayed."""
    has_surrendered: bool = False
    """Whether it left by surrender. It is ignored unless `has_fled`."""

    @property
    def withdrawal_type(self) -> DefeatType | None:
        """The defeat that its flight or surrender counts as, or None if it has not withdrawn."""
        if not self.has_fled:
            return None
        return "subdued" if self.has_surrendered else "driven off"


class Defeat(StoredModel):
    """How one foe was defeated, and the XP that this is worth."""

    defeat_type: DefeatType = Field(alias="fate")
    xp: Total


class CombatState(Record):
    """The combat in one channel, apart from its combatants."""

    kind = "fight"
    key_type = "discord id"
    max_count = 50
    max_body_length = 100_000

    id: Identifier
    round: Total = 1
    """It starts at `SURPRISE_ROUND` if a side is surprised."""
    surprised_side: Side | None = Field(default=None, alias="surprised")
    departed_foes: Annotated[list[Defeat], Bounds(max_items=2_000)] = Field(
        default_factory=list, alias="gone"
    )
    """The defeats of the foes who have been removed from the combat."""


@dataclass(eq=False, slots=True)
class Combatant[S: Sheet = Any]:
    """A character in a combat. Instances are compared and hashed by identity."""

    character: Character[S]
    state: CombatantState

    @property
    def turn(self) -> Turn:
        return self.state.turn

    @property
    def side(self) -> Side:
        return self.state.side

    @property
    def stance(self) -> Stance:
        return self.state.orders.stance if self.state.orders else ""
