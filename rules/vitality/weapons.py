"""The model of a weapon. The book lists none, so users describe their own."""

from typing import Annotated, Self

from pydantic import Field

from rules.core.bounds import Bounds
from rules.core.models import TableRow
from rules.vitality.tables import DamageType

MAX_DAMAGE_PARTS = 3
MAX_DICE_COUNT = 40
MAX_DIE_SIDES = 100
MIN_CRITICAL_MULTIPLIER = 2
MAX_CRITICAL_MULTIPLIER = 6
MAX_THREAT_ROLL = 20


class DamagePart(TableRow):
    """The dice of a weapon's damage that have one damage type."""

    dice_count: Annotated[int, Bounds(1, MAX_DICE_COUNT)] = Field(alias="count")
    sides: Annotated[int, Bounds(1, MAX_DIE_SIDES)]
    bonus: int = 0
    damage_type: DamageType | None = Field(default=None, alias="type")

    @property
    def maximum(self) -> int:
        return self.dice_count * self.sides + self.bonus

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        type_suffix = f" {self.damage_type}" if self.damage_type else ""
        return f"{self.dice_count}d{self.sides}{bonus}{type_suffix}"


class Weapon(TableRow):
    """A weapon. `weapon_parser.parse_weapon` is the inverse of `str`."""

    name: str
    damage_parts: Annotated[
        tuple[DamagePart, ...], Bounds(min_items=1, max_items=MAX_DAMAGE_PARTS)
    ] = Field(alias="damage")
    min_threat_roll: int = Field(default=MAX_THREAT_ROLL, alias="threat")
    critical_multiplier: Annotated[
        int, Bounds(MIN_CRITICAL_MULTIPLIER, MAX_CRITICAL_MULTIPLIER)
    ] = Field(default=2, alias="multiplier")
    jam_score: int = Field(default=0, alias="jam")
    """A natural roll below it can jam the weapon."""
    range_increment: Annotated[int, Bounds(0)] = Field(default=0, alias="range")
    """In feet. 0 for a melee weapon."""
    attack_bonus: int = Field(default=0, alias="hit")
    long_gun_penalty: int = Field(default=0, alias="long")
    """Subtracted at melee range. The book mentions the penalty, but gives no value."""
    has_scope: bool = Field(default=False, alias="scope")
    is_missile: bool = Field(default=False, alias="missile")

    @property
    def is_ranged(self) -> bool:
        return self.range_increment != 0

    def copy_with_damage_bonus(self, bonus: int) -> Self:
        """Return a copy that has `bonus` added to its first damage part."""
        first_part, *other_parts = self.damage_parts
        first_part = first_part.model_copy(update={"bonus": first_part.bonus + bonus})
        return self.model_copy(update={"damage_parts": (first_part, *other_parts)})

    def format_attributes(self) -> str:
        """Return the description without the name, such as "2d8 piercing, 20/×2, jam 3"."""
        threat_range = str(self.min_threat_roll)
        if self.min_threat_roll < MAX_THREAT_ROLL:
            threat_range += f"-{MAX_THREAT_ROLL}"
        attributes = [
            " + ".join(map(str, self.damage_parts)),
            f"{threat_range}/×{self.critical_multiplier}",
        ]
        if self.jam_score:
            attributes.append(f"jam {self.jam_score}")
        if self.range_increment:
            attributes.append(f"range {self.range_increment}")
        if self.attack_bonus:
            attributes.append(f"hit {self.attack_bonus:+}")
        if self.long_gun_penalty:
            attributes.append(f"long -{self.long_gun_penalty}")
        if self.has_scope:
            attributes.append("scope")
        if self.is_missile:
            attributes.append("missile")
        return ", ".join(attributes)

    def __str__(self) -> str:
        return f"{self.name} {self.format_attributes()}"


UNARMED_STRIKE = Weapon(
    name="Unarmed strike",
    damage_parts=(DamagePart(dice_count=1, sides=3, damage_type="bludgeoning"),),
)
