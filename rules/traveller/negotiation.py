"""Negotiation, which is a throw on the reaction table."""

from typing import NamedTuple

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.core.results import NegotiationOutcome, NegotiationResult
from rules.errors import UserError
from rules.markdown import Text
from rules.traveller.sheet import TravellerCharacter
from rules.traveller.stats import TravellerStats
from rules.traveller.throw_2d6 import MAX_ROLL, MIN_ROLL, roll_throw

MIN_LONG_SERVICE_TERMS = 5
MIN_MODIFIED_REACTION = 3
"""DMs cannot lower a reaction to 2, which only a natural roll gives."""


class Reaction(NamedTuple):
    """A row of the reaction table."""

    description: str
    attitude: NegotiationOutcome
    attack_target: int | None = None
    """The target of a second throw, which decides whether they attack."""


REACTIONS_BY_ROLL = {
    2: Reaction("violent, and attack at once", "attack"),
    3: Reaction("hostile", "talking", attack_target=5),
    4: Reaction("hostile", "talking", attack_target=8),
    5: Reaction("hostile, and might attack", "talking"),
    6: Reaction("unreceptive", "talking"),
    7: Reaction("non-committal", "talking"),
    8: Reaction("interested", "peace"),
    9: Reaction("intrigued", "peace"),
    10: Reaction("responsive", "peace"),
    11: Reaction("enthusiastic", "won over"),
    12: Reaction("friendly", "won over"),
}
_SUCCESS_BY_ATTITUDE = {"won over": True, "peace": True, "attack": False}


def resolve_negotiation(
    speaker: TravellerStats, leader: TravellerCharacter | None, extra_dm: int
) -> NegotiationResult:
    """Throw for the reaction of the side of `leader` to `speaker`.

    Raises `UserError` if `speaker` cannot act or is `leader`.
    """
    speaker.require_able()
    if leader is speaker.character:
        raise UserError(f"{speaker.name} can't negotiate with themselves.")
    throw = roll_throw(speaker.dice, _list_modifiers(speaker, extra_dm))
    notes: list[Text] = ["Reaction table"]
    if throw.natural_roll in {MIN_ROLL, MAX_ROLL}:
        throw.modifiers = []
        notes.append(t"a natural {throw.natural_roll} takes no DMs")
        roll = throw.natural_roll
    else:
        roll = min(MAX_ROLL, max(MIN_MODIFIED_REACTION, throw.total))

    description, attitude, attack_target = REACTIONS_BY_ROLL[roll]
    breakdown = [throw.format_breakdown(is_hidden=speaker.has_hidden_rolls)]
    summary: list[Text] = [t"Reaction {throw.format_summary(is_hidden=speaker.has_hidden_rolls)}"]
    if attack_target:
        attack_throw = roll_throw(speaker.dice, [], attack_target)
        breakdown.append(t"Do they attack? {attack_throw}")
        summary.append(t"to attack, {attack_throw.format_summary(is_hidden=False)}")
        if attack_throw.is_success:
            description += ", and attack"
            attitude = "attack"
        else:
            description += ", but hold back"
    leader_text = t" with {leader.name}" if leader else t""
    outcome = t"**{speaker.name} negotiates{leader_text}: they are {description}**"
    return NegotiationResult(
        outcome,
        breakdown,
        notes,
        attitude,
        summary=summary,
        is_success=_SUCCESS_BY_ATTITUDE.get(attitude),
    )


def _list_modifiers(speaker: TravellerStats, extra_dm: int) -> Modifiers:
    modifiers: Modifiers = []
    if speaker.has_military_career and speaker.sheet.term_count >= MIN_LONG_SERVICE_TERMS:
        modifiers.append((1, "long service"))
    modifiers += filter_nonzero((extra_dm, "modifier"))
    return modifiers + speaker.sheet.list_effect_modifiers("throws")
