"""How a weapon's rolls are distributed over its targets, by the weapon's area."""

from collections.abc import Sequence
from itertools import cycle, islice

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.name_matching import normalize_name
from rules.dice import roll_notation
from rules.dice.formatting import RollBreakdown
from rules.markdown import Text
from rules.troopers.attack_modes import AttackMode
from rules.troopers.attack_rolls import WeaponAttack
from rules.troopers.charges import count_charges
from rules.troopers.skill_throw import ThrowResult, roll_attribute_save
from rules.troopers.special_attacks import apply_special_effect
from rules.troopers.stats import TroopersStats
from rules.troopers.vehicles import select_saving_character

_COVER_SAVE_BONUS = 3
_MAX_FULL_DAMAGE_SPREAD_FEET = 60
_INTERCEPTION_RADIUS_FEET = 25
RAKE_DAMAGE = "4d6"
_NUKE_FRINGE_DAMAGE = "4d20+20"


def fire_weapon(
    attack: WeaponAttack, targets: Sequence[TroopersStats], shot_count: int, distance: int | None
) -> None:
    """Fire up to `shot_count` shots at `targets`, and record the results in `attack`."""
    if AttackMode.SALVO in attack.modes:
        for target in targets:
            _fire_shots(attack, [target], 1, distance)
    else:
        _fire_shots(attack, targets, shot_count, distance)


def _fire_shots(
    attack: WeaponAttack, targets: Sequence[TroopersStats], shot_count: int, distance: int | None
) -> None:
    weapon = attack.weapon
    shot_count = _spend_ammunition(attack, shot_count)
    is_single_half_hit = attack.override == "half" and shot_count == 1
    attack.has_forced_hit = attack.override == "hit" or is_single_half_hit
    if weapon.is_missile and _intercept_missile(attack, targets):
        return
    if not targets:
        _resolve_untargeted_shots(attack, shot_count)
    elif weapon.is_unavoidable:
        _resolve_unavoidable_area(attack, targets)
    elif weapon.is_blast_or_cone:
        _resolve_blast(attack, targets, distance)
    else:
        _resolve_shots(attack, targets, shot_count, distance)


def _spend_ammunition(attack: WeaponAttack, shot_count: int) -> int:
    """Spend the ammunition for up to `shot_count` shots, and return the number fired."""
    attacker = attack.attacker
    weapon = attack.weapon
    if attacker.sheet.creature:
        return shot_count
    if weapon.is_consumed:
        attacker.gear.remove_stack(weapon.name, 1)
    elif weapon.magazine_size:
        loaded_count = count_charges(attacker, weapon)
        shot_count = min(shot_count, loaded_count)
        attacker.gear.spend_charges(normalize_name(weapon.name), shot_count)
        if not attacker.is_secret:
            remaining_count = loaded_count - shot_count
            attack.remaining_shot_count = remaining_count
            attack.report.notes.append(t"{remaining_count}/{weapon.magazine_size} shots")
    return shot_count


def _intercept_missile(attack: WeaponAttack, targets: Sequence[TroopersStats]) -> bool:
    """Spend one counterrocket of an enemy among `targets`, and return whether there was one."""
    if attack.override in {"hit", "half"}:
        return False
    for target in targets:
        if target.is_ally_of(attack.attacker):
            continue
        for item in target.list_carried_items():
            if not item.interception_damage:
                continue
            target.gear.remove_stack(item.name, 1)
            [outcome] = roll_notation(item.interception_damage, target.dice).outcomes
            attack.report.breakdown.append(
                t"It bursts for {RollBreakdown(outcome)} = **{outcome.total}**"
            )
            attack.report.events += [
                t"{target.name}'s {item.name} **intercepts** the missile, for **{outcome.total}**",
                t"-# {GM_DECIDES_LABEL} who is within {_INTERCEPTION_RADIUS_FEET} ft",
            ]
            return True
    return False


def _resolve_untargeted_shots(attack: WeaponAttack, shot_count: int) -> None:
    for _ in range(shot_count):
        hit_roll = attack.roll_to_hit(None)
        attack.report.breakdown.append(hit_roll.breakdown)
        if hit_roll.is_hit and attack.weapon.damage:
            damage_roll = attack.roll_damage(hit_roll.damage_multiplier)
            attack.report.breakdown.append(t"{damage_roll.breakdown} = **{damage_roll.total}**")
            attack.rolls[-1].damage = damage_roll.total


