"""The books' tables of careers, skills, ageing and noble titles."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rules.core.models import TableRow
from rules.core.modifiers import Modifiers
from rules.core.toml_loader import load_table
from rules.traveller.characteristics import Characteristic, Scores

DEFAULT_STARTING_AGE = 18
YEARS_PER_TERM = 4
MIN_RETIREMENT_TERMS = 5
BASE_PENSION = 4_000
PENSION_PER_EXTRA_TERM = 2_000
MIN_NOBLE_SOC = 10
NOBLE_TITLES_BY_SOC = {
    11: "Knight",
    12: "Baron or Baroness",
    13: "Marquis or Marchioness",
    14: "Count or Countess",
    15: "Duke or Duchess",
}

_CONDITIONAL_DM_PATTERN = re.compile(r"\+(\d) if (\w+) (\d+)([-+])")


class SkillTable(StrEnum):
    """One of a career's skill tables. The values are option labels, which drafts store."""

    PERSONAL_DEVELOPMENT = "Personal development"
    SERVICE_SKILLS = "Service skills"
    ADVANCED_EDUCATION = "Advanced education"
    HIGHER_EDUCATION = "Edu 8+ table"


class ConditionalDM(NamedTuple):
    """A DM to a career's throw that depends on a characteristic, such as +1 if Soc 7-."""

    dm: int
    characteristic: Characteristic
    threshold: int
    direction: Literal["+", "-"]
    """Whether it applies to scores of `threshold` or more, or of `threshold` or less."""

    def format_condition(self) -> str:
        """Return the condition as the books print it, such as "Soc 7-"."""
        return f"{self.characteristic} {self.threshold}{self.direction}"

    def is_applicable(self, scores: Scores) -> bool:
        """Return whether a character with `scores` meets the condition."""
        score = scores[self.characteristic]
        return score >= self.threshold if self.direction == "+" else score <= self.threshold


class CareerThrow(TableRow):
    """The target and the DMs of a throw in character creation."""

    target: int
    conditional_dms: tuple[ConditionalDM, ...] = ()

    def list_modifiers(self, scores: Scores) -> Modifiers:
        """Return the DMs that apply to a character with `scores`."""
        return [
            (conditional.dm, f"for {conditional.format_condition()}")
            for conditional in self.conditional_dms
            if conditional.is_applicable(scores)
        ]

    def __str__(self) -> str:
        dm_texts = (
            f"+{conditional.dm} if {conditional.format_condition()}"
            for conditional in self.conditional_dms
        )
        return ", ".join([f"{self.target}+", *dm_texts])


def _parse_career_throw(text: str) -> dict[str, object]:
    """Return the fields of a `CareerThrow` from text such as "7+, +1 if Soc 7-, +2 if End 9+"."""
    target_text, *dm_texts = text.split(", ")
    conditional_dms = []
    for dm_text in dm_texts:
        if not (match := _CONDITIONAL_DM_PATTERN.fullmatch(dm_text)):
            raise ValueError(f"DM {dm_text!r} does not have the form '+1 if Soc 7-'")
        conditional_dms.append(match.groups())
    return {"target": target_text.removesuffix("+"), "conditional_dms": conditional_dms}


def _label_skill_tables(tables: Sequence[object]) -> dict[SkillTable, object]:
    return dict(zip(SkillTable, tables, strict=True))


type _ParsedThrow = Annotated[CareerThrow, BeforeValidator(_parse_career_throw)]
type _SkillEntries = Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]
type _SkillTables = Annotated[dict[SkillTable, _SkillEntries], BeforeValidator(_label_skill_tables)]


