"""A jump through Xerospace, and the dangers of a failed one."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text
from rules.xerospace import checks, health
from rules.xerospace.checks import BoostResult
from rules.xerospace.house_rules import FAILED_JUMP_ARRIVES
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import CALM, NAVIGATE

_MAX_PSI_WOLVES_TOTAL = 5
_FEEDBACK_TOTAL = 12
_FEEDBACK_EFFECT = 2
"""The Effect of the Calm check that resists Feedback."""


class JumpDanger(Enum):
    """A consequence of a failed jump that the GM must resolve."""

    PSI_WOLVES = auto()
    """The GM selects the Psi-Wolves, and starts a combat."""
    FEEDBACK = auto()
    """The GM decides whether the navigator dies. See `resolve_pending_feedback`."""


@dataclass(slots=True)
class JumpResult(ActionResult):
    pending_danger: JumpDanger | None = None
    """None if the GM has nothing to resolve."""


def resolve_jump(
    navigator: XerospaceStats,
    vessel_size: int = 1,
    modifier: int = 0,
    *,
    is_boosted: bool = False,
) -> JumpResult:
    """Roll Navigate at the Effect `vessel_size`, and roll for danger if that fails.

    Raises `UserError` if `navigator` cannot act, is in a combat or cannot reach the Effect.
    """
    navigator.require_able()
    if navigator.turn:
        raise UserError(f"{navigator.name} can't enter Xerospace during a fight.")
    boost = checks.roll_boost(navigator) if is_boosted else BoostResult()
    check = checks.roll_check(
        navigator, NAVIGATE, vessel_size, modifier=modifier, boost_bonus=boost.bonus
    )
    result = JumpResult(
        t"**{navigator.name} jumps, and arrives safely**",
        [*boost.breakdown, *check.format_breakdown()],
        [NAVIGATE.effect_scale[vessel_size - 1], *check.format_notes()],
        summary=[*boost.summary, check.format_summary()],
        is_success=check.is_success,
    )
    if check.is_success:
        return result
    if navigator.get_house_rule(FAILED_JUMP_ARRIVES):
        result.events.append("The ship still arrives")
        result.notes.append("The ship still arrives (ours)")
    else:
        result.events.append("The GM says where the ship is")
    _roll_danger(navigator, result)
    return result


def resolve_pending_feedback(navigator: XerospaceStats, *, is_fatal: bool) -> Text:
    """Apply the GM's decision on Feedback. Raises `UserError` if no decision is pending."""
    if navigator.sheet.state != "feedback":
        raise UserError("That has already been settled.")
    if is_fatal:
        navigator.sheet.state = "dead"
        return t"**{navigator.name} is killed by Feedback**"
    health.restore_consciousness(navigator)
    return t"**{navigator.name} survives the Feedback**, by the GM's word"


def _roll_danger(navigator: XerospaceStats, result: JumpResult) -> None:
    """Roll the danger of a failed jump, and describe it in `result`."""
    first_face, second_face = navigator.dice(2, 6)
    total = first_face + second_face
    result.summary.append(t"danger {total}")
    result.breakdown.append(t"Danger: 2d6 ({first_face}, {second_face}) = **{total}**")
    if total == _FEEDBACK_TOTAL:
        _resist_feedback(navigator, result)
    elif total <= _MAX_PSI_WOLVES_TOTAL:
        result.outcome = t"**Psi-Wolves follow {navigator.name} out of Xerospace**"
        result.pending_danger = JumpDanger.PSI_WOLVES
    else:
        result.outcome = t"**{navigator.name}'s jump goes wrong, but no harm comes**"


def _resist_feedback(navigator: XerospaceStats, result: JumpResult) -> None:
    boost = checks.roll_free_boost(navigator)
    check = checks.roll_check(navigator, CALM, _FEEDBACK_EFFECT, boost_bonus=boost.bonus)
    result.summary += [*boost.summary, check.format_summary()]
    result.breakdown += [*boost.breakdown, *check.format_breakdown()]
    if not navigator.is_secret:
        result.notes.append(t"Calm: {check.format_chance()} chance")
    if check.is_success:
        result.outcome = t"**Feedback! {navigator.name} stays calm, and lives**"
        return
    navigator.sheet.state = "feedback"
    result.outcome = t"**Feedback! {navigator.name} dies**, if the GM confirms it"
    result.pending_danger = JumpDanger.FEEDBACK
