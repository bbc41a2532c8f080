"""The book's tables of attributes, classes, races, skills, powers and specialists."""

from bisect import bisect_right
from typing import Literal

from rules.core.models import TableRow
from rules.core.toml_loader import load_table

type Attribute = Literal["STR", "INT", "WIS", "DEX", "CON", "CHA"]
type Scores = dict[Attribute, int]
type PayPeriod = Literal["day", "month", "mission"]

ATTRIBUTES: dict[Attribute, str] = {
    "STR": "Strength",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "CHA": "Charisma",
}
SCORE_SETS = {
    "Hero": (16, 14, 12, 11, 10, 8),
    "Generalist": (14, 13, 12, 11, 10, 9),
    "Specialist": (18, 16, 14, 12, 9, 6),
}
MIN_SCORE = 3
AVERAGE_SCORE = 10
UNARMOURED_AC = 10
UNTRAINED_ST = 15
MAX_LEVEL = 30
MAX_TABLE_LEVEL = 10
"""The last row of the class tables."""

ROUNDS_PER_MINUTE = 6
ROUNDS_PER_TURN = ROUNDS_PER_MINUTE
"""The book's turn is a unit of time, and not a combatant's turn."""
ROUNDS_PER_HOUR = 60 * ROUNDS_PER_MINUTE
ROUNDS_PER_DAY = 24 * ROUNDS_PER_HOUR

_MIN_ST = 2
_LEVELS_PER_TITLE = 2
_LEVELS_PER_EXTRA_COUNT = 2
_MIN_ATTRIBUTE_BONUS = -3
_ATTRIBUTE_BONUS_THRESHOLDS = (4, 6, 9, 13, 16, 18, 20, 25)
"""The scores at which the bonus increases by 1."""


def get_attribute_bonus(score: int) -> int:
    """Return the bonus of Table 1, or the +4 at 20 and +5 at 25 that the book gives elsewhere."""
    return _MIN_ATTRIBUTE_BONUS + bisect_right(_ATTRIBUTE_BONUS_THRESHOLDS, score)


def get_level_entry[T](column: tuple[T, ...], level: int) -> T:
    """Return the entry of `column` for `level`. Levels past the table use its last entry."""
    return column[min(level, MAX_TABLE_LEVEL) - 1]


def get_extended_counts(column: tuple[tuple[int, ...], ...], level: int) -> tuple[int, ...]:
    """Return the counts by rank for `level`. Past the table, the ranks gain one each in turn."""
    counts = list(get_level_entry(column, level))
    for index in range(_count_levels_past_table(level) // _LEVELS_PER_EXTRA_COUNT):
        counts[index % len(counts)] += 1
    return tuple(counts)


def _count_levels_past_table(level: int) -> int:
    return max(0, level - MAX_TABLE_LEVEL)


class CharacterClass(TableRow):
    """A class. The fields from `xp` to `call_back_percent` have one entry per level."""

    name: str
    summary: str
    prime_attribute: Attribute
    hit_die_sides: int
    titles: tuple[str, ...]
    xp: tuple[int, ...]
    bhb: tuple[int, ...]
    st: tuple[int, ...]
    skill_bonus: tuple[int, ...] = ()
    skill_counts: tuple[tuple[int, ...], ...] = ()
    module_slot_counts: tuple[tuple[int, ...], ...] = ()
    call_back_percent: tuple[int, ...] = ()
    save_bonuses: dict[Attribute, int] = {}
    is_limited_to_light_gear: bool = False
    abilities: str
    attribute_priorities: tuple[Attribute, ...]
    starting_kit: tuple[tuple[str, ...], ...]
    """For each item to buy, the alternatives in order of preference."""

    def get_title(self, level: int) -> str:
        if level >= MAX_TABLE_LEVEL:
            return self.titles[-1]
        return self.titles[(level - 1) // _LEVELS_PER_TITLE]

    def get_required_xp(self, level: int) -> int:
        """Return the total XP for `level`. Each level past the table costs as much as its last."""
        xp_per_level = self.xp[-1] - self.xp[-2]
        return get_level_entry(self.xp, level) + _count_levels_past_table(level) * xp_per_level

    def get_bhb(self, level: int) -> int:
        """Return the base hit bonus. Past the table, it increases at the table's average rate."""
        if level <= MAX_TABLE_LEVEL:
            return self.bhb[level - 1]
        table_increase = self.bhb[-1] - self.bhb[0]
        increase = _count_levels_past_table(level) * table_increase // (MAX_TABLE_LEVEL - 1)
        return self.bhb[-1] + increase

    def get_st(self, level: int) -> int:
        """Return the Skill Throw. Past the table, it decreases by 1 per level."""
        return max(_MIN_ST, get_level_entry(self.st, level) - _count_levels_past_table(level))


class Race(TableRow):
    name: str
    nickname: str = ""
    score_modifiers: dict[Attribute, int] = {}
    cold_modifier: int = 0
    """Its modifier to skills in a very cold climate."""
    movement: tuple[int, ...]
    """In feet, from the normal rate to the fastest."""
    ac: int = UNARMOURED_AC
    dr: int = 0
    martial_arts_classes: tuple[str, ...] = ()
    """The classes in which a member of this race has Martial Arts."""
    barred_classes: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    """The names of the events that do not affect it."""
    traits: str = ""


class Skill(TableRow):
    """Something to throw for: a skill, an attribute or an event."""

    name: str
    attribute: Attribute
    is_event: bool = False
    """Whether the throw is a saving throw."""
    is_crew_station: bool = False
    is_attack_roll: bool = False
    """Whether it adds the base hit bonus, and is rolled against an armour class."""
    required_class: str = ""
    class_bonuses: dict[str, int] = {}
    has_agent_bonus: bool = False


class Power(TableRow):
    name: str
    rank: int
    duration: str
    range: str
    resisting_attribute: Attribute | None = None
    is_sensing: bool = False
    is_resisted_by_allies: bool = True
    is_gm_decided: bool = False
    """Whether `effect` is narrative, and so not applied."""
    kilograms_per_level: int = 0
    effect: str


class Specialist(TableRow):
    name: str
    upkeep: int = 0
    wage: int
    pay_period: PayPeriod = "month"


CLASSES = load_table(__package__, "classes", CharacterClass)
RACES = load_table(__package__, "races", Race)
SKILLS = load_table(__package__, "throws", Skill)
POWERS = load_table(__package__, "powers", Power)
SPECIALISTS = load_table(__package__, "specialists", Specialist)

POWER_COUNTS = CLASSES["Hunter"].skill_counts
"""Table 11, the number of powers of each rank by level. It equals Table 6's skill counts."""
