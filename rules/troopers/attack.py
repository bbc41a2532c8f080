"""The sequence of an attack, from the selection of its weapon to the description of its result."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.character import Effect
from rules.core.name_matching import find_by_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.dice.rng import choose_randomly
from rules.errors import UserError
from rules.markdown import Text, format_count, format_free_text
from rules.troopers import (
    approach,
    attack_count,
    attack_modifiers,
    charges,
    psychic_defences,
    vehicles,
    visibility,
    weapons,
)
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_modes import (
    AttackMode,
    AttackModes,
    count_shots,
    list_available_modes,
    parse_modes,
    restrict_to_single_shot,
)
from rules.troopers.attack_outcome import build_attack_result
from rules.troopers.attack_rolls import TargetResult, WeaponAttack
from rules.troopers.attack_summary import WeaponSummary
from rules.troopers.effects import EffectName
from rules.troopers.encumbrance import unpack_item
from rules.troopers.equipment import Weapon
from rules.troopers.sheet import Sheet
from rules.troopers.skill_throw import roll_attribute_throw
from rules.troopers.stats import TroopersStats
from rules.troopers.targeting import fire_weapon

type _TargetResults = dict[TroopersStats, TargetResult]

SECOND_ATTACK_MODIFIER = -5
_SEEN_ROUNDS = 2
"""How long an attack suspends a Chameleon Cloak: for this round and the next."""
_BACKSTAB_MULTIPLIER = 2
_IMPROVED_BACKSTAB_MULTIPLIER = 3
_MIN_IMPROVED_BACKSTAB_LEVEL = 5


def list_weapon_names(attacker: TroopersStats) -> list[str]:
    """Return the names of the available weapons, starting with the default."""
    return list(weapons.get_weapons(attacker))


def expand_weapon_name(attacker: TroopersStats, query: str) -> str:
    """Return the name of the weapon that `query` selects, or raise `UserError`."""
    return select_weapon(attacker, query).name


def list_attack_modes(attacker: TroopersStats, weapon_name: str | None) -> list[str]:
    """Return the mode names of `weapon_name` or the default weapon, or raise `UserError`."""
    weapons_by_name = weapons.get_weapons(attacker)
    query = weapon_name or next(iter(weapons_by_name), "")
    weapon = find_by_name(query, weapons_by_name, "There is no weapon called")
    return [mode.value for mode in list_available_modes(attacker, weapon)]


def resolve_attack(
    attacker: TroopersStats, targets: Sequence[TroopersStats], parameters: AttackParameters[Sheet]
) -> ActionResult:
    """Attack the living among `targets`, or reload instead if the weapon is empty.

    Raises `UserError` if `attacker` cannot act, or the weapon, modes or targets are invalid.
    """
    attacker.require_able()
    attacker.context.require_turn(attacker.character)
    living_targets = [target for target in targets if not target.sheet.is_dead]
    if targets and not living_targets:
        targets[0].require_alive()
    weapon = select_weapon(attacker, parameters.weapon)
    modes = parse_modes(attacker, weapon, parameters.modes)
    is_mounted = weapon in vehicles.list_available_weapons(attacker)
    if not is_mounted and (unpacking := unpack_item(attacker, weapon)):
        return unpacking
    if AttackMode.BUTT in modes:
        weapon = weapons.build_butt_weapon(weapon)
    if is_reload_required(attacker, weapon, modes):
        attack_count.end_turn(attacker)
        return charges.reload_weapon(attacker, weapon)
    vehicles.validate_attack(attacker, weapon, living_targets)
    if AttackMode.CHARGE in modes:
        attack_modifiers.validate_melee_distance(attacker, modes, parameters.distance or 0)
        if interruption := approach.interrupt_charge(attacker, living_targets):
            return interruption
    return _resolve_attack_action(attacker, weapon, modes, living_targets, parameters)


def _resolve_attack_action(
    attacker: TroopersStats,
    weapon: Weapon,
    modes: AttackModes,
    targets: Sequence[TroopersStats],
    parameters: AttackParameters[Sheet],
) -> ActionResult:
    """Spend one action on attacking with `weapon`, or with all of a creature's usual attacks."""
    report = ActionReport(notes=[weapon.name])
    distance = parameters.distance
    restrictions = attack_count.spend_action(attacker, weapon, modes, distance)
    vehicles.record_weapon_use(attacker, weapon)
    if restrictions.is_single_shot:
        modes = restrict_to_single_shot(modes)
    if AttackMode.INTO_MELEE in modes:
        targets = [_roll_melee_target(attacker, targets, report)]
    else:
        _validate_targets(attacker, weapon, modes, targets)
    modifiers = attack_modifiers.list_situation_modifiers(attacker, weapon, modes, distance)
    if restrictions.is_second_attack:
        modifiers.append((SECOND_ATTACK_MODIFIER, "second attack"))
    if parameters.modifier:
        modifiers.append((parameters.modifier, "modifier"))
    if failure := approach.resolve_approach(attacker, weapon, modes, distance, report):
        attack_count.end_turn(attacker)
        return report.build_result(failure, is_success=False)

    standing_targets = [target for target in targets if target.hp > 0]
    target_results = {target: TargetResult() for target in targets}
    manual_roll = parameters.manual_roll
    creature = attacker.sheet.creature
    for used_weapon in creature.attacks if creature and not parameters.weapon else [weapon]:
        attack = WeaponAttack(
            attacker,
            used_weapon,
            modes,
            attack_modifiers.list_hit_modifiers(attacker, used_weapon) + modifiers,
            parameters.override,
            manual_roll,
            _get_backstab_multiplier(attacker, used_weapon, modes, targets),
            target_results,
            report,
        )
        manual_roll = None
        shot_count = count_shots(used_weapon, modes)
        if shot_count > 1 and attack.backstab_multiplier > 1:
            report.notes.append("Ours, not the book's: only the first roll is a backstab")
        rolls = WeaponSummary(attacker, used_weapon.name, attack.rolls, len(targets) > 1)
        report.summary.append(t"{rolls}")
        fire_weapon(attack, targets, shot_count, distance)
        if attack.remaining_shot_count is not None:
            report.summary.append(format_count(attack.remaining_shot_count, "shot"))
        if attack.hidden_int_bonus and not attacker.is_secret:
            report.notes.append(t"INT gives up to +{attack.hidden_int_bonus} more against armour")

    _expose_attacker(attacker, modes)
    report.events += _resolve_reactions(attacker, weapon, target_results)
    report.notes += _list_unofficial_notes(weapon, modes)
    if weapon.is_gm_decided:
        report.events.append(t"{GM_DECIDES_LABEL}: {format_free_text(weapon.effect)}")
    felled = [
        target
        for target in standing_targets
        if target.sheet.lethal >= target.max_hp and not attacker.is_ally_of(target)
    ]
    report.events += attack_count.grant_free_attacks(attacker, len(felled))
    attack_count.end_turn_if_spent(attacker)
    if attacker.context.is_simulated:
        return ActionResult.create_blank()
    return build_attack_result(attacker, weapon, target_results, report)


