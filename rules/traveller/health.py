"""Wounds, which are deducted from Strength, Dexterity and Endurance, and their healing."""

from collections.abc import Sequence

from rules.core.health_text import format_health
from rules.dice.rng import choose_randomly
from rules.markdown import Text
from rules.traveller.characteristics import PHYSICAL_CHARACTERISTICS, Characteristic
from rules.traveller.sheet import MAX_EXCESS_POINTS, AppliedHit
from rules.traveller.stats import TravellerStats
from rules.traveller.wound_distribution import PhysicalScores, subtract_dice, subtract_points

FIRST_BLOOD = "first blood"
DAMAGE_KINDS = (FIRST_BLOOD, *PHYSICAL_CHARACTERISTICS)


def apply_damage(stats: TravellerStats, amount: int, kind: str | None) -> Text:
    """Deal `amount` points of `kind`, one of `DAMAGE_KINDS` or None, and return the new health.

    Raises `UserError` if the character is dead.
    """
    stats.require_alive()
    record_excess_points(stats, amount)
    if kind == FIRST_BLOOD:
        apply_first_blood(stats, amount)
    elif kind in PHYSICAL_CHARACTERISTICS:
        excess = _wound_characteristic(stats, kind, amount)
        distribute_wound_points(stats, excess)
    else:
        distribute_wound_points(stats, amount)
    return format_health(stats)


def apply_healing(stats: TravellerStats, amount: int, kind: str | None) -> Text:
    """Restore `amount` points to the characteristic `kind`, or to any. Return the new health.

    Raises `UserError` if the character is dead.
    """
    stats.require_alive()
    characteristics = [kind] if kind in PHYSICAL_CHARACTERISTICS else PHYSICAL_CHARACTERISTICS
    restore_points(stats, amount, characteristics)
    return format_health(stats)


def restore_points(
    stats: TravellerStats,
    points: int,
    characteristics: Sequence[Characteristic] = PHYSICAL_CHARACTERISTICS,
) -> None:
    """Add each of `points` to the lowest score, so that the character wakes as soon as possible."""
    for _ in range(points):
        if not (wounded := [name for name in characteristics if stats.sheet.wounds.get(name)]):
            break
        lowest = min(wounded, key=stats.get_current_score)
        set_current_score(stats, lowest, stats.get_current_score(lowest) + 1)


def record_excess_points(stats: TravellerStats, points: int) -> None:
    """Before `points` of final damage, store any excess, which a reverted hit must not cancel."""
    if attacks := stats.sheet.provisional_attacks:
        excess_points = attacks[-1].later_excess_points + max(
            0, points - sum(stats.physical_scores)
        )
        attacks[-1].later_excess_points = min(excess_points, MAX_EXCESS_POINTS)


def apply_first_blood(stats: TravellerStats, points: int) -> None:
    """Deduct all `points` from one random characteristic, and any excess from another."""
    while points:
        candidates = [name for name in PHYSICAL_CHARACTERISTICS if stats.get_current_score(name)]
        if not candidates:
            return
        points = _wound_characteristic(stats, choose_randomly(stats.dice, candidates), points)


def apply_hit(stats: TravellerStats, faces: Sequence[int], points: int) -> None:
    """Deduct the `points` of a hit whose wound dice show `faces`."""
    if stats.sheet.wounds_before_combat is None:
        apply_first_blood(stats, points)
    elif points == sum(faces):
        _reduce_scores(stats, subtract_dice(stats.physical_scores, faces))
    else:
        distribute_wound_points(stats, points)


def apply_revertible_hit(stats: TravellerStats, faces: Sequence[int], points: int) -> AppliedHit:
    """Call `apply_hit`, and return its changes."""
    sheet = stats.sheet
    had_serious_wounds = sheet.has_serious_wounds
    previous_wounds = dict(sheet.wounds)
    apply_hit(stats, faces, points)
    wounds = {
        name: total - previous_wounds.get(name, 0)
        for name, total in sheet.wounds.items()
        if total != previous_wounds.get(name)
    }
    return AppliedHit(wounds=wounds, had_serious_wounds=had_serious_wounds)


def revert_wounds(stats: TravellerStats, hit: AppliedHit) -> int:
    """Undo `hit`, and return how many of its points were already healed.

    If no other wound of this combat remains, the next hit is first blood.
    """
    sheet = stats.sheet
    healed_points = 0
    for characteristic, points in hit.wounds.items():
        healed_points += max(0, points - sheet.wounds.get(characteristic, 0))
        set_current_score(stats, characteristic, stats.get_current_score(characteristic) + points)
    sheet.has_serious_wounds = hit.had_serious_wounds and bool(sheet.wounds)
    _record_serious_wounds(stats)
    if hit.wounds and sheet.wounds == sheet.wounds_before_combat:
        sheet.wounds_before_combat = None
    return healed_points


def distribute_wound_points(stats: TravellerStats, points: int) -> None:
    """Deduct `points` that are not a sum of dice, one at a time."""
    _reduce_scores(stats, subtract_points(stats.physical_scores, points))


def set_current_score(stats: TravellerStats, characteristic: Characteristic, score: int) -> None:
    """Set the wounds of `characteristic` so that its current score is `score`."""
    sheet = stats.sheet
    sheet.wounds[characteristic] = sheet.scores[characteristic] - score
    sheet.wounds = {name: points for name, points in sheet.wounds.items() if points > 0}
    if sheet.wounds:
        _record_serious_wounds(stats)
    else:
        clear_wounds(stats)


def clear_wounds(stats: TravellerStats) -> None:
    """Restore every characteristic to its full score."""
    stats.sheet.wounds = {}
    stats.sheet.has_serious_wounds = False
    stats.sheet.recovery_rounds = 0


def _reduce_scores(stats: TravellerStats, new_scores: PhysicalScores) -> None:
    for characteristic, score in zip(PHYSICAL_CHARACTERISTICS, new_scores, strict=True):
        if points := stats.get_current_score(characteristic) - score:
            _wound_characteristic(stats, characteristic, points)


def _wound_characteristic(
    stats: TravellerStats, characteristic: Characteristic, points: int
) -> int:
    """Deduct `points` from `characteristic`, down to 0, and return the excess."""
    sheet = stats.sheet
    if deducted_points := min(points, stats.get_current_score(characteristic)):
        if sheet.wounds_before_combat is None:
            sheet.wounds_before_combat = dict(sheet.wounds)
        sheet.wounds[characteristic] = sheet.wounds.get(characteristic, 0) + deducted_points
        if sheet.recovery_rounds:  # Assigning to a model is much slower than reading it.
            sheet.recovery_rounds = 0
        _record_serious_wounds(stats)
    return points - deducted_points


def _record_serious_wounds(stats: TravellerStats) -> None:
    if not stats.sheet.has_serious_wounds and stats.sheet.zero_count > 1:
        stats.sheet.has_serious_wounds = True