def _resolve_shots(
    attack: WeaponAttack, targets: Sequence[TroopersStats], shot_count: int, distance: int | None
) -> None:
    """Roll once per target for a line or a spread. Otherwise, cycle the shots over `targets`."""
    weapon = attack.weapon
    has_several_targets = len(targets) > 1
    can_save = weapon.area == "spread" and (distance or 0) > _MAX_FULL_DAMAGE_SPREAD_FEET
    shot_targets = targets if weapon.area else islice(cycle(targets), shot_count)
    hits = [
        _resolve_shot(attack, target, is_target_named=has_several_targets, can_save=can_save)
        for target in shot_targets
    ]
    if weapon.special == "rake" and all(hits) and not has_several_targets:
        damage_roll = attack.roll_damage(notation=RAKE_DAMAGE)
        attack.report.breakdown.append(t"Rake: {attack.apply_damage(targets[0], damage_roll)}")
        attack.report.summary.append("a rake")


def _resolve_shot(
    attack: WeaponAttack, target: TroopersStats, *, is_target_named: bool, can_save: bool
) -> bool:
    """Resolve one attack roll, and return whether it hit. `can_save` allows a DEX save for half."""
    if target.sheet.is_dead and attack.target_results[target].hit_count:
        return False
    hit_roll = attack.roll_to_hit(target)
    line = t"{target.name}: {hit_roll.breakdown}" if is_target_named else hit_roll.breakdown
    creature = attack.attacker.sheet.creature
    if creature and len(creature.attacks) > 1:
        line = t"{attack.weapon.name}, {line}"
    attack.report.breakdown.append(line)
    if not hit_roll.is_hit:
        return False
    if attack.weapon.damage:
        is_halved = can_save and attack.report.add_throw(_roll_area_save(target))
        earlier_damage = attack.target_results[target].damage
        damage_roll = attack.roll_damage(hit_roll.damage_multiplier)
        attack.report.breakdown.append(
            attack.apply_damage(target, damage_roll, is_halved=is_halved)
        )
        attack.rolls[-1].damage = attack.target_results[target].damage - earlier_damage
    else:
        attack.record_hit(target)
    apply_special_effect(attack, target)
    return True


def _resolve_blast(
    attack: WeaponAttack, targets: Sequence[TroopersStats], distance: int | None
) -> None:
    """Roll to hit the first of `targets`. Every target who is not hit has a DEX save for none."""
    hit_roll = attack.roll_to_hit(targets[0])
    attack.report.breakdown.append(hit_roll.breakdown)
    if not hit_roll.is_hit and attack.weapon.area == "blast":
        [tenths] = attack.attacker.dice(1, 4)
        deviation = t"{distance * tenths // 10:,} ft" if distance else t"{tenths}0% of the range"
        attack.report.summary.append(t"It lands {deviation} wide")
    damage_roll = attack.roll_damage()
    save_modifier = _COVER_SAVE_BONUS if AttackMode.COVER in attack.modes else 0
    save_count = 0
    for target in targets:
        if target is targets[0] and hit_roll.is_hit:
            direct_roll = damage_roll.apply_multiplier(hit_roll.damage_multiplier)
            line: Text = t"{target.name}: {attack.apply_damage(target, direct_roll)}"
        elif (save := _roll_area_save(target, save_modifier)).is_success:
            line = save.named_breakdown
            save_count += 1
        else:
            line = t"{save.named_breakdown}: {attack.apply_damage(target, damage_roll)}"
        attack.report.breakdown.append(line)
    attack.report.summary.append(t"{damage_roll.total} damage")
    if save_count:
        attack.report.summary.append(t"{save_count} saved")


def _roll_area_save(target: TroopersStats, modifier: int = 0) -> ThrowResult:
    return roll_attribute_save(select_saving_character(target), "DEX", modifier)


def _resolve_unavoidable_area(attack: WeaponAttack, targets: Sequence[TroopersStats]) -> None:
    """Resolve a gas, a field or a nuke, which has no attack roll and allows no DEX save."""
    damage_roll = None
    if attack.weapon.special == "nuke":
        notation = _NUKE_FRINGE_DAMAGE if AttackMode.FRINGE in attack.modes else None
        damage_roll = attack.roll_damage(notation=notation)
    if attack.override == "miss":
        return
    for target in targets:
        if damage_roll:
            attack.report.breakdown.append(
                t"{target.name}: {attack.apply_damage(target, damage_roll)}"
            )
        else:
            attack.record_hit(target)
        apply_special_effect(attack, target)
