"""Items. The book lists none, so the catalogue holds only the GM's homebrew."""

import re
from functools import lru_cache
from typing import Annotated, Self, override

from pydantic import BeforeValidator, Field, NonNegativeInt, model_validator

from rules.core.catalogue import Catalogue
from rules.core.consumables import UsableItem
from rules.core.context import RulesContext
from rules.core.homebrew import ItemKind
from rules.errors import UserError
from rules.vitality.weapon_parser import build_weapon
from rules.vitality.weapons import Weapon

WEAPON_SLOT = "weapon"
MAX_DAMAGE_TEXT_LENGTH = 100


def _strip_critical_notation(value: object) -> str:
    """Return the number in a threat range such as "19-20", or in a multiplier such as "x3"."""
    return re.sub("^[x×]|[-–]20$", "", str(value))


type _CriticalValue = Annotated[NonNegativeInt, BeforeValidator(_strip_critical_notation)]


class WeaponItem(UsableItem):
    """A weapon that is carried as gear. Its fields have the meanings and limits of `Weapon`'s."""

    category: str = "Weapon"
    slot: str = WEAPON_SLOT
    damage: str = Field(default="", max_length=MAX_DAMAGE_TEXT_LENGTH)
    """Without a STR bonus, since that depends on the wielder."""
    min_threat_roll: _CriticalValue | None = Field(default=None, alias="threat")
    critical_multiplier: _CriticalValue | None = Field(default=None, alias="multiplier")
    jam_score: NonNegativeInt = Field(default=0, alias="jam")
    range_increment: NonNegativeInt = Field(default=0, alias="range")
    attack_bonus: int = Field(default=0, alias="hit")
    long_gun_penalty: int = Field(default=0, alias="long")
    has_scope: bool = Field(default=False, alias="scope")
    is_missile: bool = Field(default=False, alias="missile")

    @model_validator(mode="after")
    def _validate_weapon(self) -> Self:
        if not re.match("[0-9]*d[0-9]", self.damage, re.IGNORECASE):
            raise UserError("A weapon needs its damage, dice first, as in damage 2d8 piercing.")
        self.build_weapon()
        return self

    def build_weapon(self) -> Weapon:
        """Return this item as a `Weapon`. Raises `UserError` if a value is invalid."""
        overrides = {
            field_name: value
            for field_name, default in _DEFAULTS_BY_WEAPON_FIELD.items()
            if (value := getattr(self, field_name)) != default
        }
        if self.long_gun_penalty:  # the GM can give it with either sign
            overrides["long_gun_penalty"] = abs(self.long_gun_penalty)
        return _build_cached_weapon(self.name, self.damage, **overrides)

    @override
    def list_attributes(self) -> list[str]:
        weapon = self.build_weapon()
        attributes = [weapon.format_attributes()]
        if not weapon.is_ranged:
            attributes.append("melee, and adds STR")
        return attributes


_DEFAULTS_BY_WEAPON_FIELD = {
    field_name: field.default
    for field_name, field in WeaponItem.model_fields.items()
    if field_name in Weapon.model_fields and field_name != "name"
}
"""The optional fields that a `WeaponItem` shares with a `Weapon`."""
_build_cached_weapon = lru_cache(maxsize=1024)(build_weapon)

ITEM_KINDS = {
    "item": ItemKind(UsableItem, ("consumed",)),
    "weapon": ItemKind(
        WeaponItem,
        ("damage", "threat", "multiplier", "jam", "range", "hit", "long", "scope", "missile"),
    ),
}
_BOOK_CATALOGUE = Catalogue[UsableItem](())


def get_catalogue(context: RulesContext) -> Catalogue[UsableItem]:
    """Return the campaign's homebrew items."""
    return context.get_catalogue(_BOOK_CATALOGUE)
