"""The attacks that the bot may choose, and the mean damage of each."""

from rules.core import d20
from rules.core.attack_options import AttackOption
from rules.core.damage_estimates import UNREADY_WEAPON_FACTOR
from rules.core.modifiers import sum_modifiers
from rules.dice import parse_notation
from rules.dice.distribution import get_distribution
from rules.dice.nodes import iter_pools
from rules.troopers import attack_modifiers
from rules.troopers.action_report import ActionReport
from rules.troopers.attack import SECOND_ATTACK_MODIFIER, is_reload_required, select_weapon
from rules.troopers.attack_count import find_suit_weapon
from rules.troopers.attack_modes import (
    AttackMode,
    AttackModes,
    count_shots,
    has_second_attack,
    list_available_modes,
    parse_modes,
    restrict_to_single_shot,
)
from rules.troopers.attack_rolls import WALL_AC, TargetResult, WeaponAttack
from rules.troopers.charges import count_charges
from rules.troopers.encumbrance import is_item_packed
from rules.troopers.equipment import FISTS, Weapon
from rules.troopers.psychic_defences import get_shield_reduction
from rules.troopers.skill_throw import NATURAL_SUCCESS, build_skill_throw
from rules.troopers.skills import ATTRIBUTE_SAVES
from rules.troopers.stats import TroopersStats
from rules.troopers.targeting import RAKE_DAMAGE
from rules.troopers.vehicles import list_mounted_weapons
from rules.troopers.weapons import get_weapons

_CRITICAL_MULTIPLIER = 2


def list_attack_options(attacker: TroopersStats) -> list[AttackOption]:
    """Return a creature's routine and alternative attacks, or each weapon at each rate of fire."""
    if creature := attacker.sheet.creature:
        alternatives = [weapon for weapon in creature.alternative_attacks if weapon.damage]
        return [AttackOption(), *(AttackOption(weapon.name) for weapon in alternatives)]
    options = [
        AttackOption(weapon.name, tuple(mode.value for mode in sorted(modes)))
        for weapon in _list_candidate_weapons(attacker)
        for modes in _list_candidate_modes(attacker, weapon)
    ]
    return options or [AttackOption()]


def estimate_damage(attacker: TroopersStats, option: AttackOption, target: TroopersStats) -> float:
    """Return the mean damage to `target` of one turn of `option`, with any second attack.

    It omits backstabs, free attacks, a suit's extra actions, Aura Fields and disabling effects.
    It does not depend on the shots that remain, so a forecast can cache it by `option`.
    """
    weapon = select_weapon(attacker, option.weapon)
    modes = parse_modes(attacker, weapon, option.modes)
    if creature := attacker.sheet.creature:
        return sum(
            _estimate_action_damage(attacker, used_weapon, modes, target)
            for used_weapon in ([weapon] if option.weapon else creature.attacks)
        )
    damage = _estimate_action_damage(attacker, weapon, modes, target)
    if has_second_attack(attacker):
        second_modes = restrict_to_single_shot(modes) | {AttackMode.SECOND_ATTACK}
        damage += _estimate_action_damage(attacker, weapon, second_modes, target)
    if AttackMode.RELOAD in modes or is_item_packed(attacker, weapon):
        return damage * UNREADY_WEAPON_FACTOR
    return damage


def _list_candidate_weapons(attacker: TroopersStats) -> list[Weapon]:
    """Return the weapons that are reusable, safe for `attacker`, and loaded or free to reload."""
    vehicle = attacker.vehicle
    mounted_weapons = list_mounted_weapons(vehicle) if vehicle else []
    turn = attacker.turn
    excluded_names = turn.weapons_used if turn and find_suit_weapon(attacker) else []
    weapons = [
        weapon
        for weapon in get_weapons(attacker).values()
        if not (weapon.is_consumed or weapon.is_unavoidable or (vehicle and weapon.is_melee))
        and (weapon.area != "blast" or weapon in mounted_weapons)
        and not (weapon.reload_price and is_reload_required(attacker, weapon, frozenset()))
        and weapon.name not in excluded_names
    ]
    if weapons and not weapons[0].damage:
        # The estimate of a disabling weapon is 0, so the fists would always be preferred to it.
        return [weapon for weapon in weapons if weapon is not FISTS]
    return weapons


