"""The stored state of a character. Player characters and foes have the same sheet."""

from typing import Annotated

from pydantic import Field

from rules.blaster.equipment import MAX_RANGE
from rules.blaster.tables import AVERAGE_SCORE, HP_PER_LEVEL, Attribute, WeaponTraining
from rules.core import character
from rules.core.bounds import SCORE_BOUNDS, Bounds, Total
from rules.core.models import StoredModel
from rules.core.name_matching import normalize_name

MIN_SHEET_LEVEL = -20
"""Negative because the level of an unsaved opponent is their bonus to every throw."""
MAX_SHEET_LEVEL = 100
UNCONSCIOUS_EFFECT_NAME = "Unconscious"
_UNCONSCIOUS_EFFECT_KEY = normalize_name(UNCONSCIOUS_EFFECT_NAME)


class StatBlock(StoredModel):
    """A foe's values as the GM entered them, in place of a profession and gear."""

    name: str
    ac: int
    attack_bonus: int = Field(alias="attack")
    damage: str
    range: Annotated[int, Bounds(0, MAX_RANGE)] = 0
    """In squares: 1 for melee, or 0 if the GM gave none, so that no distance is rejected."""
    is_unofficial: bool = Field(default=False, alias="ours")
    """Whether it is one of this project's ready foes."""
    attack_names: list[str] = Field(default_factory=list)
    """From the GM's text. Those that name a weapon become loot."""


class Sheet(character.Sheet):
    profession: str = ""
    race: str = "Pure Human"
    speciality: str = ""
    scores: Annotated[dict[Attribute, int], SCORE_BOUNDS] = Field(default_factory=dict)
    """A missing score is `AVERAGE_SCORE`."""
    level: Annotated[int, Bounds(MIN_SHEET_LEVEL, MAX_SHEET_LEVEL)] = 1
    encounter_levels: Total = 0
    """Earned since the last level."""
    rank_adjustments: dict[str, int] = Field(default_factory=dict, alias="skills")
    """By skill, the difference between its rank and what the level and the profession give."""
    marksmanship_bonus: int = Field(default=0, alias="marksmanship")
    """Added to ranged attacks."""
    weapon_training: WeaponTraining | None = Field(default=None, alias="training")
    """Overrides the profession's."""
    used_reroll_count: int = Field(default=0, alias="rerolled")
    """Since the last day of rest."""
    stat_block: StatBlock | None = Field(default=None, alias="statistics")
    foe_encounter_level: Total | None = Field(default=None, alias="worth")
    """The award for defeating this character. If None, it equals `level`."""
    glare_override: bool | None = Field(default=None, alias="glare")
    """Whether the weapon last used has glare, if the equipped weapon differs in that."""

    extra_hp: int = 0
    """Hit points that STR and level do not account for, from manual entry or from the GM."""
    damage: Total = 0
    untreated_damage: Total = Field(default=0, alias="untreated")
    """The size of the set of wounds on which first aid has not been attempted."""
    dying_round_count: Total = Field(default=0, alias="bled")
    is_stable: bool = Field(default=False, alias="stable")
    is_dead: bool = Field(default=False, alias="dead")

    @property
    def max_hp(self) -> int:
        strength = self.scores.get("STR", AVERAGE_SCORE)
        return max(1, strength + HP_PER_LEVEL * self.level + self.extra_hp)

    @property
    def is_unconscious(self) -> bool:
        """Whether any effect has that name, however it is spelled and whoever started it."""
        return bool(self.effects) and any(
            normalize_name(effect.name) == _UNCONSCIOUS_EFFECT_KEY for effect in self.effects
        )

    @property
    def is_in_combat(self) -> bool:
        """Unconsciousness is the only effect that removes a character from a combat."""
        return self.damage < self.max_hp and not self.is_unconscious

    def get_score(self, attribute: Attribute) -> int:
        """Return the score of `attribute`, before effects and encumbrance."""
        return self.scores.get(attribute, AVERAGE_SCORE)

    def set_max_hp(self, max_hp: int) -> None:
        """Set `extra_hp` so that the maximum is `max_hp` at the current STR and level."""
        self.extra_hp = max_hp - self.get_score("STR") - HP_PER_LEVEL * self.level

    def adjust_rank(self, skill: str, delta: int) -> None:
        """Add `delta` to the rank of `skill`. An adjustment of 0 is not stored."""
        if adjustment := self.rank_adjustments.get(skill, 0) + delta:
            self.rank_adjustments[skill] = adjustment
        else:
            self.rank_adjustments.pop(skill, None)


type BlasterCharacter = character.Character[Sheet]
