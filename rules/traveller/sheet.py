"""The stored values of a Traveller character."""

from typing import Annotated

from pydantic import Field

from rules.core import character
from rules.core.bounds import Bounds, Identifier, Total
from rules.core.models import StoredModel
from rules.core.parameters import AttackOverride
from rules.traveller.characteristics import (
    CHARACTERISTICS,
    MAX_SCORE,
    PHYSICAL_CHARACTERISTICS,
    Characteristic,
)
from rules.traveller.ranges import RangeBand
from rules.traveller.tables import CAREERS, DEFAULT_STARTING_AGE, Career
from rules.traveller.throw_2d6 import MAX_ROLL, MIN_ROLL

MAX_RANK = 6
MAX_TERMS = 30
MAX_AGE = 200
MAX_SKILLS = 40
MAX_SKILL_LEVEL = 40
MAX_WOUND_DICE = 20
MAX_EXCESS_POINTS = MAX_SCORE * len(PHYSICAL_CHARACTERISTICS)
MAX_PROVISIONAL_ATTACKS = 30
MAX_DEFERRED_ATTACKS = MAX_PROVISIONAL_ATTACKS
"""Both keep a sheet within `max_body_length`. Further attacks in the round are final."""
_MAX_HISTORY_LINES = MAX_TERMS + 3
"""One for each completed term, and for joining, an unfinished term and mustering out."""

type _Scores = dict[Characteristic, Annotated[int, Field(ge=1, le=MAX_SCORE)]]
type _SkillLevel = Annotated[int, Field(ge=0, le=MAX_SKILL_LEVEL)]
type _Wounds = dict[Characteristic, Annotated[int, Field(ge=0, le=MAX_SCORE)]]


class AppliedHit(StoredModel):
    """The changes that one hit made to a sheet, from which it can be reverted."""

    wounds: _Wounds
    had_serious_wounds: bool = Field(default=False, alias="serious")


class ProvisionalAttack(StoredModel):
    """A throw to hit, made before its target acted in the same round."""

    margin: Annotated[int, Bounds(-(10**9), 10**9)]
    """The total less the target number, without the DMs that the target's action decides."""
    range_index: int = Field(alias="range", ge=0, le=RangeBand.VERY_LONG.value)
    is_melee: bool = Field(default=False, alias="melee")
    wound_dice_count: int = Field(alias="dice", ge=1, le=MAX_WOUND_DICE)
    wound_dm: Annotated[int, Bounds(-(10**9), 10**9)] = 0
    faces: list[Annotated[int, Field(ge=1, le=6)]] = Field(
        default_factory=list, max_length=MAX_WOUND_DICE
    )
    """The wound dice. Empty until the attack has hit."""
    applied_hit: AppliedHit | None = Field(default=None, alias="hit")
    """None while the attack is a miss."""
    later_excess_points: int = Field(default=0, alias="excess", ge=0, le=MAX_EXCESS_POINTS)
    """Later damage that is not provisional, and that exceeded the target's remaining scores."""

    @property
    def points(self) -> int:
        return max(0, sum(self.faces) + self.wound_dm)


class DeferredAttack(StoredModel):
    """A throw to hit a player's character, which is not rolled until they have acted."""

    dm: Annotated[int, Bounds(-(10**9), 10**9)]
    """The sum of the DMs, without those that the target's action decides."""
    manual_roll: int | None = Field(default=None, alias="rolled", ge=MIN_ROLL, le=MAX_ROLL)
    range_index: int = Field(alias="range", ge=0, le=RangeBand.VERY_LONG.value)
    is_melee: bool = Field(default=False, alias="melee")
    wound_dice_count: int = Field(alias="dice", ge=1, le=MAX_WOUND_DICE)
    wound_dm: Annotated[int, Bounds(-(10**9), 10**9)] = 0
    override: AttackOverride | None = None
    attacker_id: Identifier | None = None


class Sheet(character.Sheet):
    """A character's prior career, wounds and state in the current combat."""

    secret_keys = ("provisional", "deferred")

    scores: _Scores = Field(min_length=len(CHARACTERISTICS))
    """Before `wounds` are deducted."""
    career_name: str = Field(default="", alias="career")
    rank: int = Field(default=0, ge=0, le=MAX_RANK)
    term_count: int = Field(default=0, alias="terms", ge=0, le=MAX_TERMS)
    age: int = Field(default=DEFAULT_STARTING_AGE, ge=1, le=MAX_AGE)
    skills: dict[str, _SkillLevel] = Field(default_factory=dict, max_length=MAX_SKILLS)
    history: Annotated[list[str], Bounds(max_length=1_000)] = Field(
        default_factory=list, max_length=_MAX_HISTORY_LINES
    )

    wounds: _Wounds = Field(default_factory=dict)
    """The points that each characteristic has lost."""
    has_serious_wounds: bool = Field(default=False, alias="serious")
    """Whether two characteristics have been at 0 since the character was last unwounded."""
    recovery_rounds: Total = Field(default=0, alias="mending")
    """Rounds of rest or unconsciousness since the last wound."""

    # The remaining fields are reset at the start and the end of a combat.
    wounds_before_combat: _Wounds | None = Field(default=None, alias="old_wounds")
    """None until first blood."""
    position: int = Field(default=0, alias="place")
    """A coordinate on a line. The difference between two positions is a range band."""
    position_before_move: int | None = Field(default=None, alias="old_place")
    """None unless the character's own move changed `position` in the current round."""
    has_moved: bool = Field(default=False, alias="moved")
    """In the current round."""
    blow_count: int = Field(default=0, alias="blows")
    """Melee attacks made at full strength."""
    shots_fired: dict[str, int] = Field(default_factory=dict, alias="fired")
    """Since the last reload, by weapon name."""
    half_reloaded_weapon_name: str = Field(default="", alias="half_reloaded")
    """The weapon that has had one of the two rounds of a reload while evading."""
    wielded_weapon_name: str = Field(default="", alias="wielded")
    """The weapon of the last attack. Empty if that was the default weapon."""
    provisional_attacks: list[ProvisionalAttack] = Field(
        default_factory=list, alias="provisional", max_length=MAX_PROVISIONAL_ATTACKS
    )
    """The attacks on the character in the current round that their own action can change."""
    deferred_attacks: list[DeferredAttack] = Field(
        default_factory=list, alias="deferred", max_length=MAX_DEFERRED_ATTACKS
    )
    """Used instead of `provisional_attacks` if the character is a player's."""

    @property
    def career(self) -> Career | None:
        return CAREERS.get(self.career_name)

    @property
    def round_start_position(self) -> int:
        """The position from which other combatants measure their range in the current round."""
        return self.position if self.position_before_move is None else self.position_before_move

    @property
    def zero_count(self) -> int:
        """How many of the physical characteristics are at 0."""
        if not (wounds := self.wounds):
            return 0
        scores = self.scores
        count = 0
        for characteristic, points in wounds.items():
            if points >= scores[characteristic] and characteristic in PHYSICAL_CHARACTERISTICS:
                count += 1
        return count

    def get_skill_level(self, skill_name: str) -> int:
        """Return the level of `skill_name`, which is 0 if the character lacks the skill."""
        return self.skills.get(skill_name, 0)


type TravellerCharacter = character.Character[Sheet]