def _list_candidate_modes(attacker: TroopersStats, weapon: Weapon) -> list[AttackModes]:
    """Return each rate of fire for which `weapon` has the shots, with `RELOAD` if it is empty."""
    automatic_modes = []
    if weapon.has_burst and weapon.rof:
        automatic_modes.append(frozenset({AttackMode.BURST}))
    if weapon.has_full_auto:
        automatic_modes.append(frozenset({AttackMode.FULL_AUTO}))
    base_modes: AttackModes = frozenset()
    if weapon.magazine_size:
        loaded_count = count_charges(attacker, weapon)
        if not loaded_count and AttackMode.RELOAD in list_available_modes(attacker, weapon):
            base_modes = frozenset({AttackMode.RELOAD})
        shot_count = loaded_count or weapon.magazine_size
        automatic_modes = [
            modes for modes in automatic_modes if count_shots(weapon, modes) <= shot_count
        ]
    return [base_modes, *(base_modes | modes for modes in automatic_modes)]


def _estimate_action_damage(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, target: TroopersStats
) -> float:
    """Return the mean damage to `target` of all shots of one action with `weapon`."""
    if not weapon.damage or weapon.is_unavoidable:
        return 0
    if weapon.is_nonlethal and AttackMode.LETHAL not in modes and target.is_vehicle:
        return 0
    modifiers = attack_modifiers.list_hit_modifiers(attacker, weapon)
    modifiers += attack_modifiers.list_situation_modifiers(attacker, weapon, modes, None)
    if AttackMode.SECOND_ATTACK in modes:
        modifiers.append((SECOND_ATTACK_MODIFIER, "second attack"))
    attack = WeaponAttack(
        attacker,
        weapon,
        modes,
        modifiers,
        override=None,
        manual_roll=None,
        backstab_multiplier=1,
        target_results={target: TargetResult()},
        report=ActionReport(),
    )
    hit_chance, critical_chance = _compute_hit_chances(attack, target)
    hit_damage = _estimate_hit_damage(attack, target, weapon.damage)
    critical_damage = _estimate_hit_damage(attack, target, weapon.damage, _CRITICAL_MULTIPLIER)
    damage = (hit_chance - critical_chance) * hit_damage + critical_chance * critical_damage
    if weapon.is_blast_or_cone:
        save = build_skill_throw(target, ATTRIBUTE_SAVES["DEX"])
        failure_chance = d20.compute_chance(lambda face: save.get_margin(face) < 0)
        return damage + (1 - hit_chance) * failure_chance * hit_damage
    shot_count = 1 if weapon.area else count_shots(weapon, modes)
    damage *= shot_count
    if weapon.special == "rake":
        damage += hit_chance**shot_count * _estimate_hit_damage(attack, target, RAKE_DAMAGE)
    return damage


def _compute_hit_chances(attack: WeaponAttack, target: TroopersStats) -> tuple[float, float]:
    """Return the probabilities that one roll hits `target`, and that it is a critical hit."""
    modifiers = attack.list_roll_modifiers(target)
    wall_chance = 1.0
    if attack.is_behind_wall(target):
        wall_chance = _compute_hit_chance(WALL_AC - sum_modifiers(modifiers))
    ac = attack.apply_target_modifiers(target, modifiers)
    min_face = ac - sum_modifiers(modifiers)
    critical_chance = d20.FACE_CHANCE if min_face <= NATURAL_SUCCESS else 0
    return wall_chance * _compute_hit_chance(min_face), wall_chance * critical_chance


def _compute_hit_chance(min_face: int) -> float:
    return d20.compute_chance(lambda face: d20.is_face_a_hit(face, is_ac_reached=face >= min_face))


def _estimate_hit_damage(
    attack: WeaponAttack, target: TroopersStats, notation: str, multiplier: int = 1
) -> float:
    """Return the mean of `notation` × `multiplier` that passes the defences of `target`."""
    weapon = attack.weapon
    creature = target.sheet.creature
    if creature and creature.is_swarm and not weapon.is_blast_or_cone:
        return 1 if weapon.is_melee else 0
    reduction = attack.get_effective_dr(target)
    if weapon.special == "psi":
        reduction += get_shield_reduction(target)

    def reduce_damage(damage: int) -> int:
        return max(0, damage * multiplier - reduction)

    if weapon.special == "pack":  # each die is one bite
        pool = next(iter_pools(parse_notation(notation)[0].node))
        return pool.count * get_distribution(f"d{pool.sides}").compute_mean(reduce_damage)
    bonus = sum_modifiers(attack_modifiers.list_damage_modifiers(attack.attacker, weapon))
    distribution = get_distribution(notation)
    if weapon.special == "swarm":  # each point is one bite
        return reduce_damage(1) * distribution.compute_mean(lambda total: max(1, total + bonus))
    return distribution.compute_mean(lambda total: reduce_damage(max(1, total + bonus)))
