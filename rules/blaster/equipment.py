"""The models of gear, armour and weapons, and the book's equipment lists.

An alias is the key in the data files and in stored homebrew, and the word that the GM types.
"""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.blaster.damage_dice import parse_damage_dice
from rules.core.catalogue import Item
from rules.core.homebrew import ItemKind
from rules.core.name_matching import MAX_NAME_LENGTH, normalize_name
from rules.core.toml_loader import load_table
from rules.errors import UserError

type ArmourWeight = Literal["light", "medium", "heavy"]

ARMOUR_SLOT = "armour"
WEAPON_SLOT = "weapon"
MOVE_PENALTY_BY_WEIGHT: dict[ArmourWeight, int] = {"light": 0, "medium": 1, "heavy": 2}
"""In squares."""
MAX_ARMOUR_BONUS = 30
MIN_RANGE = 2
MAX_RANGE = 9_999
MAX_MAGAZINE_CAPACITY = 1_000
MAX_SHOTS_PER_CELL = 100
MAX_LIGHT_WEAPON_ENCUMBRANCE = 2


class Gear(Item):
    is_consumable: bool = Field(default=False, alias="consumed")
    needs_cell: bool = False
    """Whether it works only while a Universal Cell is carried."""


class Armour(Gear):
    category: str = "Armour"
    slot: str = ARMOUR_SLOT
    bonus: int = Field(default=0, ge=0, le=MAX_ARMOUR_BONUS)
    weight: ArmourWeight = "light"
    has_visor: bool = Field(default=False, alias="visor")

    @model_validator(mode="before")
    @classmethod
    def _add_unofficial_note(cls, row: dict[str, Any]) -> dict[str, Any]:
        if "bonus" not in row:
            return row
        return {"ours": "its bonus and weight"} | row

    def list_attributes(self) -> list[str]:
        attributes = [f"AC +{self.bonus}", self.weight]
        if self.has_visor:
            attributes.append("visor")
        return attributes


class Weapon(Gear):
    category: str = "Weapon"
    slot: str = WEAPON_SLOT
    """Empty for a natural weapon."""
    form: Literal["melee", "thrown", "pistol", "long"] = "melee"
    damage: Annotated[str, AfterValidator(parse_damage_dice)] | None = None
    can_stun: bool = Field(default=False, alias="stuns")
    range: int = Field(default=0, ge=0, le=MAX_RANGE)
    """In squares."""
    ammunition_name: str = Field(default="", max_length=MAX_NAME_LENGTH, alias="ammunition")
    magazine_capacity: int = Field(default=0, ge=0, le=MAX_MAGAZINE_CAPACITY, alias="magazine")
    """If 0, each shot consumes one `ammunition_name` item."""
    shots_per_cell: int = Field(default=0, ge=0, le=MAX_SHOTS_PER_CELL, alias="cell_shots")
    """0 for a weapon that needs no power cell."""
    can_burst: bool = Field(default=False, alias="burst")
    has_blast: bool = Field(default=False, alias="blast")
    """Whether one attack can have several targets."""
    has_haft: bool = Field(default=False, alias="haft")
    """Whether it can be wielded with both hands."""
    has_glare: bool = Field(default=False, alias="glare")
    """Whether attacks by and on its wielder are penalized, unless the attacker has a visor."""

    @model_validator(mode="before")
    @classmethod
    def _add_derived_defaults(cls, row: dict[str, Any]) -> dict[str, Any]:
        defaults = {"ours": "its damage and range" if "range" in row else "its damage"}
        if row.get("magazine"):
            defaults["ammunition"] = f"{row['name']} Magazine"
        elif row.get("form") == "thrown":
            defaults["ammunition"] = row["name"]
        return defaults | row

    @model_validator(mode="after")
    def _validate_consistency(self) -> Self:
        if not (self.damage or self.can_stun):
            raise UserError("A weapon needs its damage, as in damage 2d6, or else stuns.")
        if self.is_melee and self.range:
            raise UserError("A weapon with a range needs form pistol, form long or form thrown.")
        if not self.is_melee and self.range < MIN_RANGE:
            raise UserError(
                f"A ranged weapon needs a range of {MIN_RANGE} squares or more, as in range 30."
            )
        ammunition_key = normalize_name(self.ammunition_name)
        if self.magazine_capacity and ammunition_key in {"", normalize_name(self.name)}:
            raise UserError("Name what refills the magazine, as in ammunition Slug Rifle Magazine.")
        return self

    @property
    def is_melee(self) -> bool:
        return self.form == "melee"

    @property
    def is_long_gun(self) -> bool:
        return self.form == "long"

    @property
    def is_natural(self) -> bool:
        return not self.slot

    def list_attributes(self) -> list[str]:
        attributes = []
        if self.damage:
            attributes.append(self.damage)
        if self.can_stun:
            attributes.append("stuns")
        attributes.append("melee" if self.is_melee else f"{self.range} squares")
        if self.magazine_capacity:
            attributes.append(f"magazine of {self.magazine_capacity}")
        if self.ammunition_name and self.ammunition_name != self.name:
            attributes.append(f"takes {self.ammunition_name}")
        if self.shots_per_cell:
            attributes.append(f"{self.shots_per_cell} shots a cell")
        if self.can_burst:
            attributes.append("burst")
        if self.has_blast:
            attributes.append("3 × 3 squares")
        return attributes


@lru_cache(maxsize=256)
def build_natural_weapon(
    name: str, damage: str, unofficial_note: str = "", max_distance: int = 0
) -> Weapon:
    """Return a weapon that is not an item, such as fists. Below `MIN_RANGE` it is for melee."""
    row: dict[str, object] = {"name": name, "damage": damage, "slot": "", "ours": unofficial_note}
    if max_distance >= MIN_RANGE:
        row |= {"form": "pistol", "range": max_distance}
    return Weapon.model_validate(row)


_RANGED_WEAPON_FIELDS = ("range", "magazine", "ammunition", "cell_shots", "burst", "blast")
ITEM_KINDS = {
    "item": ItemKind(Gear, ("consumed",)),
    "weapon": ItemKind(
        Weapon, ("damage", "stuns", "form", *_RANGED_WEAPON_FIELDS, "haft", "glare")
    ),
    "armour": ItemKind(Armour, ("bonus", "weight", "visor")),
}

BOOK_ITEMS: tuple[Gear, ...] = (
    *load_table(__package__, "weapons", Weapon).values(),
    *load_table(__package__, "ammunition", Gear).values(),
    *load_table(__package__, "armour", Armour).values(),
    *load_table(__package__, "gear", Gear).values(),
)
