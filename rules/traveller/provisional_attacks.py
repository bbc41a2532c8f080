"""Attacks on a GM's character who has yet to act in the round, and their revision when they do.

A round is simultaneous, but its commands arrive in sequence. The target's own action decides
whether they evade and which weapon they parry with, so an earlier attack is resolved with their
previous defence and recorded on their sheet. Their action then revises it, with the same throw.
"""

from collections.abc import Sequence

from rules.core.health_text import format_health
from rules.core.modifiers import sum_modifiers
from rules.markdown import Text
from rules.traveller.attack_modifiers import UNTRAINED_DEFENDER_DM, list_defence_modifiers
from rules.traveller.attack_rolls import HitRoll, WoundRoll
from rules.traveller.equipment import Weapon
from rules.traveller.health import (
    apply_revertible_hit,
    distribute_wound_points,
    record_excess_points,
    restore_points,
    revert_wounds,
)
from rules.traveller.ranges import RANGE_BANDS
from rules.traveller.sheet import MAX_PROVISIONAL_ATTACKS, ProvisionalAttack
from rules.traveller.stats import TravellerStats


def is_provisional_hit_roll(hit_roll: HitRoll) -> bool:
    """Return whether the action of the target of `hit_roll` can still change its outcome."""
    target = hit_roll.target
    if not target or not target.is_secret or not (turn := target.turn) or turn.is_over:
        return False
    if len(target.sheet.provisional_attacks) >= MAX_PROVISIONAL_ATTACKS:
        return False
    return _can_hit(target, hit_roll.undefended_margin)


def record_provisional_attack(
    attacker: TravellerStats, weapon: Weapon, hit_roll: HitRoll, wound_roll: WoundRoll | None
) -> None:
    """Store `hit_roll` on the sheet of its target, if any. A miss has no `wound_roll`."""
    if not hit_roll.target:
        return
    attack = ProvisionalAttack(
        margin=hit_roll.undefended_margin,
        range_index=hit_roll.range_band.value,
        is_melee=weapon.is_melee,
        wound_dice_count=weapon.wound_dice_count,
        wound_dm=sum_modifiers(attacker.sheet.list_effect_modifiers("damage")),
        faces=wound_roll.faces if wound_roll else [],
        applied_hit=wound_roll.applied_hit if wound_roll else None,
    )
    hit_roll.target.sheet.provisional_attacks.append(attack)


def revise_provisional_attacks(target: TravellerStats) -> list[Text]:
    """Resolve this round's attacks on `target` with their current defence. Describe any change."""
    attacks = target.sheet.provisional_attacks
    for index, attack in enumerate(attacks):
        if _is_hit(target, attack) != bool(attack.applied_hit):
            return _reapply_attacks(target, attacks[index:])
    return []


def _reapply_attacks(target: TravellerStats, attacks: Sequence[ProvisionalAttack]) -> list[Text]:
    """Revert all of `attacks` and apply those that hit, as each hit affects the next.

    Healing and other damage since the first of `attacks` still apply afterwards.
    """
    healed_points = 0
    excess_points = 0
    for attack in reversed(attacks):
        excess_points += attack.later_excess_points
        attack.later_excess_points = 0
        if attack.applied_hit:
            healed_points += revert_wounds(target, attack.applied_hit)
    lines: list[Text] = []
    for attack in attacks:
        was_hit = attack.applied_hit is not None
        attack.applied_hit = None
        if _is_hit(target, attack):
            attack.faces = attack.faces or target.dice(attack.wound_dice_count, 6)
            attack.applied_hit = apply_revertible_hit(target, attack.faces, attack.points)
            if not was_hit:
                lines.append(t"A miss earlier this round **now hits for {attack.points}**")
        elif was_hit:
            lines.append(t"A hit for {attack.points} earlier this round **now misses**")
    restore_points(target, healed_points)
    record_excess_points(target, excess_points)
    distribute_wound_points(target, excess_points)
    return [*lines, format_health(target)]


def _is_hit(target: TravellerStats, attack: ProvisionalAttack) -> bool:
    range_band = RANGE_BANDS[attack.range_index]
    modifiers = list_defence_modifiers(target, range_band, is_melee=attack.is_melee)
    return attack.margin + sum_modifiers(modifiers) >= 0


def _can_hit(target: TravellerStats, margin: int) -> bool:
    """Return whether a throw with `margin` hits the weakest defence that `target` can choose."""
    if margin >= 0:
        return True
    if margin + UNTRAINED_DEFENDER_DM < 0:
        return False
    return not all(map(target.is_trained_with, target.list_weapons()))
