"""The damage of a hit: rolling it, multiplying it for a critical, and applying resistances."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.core.modifiers import Modifiers, ModifierText, sum_modifiers
from rules.markdown import Text
from rules.vitality.health import deduct_points
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import DamageType
from rules.vitality.weapons import DamagePart, Weapon

MIN_HIT_DAMAGE = 1
MAX_LISTED_FACES = 20


class CriticalRule(Enum):
    """How a critical hit changes the damage."""

    MAXIMISED = auto()
    """A player character's: the maximum, plus a roll for each step of the multiplier above 1."""
    TO_WOUNDS = auto()
    """Anyone else's: one roll, which bypasses vitality."""
    MULTIPLIED = auto()
    """Anyone else's on a target without wounds: a roll for each step, as in D&D 3.0."""


@dataclass(slots=True)
class DamageRoll:
    """Rolled damage, before resistances."""

    amounts: Counter[DamageType | None]
    """By damage type. It is never empty."""
    breakdown: Text
    bypasses_vitality: bool

    def halve_amounts(self) -> None:
        """Halve the total, rounding down once. The first type gets the others' remainders."""
        halves = Counter({damage_type: amount // 2 for damage_type, amount in self.amounts.items()})
        first_type = next(iter(halves))
        halves[first_type] += self.amounts.total() // 2 - halves.total()
        self.amounts = halves
        self.breakdown = t"({self.breakdown}) / 2"


class AppliedDamage(NamedTuple):
    amount: int
    """After resistances."""
    breakdown: Text
    is_seal_breached: bool = False


def get_critical_rule(attacker: VitalityStats, target: VitalityStats | None) -> CriticalRule:
    """Return the rule for a critical hit by `attacker` on `target`."""
    if not (attacker.is_secret or attacker.sheet.is_monster):
        return CriticalRule.MAXIMISED
    return CriticalRule.MULTIPLIED if target and target.sheet.is_monster else CriticalRule.TO_WOUNDS


def count_damage_rolls(weapon: Weapon, critical_rule: CriticalRule | None) -> int:
    """Return how many times a hit rolls the dice of `weapon`, under any `critical_rule`."""
    if critical_rule is CriticalRule.MAXIMISED:
        return weapon.critical_multiplier - 1
    return weapon.critical_multiplier if critical_rule is CriticalRule.MULTIPLIED else 1


def list_damage_modifiers(
    attacker: VitalityStats, weapon: Weapon, critical_rule: CriticalRule | None
) -> Modifiers:
    """Return the modifiers to the damage of `weapon`, multiplied if `critical_rule` requires it."""
    modifiers = attacker.sheet.list_effect_modifiers("damage")
    if not weapon.is_ranged:
        modifiers += attacker.list_temporary_modifiers("STR")
    if critical_rule in {CriticalRule.MAXIMISED, CriticalRule.MULTIPLIED}:
        return [(value * weapon.critical_multiplier, name) for value, name in modifiers]
    return modifiers


def roll_damage(
    attacker: VitalityStats,
    weapon: Weapon,
    flat_modifiers: Modifiers,
    critical_rule: CriticalRule | None,
) -> DamageRoll:
    """Roll the damage of `weapon`. Every modifier counts as its first damage type.

    `critical_rule` is None for an ordinary hit. `flat_modifiers` are never multiplied.
    """
    is_maximised = critical_rule is CriticalRule.MAXIMISED
    roll_count = count_damage_rolls(weapon, critical_rule)
    modifiers = list_damage_modifiers(attacker, weapon, critical_rule) + flat_modifiers

    amounts: Counter[DamageType | None] = Counter()
    breakdown = t""
    for index, part in enumerate(weapon.damage_parts):
        if index > 0:
            breakdown += t" + "
        if is_maximised:
            amounts[part.damage_type] += part.maximum
            breakdown += t"{part.maximum} maximum + "
        faces = attacker.dice(part.dice_count * roll_count, part.sides)
        bonus = part.bonus * roll_count
        amounts[part.damage_type] += sum(faces) + bonus
        breakdown += t"{_format_part_roll(part, faces, bonus)}"
    first_type = weapon.damage_parts[0].damage_type
    amounts[first_type] += sum_modifiers(modifiers)
    breakdown += t"{ModifierText(modifiers)}"

    positive_amounts = +amounts
    if not positive_amounts:
        positive_amounts[first_type] = MIN_HIT_DAMAGE
        breakdown += t", at least {MIN_HIT_DAMAGE}"
    return DamageRoll(
        positive_amounts, breakdown, bypasses_vitality=critical_rule is CriticalRule.TO_WOUNDS
    )


def apply_damage_roll(damage: DamageRoll, target: VitalityStats | None) -> AppliedDamage:
    """Deal `damage` to `target`, less the resistance to each type. Without one, only total it."""
    total = damage.amounts.total()
    breakdown = damage.breakdown
    if not target:
        return AppliedDamage(total, t"{breakdown} = **{total}**")
    resisted_amount = sum(
        target.get_resisted_damage(amount, damage_type)
        for damage_type, amount in damage.amounts.items()
    )
    if resisted_amount:
        total -= resisted_amount
        reduction = t", some is resisted" if target.is_secret else t" − {resisted_amount} resisted"
        breakdown = t"{breakdown}{reduction}"
    is_direct = damage.bypasses_vitality and not target.sheet.is_monster
    breakdown = t"{breakdown} = **{total}**{', straight to wounds' if is_direct else ''}"
    is_seal_breached = deduct_points(target, total, bypasses_vitality=damage.bypasses_vitality)
    return AppliedDamage(total, breakdown, is_seal_breached)


def _format_part_roll(part: DamagePart, faces: list[int], bonus: int) -> Text:
    if len(faces) <= MAX_LISTED_FACES:
        faces_text = ", ".join(map(str, faces))
    else:
        faces_text = f"{sum(faces)} in all"
    sign = "+" if bonus > 0 else "−"
    bonus_suffix = t" {sign} {abs(bonus)}" if bonus else t""
    type_suffix = t" {part.damage_type}" if part.damage_type else t""
    return t"{len(faces)}d{part.sides} ({faces_text}){bonus_suffix}{type_suffix}"
