"""The game's fixed terms, and the tables that are loaded from its data files."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.models import TableRow
from rules.core.toml_loader import load_table

type Ability = Literal["STR", "DEX", "CON", "INT", "WIS", "CHA"]
type Save = Literal["Fortitude", "Reflex", "Will"]
type PhysicalDamageType = Literal["slashing", "piercing", "explosive", "bludgeoning"]
type NonPhysicalDamageType = Literal[
    "fire", "cold", "sonic", "psi", "photon", "warp", "poison", "electric"
]
type DamageType = PhysicalDamageType | NonPhysicalDamageType
"""The full name, because the book's one-letter code "p" stands for two types."""

ABILITY_NAMES: dict[Ability, str] = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CHA": "Charisma",
}
ABILITIES = tuple(ABILITY_NAMES)

ABILITIES_BY_SAVE: dict[Save, Ability] = {"Fortitude": "CON", "Reflex": "DEX", "Will": "WIS"}
SAVES_BY_ABBREVIATION: dict[str, Save] = {"Fort": "Fortitude", "Ref": "Reflex", "Will": "Will"}
SAVES = tuple(ABILITIES_BY_SAVE)

DAMAGE_TYPES_BY_GROUP: dict[str, tuple[DamageType, ...]] = {
    "physical": get_args(PhysicalDamageType.__value__),
    "non-physical": get_args(NonPhysicalDamageType.__value__),
}
GROUPS_BY_DAMAGE_TYPE = {
    damage_type: group
    for group, damage_types in DAMAGE_TYPES_BY_GROUP.items()
    for damage_type in damage_types
}
DAMAGE_TYPES = tuple(GROUPS_BY_DAMAGE_TYPE)

AVERAGE_SCORE = 10
BASE_AC = 10
MAX_LEVEL = 20


def get_xp_for_level(level: int) -> int:
    """Return the total XP at which a character reaches `level`."""
    return 500 * level * (level - 1)


class Skill(TableRow):
    name: str
    ability: Ability | None = None


class Profession(TableRow):
    """An unofficial character class, with its starting gear."""

    name: str
    ability_priorities: tuple[Ability, ...]
    """The first ability gets the highest score."""
    hit_die: int
    attack_bonus_per_level: int
    armour_bonus: int
    base_saves: dict[Save, int]
    skill_ranks: dict[str, int]
    """At level 1."""
    guns: tuple[str, ...]
    """Weapon descriptions to choose from, starting with a foe's."""
    blade: str
    """A weapon description, without the STR bonus."""


class FoeTemplate(TableRow):
    """An unofficial foe."""

    name: str
    description: str
    """Its statistics, in the syntax that the GM uses for a custom foe."""


class RuleTopic(TableRow):
    """The explanation of one rule, for users to look up."""

    name: str
    text: str
    aliases: tuple[str, ...] = ()
    is_gm_decided: bool = Field(default=False, alias="gm_decides")
    """Whether the rule is narrative or has no numbers, and so is not applied."""


SKILLS = load_table(__package__, "skills", Skill)
PROFESSIONS = load_table(__package__, "professions", Profession)
FOE_TEMPLATES = load_table(__package__, "foes", FoeTemplate)
RULE_TOPICS = load_table(__package__, "topics", RuleTopic)
