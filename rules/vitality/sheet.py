"""The stored sheet of a character or a monster."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.bounds import SCORE_BOUNDS, Bounds, Identifier, Level, Total
from rules.core.character import Character
from rules.core.character import Sheet as BaseSheet
from rules.core.models import StoredModel
from rules.markdown import Markup, sanitize_markup
from rules.vitality.tables import BASE_AC, Ability, Save
from rules.vitality.weapons import Weapon

MAX_FOE_ATTACKS = 8
MAX_SHEET_WEAPONS = 8
MIN_BONUS = -20
MAX_BONUS = 99
"""Of a base attack bonus, a save or a skill."""

type SealState = Literal["none", "intact", "breached"]
type Resistances = dict[str, int | Literal["immune"]]
"""The damage that is subtracted from each hit, by damage type or by group of types."""


class MissileLock(StoredModel):
    """The target that a character's missiles hit without an attack roll."""

    target_id: Identifier = Field(alias="target")
    name: str
    """The target's name as rendered markup, with a reference to the character."""

    @property
    def target_name(self) -> Markup:
        return sanitize_markup(self.name)


class Sheet(BaseSheet):
    """AC, saves, skills and damage are totals, since there are no classes to derive them from."""

    profession: str = ""
    level: Level = 1
    """For a foe, its challenge rating."""
    has_class_levels: bool = False
    """Whether the GM created it from a profession, so that `level` is never a challenge rating."""
    challenge_rating_override: Level | None = None
    """Applies with `has_class_levels`. None if the challenge rating equals `level`."""
    xp: Total = 0
    is_monster: bool = Field(default=False, alias="monster")
    """Whether its vitality is plain hit points, and it has no wounds."""
    scores: Annotated[dict[Ability, int], SCORE_BOUNDS] = Field(default_factory=dict)
    """A missing score is `AVERAGE_SCORE`."""
    max_vitality: Annotated[int, Bounds(1)] = Field(default=1, alias="vitality")
    ac: int = BASE_AC
    touch_ac_override: int | None = Field(default=None, alias="touch")
    """None for `BASE_AC` plus the DEX bonus."""
    base_attack_bonus: int = Field(default=0, alias="attack")
    attack_count: Annotated[int, Bounds(1, MAX_FOE_ATTACKS)] | None = Field(
        default=None, alias="attacks"
    )
    """A foe's attacks per turn, all at one bonus. None if `base_attack_bonus` determines them."""
    initiative_modifier: int = Field(default=0, alias="initiative")
    """Without the DEX bonus."""
    saves: dict[Save, int] = Field(default_factory=dict)
    skills: dict[str, int] = Field(default_factory=dict)
    weapons: Annotated[list[Weapon], Bounds(max_items=MAX_SHEET_WEAPONS)] = Field(
        default_factory=list
    )
    """The first is the default, unless a weapon item is equipped."""
    resistances: Resistances = Field(default_factory=dict)

    vitality_lost: Total = 0
    wounds_lost: Total = 0
    is_stable: bool = Field(default=False, alias="stable")
    seal: SealState = "none"
    jammed_weapon_names: list[str] = Field(default_factory=list, alias="jammed")
    lock: MissileLock | None = None

    @property
    def is_foe(self) -> bool:
        """Whether it has a challenge rating instead of a level and XP."""
        return self.attack_count is not None and not self.has_class_levels

    @property
    def challenge_rating(self) -> int:
        override = self.challenge_rating_override
        return self.level if override is None else override


type VitalityCharacter = Character[Sheet]
