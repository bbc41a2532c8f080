"""Attacks on a player's character who has yet to act in the round.

Their action decides whether they evade and which weapon they parry with. No dice are rolled until
then, so the player cannot choose it from the outcome. The GM's characters use
`provisional_attacks` instead, which gives a player's own attack an immediate result.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.attack_headlines import (
    format_attack_headline,
)
from rules.core.modifiers import ModifierText, sum_modifiers
from rules.core.parameters import AttackOverride
from rules.core.roll_summaries import format_bonus
from rules.core.round_events import EventDetails, RoundEvent, SummaryLine
from rules.markdown import Text
from rules.traveller.attack_modifiers import list_defence_modifiers, list_passive_modifiers
from rules.traveller.attack_rolls import HIT_TARGET, PlannedThrow, format_hit_mark
from rules.traveller.equipment import Weapon
from rules.traveller.health import apply_hit
from rules.traveller.ranges import RANGE_BANDS
from rules.traveller.sheet import MAX_DEFERRED_ATTACKS, DeferredAttack
from rules.traveller.stats import TravellerStats
from rules.traveller.throw_2d6 import format_faces, roll_throw, validate_manual_roll

_MAX_SUMMARY_THROWS = 4
_UNKNOWN_ATTACKER_NAME = "An earlier attacker"
"""For one who has left the combat or is hidden, or whose id was not stored."""


@dataclass(slots=True)
class _ResolvedAttack:
    attacker_name: str
    points: int | None
    """None for a miss."""
    phrase: Text
    breakdown: Text


def can_defer_attack(target: TravellerStats) -> bool:
    """Return whether `target` is a player's character who can still choose this round's defence."""
    if target.is_secret or not (turn := target.turn) or turn.is_over:
        return False
    return target.can_defend and len(target.sheet.deferred_attacks) < MAX_DEFERRED_ATTACKS


def defer_attack(
    attacker: TravellerStats,
    weapon: Weapon,
    target: TravellerStats,
    planned_throw: PlannedThrow,
    override: AttackOverride | None,
) -> None:
    """Store `planned_throw` on `target`. Raises `UserError` if its `manual_roll` is invalid."""
    if planned_throw.manual_roll is not None:
        validate_manual_roll(planned_throw.manual_roll)
    attack = DeferredAttack(
        dm=sum_modifiers(planned_throw.modifiers + list_passive_modifiers(target, weapon)),
        manual_roll=planned_throw.manual_roll,
        range_index=planned_throw.range_band.value,
        is_melee=weapon.is_melee,
        wound_dice_count=weapon.wound_dice_count,
        wound_dm=sum_modifiers(attacker.sheet.list_effect_modifiers("damage")),
        override=override,
        attacker_id=attacker.character.id,
    )
    target.sheet.deferred_attacks.append(attack)


def resolve_deferred_attacks(target: TravellerStats) -> list[RoundEvent]:
    """Roll and remove the deferred attacks on `target`. Return their description."""
    attacks = target.sheet.deferred_attacks
    if not attacks:
        return []
    results = [_resolve_deferred_attack(target, attack) for attack in attacks]
    attacks.clear()
    has_one_attacker = len({result.attacker_name for result in results}) == 1
    phrases = [
        result.phrase if has_one_attacker else t"{result.attacker_name} {result.phrase}"
        for result in results[:_MAX_SUMMARY_THROWS]
    ]
    if len(results) > _MAX_SUMMARY_THROWS:
        phrases.append(t"{len(results) - _MAX_SUMMARY_THROWS} more")
    return [
        _format_outcome(target, results),
        t"{SummaryLine(phrases)}",
        EventDetails([result.breakdown for result in results]),
    ]


def _format_outcome(target: TravellerStats, results: Sequence[_ResolvedAttack]) -> Text:
    """Return a headline whose subject is the attackers who hit or, if none did, all of them."""
    hits = [result for result in results if result.points is not None]
    names = list(dict.fromkeys(result.attacker_name for result in hits or results))
    is_plural = len(names) > 1
    subject = t"{len(names)} attackers" if is_plural else names[0]
    points = sum(hit.points or 0 for hit in hits)
    return format_attack_headline(subject, target, len(hits), points, is_plural=is_plural)


def _find_attacker(target: TravellerStats, attack: DeferredAttack) -> TravellerStats | None:
    """Return who made `attack`, or None unless they are visible in the combat of `target`."""
    for character in target.context.list_combat_characters(target.character):
        if character.id == attack.attacker_id:
            return TravellerStats(character, target.context)
    return None


def _resolve_deferred_attack(target: TravellerStats, attack: DeferredAttack) -> _ResolvedAttack:
    """Roll `attack` against the current defence of `target`, and apply its wounds."""
    attacker = _find_attacker(target, attack)
    name = attacker.name if attacker else _UNKNOWN_ATTACKER_NAME
    is_hidden = attacker is None or attacker.has_hidden_rolls
    range_band = RANGE_BANDS[attack.range_index]
    defence_modifiers = list_defence_modifiers(target, range_band, is_melee=attack.is_melee)
    throw = roll_throw(target.dice, defence_modifiers, manual_roll=attack.manual_roll)
    total_dm = attack.dm + sum_modifiers(defence_modifiers)
    is_hit = attack.override != "miss" if attack.override else throw.total + attack.dm >= HIT_TARGET
    breakdown = (
        t"{name} at {target.name}: 2D ({format_faces(throw.faces)})"
        t"{format_bonus(attack.dm, is_hidden=is_hidden)}{ModifierText(defence_modifiers)}"
        t" against {HIT_TARGET}+"
    )
    points = None
    if is_hit:
        faces = target.dice(attack.wound_dice_count, 6)
        points = max(0, sum(faces) + attack.wound_dm)
        breakdown = t"{breakdown}; {attack.wound_dice_count}D ({format_faces(faces)})"
        if attack.override == "half":
            points //= 2
            breakdown = t"{breakdown}, halved"
        breakdown = t"{breakdown} = **{points}**"
        apply_hit(target, faces, points)
    bonus_text = format_bonus(total_dm, is_hidden=is_hidden)
    phrase = t"2D ({throw.natural_roll}){bonus_text} {format_hit_mark(points)}"
    return _ResolvedAttack(name, points, phrase, breakdown)
