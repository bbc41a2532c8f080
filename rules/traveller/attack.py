"""An attack from start to finish: the weapon, the range, the throws to hit and the wounds."""

from collections.abc import Collection, Sequence

from rules.core.name_matching import find_by_name
from rules.core.parameters import AttackOverride, AttackParameters
from rules.core.results import ActionResult
from rules.markdown import Text
from rules.traveller.attack_modes import AttackMode, AttackOption, get_modes_by_label, parse_modes
from rules.traveller.attack_modifiers import is_weakened_blow, list_attacker_modifiers
from rules.traveller.attack_results import ResolvedThrow, build_attack_result
from rules.traveller.attack_rolls import (
    HitRoll,
    list_planned_throws,
    resolve_wounds,
    roll_to_hit,
)
from rules.traveller.deferred_attacks import can_defer_attack, defer_attack
from rules.traveller.equipment import WEAPONS, Weapon
from rules.traveller.loadout import get_catalogue
from rules.traveller.movement import EVADING_EFFECT_NAME, get_range
from rules.traveller.provisional_attacks import (
    is_provisional_hit_roll,
    record_provisional_attack,
    revise_provisional_attacks,
)
from rules.traveller.ranges import RangeBand
from rules.traveller.reloading import needs_reload, reload_weapon
from rules.traveller.sheet import Sheet
from rules.traveller.stats import TravellerStats
from rules.traveller.targeting import (
    Targeting,
    get_stated_range,
    resolve_targeting,
    validate_targets,
)


def list_weapon_names(stats: TravellerStats) -> list[str]:
    """Return what the character can attack with, starting with the default."""
    return [weapon.name for weapon in stats.list_weapons()]


def list_attack_modes(stats: TravellerStats, weapon_name: str | None) -> list[str]:
    """Return the modes of the weapon `weapon_name`, or of the default weapon."""
    return list(get_modes_by_label(find_weapon(stats, weapon_name)))


def resolve_attack(attacker: TravellerStats, parameters: AttackParameters[Sheet]) -> ActionResult:
    """Make an attack and apply its wounds. In a combat, it ends the attacker's turn.

    The turn is spent on reloading instead if the weapon is empty, and on moving if no target is in
    range. Raises `UserError` if `attacker` cannot act now, or if `parameters` are invalid.
    """
    attacker.require_able()
    attacker.context.require_turn(attacker.character)
    weapon = find_weapon(attacker, parameters.weapon)
    modes = parse_modes(weapon, parameters.modes)
    if AttackOption.SINGLE_SHOT in modes:
        weapon = _build_single_shot_weapon(attacker, weapon)
    targets = validate_targets(attacker, weapon, parameters.targets)
    stated_range = get_stated_range(weapon, modes, parameters.distance)

    _wield_weapon(attacker, weapon, is_default=not parameters.weapon)
    turn = attacker.turn
    defence_lines: list[Text] = []
    if turn:
        turn.weapons_used.append(weapon.name)
        turn.is_over = True
        if attacker.sheet.effects:
            attacker.sheet.remove_effect(EVADING_EFFECT_NAME)
        # Its dice precede the attack's, so that an adjusted outcome replays the same ones.
        defence_lines = revise_provisional_attacks(attacker)
    if turn and needs_reload(attacker.sheet, weapon):
        reload_weapon(attacker.sheet, weapon)
        result = ActionResult(
            t"**{attacker.name} reloads the {weapon.name}**", summary=["No attack this round"]
        )
    else:
        result = _attack_targets(attacker, weapon, modes, targets, stated_range, parameters)
    result.events += defence_lines
    return result


def _wield_weapon(attacker: TravellerStats, weapon: Weapon, *, is_default: bool) -> None:
    """Have `attacker` defend with `weapon`. `is_default` skips the comparison with the default."""
    name = "" if is_default or weapon.name == attacker.default_weapon.name else weapon.name
    if attacker.sheet.wielded_weapon_name != name:  # Assigning to a model is slow.
        attacker.sheet.wielded_weapon_name = name


