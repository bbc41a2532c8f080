"""The stored records: the sheet of a Gator or a foe, and the GM's pool of doubles."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import character
from rules.core.bounds import SCORE_BOUNDS, Bounds, Identifier, Level, Total
from rules.core.combat_state import Turn
from rules.core.models import Record, StoredModel
from rules.core.parameters import AttackOverride
from rules.xerospace.roll_table import MAX_EFFECT
from rules.xerospace.tables import Creature

MAX_DOUBLES = 99_999

type HealthState = Literal["awake", "unconscious", "hospital", "feedback", "dead"]
"""In the state "hospital", Medical no longer works. In "feedback", the GM must decide on death."""


class Artifact(StoredModel):
    """An item that adds a bonus to one skill or mutation."""

    name: str
    skill_name: str = Field(alias="skill")
    bonus: Annotated[int, SCORE_BOUNDS]


class Declaration(StoredModel):
    """What a combatant has declared for one turn."""

    preparation_name: str = Field(default="", alias="preparation")
    maneuver_names: Annotated[list[str], Bounds(max_items=10)] = Field(
        default_factory=list, alias="maneuvers"
    )
    target_ids: list[Identifier] = Field(default_factory=list, alias="targets")
    modifier: int = 0
    manual_roll: int | None = Field(default=None, alias="rolled")
    """The digits of the player's physical dice, for the first maneuver."""
    override: AttackOverride | None = Field(default=None, alias="verdict")
    target_ids_by_maneuver: dict[str, list[Identifier]] = Field(default_factory=dict)
    """The subset of `target_ids` for each attack that has its own targets."""
    spare_maneuver_names: list[str] = Field(default_factory=list)
    """The attacks to make after critical hits, in the player's order of preference."""
    is_within_reach: bool = False
    """Whether the targets are known to be at hand-to-hand range."""
    substitute_names: dict[str, str] = Field(default_factory=dict)
    """This turn's replacement for each maneuver that the preparation's roll made illegal."""


class RolledPreparation(StoredModel):
    """A preparation that was rolled before the maneuvers were declared."""

    name: str = ""
    """Empty if the character chose to make none."""
    effect: Annotated[int, Bounds(0, MAX_EFFECT)] = 0
    """0 if it failed."""


class Sheet(character.Sheet):
    """A Gator, who has `traits` and `skills`, or else a `creature`."""

    traits: Annotated[dict[str, int], SCORE_BOUNDS] = Field(default_factory=dict)
    """Includes the sub-traits. They are set at creation, and later skills do not change them."""
    skills: Annotated[dict[str, int], SCORE_BOUNDS] = Field(default_factory=dict)
    """Includes the mutations."""
    creature: Creature | None = None
    artifacts: list[Artifact] = Field(default_factory=list)
    doubles: Total = 0
    rewarded_level: Level = Field(default=1, alias="rewarded")
    """The highest level whose new skill and mutation have been granted."""

    wounds: Total = 0
    spent_energy: Total = Field(default=0, alias="spent")
    state: HealthState = "awake"
    unconscious_minutes: Total = Field(default=0, alias="minutes_out")

    is_aboard: bool = Field(default=False, alias="aboard")
    """Whether the character is in ship-to-ship combat."""
    last_declaration: Declaration | None = Field(default=None, alias="plan")
    rolled_preparation: RolledPreparation | None = None
    """The current round's. It is cleared only when the round or the combat ends."""
    pyrokinesis_effect: Level = Field(default=0, alias="heat")
    """The Effect that Pyrokinesis reached in the previous turn."""

    def find_declaration(self, turn: Turn | None) -> Declaration | None:
        """Return the declaration for the current `turn`, or None if there is none yet."""
        return self.last_declaration if turn and turn.weapons_used else None


type XerospaceCharacter = character.Character[Sheet]


class DoublesPool(Record):
    """The doubles that NPCs and foes have rolled, which the party shares after an adventure."""

    kind = "doubles"
    key_type = "none"

    doubles: Total = 0
