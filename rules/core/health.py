"""A character's health, in the terms that every game shares."""

from dataclasses import dataclass
from enum import Enum

from rules.core.combat_state import DefeatType


class Condition(Enum):
    """Why a character cannot act. The value is its default label."""

    HELPLESS = "helpless"
    """Because of an effect. The character is still in the combat."""
    UNCONSCIOUS = "unconscious"
    INCAPACITATED = "incapacitated"
    SERIOUSLY_WOUNDED = "seriously wounded"
    STABLE = "down, but stable"
    DYING = "dying"
    DEAD = "dead"
    DRIVEN_OFF = "driven off"
    """A creature that flees instead of dying. The rules treat it as dead."""

    @property
    def label(self) -> str:
        return str(self.value)

    @property
    def is_final(self) -> bool:
        return self is Condition.DEAD or self is Condition.DRIVEN_OFF


@dataclass(frozen=True, slots=True)
class HealthStatus:
    summary: str
    """Such as "5/8 HP". A foe's summary is secret."""
    fraction: float
    """The remaining health, from 0 to 1."""
    condition: Condition | None = None
    """None if the character can act."""
    custom_label: str = ""
    """The game's own label for `condition`, such as the name of an effect."""

    @property
    def is_down(self) -> bool:
        return self.condition is not None

    @property
    def is_dead(self) -> bool:
        return self.condition is not None and self.condition.is_final

    @property
    def condition_label(self) -> str:
        """The condition as users see it, or an empty string if there is none."""
        return (self.custom_label or self.condition.label) if self.condition else ""

    @property
    def public_label(self) -> str:
        """The only description of a foe's health that players get."""
        if self.condition:
            return self.condition_label
        if self.fraction >= 1:
            return "unhurt"
        return "hurt" if self.fraction > 0.5 else "badly hurt"

    @property
    def defeat_type(self) -> DefeatType:
        """How a foe who is down was defeated."""
        if self.condition is Condition.DRIVEN_OFF:
            return "driven off"
        return "killed" if self.is_dead else "subdued"
