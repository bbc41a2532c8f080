"""Negotiating with a hostile group, on Table 5."""

from math import inf
from typing import NamedTuple

from rules.core.results import NegotiationOutcome, NegotiationResult
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers.foes import create_leader
from rules.troopers.house_rules import ONLY_DIPLOMATS_NEGOTIATE
from rules.troopers.skill_throw import (
    SkillThrow,
    build_attribute_throw,
    format_opposed_summary,
    list_chance_notes,
)
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import UNTRAINED_ST


class _Reaction(NamedTuple):
    min_lead: float
    """The lowest difference between the negotiator's margin and the leader's."""
    attitude: NegotiationOutcome
    description: str

    @property
    def is_success(self) -> bool | None:
        """Whether a fight is averted, or None while the talks go on."""
        return None if self.attitude == "talking" else self.attitude in {"won over", "peace"}


_CONCESSION = _Reaction(1, "peace", "peace, for a small concession")
_STALEMATE = _Reaction(0, "talking", "talks go on")
_OPEN_ATTACK = _Reaction(-4, "attack", "talks end, and they form up to attack")
_REACTIONS = (
    _Reaction(5, "won over", "they will help the party"),
    _Reaction(3, "peace", "the party is left in peace"),
    _CONCESSION,
    _STALEMATE,
    _Reaction(-2, "peace", "peace, for a valuable hostage"),
    _OPEN_ATTACK,
    _Reaction(-inf, "ambush", "they attack at once, by surprise"),
)


def resolve_negotiation(
    negotiator: TroopersStats, leader: TroopersStats | None, modifier: int
) -> NegotiationResult:
    """Roll opposed CHA throws against `leader`, or against an untrained leader if that is None.

    Raises `UserError` if `negotiator` cannot act, or is `leader`.
    """
    negotiator.require_able()
    leader = leader or TroopersStats(create_leader(UNTRAINED_ST), negotiator.context)
    if negotiator.character is leader.character:
        raise UserError(f"{negotiator.name} can't negotiate with themselves.")
    throw = build_attribute_throw(negotiator, "CHA", modifier)
    leader_throw = build_attribute_throw(leader, "CHA")
    if not negotiator.get_level("Diplomat") and negotiator.get_house_rule(ONLY_DIPLOMATS_NEGOTIATE):
        return _resolve_untrained_negotiation(throw, leader_throw)

    result = throw.roll_die()
    leader_result = leader_throw.roll_die()
    lead = result.margin - leader_result.margin
    reaction = next(reaction for reaction in _REACTIONS if lead >= reaction.min_lead)
    notes: list[Text] = ["Table 5"]
    if not (negotiator.is_secret or leader.is_secret):
        notes.append(t"margin {result.margin:+} against {leader_result.margin:+} is {lead:+}")
    return NegotiationResult(
        t"**{negotiator.name} negotiates: {reaction.description}**",
        [t"{negotiator.name}: {result.breakdown}", t"{leader.name}: {leader_result.breakdown}"],
        notes,
        summary=format_opposed_summary(result, leader_result),
        is_success=reaction.is_success,
        attitude=reaction.attitude,
    )


def _resolve_untrained_negotiation(
    throw: SkillThrow, leader_throw: SkillThrow
) -> NegotiationResult:
    """Roll an opposed throw, which has none of Table 5's best or worst results."""
    result = throw.roll_die()
    leader_result = leader_throw.roll_die()
    if result.is_win_over(leader_result):
        reaction = _CONCESSION
    elif leader_result.is_win_over(result):
        reaction = _OPEN_ATTACK
    else:
        reaction = _STALEMATE
    return NegotiationResult(
        t"**{throw.stats.name} negotiates: {reaction.description}**",
        [t"{rolled.named_breakdown}{rolled.degree_suffix}" for rolled in (result, leader_result)],
        [
            *list_chance_notes(throw, leader_throw),
            "Only a Diplomat negotiates on Table 5, so this result is ours",
        ],
        summary=format_opposed_summary(result, leader_result),
        is_success=reaction.is_success,
        attitude=reaction.attitude,
    )
