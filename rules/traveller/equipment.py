"""Weapons, armour and the material benefits of mustering out.

The aliases of fields are the keys of the data files, of stored homebrew and of what a GM types.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from rules.core.catalogue import Catalogue, Item
from rules.core.homebrew import ItemKind
from rules.core.name_matching import normalize_name
from rules.core.toml_loader import load_table
from rules.traveller.characteristics import MAX_SCORE, Characteristic
from rules.traveller.ranges import RANGE_BANDS, RANGE_BANDS_BY_LABEL, RangeBand
from rules.traveller.sheet import MAX_WOUND_DICE, Sheet
from rules.traveller.tables import CASCADES, Career

type ArmourType = Literal["nothing", "jack", "mesh", "cloth", "reflec", "ablat", "combat"]

ARMOUR_TYPES: tuple[ArmourType, ...] = get_args(ArmourType.__value__)
"""The columns of the weapon matrix, in order."""
WEAPON_SLOT = "weapon"
ARMOUR_SLOT = "armour"
MAX_DM = 20

_CATEGORIES_BY_KEYWORD = {"melee": "Melee weapon", "gun": "Gun", "bow": "Bow"}
_DEFAULT_MELEE_RANGE_DMS = (0, 0)
"""A melee weapon reaches close and short range."""
_WEAPON_SKILLS_BY_KEY = {
    normalize_name(name): name
    for name in ("Brawling", *CASCADES["Blade Cbt"], *CASCADES["Gun Cbt"], *CASCADES["Bow Cbt"])
}


def _build_row_validator(columns: Sequence[str], *, is_partial: bool = False) -> BeforeValidator:
    """Return a validator for one number in each of `columns`, which a GM types as +1/0/-2.

    With `is_partial`, the last columns may be omitted.
    """

    def split_row(row: object) -> Sequence[object]:
        values = row if isinstance(row, list | tuple) else str(row).replace("−", "-").split("/")
        if len(values) > len(columns) or (len(values) < len(columns) and not is_partial):
            raise ValueError(f"give a number for each of {'/'.join(columns)}")
        return values

    return BeforeValidator(split_row)


type _DM = Annotated[int, Field(ge=-MAX_DM, le=MAX_DM)]


class ScoreThreshold(NamedTuple):
    """A score of a weapon's characteristic, and the DM for being below it or for reaching it."""

    score: Annotated[int, Field(ge=1, le=MAX_SCORE)]
    dm: _DM


type _ArmourDMs = Annotated[tuple[_DM, ...], _build_row_validator(ARMOUR_TYPES)]
type _RangeDMs = Annotated[
    tuple[_DM, ...], _build_row_validator(list(RANGE_BANDS_BY_LABEL), is_partial=True)
]
type _Threshold = Annotated[ScoreThreshold, _build_row_validator(["score", "DM"])]