def _attack_targets(
    attacker: TravellerStats,
    weapon: Weapon,
    modes: Collection[AttackMode],
    targets: Sequence[TravellerStats],
    stated_range: RangeBand | None,
    parameters: AttackParameters[Sheet],
) -> ActionResult:
    """Close the range if necessary, and throw to hit each of `targets` that `weapon` reaches."""
    targeting = resolve_targeting(attacker, weapon, targets, stated_range)
    if not targeting.targets_in_range:
        range_text = _format_range(attacker, targets[0], targeting)
        outcome = t"**{range_text}**, and can't yet reach {targets[0].name}"
        return ActionResult(outcome, summary=[weapon.name])

    modifiers = list_attacker_modifiers(attacker, weapon, modes, parameters.modifier)
    hit_rolls = []
    deferred_targets = []
    for planned_throw in list_planned_throws(
        weapon, targeting.targets_in_range, modifiers, parameters.manual_roll
    ):
        target = planned_throw.target
        if target and not attacker.context.is_simulated and can_defer_attack(target):
            defer_attack(attacker, weapon, target, planned_throw, parameters.override)
            deferred_targets.append(target)
        else:
            hit_rolls.append(roll_to_hit(attacker, weapon, planned_throw))
    if attacker.turn:
        _record_weapon_use(attacker, weapon, modes)
    if hit_rolls:
        result = _resolve_hits(attacker, weapon, hit_rolls, parameters.override)
    else:
        is_split = deferred_targets[0].character is not deferred_targets[-1].character
        target_text = t"two targets" if is_split else t"{deferred_targets[0].name}"
        result = ActionResult(t"**{attacker.name} attacks {target_text}**", summary=[weapon.name])
    for target in dict.fromkeys(deferred_targets):
        result.summary.append(t"thrown when {target.name} acts")
        result.breakdown.append(
            t"The throw at {target.name} waits until they attack or evade, or the round ends"
        )
    if targeting.has_closed_range:
        result.events.append(_format_range(attacker, targets[0], targeting))
    return result


def find_weapon(attacker: TravellerStats, weapon_name: str | None) -> Weapon:
    """Return the carried weapon `weapon_name` or the default one, or raise `UserError`."""
    if not weapon_name:
        return attacker.default_weapon
    weapons_by_name = {weapon.name: weapon for weapon in attacker.list_weapons()}
    return find_by_name(weapon_name, weapons_by_name, f"{attacker.name} has no weapon called")


def _build_single_shot_weapon(attacker: TravellerStats, weapon: Weapon) -> Weapon:
    """Return `weapon` with no burst, and with the matrix rows that it uses for single shots."""
    name = weapon.single_shot_weapon_name
    item = get_catalogue(attacker.context).get(name)
    source = item if isinstance(item, Weapon) else WEAPONS[name]
    return weapon.model_copy(
        update={"armour_dms": source.armour_dms, "range_dms": source.range_dms, "has_burst": False}
    )


def _record_weapon_use(
    attacker: TravellerStats, weapon: Weapon, modes: Collection[AttackMode]
) -> None:
    """Count a shot towards the next reload, and a full blow against Endurance."""
    sheet = attacker.sheet
    if weapon.shots_per_reload:
        sheet.shots_fired[weapon.name] = sheet.shots_fired.get(weapon.name, 0) + 1
    if weapon.is_melee and not is_weakened_blow(attacker, weapon, modes):
        sheet.blow_count += 1


def _resolve_hits(
    attacker: TravellerStats,
    weapon: Weapon,
    hit_rolls: Sequence[HitRoll],
    override: AttackOverride | None,
) -> ActionResult:
    """Apply the wounds of each of `hit_rolls` that hits, and return the attack's result."""
    resolved_throws = []
    for hit_roll in hit_rolls:
        is_provisional = not override and is_provisional_hit_roll(hit_roll)
        wound_roll = None
        if hit_roll.is_hit(override):
            wound_roll = resolve_wounds(
                attacker,
                weapon,
                hit_roll.target,
                is_halved=override == "half",
                is_provisional=is_provisional,
            )
        if is_provisional:
            record_provisional_attack(attacker, weapon, hit_roll, wound_roll)
        resolved_throws.append(ResolvedThrow(hit_roll, wound_roll))
    if attacker.context.is_simulated:
        return ActionResult.create_blank()
    return build_attack_result(attacker, weapon, resolved_throws)


def _format_range(attacker: TravellerStats, target: TravellerStats, targeting: Targeting) -> Text:
    verb = "closes to" if targeting.has_closed_range else "is at"
    return t"{attacker.name} {verb} {get_range(attacker.sheet, target.sheet).label} range"
