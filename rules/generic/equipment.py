"""The kinds of homebrew item. There is no book, so the catalogue holds nothing else."""

from typing import Annotated, Self, override

from pydantic import Field, model_validator

from rules.core.catalogue import Catalogue, Item
from rules.core.consumables import UsableItem
from rules.core.context import RulesContext
from rules.core.homebrew import ItemKind
from rules.generic.bonuses import MAX_BONUS, validate_bonus_name
from rules.generic.formula import parse_formula

WEAPON_SLOT = "weapon"


class Weapon(Item):
    """An alias is the key in stored homebrew, and the word that the GM types."""

    category: str = "Weapon"
    slot: str = WEAPON_SLOT
    damage: str = ""
    """A formula. If empty, the campaign's default applies."""
    attack_bonus: Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)] = Field(default=0, alias="hit")
    bonus_name: str = Field(default="", alias="skill")
    """The wielder's bonus that applies. If empty, it is the bonus with the weapon's name."""

    @model_validator(mode="after")
    def _validate_text_fields(self) -> Self:
        self.list_attributes()  # parses the damage and the name of the bonus
        return self

    @override
    def list_attributes(self) -> list[str]:
        attributes = []
        if self.damage:
            attributes.append(f"{parse_formula(self.damage)} damage")
        if self.attack_bonus:
            attributes.append(f"{self.attack_bonus:+} to hit")
        if self.bonus_name:
            attributes.append(f"uses {validate_bonus_name(self.bonus_name)}")
        return attributes


ITEM_KINDS = {
    "item": ItemKind(UsableItem, ("consumed",)),
    "weapon": ItemKind(Weapon, ("damage", "hit", "skill")),
}
_EMPTY_CATALOGUE = Catalogue[Item](())


def get_catalogue(context: RulesContext) -> Catalogue[Item]:
    return context.get_catalogue(_EMPTY_CATALOGUE)
