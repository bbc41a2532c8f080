"""The book's data: traits, skills, mutations, maneuvers and Psi-Wolves."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Bounds
from rules.core.models import TableRow
from rules.core.name_matching import find_by_name, normalize_name
from rules.core.toml_loader import load_table

TRAITS = ("Dexterity", "Movement", "Size", "Perception", "Tech", "Psionic")
SUB_TRAITS = ("Focus", "Power", "Telepathy")
"""The subdivisions of Psionic. Every mutation belongs to one."""
MAX_SCORE = 10
"""The limit of a trait, a skill, a mutation or an artifact's bonus."""
AVERAGE_TRAIT_SCORE = 5
MANEUVERS_PER_TURN = 3
FEET_PER_SPACE = 5
"""The unit of movement, which is also hand-to-hand range here."""
WHOLE_TURN_EFFECT = 0
"""The Effect of a maneuver that takes the whole turn, until it is resolved."""


class Resource(StrEnum):
    """A pool of points. The value is the name that users see."""

    LIFE = "Life"
    ENERGY = "Energy"


class PreparationKind(StrEnum):
    """What a skill improves when it is used in the Preparation Round."""

    COMBAT = auto()
    CLOSE_COMBAT = auto()
    GUNNERY = auto()
    RECOVERY = auto()
    AIM = auto()
    CONCEALMENT = auto()
    PHASE = auto()
    BOOST = auto()
    TRANSFORM = auto()


class ManeuverKind(StrEnum):
    """What a skill does when it is used in the Maneuver Round."""

    ATTACK = auto()
    BLOCK = auto()
    MOVE = auto()
    RESTORE_LIFE = auto()
    RESTORE_ENERGY = auto()


class DamageType(StrEnum):
    """The category of an attack, which determines how Phase and Invisibility reduce it."""

    PHYSICAL = auto()
    ENERGY = auto()
    MUTATION = auto()
    FIREARM = auto()
    """Physical or energy, according to a house rule."""


_RESOURCES_BY_MANEUVER_KIND: dict[ManeuverKind | None, Resource] = {
    ManeuverKind.RESTORE_LIFE: Resource.LIFE,
    ManeuverKind.RESTORE_ENERGY: Resource.ENERGY,
}


class Skill(TableRow):
    """A skill, a mutation or a natural weapon."""

    name: str
    trait: str
    description: str
    aliases: tuple[str, ...] = ()
    """The book's other spellings, and the abbreviations on its character sheet."""
    gm_decides: bool = False
    """Whether a successful check has only a narrative result."""
    automatic_effect: int | None = None
    """The Ideal Effect from which a check succeeds without a roll."""
    effect_scale: tuple[str, ...] = ()
    """What each Effect achieves, if the book specifies it."""
    preparation_kind: PreparationKind | None = None
    preparation_condition: str = ""
    """The only circumstance in which it can be used as a preparation."""
    can_prepare_aboard: bool = False
    """Whether it is a preparation in ship-to-ship combat."""
    maneuver_kind: ManeuverKind | None = None
    maneuver_names: tuple[str, ...] = ()
    whole_turn_name: str = ""
    """The name of its maneuver, if that takes the whole turn."""
    damage_type: DamageType | None = None
    damage_bonus: int = 0
    is_area_attack: bool = False
    melee_maneuver_names: tuple[str, ...] = ()
    """The maneuvers of a firearm that count as close combat."""
    maneuver_aliases: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The book's other names for each maneuver that has any."""
    distant_maneuver_names: tuple[str, ...] = ()
    """The maneuvers that are illegal at hand-to-hand range."""
    hit_descriptions: dict[str, str] = Field(default_factory=dict)
    """What a hit does besides damage, by maneuver. The book gives it no modifier."""
    min_resistible_effect: int | None = None
    """The lowest Effect that Calm can resist."""
    duration_units: tuple[str, ...] = ()
    """For each Effect, the unit of its 1d6 duration, or an empty string if it has none."""

    @property
    def is_mutation(self) -> bool:
        return self.trait in SUB_TRAITS

    @property
    def is_attack(self) -> bool:
        return self.maneuver_kind is ManeuverKind.ATTACK

    @property
    def restored_resource(self) -> Resource | None:
        return _RESOURCES_BY_MANEUVER_KIND.get(self.maneuver_kind)

    def get_duration_unit(self, effect: int) -> str:
        """Return the unit of the 1d6 duration at `effect`, or an empty string if it has none."""
        return self.duration_units[effect - 1] if self.duration_units else ""


