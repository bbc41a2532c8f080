"""Negotiation as an opposed Diplomacy check. The book has no such rule, so it is unofficial."""

from rules.core.result_summaries import format_opposed_rolls
from rules.core.results import NegotiationOutcome, NegotiationResult
from rules.vitality.checks import build_check
from rules.vitality.foes import create_opponent
from rules.vitality.sheet import VitalityCharacter
from rules.vitality.stats import VitalityStats
from rules.vitality.throws import require_distinct_opponent

NEGOTIATION_SKILL = "Diplomacy"
MIN_HELP_MARGIN = 10
MIN_PEACE_MARGIN = 5
MAX_ATTACK_MARGIN = -5

_UNOFFICIAL_NOTE = (
    f"Ours, not the text's: win by {MIN_HELP_MARGIN} for help and by {MIN_PEACE_MARGIN} for peace; "
    f"lose by {-MAX_ATTACK_MARGIN} and they attack"
)
_OUTCOME_PHRASES: dict[NegotiationOutcome, str] = {
    "won over": "wins them over",
    "peace": "talks them into peace",
    "talking": "keeps them talking",
    "attack": "fails, and they attack",
}


def resolve_negotiation(
    speaker: VitalityStats, leader: VitalityCharacter | None, modifier: int
) -> NegotiationResult:
    """Have `speaker` negotiate with `leader`, or with an opponent at +0 if that is None.

    Raises `UserError` if either cannot act, or if `speaker` is `leader`.
    """
    opponent = VitalityStats(leader or create_opponent(speaker.context, "+0"), speaker.context)
    speaker.require_able()
    opponent.require_able()
    require_distinct_opponent(speaker, opponent)
    check = build_check(speaker, NEGOTIATION_SKILL, modifier)
    opposing_check = build_check(opponent, NEGOTIATION_SKILL)
    face, opposing_face = speaker.dice(2, 20)
    roll = check.summarize_roll(face)
    opposing_roll = opposing_check.summarize_roll(opposing_face)
    outcome = _get_outcome(roll.total - opposing_roll.total)
    return NegotiationResult(
        t"**{speaker.name} {_OUTCOME_PHRASES[outcome]}**",
        [
            check.format_labelled_breakdown(face),
            t"Against {opposing_check.format_labelled_breakdown(opposing_face)}",
        ],
        [_UNOFFICIAL_NOTE],
        summary=[format_opposed_rolls(roll, opposing_roll)],
        is_success=None if outcome == "talking" else outcome != "attack",
        attitude=outcome,
    )


def _get_outcome(margin: int) -> NegotiationOutcome:
    if margin >= MIN_HELP_MARGIN:
        return "won over"
    if margin >= MIN_PEACE_MARGIN:
        return "peace"
    return "attack" if margin <= MAX_ATTACK_MARGIN else "talking"
