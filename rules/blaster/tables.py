"""The book's professions, races, tasks and rule summaries, and its constants."""

from typing import Literal

from pydantic import Field

from rules.core.models import TableRow
from rules.core.toml_loader import load_table

type Attribute = Literal["STR", "DEX", "MIND"]
type WeaponTraining = Literal["any", "light", "pistols"]

ATTRIBUTES: dict[Attribute, str] = {"STR": "Strength", "DEX": "Dexterity", "MIND": "Mind"}
"""The full name of each attribute."""
AVERAGE_SCORE = 10
SCORE_NOTATION = "4d6kh3"
MEDICINE = "Medicine"
"""The speciality that makes a Scientist a Doctor."""
DOCTOR_KEY = "doctor"
"""The normalized name that users can give for that speciality, or for such a Scientist."""
MAX_LEVEL = 50
HP_PER_LEVEL = 3
LEVELS_PER_REROLL = 3
ROUNDS_PER_MINUTE = 10
"""The book does not define a round, so it lasts for the six seconds of the d20 system."""
MIN_BENEFIT_ROLL = 2
CREDITS_PER_BENEFIT_POINT = 100


class Benefit(TableRow):
    """One cell of the Benefits Table: an item, credits, a ranged bonus or a skill bonus."""

    item_name: str = ""
    is_unique: bool = False
    """Whether a character who already has the item rolls again."""
    credit_dice_count: int = 0
    marksmanship_bonus: int = 0
    skill_bonus: int = 0
    skill: str = ""
    """The skill that `skill_bonus` applies to. If it is empty, the player chooses."""


class Profession(TableRow):
    name: str
    alternative_name: str = ""
    weapon_training: WeaponTraining
    melee_bonus: int = 0
    """Added to both the attack and the damage, as is `ranged_bonus`."""
    ranged_bonus: int = 0
    skill_bonuses: dict[str, int]
    speciality_bonus: int = 0
    """0 for a profession that has no speciality."""
    piloting_bonus: int = 0
    attribute_priority: tuple[Attribute, Attribute, Attribute]
    """The attributes, in descending order of importance."""
    basic_kit: tuple[str, ...]
    benefits: tuple[Benefit, ...] = Field(min_length=11, max_length=11)
    """The benefit for each total of 2d6, in ascending order."""

    @property
    def short_name(self) -> str:
        """The last word of the name, such as "Marine"."""
        return self.name.split()[-1]

    def list_features(self) -> list[str]:
        """Return a short phrase for each bonus, and one for the weapon training."""
        features = []
        if self.ranged_bonus:
            attack_kind = "all" if self.melee_bonus else "ranged"
            features.append(f"+{self.ranged_bonus} to {attack_kind} attacks and damage")
        features.append(
            ", ".join(f"+{bonus} {skill}" for skill, bonus in self.skill_bonuses.items())
        )
        if self.speciality_bonus:
            features.append(f"+{self.speciality_bonus} in a speciality")
        if self.piloting_bonus:
            features.append(f"+{self.piloting_bonus} to pilot")
        features.append(f"weapons: {self.weapon_training}")
        return features


class Race(TableRow):
    name: str
    alternative_name: str = ""
    traits: str
    score_bonuses: dict[Attribute, int] = Field(default_factory=dict)
    skill_bonus: int = 0
    """Added to every skill."""

    def format_modifiers(self) -> str:
        """Return the race's bonuses, such as "+2 DEX"."""
        if not self.score_bonuses:
            return f"+{self.skill_bonus} to every skill"
        return ", ".join(f"+{bonus} {attribute}" for attribute, bonus in self.score_bonuses.items())


class Task(TableRow):
    """A named throw: a skill, a save, or one of the book's example uses of a skill."""

    name: str
    skill: str = ""
    """Empty for Will, which adds the level instead of a rank."""
    attribute: Attribute
    is_save: bool = False
    speciality: str = ""
    """The speciality whose bonus applies, if there is one."""

    @property
    def is_piloting(self) -> bool:
        """The book's throw for piloting is Technology + DEX, whatever it is called."""
        return self.skill == "Technology" and self.attribute == "DEX"


class Topic(TableRow):
    """A summary of one rule."""

    name: str
    text: str
    aliases: tuple[str, ...] = ()
    is_gm_decided: bool = Field(default=False, alias="gm_decides")


class ReadyFoe(TableRow):
    """An unofficial foe."""

    name: str
    description: str
    stat_line: str
    weapon: str = ""
    """The catalogue's weapon that it drops, or empty for natural weapons."""


def list_alternative_names(row: Profession | Race) -> list[str]:
    """Return the names other than `row.name` that refer to `row`."""
    return [row.alternative_name] if row.alternative_name else []


def _index_by_any_name[R: Profession | Race](rows: dict[str, R]) -> dict[str, R]:
    return {name: row for row in rows.values() for name in (row.name, *list_alternative_names(row))}


PROFESSIONS = load_table(__package__, "professions", Profession)
PROFESSIONS_BY_ANY_NAME = _index_by_any_name(PROFESSIONS)
RACES = load_table(__package__, "races", Race)
RACES_BY_ANY_NAME = _index_by_any_name(RACES)
TASKS = load_table(__package__, "tasks", Task)
READY_FOES = load_table(__package__, "foes", ReadyFoe)
TOPICS = load_table(__package__, "topics", Topic)
SKILLS = tuple(name for name, task in TASKS.items() if name == task.skill)
SAVES = tuple(name for name, task in TASKS.items() if task.is_save)
ATTRIBUTES_BY_WORD = {
    word.lower(): attribute
    for attribute, full_name in ATTRIBUTES.items()
    for word in (attribute, full_name)
}
"""Each attribute, by its abbreviation and by its full name, in lower case."""
