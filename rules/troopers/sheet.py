"""The stored state of a character or a creature."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import character
from rules.core.bounds import SCORE_BOUNDS, Bounds, Level, Total
from rules.core.models import StoredModel, TableRow
from rules.troopers.equipment import Weapon
from rules.troopers.tables import PayPeriod, Scores

type PilotType = Literal["Free", "True"]

DEFAULT_HIT_DIE_SIDES = 6

# The limits on the values that the GM enters.
MAX_HP = 9_999
MAX_CREATURE_AC = 50
MAX_CREATURE_DR = 99
MAX_CREATURE_HD = 100
MAX_CREATURE_ST = 30


class Creature(TableRow):
    """The statistics of a foe that has no class."""

    name: str
    ac: int
    hd: Level
    hit_die_sides: Annotated[int, Bounds(1, 100)] = Field(
        default=DEFAULT_HIT_DIE_SIDES, alias="die"
    )
    hp_bonus: int = Field(default=0, alias="adder")
    """Added to the total of the hit dice."""
    dr: int = 0
    st: int
    movement: str = Field(default="", alias="move")
    movement_feet: int = 0
    """The normal movement rate, or 0 if the GM decides it."""
    is_armoured: bool = True
    """Whether its AC comes from armour, against which an attacker's INT bonus applies."""
    weapon_damage_bonus: int = 0
    """Added to the damage of a catalogue weapon. The damage of its own attacks includes it."""
    attacks: Annotated[tuple[Weapon, ...], Bounds(max_items=10)] = ()
    """It makes all of these in one action."""
    alternative_attacks: Annotated[tuple[Weapon, ...], Bounds(max_items=10)] = Field(
        default=(), alias="others"
    )
    can_flee: bool = Field(default=False, alias="flees")
    """Whether it is driven off at 0 hit points instead of killed."""
    is_swarm: bool = Field(default=False, alias="swarm")
    notes: str = ""
    unofficial_note: str = Field(default="", alias="ours")
    """Identifies the values that are not from the book."""


class Career(StoredModel):
    """A character's progress in one class."""

    level: Annotated[int, Bounds(1, 100)] = 1
    xp: Total = 0


class Contract(StoredModel):
    """A hireling's job and pay."""

    job: str
    pay: Total
    pay_period: PayPeriod = Field(default="month", alias="per")
    is_specialist: bool = Field(default=False, alias="specialist")
    """A specialist does not enter combat, or count against the employer's limit."""
    is_loyal: bool = Field(default=False, alias="loyal")


class Sheet(character.Sheet):
    race: str = "Human"
    is_zealot: bool = Field(default=False, alias="zealot")
    scores: Annotated[Scores, SCORE_BOUNDS] = Field(default_factory=dict)
    """Including the race's modifiers. A missing score is `AVERAGE_SCORE`."""
    unapplied_dex_penalty: Annotated[int, Bounds(0, 100)] = 0
    """The part of the race's DEX penalty that would have taken the score below its minimum."""
    careers: dict[str, Career] = Field(default_factory=dict)
    """By class name."""
    advancing_class: str = Field(default="", alias="advancing")
    """The name of the class that receives XP."""
    pilot_type: PilotType | None = Field(default=None, alias="pilot")
    specialty: str = ""
    """The name of a Mercenary's chosen weapon."""
    skills: dict[str, int] = Field(default_factory=dict)
    """The bonus of each skill, by name."""
    has_martial_training: bool = Field(default=False, alias="martial_training")
    is_psychic: bool = Field(default=False, alias="psychic")
    powers: list[str] = Field(default_factory=list)
    module_keys: list[str] = Field(default_factory=list, alias="modules")
    """The items that are fitted to the suit. Each applies only while it is carried."""
    adjustments: dict[str, int] = Field(default_factory=dict)
    """The GM's modifiers to AC, DR, ST and BHB."""
    creature: Creature | None = None
    contract: Contract | None = Field(default=None, alias="terms")

    hit_dice: Annotated[list[int], Bounds(0, 100, max_items=600)] = Field(default_factory=list)
    """The face rolled at each level."""
    extra_hp: int = 0
    """Hit points that are not from `hit_dice`: a creature's, a paper sheet's or the GM's."""
    lethal: Total = 0
    """The lethal damage taken."""
    nonlethal: Total = 0
    """The non-lethal damage taken."""
    unbound_damage: Total = Field(default=0, alias="unbound")
    """The part of `lethal` that binding wounds can still heal."""
    dying_round_count: Total = Field(default=0, alias="bled")
    is_stable: bool = Field(default=False, alias="stable")
    is_dead: bool = Field(default=False, alias="dead")


type TroopersCharacter = character.Character[Sheet]
