"""The text of an action, which is collected while the action is resolved."""

from dataclasses import dataclass, field

from rules.core.results import ActionResult
from rules.markdown import Text
from rules.troopers.skill_throw import ThrowResult


@dataclass(slots=True)
class ActionReport:
    """The parts of an `ActionResult` whose outcome is not known yet."""

    breakdown: list[Text] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    summary: list[Text] = field(default_factory=list)
    events: list[Text] = field(default_factory=list)

    def add_throw(self, result: ThrowResult) -> bool:
        """Describe a throw that is part of the action, and return whether it succeeded."""
        self.breakdown.append(result.named_breakdown)
        self.summary.append(result.named_summary)
        return result.is_success

    def build_result(self, outcome: Text, *, is_success: bool | None = None) -> ActionResult:
        return ActionResult(
            outcome,
            self.breakdown,
            self.notes,
            summary=self.summary,
            events=self.events,
            is_success=is_success,
        )