class Weapon(Item):
    """A weapon, with its rows of the weapon matrix and the range matrix."""

    category: Literal["Melee weapon", "Gun", "Bow"] = "Gun"
    slot: str = WEAPON_SLOT
    skill_name: str = Field(default="", alias="skill", validate_default=True)
    """The weapon's own name, unless it uses the skill of another."""
    wound_dice_count: int = Field(alias="wounds", ge=1, le=MAX_WOUND_DICE)
    armour_dms: _ArmourDMs = Field(default=(0,) * len(ARMOUR_TYPES), alias="armour")
    """In the order of `ARMOUR_TYPES`."""
    range_dms: _RangeDMs = Field(default=(0,) * len(RANGE_BANDS), alias="ranges")
    """Indexed by `RangeBand`, up to `max_range`."""
    penalty_threshold: _Threshold = Field(default=ScoreThreshold(1, 0), alias="clumsy")
    bonus_threshold: _Threshold = Field(default=ScoreThreshold(MAX_SCORE, 0), alias="deft")
    weakened_dm: int = Field(default=0, alias="weakened", ge=-MAX_DM, le=0)
    has_burst: bool = Field(default=False, alias="burst")
    single_shot_weapon_name: str = Field(default="", alias="single_shot")
    """The weapon whose matrix rows it uses when it is not firing bursts."""
    shots_per_reload: int = Field(default=0, alias="shots", ge=0, le=1_000)
    """After this many shots, reloading takes a round. 0 if ammunition is not tracked."""

    @model_validator(mode="before")
    @classmethod
    def _normalize_homebrew(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Accept a GM's "category melee, wounds 3D", and limit a melee weapon's default range."""
        row = dict(row)
        if "category" in row:
            keyword = str(row["category"]).lower().removesuffix(" weapon")
            row["category"] = _CATEGORIES_BY_KEYWORD.get(keyword, keyword)
            if keyword == "melee":
                row.setdefault("ranges", _DEFAULT_MELEE_RANGE_DMS)
        if isinstance(wounds := row.get("wounds"), str):
            row["wounds"] = wounds.removesuffix("d6").removesuffix("d")
        return row

    @field_validator("skill_name")
    @classmethod
    def _normalize_skill_name(cls, skill_name: str, info: ValidationInfo) -> str:
        """Return the book's spelling of `skill_name`, which defaults to the weapon's name."""
        weapon_name: str = info.data["name"]
        key = normalize_name(skill_name or weapon_name)
        if key not in _WEAPON_SKILLS_BY_KEY and key != normalize_name(weapon_name):
            raise ValueError("name Brawling, or a gun, blade or bow of the book's")
        return _WEAPON_SKILLS_BY_KEY.get(key, weapon_name)

    @property
    def is_melee(self) -> bool:
        return self.category == "Melee weapon"

    @property
    def is_gun(self) -> bool:
        return self.category == "Gun"

    @property
    def is_bow(self) -> bool:
        return self.category == "Bow"

    @property
    def characteristic(self) -> Characteristic:
        """The characteristic that its thresholds apply to."""
        return "Str" if self.is_melee else "Dex"

    @property
    def max_range(self) -> RangeBand:
        return RANGE_BANDS[len(self.range_dms) - 1]

    @property
    def throws_per_attack(self) -> int:
        return 2 if self.has_burst else 1

    def get_score_dm(self, score: int) -> int:
        """Return the DM to hit for an attacker who has `score` in `characteristic`."""
        if score < self.penalty_threshold.score:
            return self.penalty_threshold.dm
        if score >= self.bonus_threshold.score:
            return self.bonus_threshold.dm
        return 0

    def list_attributes(self) -> list[str]:
        attributes = [f"{self.wound_dice_count}D wounds"]
        if self.skill_name != self.name:
            attributes.append(f"{self.skill_name} skill")
        attributes.append(_format_dms(RANGE_BANDS_BY_LABEL, self.range_dms))
        attributes.append(f"against {_format_dms(ARMOUR_TYPES, self.armour_dms)}")
        penalty = self.penalty_threshold
        bonus = self.bonus_threshold
        if penalty.dm or bonus.dm:
            attributes.append(
                f"{penalty.dm:+} below {self.characteristic} {penalty.score}, "
                f"{bonus.dm:+} from {bonus.score}"
            )
        if self.is_melee and self.weakened_dm:
            attributes.append(f"{self.weakened_dm:+} when weakened")
        if self.has_burst:
            attributes.append("a burst throws twice")
        if self.shots_per_reload:
            attributes.append(f"a round to reload after {self.shots_per_reload}, two if evading")
        return [attribute.replace("-", "−") for attribute in attributes if attribute]


class Armour(Item):
    """Armour, which selects a column of the weapon matrix."""

    category: str = "Armour"
    slot: str = ARMOUR_SLOT
    unofficial_note: str = Field(default="its price", alias="ours")
    armour_type: ArmourType = Field(alias="counts_as")
    surprise_dm: int = Field(default=0, alias="surprise", ge=0, le=6)

    def list_attributes(self) -> list[str]:
        attributes = [f"counts as {self.armour_type}"]
        if self.surprise_dm:
            attributes.append(f"+{self.surprise_dm} for surprise")
        return attributes


class Benefit(Item):
    """A material benefit of mustering out, other than a weapon."""

    category: str = "Benefit"
    is_unique: bool = False
    """Whether a character can receive only one."""
    mortgage_years: int = 0
    is_ship: bool = False

    @property
    def is_vehicle(self) -> bool:
        return self.is_ship


def is_trained_with(weapon: Weapon, skills: Mapping[str, int], career: Career | None) -> bool:
    """Return whether a character with `skills` and `career` has at least level 0 in `weapon`.

    Everyone has it in Book 1's weapons, except in guns after a career without gun training.
    """
    if weapon.skill_name in skills or weapon.is_melee:
        return True
    return weapon.is_gun and (career is None or career.has_gun_training)


def find_best_weapon(items: Iterable[Item], sheet: Sheet) -> Weapon | None:
    """Return the first weapon among `items` with the most training on `sheet`, or None."""

    def get_training(weapon: Weapon) -> tuple[bool, int]:
        is_trained = is_trained_with(weapon, sheet.skills, sheet.career)
        return is_trained, sheet.get_skill_level(weapon.skill_name)

    weapons = (item for item in items if isinstance(item, Weapon))
    return max(weapons, key=get_training, default=None)


def _format_dms(columns: Iterable[str], dms: Iterable[int]) -> str:
    return ", ".join(f"{column} {dm:+}" for column, dm in zip(columns, dms, strict=False))


WEAPONS = load_table(__package__, "weapons", Weapon)
_ARMOUR = load_table(__package__, "armour", Armour)
_BOW_ACCESSORIES = load_table(__package__, "bow_accessories", Item)
BENEFITS = load_table(__package__, "benefits", Benefit)
HANDS = WEAPONS["Hands"]
BOOK_CATALOGUE = Catalogue[Item](
    item
    for item in (
        *WEAPONS.values(),
        *_BOW_ACCESSORIES.values(),
        *_ARMOUR.values(),
        *BENEFITS.values(),
    )
    if item is not HANDS
)

WEAPON_NAMES_BY_BENEFIT = {
    "Blade": CASCADES["Blade Cbt"],
    "Gun": CASCADES["Gun Cbt"],
    "Weapon": CASCADES["Gun Cbt"] + CASCADES["Blade Cbt"],
}
"""The weapons that a player chooses from, for each benefit that gives one."""

_WEAPON_DM_KEYS = ("ranges", "armour", "clumsy", "deft", "weakened")
ITEM_KINDS = {
    "item": ItemKind(Item),
    "weapon": ItemKind(Weapon, ("wounds", "category", "skill", *_WEAPON_DM_KEYS, "burst", "shots")),
    "armour": ItemKind(Armour, ("counts_as", "surprise")),
}
