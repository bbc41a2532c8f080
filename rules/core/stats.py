"""The base of each game's view of a character, with the health guards that all rules use."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from rules.core.character import Character, NewCharacter, Profile, Sheet
from rules.core.combat_state import Side, Turn
from rules.core.context import RulesContext
from rules.core.health import Condition, HealthStatus
from rules.core.house_rules import HouseRule
from rules.core.roll_summaries import OPEN_FOE_ROLLS
from rules.errors import UserError


class CharacterStats[S: Sheet](ABC):
    """A character in a campaign. A subclass adds the values that its game derives from a sheet."""

    __slots__ = ("character", "context", "dice", "gear", "is_secret", "name", "sheet")

    acts_if_felled_simultaneously: ClassVar[bool] = True
    """Whether a character who goes down during a simultaneous turn still takes that turn."""

    def __init__(self, character: Character[S], context: RulesContext) -> None:
        self.character = character
        self.context = context
        self.dice = context.dice
        self.gear = character.gear
        self.is_secret = character.is_secret
        self.name = character.name
        self.sheet = character.sheet

    @classmethod
    def from_sheet(cls, sheet: S, context: RulesContext, name: str = "The character") -> Self:
        """Return the stats of a `sheet` that does not belong to a stored character yet."""
        return cls(NewCharacter(sheet).build_character(Profile(name=name)), context)

    @property
    def turn(self) -> Turn | None:
        """The character's turn in this round, or None outside a contested combat."""
        return self.context.get_turn(self.character)

    @property
    def side(self) -> Side | None:
        """The side in the current combat, or else the role's side, which an NPC lacks."""
        if side := self.context.get_side(self.character):
            return side
        if not self.is_secret:
            return "party"
        return "foes" if self.character.profile.role == "foe" else None

    @property
    def has_hidden_rolls(self) -> bool:
        """Whether public text omits the bonuses and totals of the character's own rolls."""
        return self.is_secret and not self.get_house_rule(OPEN_FOE_ROLLS)

    def get_house_rule[T](self, rule: HouseRule[T]) -> T:
        return rule.get_value(self.context.house_rules)

    @property
    @abstractmethod
    def injury_condition(self) -> Condition | None:
        """The condition that results from damage, or None. A forecast reads it very often."""

    @abstractmethod
    def measure_health(self) -> tuple[str, float]:
        """Return the `summary` and the `fraction` of the character's `HealthStatus`."""

    @property
    def condition(self) -> Condition | None:
        """Why the character cannot act, or None if they can."""
        if condition := self.injury_condition:
            return condition
        effects = self.sheet.effects
        is_helpless = effects and any(effect.is_helpless for effect in effects)
        return Condition.HELPLESS if is_helpless else None

    @property
    def can_act(self) -> bool:
        return self.condition is None

    @property
    def is_standing(self) -> bool:
        """Whether the character is still in a combat, even if an effect stops them acting."""
        return self.injury_condition is None

    @property
    def is_dead(self) -> bool:
        condition = self.injury_condition
        return condition is not None and condition.is_final

    def mark_dead(self) -> None:  # noqa: B027
        """Store a death that a change of effects has reversed. By default, none can be."""

    def format_condition(self, condition: Condition) -> str:
        """Return the label of the character's current `condition`."""
        if condition is Condition.HELPLESS:
            return next(effect.name.lower() for effect in self.sheet.effects if effect.is_helpless)
        return condition.label

    def get_health(self) -> HealthStatus:
        summary, fraction = self.measure_health()
        condition = self.condition
        label = self.format_condition(condition) if condition else ""
        return HealthStatus(summary, fraction, condition, label)

    def require_alive(self) -> None:
        """Raise `UserError` if the character is dead."""
        if self.is_dead:
            raise UserError(f"{self.name} is dead.")

    def require_able(self) -> None:
        """Raise `UserError`, naming the condition, unless the character can act now."""
        if not (condition := self.condition):
            return
        turn = self.turn if self.acts_if_felled_simultaneously else None
        if not (turn and turn.can_strike_back):
            raise UserError(f"{self.name} is {self.format_condition(condition)}, and can't act.")
