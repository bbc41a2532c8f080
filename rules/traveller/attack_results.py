"""The description of an attack: its headline, its one-line summary and its details."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.core.attack_headlines import (
    format_attack_headline,
    format_group_headline,
)
from rules.core.health_text import format_health
from rules.core.modifiers import sum_modifiers
from rules.core.results import ActionResult, format_percent
from rules.markdown import Text
from rules.traveller.attack_rolls import HIT_TARGET, HitRoll, WoundRoll, format_hit_mark
from rules.traveller.equipment import Weapon
from rules.traveller.stats import TravellerStats
from rules.traveller.throw_2d6 import get_success_chance


@dataclass(slots=True)
class ResolvedThrow:
    """A throw to hit, and its wounds."""

    hit_roll: HitRoll
    wound_roll: WoundRoll | None
    """None for a miss."""


def build_attack_result(
    attacker: TravellerStats, weapon: Weapon, throws: Sequence[ResolvedThrow]
) -> ActionResult:
    """Return the result of `throws`, whose wounds have been applied."""
    first_roll = throws[0].hit_roll
    targets = {throw.hit_roll.target for throw in throws}
    is_split = len(targets) > 1
    is_hidden = attacker.has_hidden_rolls
    summary: list[Text] = [
        weapon.name if is_split else t"{weapon.name} {_format_total_dm(attacker, first_roll)}"
    ]
    breakdown: list[Text] = []
    points_per_hit: list[int] = []
    events: list[Text] = []
    for throw in throws:
        hit_roll = throw.hit_roll
        wound_roll = throw.wound_roll
        mark = format_hit_mark(wound_roll.points if wound_roll else None)
        phrase = t"{hit_roll.throw.natural_roll} {mark}"
        line = hit_roll.throw.format_breakdown(is_hidden=is_hidden)
        if weapon.has_burst:
            line = t"{line}: {'hit' if wound_roll else 'miss'}"
        breakdown.append(line)
        if wound_roll:
            points_per_hit.append(wound_roll.points)
            breakdown.append(wound_roll.breakdown)
        if is_split and (target := hit_roll.target):
            phrase = t"{target.name} {_format_total_dm(attacker, hit_roll)}: {phrase}"
            if wound_roll:
                events.append(format_health(target))
        summary.append(phrase)

    hit_count = len(points_per_hit)
    if is_split:
        outcome = format_group_headline(attacker.name, len(targets), hit_count)
    else:
        outcome = format_attack_headline(
            attacker.name, first_roll.target, hit_count, sum(points_per_hit)
        )
    notes = _list_notes(attacker, weapon, targets, first_roll)
    return ActionResult(
        outcome, breakdown, notes, summary=summary, events=events, is_success=bool(points_per_hit)
    )


def _list_notes(
    attacker: TravellerStats,
    weapon: Weapon,
    targets: Collection[TravellerStats | None],
    first_roll: HitRoll,
) -> list[Text]:
    """Return the weapon's name and notes, with the chance to hit unless it reveals secret DMs."""
    notes: list[Text] = [weapon.name]
    if any(target and target.is_secret for target in targets):
        notes.append(t"{HIT_TARGET}+ hits, after the foe's armour and defence")
    elif len(targets) == 1 and not attacker.has_hidden_rolls:
        chance = format_percent(get_success_chance(first_roll.throw.modifiers, HIT_TARGET))
        notes.append(f"{chance} chance a throw" if weapon.has_burst else f"{chance} chance")
    if weapon.unofficial_note:
        notes.append(f"Ours, not the book's: {weapon.unofficial_note}")
    return notes


def _format_total_dm(attacker: TravellerStats, hit_roll: HitRoll) -> Text:
    """Return text such as "+3 against 8+"."""
    throw = hit_roll.throw
    bonus = "+?" if attacker.has_hidden_rolls else t"{sum_modifiers(throw.modifiers):+}"
    return t"{bonus} against {'?' if throw.target is None else t'{throw.target}+'}"