class Creature(TableRow):
    """A foe that has Die Rolls instead of traits and skills."""

    name: str
    life: Annotated[int, Bounds(1)]
    energy: Annotated[int, Bounds(0)]
    die_rolls: dict[str, int]
    default_die_roll: int = Field(default=15, alias="otherwise")
    """For a skill that is not in `die_rolls`. 15 is the Die Roll of an average trait."""
    routine: tuple[str, ...] = ()
    """The names of the maneuvers that it declares by default."""


class Topic(TableRow):
    """A summary of one of the book's rules."""

    name: str
    lines: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    gm_decides: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Maneuver:
    """A use of a skill, at one Effect, in the Maneuver Round."""

    name: str
    skill: Skill
    effect: int

    @property
    def is_whole_turn(self) -> bool:
        return self.effect == WHOLE_TURN_EFFECT

    @property
    def is_close_combat(self) -> bool:
        return self.skill.damage_type is DamageType.PHYSICAL or self.is_firearm_melee

    @property
    def is_firearm_melee(self) -> bool:
        return self.name in self.skill.melee_maneuver_names

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.skill.maneuver_aliases.get(self.name, ())

    @property
    def requires_distance(self) -> bool:
        return self.name in self.skill.distant_maneuver_names

    @property
    def energy_cost(self) -> int:
        return self.effect if self.skill.is_mutation else 0


SKILLS = load_table(__package__, "skills", Skill)
MUTATIONS = load_table(__package__, "mutations", Skill)
ABILITIES = SKILLS | MUTATIONS
"""Everything that a Gator can learn."""
ALL_SKILLS = ABILITIES | load_table(__package__, "natural_weapons", Skill)
PSI_WOLVES = load_table(__package__, "wolves", Creature)
TOPICS = load_table(__package__, "topics", Topic)

BOOST = MUTATIONS["Boost"]
CALM = SKILLS["Calm"]
ENGINEERING = SKILLS["Engineering"]
GUNNERY = SKILLS["Gunnery"]
MEDICAL = SKILLS["Medical"]
NAVIGATE = SKILLS["Navigate"]
SHIELDS = SKILLS["Shields"]

ABILITY_NAMES_BY_TRAIT = {
    trait: [name for name, skill in ABILITIES.items() if skill.trait == trait]
    for trait in (*TRAITS, *SUB_TRAITS)
}
MANEUVERS_BY_SKILL = {
    skill.name: [
        Maneuver(name, skill, effect) for effect, name in enumerate(skill.maneuver_names, 1)
    ]
    for skill in ALL_SKILLS.values()
}
"""Each skill's maneuvers, in ascending order from Effect 1."""


def _list_declarable_maneuvers(skill: Skill) -> list[Maneuver]:
    if skill.whole_turn_name:
        return [Maneuver(skill.whole_turn_name, skill, WHOLE_TURN_EFFECT)]
    return MANEUVERS_BY_SKILL[skill.name]


MANEUVERS = {
    maneuver.name: maneuver
    for skill in ALL_SKILLS.values()
    for maneuver in _list_declarable_maneuvers(skill)
}
"""The maneuvers that can be declared, by name."""

_SKILL_NAMES_BY_ALIAS = {
    normalize_name(alias): skill.name for skill in ALL_SKILLS.values() for alias in skill.aliases
}
_MANEUVER_NAMES_BY_ALIAS = {
    normalize_name(alias): maneuver.name
    for maneuver in MANEUVERS.values()
    for alias in (*maneuver.aliases, *(maneuver.skill.aliases if maneuver.is_whole_turn else ()))
    if maneuver.skill.whole_turn_name in {"", maneuver.skill.name}
}


def find_skill(
    query: str, skills: Mapping[str, Skill] = ALL_SKILLS, noun: str = "skill or mutation"
) -> Skill:
    """Return the member of `skills` whose name or alias is `query`, or raise `UserError`."""
    return find_by_name(resolve_skill_alias(query), skills, f"There is no {noun} called")


def resolve_skill_alias(query: str) -> str:
    """Return the name of the skill that has the alias `query`, or else `query`."""
    return _SKILL_NAMES_BY_ALIAS.get(normalize_name(query), query)


def resolve_maneuver_alias(query: str) -> str:
    """Return the name of the maneuver that has the alias `query`, or else `query`."""
    return _MANEUVER_NAMES_BY_ALIAS.get(normalize_name(query), query)