class Career(TableRow):
    """A service of Book 1, or a career of Citizens of the Imperium."""

    name: str
    description: str
    death_description: str
    """Shown when a character fails a survival throw and dies."""
    draft_roll: int | None = None
    """The face of the draft die that selects it. Only Book 1's services have one."""
    starting_age: int = DEFAULT_STARTING_AGE
    enlistment: _ParsedThrow | None = None
    survival: _ParsedThrow
    position: _ParsedThrow | None = None
    """The throw for rank 1, which the services call a commission."""
    promotion: _ParsedThrow | None = None
    reenlistment: _ParsedThrow
    rank_titles: tuple[str, ...] = ()
    automatic_skills: dict[int, str] = Field(default_factory=dict)
    """The table entry that each rank gives. Rank 0 is joining."""
    skill_tables: _SkillTables
    benefits: tuple[str, ...] = Field(min_length=7, max_length=7)
    cash: tuple[int, ...] = Field(min_length=7, max_length=7)

    skills_per_term: int = 1
    has_pension: bool = True
    is_military: bool = False
    has_gun_training: bool = True
    is_hereditary: bool = False
    """Whether Social Standing decides who may join, and their rank."""
    has_term_survival_dm: bool = False
    """Whether the number of the term is the DM to survive it."""
    needs_permission_to_leave: bool = False
    """Whether leaving before retirement takes a re-enlistment throw."""

    @property
    def is_service(self) -> bool:
        return self.draft_roll is not None

    @property
    def max_rank(self) -> int:
        return len(self.rank_titles)

    @property
    def position_label(self) -> str:
        return "Commission" if self.is_service else "Position"

    def list_survival_modifiers(self, scores: Scores, term_number: int) -> Modifiers:
        """Return the DMs to survive the term `term_number`, which counts from 1."""
        if self.has_term_survival_dm:
            return [(term_number, f"for term {term_number}")]
        return self.survival.list_modifiers(scores)

    def get_rank_title(self, rank: int) -> str:
        """Return the title of `rank`, or an empty string if the career has no such rank."""
        if not 0 < rank <= self.max_rank:
            return ""
        return self.rank_titles[rank - 1] or f"Rank {rank}"

    def can_retire(self, term_count: int) -> bool:
        """Return whether leaving after `term_count` terms earns a pension."""
        return self.has_pension and term_count >= MIN_RETIREMENT_TERMS

    def get_pension(self, term_count: int) -> int:
        """Return the credits a year that `term_count` terms earn, which may be 0."""
        if not self.can_retire(term_count):
            return 0
        return BASE_PENSION + PENSION_PER_EXTRA_TERM * (term_count - MIN_RETIREMENT_TERMS)

    def can_teach(self, skill_name: str) -> bool:
        """Return whether a skill table or an automatic skill can give `skill_name`."""
        return any(
            can_entry_teach(entry, skill_name)
            for entries in (*self.skill_tables.values(), self.automatic_skills.values())
            for entry in entries
        )


class Skill(TableRow):
    """A skill other than that of a single weapon."""

    name: str
    description: str
    aliases: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """For a cascade, the specific skills of which the player takes one."""
    is_gm_decided: bool = Field(default=True, alias="gm_decides")
    """Whether the GM decides its uses, because it only adds its level to a throw."""


class AgeingStage(TableRow):
    """The saving throws that end each term from `min_age`, and the cost of failing them."""

    name: str
    min_age: int
    losses: Scores
    save_targets: Scores


CAREERS = load_table(__package__, "careers", Career)
SERVICES_BY_DRAFT_ROLL = {
    career.draft_roll: career for career in CAREERS.values() if career.draft_roll
}
SKILLS = load_table(__package__, "skills", Skill)
CASCADES = {skill.name: skill.choices for skill in SKILLS.values() if skill.choices}
AGEING_STAGES = list(load_table(__package__, "ageing", AgeingStage).values())


def find_ageing_stage(age: int) -> AgeingStage | None:
    """Return the stage that applies at `age`, or None if ageing has not begun."""
    return next((stage for stage in reversed(AGEING_STAGES) if age >= stage.min_age), None)


def expand_cascade(skill_name: str) -> tuple[str, ...]:
    """Return the choices of the cascade `skill_name`, or only `skill_name` if it is specific."""
    return CASCADES.get(skill_name, (skill_name,))


def can_entry_teach(entry: str, skill_name: str) -> bool:
    """Return whether the table entry `entry` can give `skill_name`. Either may be a cascade."""
    return not set(expand_cascade(entry)).isdisjoint(expand_cascade(skill_name))
