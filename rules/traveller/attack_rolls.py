"""The dice of an attack: the throws to hit, and the wounds of each hit."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.modifiers import Modifiers, ModifierText, sum_modifiers
from rules.core.parameters import AttackOverride
from rules.core.roll_summaries import format_success_mark
from rules.markdown import Text
from rules.traveller.attack_modifiers import list_defence_modifiers, list_passive_modifiers
from rules.traveller.equipment import Weapon
from rules.traveller.health import apply_hit, apply_revertible_hit, record_excess_points
from rules.traveller.ranges import RangeBand
from rules.traveller.sheet import AppliedHit
from rules.traveller.stats import TravellerStats
from rules.traveller.targeting import TargetInRange
from rules.traveller.throw_2d6 import Throw, format_faces, roll_throw

HIT_TARGET = 8


@dataclass(slots=True)
class PlannedThrow:
    """One throw to hit, before it is rolled."""

    target: TravellerStats | None
    range_band: RangeBand
    modifiers: Modifiers
    """The DMs of the attacker and of the range."""
    manual_roll: int | None


@dataclass(slots=True)
class HitRoll:
    """One throw to hit."""

    target: TravellerStats | None
    throw: Throw
    range_band: RangeBand
    defence_dm: int
    """The sum of the DMs that depend on the target's action."""
    secret_dm: int = 0
    """The sum of a secret target's DMs, which are not in `throw` and so are not shown."""

    @property
    def undefended_margin(self) -> int:
        """The total less `HIT_TARGET`, without `defence_dm`."""
        return self.throw.total + self.secret_dm - self.defence_dm - HIT_TARGET

    def is_hit(self, override: AttackOverride | None) -> bool:
        """Return whether it hits. The GM's `override` takes precedence over the dice."""
        if override:
            return override != "miss"
        return self.throw.total + self.secret_dm >= HIT_TARGET


@dataclass(slots=True)
class WoundRoll:
    """The wounds of one hit."""

    faces: list[int]
    points: int
    breakdown: Text
    applied_hit: AppliedHit | None
    """None unless the attack is provisional."""


def format_hit_mark(points: int | None) -> str:
    """Return text such as "✓ 7" for a hit, or "✗" if `points` is None."""
    mark = format_success_mark(points is not None)
    return mark if points is None else f"{mark} {points}"


def list_planned_throws(
    weapon: Weapon,
    targets_in_range: Sequence[TargetInRange],
    attacker_modifiers: Modifiers,
    manual_roll: int | None,
) -> list[PlannedThrow]:
    """Assign each throw of `weapon` to the targets in turn. `manual_roll` replaces the first."""
    planned_throws = []
    for index in range(weapon.throws_per_attack):
        target_in_range = targets_in_range[index % len(targets_in_range)]
        range_band = target_in_range.range_band
        range_modifier = (weapon.range_dms[range_band], f"{range_band.label} range")
        modifiers = [*attacker_modifiers, range_modifier]
        roll = manual_roll if index == 0 else None
        planned_throws.append(PlannedThrow(target_in_range.target, range_band, modifiers, roll))
    return planned_throws


def roll_to_hit(attacker: TravellerStats, weapon: Weapon, planned_throw: PlannedThrow) -> HitRoll:
    """Roll `planned_throw` against the current defence of its target."""
    target = planned_throw.target
    range_band = planned_throw.range_band
    modifiers = planned_throw.modifiers
    roll = planned_throw.manual_roll
    target_modifiers: Modifiers = []
    defence_dm = 0
    if target:
        defence_modifiers = list_defence_modifiers(target, range_band, is_melee=weapon.is_melee)
        defence_dm = sum_modifiers(defence_modifiers)
        target_modifiers = list_passive_modifiers(target, weapon) + defence_modifiers
    if target and target.is_secret:
        throw = roll_throw(attacker.dice, modifiers, manual_roll=roll)
        return HitRoll(target, throw, range_band, defence_dm, sum_modifiers(target_modifiers))
    throw = roll_throw(attacker.dice, modifiers + target_modifiers, HIT_TARGET, roll)
    return HitRoll(target, throw, range_band, defence_dm)


def resolve_wounds(
    attacker: TravellerStats,
    weapon: Weapon,
    target: TravellerStats | None,
    *,
    is_halved: bool,
    is_provisional: bool,
) -> WoundRoll:
    """Roll the wounds of one hit with `weapon`, and apply them to `target` if there is one."""
    faces = attacker.dice(weapon.wound_dice_count, 6)
    modifiers = attacker.sheet.list_effect_modifiers("damage")
    points = max(0, sum(faces) + sum_modifiers(modifiers))
    if is_halved:
        points //= 2

    is_first_blood = False
    applied_hit = None
    if target:
        is_first_blood = points > 0 and target.sheet.wounds_before_combat is None
        if is_provisional:
            applied_hit = apply_revertible_hit(target, faces, points)
        else:
            record_excess_points(target, points)
            apply_hit(target, faces, points)

    modifier_text = ModifierText([] if modifiers and attacker.has_hidden_rolls else modifiers)
    halved_text = ", halved" if is_halved else ""
    first_blood_text = ", first blood" if is_first_blood else ""
    breakdown = (
        t"{weapon.wound_dice_count}D ({format_faces(faces)}){modifier_text}{halved_text}"
        t" = **{points}**{first_blood_text}"
    )
    return WoundRoll(faces, points, breakdown, applied_hit)
