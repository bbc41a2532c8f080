"""The state of a character during creation, with the log of their career."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import batched

from rules.core.character import NewCharacter
from rules.core.inventory import ItemStack, build_money_stack
from rules.core.modifiers import Modifiers
from rules.core.wizard import Option, Wizard, ask_choice
from rules.dice import DiceRoller
from rules.markdown import Text
from rules.traveller.characteristics import (
    CHARACTERISTICS,
    MAX_SCORE,
    SCORE_CHANGES_BY_ENTRY,
    Scores,
)
from rules.traveller.equipment import BOOK_CATALOGUE
from rules.traveller.loadout import equip_best_items
from rules.traveller.sheet import Sheet
from rules.traveller.skills import format_skills
from rules.traveller.tables import CAREERS, DEFAULT_STARTING_AGE, Career, CareerThrow
from rules.traveller.throw_2d6 import Throw, roll_throw


class QuestionKey(StrEnum):
    """The questions that a career asks. Drafts store the values."""

    CAREER = "career"
    SKILL_TABLE = "table"
    CASCADE = "cascade"
    REENLISTMENT = "stay"
    MUSTERING_OUT = "muster"
    WEAPON = "weapon"


@dataclass(slots=True)
class CreationState:
    """A character in creation. It is not a `Sheet`, because NPC generation discards most."""

    dice: DiceRoller
    scores: Scores
    career: Career = CAREERS["Other"]
    is_drafted: bool = False
    fixed_term_count: int | None = None
    """For an NPC: the terms that they serve, with no throws to survive or to re-enlist."""
    age: int = DEFAULT_STARTING_AGE
    term_count: int = 0
    """Completed terms."""
    rank: int = 0
    skills: dict[str, int] = field(default_factory=dict)
    cash: int = 0
    possessions: dict[str, ItemStack] = field(default_factory=dict)
    """By item name."""
    death_description: str = ""
    """Empty while the character is alive."""
    has_made_career_throw: bool = False

    log: list[Text] = field(default_factory=list)
    """Every throw."""
    history: list[str] = field(default_factory=list)
    """The results of the throws, with one line for each term."""
    pending_events: list[str] = field(default_factory=list)
    """The results that the next line of `history` will list."""

    @classmethod
    def roll_characteristics(cls, dice: DiceRoller) -> CreationState:
        """Return a new state, with a score of 2D in each characteristic."""
        faces = dice(2 * len(CHARACTERISTICS), 6)
        totals = map(sum, batched(faces, 2, strict=True))
        return cls(dice, dict(zip(CHARACTERISTICS, totals, strict=True)))

    @property
    def is_dead(self) -> bool:
        return bool(self.death_description)

    def resolve_throw(
        self, label: str, career_throw: CareerThrow, modifiers: Modifiers | None = None
    ) -> Throw:
        """Roll `career_throw` and log it as `label`. `modifiers` replace its own DMs."""
        if modifiers is None:
            modifiers = career_throw.list_modifiers(self.scores)
        throw = roll_throw(self.dice, modifiers, career_throw.target)
        self.has_made_career_throw = True
        self.log.append(t"{'✓' if throw.is_success else '✗'} {label}: {throw}")
        return throw

    def ask_question(
        self, key: QuestionKey, prompt: Text, options: Sequence[Option]
    ) -> Wizard[str]:
        """Ask for one of `options`, with a history of the log and the character so far."""
        career_prefix = f"{self.career.name} · " if self.history else ""
        history = [*self.log, t"{career_prefix}{self}"]
        return ask_choice(key, prompt, options, history, can_restart=not self.has_made_career_throw)

    def apply_entry(self, entry: str) -> None:
        """Apply the table entry `entry`, which is a change to a score or a specific skill."""
        if change := SCORE_CHANGES_BY_ENTRY.get(entry):
            score = self.scores[change.characteristic] + change.amount
            self.scores[change.characteristic] = min(MAX_SCORE, max(1, score))
            self.pending_events.append(entry)
        else:
            self.skills[entry] = self.skills.get(entry, 0) + 1
            self.pending_events.append(f"{entry}-{self.skills[entry]}")

    def add_history_line(self, heading: str) -> None:
        """Move `pending_events` into a line of `history` that starts with `heading`."""
        events_text = ", ".join(self.pending_events)
        self.history.append(f"{heading}: {events_text}" if events_text else heading)
        self.pending_events.clear()

    def build_new_character(self) -> NewCharacter[Sheet]:
        """Return the finished character, with their best weapon equipped."""
        sheet = Sheet(
            # A character who died of an ageing crisis has a score of 0, which a sheet can't hold.
            scores={name: max(1, score) for name, score in self.scores.items()},
            career_name=self.career.name,
            rank=self.rank,
            term_count=self.term_count,
            age=self.age,
            skills=self.skills,
            history=self.history,
        )
        gear = [build_money_stack(self.cash), *self.possessions.values()]
        new_character = NewCharacter(sheet, gear)
        equip_best_items(new_character, BOOK_CATALOGUE)
        return new_character

    def __str__(self) -> str:
        scores_text = " ".join(f"{name} {score}" for name, score in self.scores.items())
        return f"{scores_text} · {format_skills(self.skills)}" if self.skills else scores_text