def select_weapon(attacker: TroopersStats, weapon_name: str | None) -> Weapon:
    """Return the named or default weapon. A creature can use any weapon in the catalogue."""
    if not weapon_name:
        return attack_count.find_suit_weapon(attacker) or weapons.get_default_weapon(attacker)
    weapons_by_name = weapons.get_weapons(attacker)
    if attacker.sheet.creature and isinstance(item := attacker.catalogue.get(weapon_name), Weapon):
        return weapons_by_name.get(item.name, item)
    taken_weapons = dict.fromkeys(vehicles.list_taken_weapon_names(attacker))
    candidates = taken_weapons | weapons_by_name
    if weapon := find_by_name(weapon_name, candidates, f"{attacker.name} has no weapon called"):
        return weapon
    raise UserError("Another of the crew has fired that weapon in this round.")


def is_reload_required(attacker: TroopersStats, weapon: Weapon, modes: AttackModes) -> bool:
    """Return whether an attack with `weapon` in `modes` is spent on reloading."""
    if not weapon.magazine_size or attacker.sheet.creature:
        return False
    return AttackMode.RELOAD in modes or not charges.count_charges(attacker, weapon)


def _roll_melee_target(
    attacker: TroopersStats, targets: Sequence[TroopersStats], report: ActionReport
) -> TroopersStats:
    """Return the first of `targets` if a DEX throw succeeds, or else a random one of them."""
    if len(targets) < 2:
        raise UserError("To fire into a melee, name your target and then the others in it.")
    is_on_target = report.add_throw(roll_attribute_throw(attacker, "DEX"))
    target = targets[0] if is_on_target else choose_randomly(attacker.dice, targets)
    report.breakdown.append(t"The shot goes at {target.name}")
    return target


def _validate_targets(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, targets: Sequence[TroopersStats]
) -> None:
    shot_count = count_shots(weapon, modes)
    if AttackMode.SALVO in modes:
        carried_count = attacker.gear.require_stack(weapon.name).quantity
        bomb_count = min(carried_count, weapons.get_salvo_size(attacker, weapon))
        if not 0 < len(targets) <= bomb_count:
            raise UserError(f"A salvo has one bomb for each target: name up to {bomb_count}.")
    if weapon.area:
        return
    if len(targets) > shot_count and not attacker.sheet.creature:
        rolls = format_count(shot_count, "attack roll")
        raise UserError(f"The {weapon.name} makes {rolls}: name fewer targets.")
    for target in targets:
        if target.character is attacker.character:
            raise UserError(
                f"{attacker.name} can't attack themselves. "
                f"Use {UserAction.DEAL_DAMAGE} for an accident."
            )


def _get_backstab_multiplier(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, targets: Sequence[TroopersStats]
) -> int:
    """Return an Agent's damage multiplier against an unaware target, or else 1."""
    level = attacker.get_level("Agent")
    if not level or weapon.area:
        return 1
    target = targets[0] if targets else None
    target_turn = target.turn if target else None
    is_surprised = target_turn is not None and target_turn.is_surprised
    if not (
        AttackMode.BACKSTAB in modes or is_surprised or visibility.is_cloaked(attacker, target)
    ):
        return 1
    is_improved = level >= _MIN_IMPROVED_BACKSTAB_LEVEL
    return _IMPROVED_BACKSTAB_MULTIPLIER if is_improved else _BACKSTAB_MULTIPLIER


def _expose_attacker(attacker: TroopersStats, modes: AttackModes) -> None:
    """Apply the AC penalty for a charge, and suspend a Chameleon Cloak or field."""
    if AttackMode.CHARGE in modes:
        approach.apply_charge_penalty(attacker)
    if visibility.has_camouflage(attacker):
        attacker.sheet.add_effect(Effect(name=EffectName.SEEN, rounds=_SEEN_ROUNDS))


def _resolve_reactions(
    attacker: TroopersStats, weapon: Weapon, target_results: _TargetResults
) -> list[Text]:
    """Resolve the Aura Shock of each target that was hit in melee."""
    lines: list[Text] = []
    for target, result in target_results.items():
        if result.hit_count and weapon.is_melee:
            lines += psychic_defences.resolve_aura_shock(target, attacker)
    return lines


def _list_unofficial_notes(weapon: Weapon, modes: AttackModes) -> list[Text]:
    # The note of a weapon with a weight is about its encumbrance, which is irrelevant here.
    if weapon.unofficial_note and not weapon.pounds:
        return [f"Ours, not the book's: {weapon.unofficial_note}"]
    return ["Ours, not the book's: full auto's figures"] if AttackMode.FULL_AUTO in modes else []
