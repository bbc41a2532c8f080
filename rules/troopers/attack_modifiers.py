"""The modifiers to an attack roll and to its damage."""

from bisect import bisect_left

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.troopers.attack_modes import AttackMode, AttackModes
from rules.troopers.encumbrance import get_overload
from rules.troopers.equipment import FISTS, LIGHT_ENCUMBRANCE, PSI_BLADE, Weapon
from rules.troopers.house_rules import ARMED_MARTIAL_ARTS
from rules.troopers.skills import HAND_TO_HAND
from rules.troopers.stats import MARTIAL_ARTS_BONUS, TroopersStats
from rules.troopers.tables import CLASSES, Attribute, get_level_entry
from rules.troopers.weapons import get_salvo_size

MELEE_REACH_FEET = 10

_PILOT_RANGED_BONUS = 2
_SPECIALTY_BONUS = 1
_PSI_BLADE_BONUS = 3
_HEAVY_GEAR_MODIFIER = -2
_OUT_OF_RANGE_MODIFIER = -2
_FULL_AUTO_MODIFIER = -2
_SPRINT_MODIFIER = -2
_MIN_LAUNCHER_FEET = 30
_MAX_LAUNCHER_FEET = 250
_CREATURE_SPRINT_MULTIPLIER = 2


def list_hit_modifiers(attacker: TroopersStats, weapon: Weapon) -> Modifiers:
    """Return the modifiers to every attack roll that `attacker` makes with `weapon`."""
    sheet = attacker.sheet
    base_modifiers = [(attacker.bhb, "base")]
    if sheet.creature:
        return base_modifiers + sheet.list_effect_modifiers("hit")
    is_melee = weapon.is_melee
    attribute: Attribute = "STR" if is_melee else "DEX"
    return base_modifiers + filter_nonzero(
        (attacker.get_bonus(attribute), attribute),
        (_PILOT_RANGED_BONUS if not is_melee and "Pilot" in sheet.careers else 0, "Pilot"),
        (_SPECIALTY_BONUS if sheet.specialty == weapon.name else 0, "specialty"),
        (_get_skill_bonus(attacker, weapon), "skill"),
        (get_martial_arts_bonus(attacker, weapon), "Martial Arts"),
        (_get_reticule_bonus(attacker, weapon), "reticule"),
        (_PSI_BLADE_BONUS if weapon is PSI_BLADE else 0, "Psi Blade"),
        (_HEAVY_GEAR_MODIFIER if _has_heavy_gear_penalty(attacker, weapon) else 0, "heavy gear"),
        (-get_overload(attacker), "load"),
        *sheet.list_effect_modifiers("hit"),
    )


def list_damage_modifiers(attacker: TroopersStats, weapon: Weapon) -> Modifiers:
    """Return the modifiers to every damage roll that `attacker` makes with `weapon`."""
    sheet = attacker.sheet
    creature = sheet.creature
    if creature and creature.weapon_damage_bonus and attacker.catalogue.get(weapon.name) is weapon:
        return [(creature.weapon_damage_bonus, "STR"), *sheet.list_effect_modifiers("damage")]
    if creature or weapon is PSI_BLADE:
        return sheet.list_effect_modifiers("damage")
    return filter_nonzero(
        (attacker.get_bonus("STR") if weapon.is_melee else 0, "STR"),
        (_SPECIALTY_BONUS if sheet.specialty == weapon.name else 0, "specialty"),
        (get_martial_arts_bonus(attacker, weapon), "Martial Arts"),
        *sheet.list_effect_modifiers("damage"),
    )


def list_situation_modifiers(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, distance: int | None
) -> Modifiers:
    """Return the modifiers to hit for `distance` in feet, full auto and sprinting.

    Raises `UserError` if `attacker` cannot reach `distance` with `weapon`.
    """
    modifiers: Modifiers = []
    if distance is not None:
        if weapon.is_melee:
            validate_melee_distance(attacker, modes, distance)
        else:
            modifiers += _list_range_modifiers(attacker, weapon, distance)
    if AttackMode.FULL_AUTO in modes:
        modifiers.append((_FULL_AUTO_MODIFIER, "full auto"))
    if AttackMode.SPRINT in modes:
        modifiers.append((_SPRINT_MODIFIER, "sprint"))
    return modifiers


def get_martial_arts_bonus(stats: TroopersStats, weapon: Weapon) -> int:
    """Return the character's Martial Arts bonus to hit and damage with `weapon`."""
    if not (weapon.is_melee and stats.has_martial_arts):
        return 0
    return MARTIAL_ARTS_BONUS if weapon is FISTS or stats.get_house_rule(ARMED_MARTIAL_ARTS) else 0


def _get_skill_bonus(attacker: TroopersStats, weapon: Weapon) -> int:
    """Return the best skill for `weapon`. An Agent's skill bonus extends their Martial Arts."""
    skills = attacker.sheet.skills
    bonus = skills.get(weapon.name, 0)
    if not weapon.is_melee:
        return bonus
    if (level := attacker.get_level("Agent")) and get_martial_arts_bonus(attacker, weapon):
        bonus = max(bonus, get_level_entry(CLASSES["Agent"].skill_bonus, level))
    return max(bonus, skills.get(HAND_TO_HAND, 0))


def _get_reticule_bonus(attacker: TroopersStats, weapon: Weapon) -> int:
    """Return the best reticule's bonus, which applies in melee and to the suit's weapons."""
    modules = attacker.get_fitted_modules()
    if modules and (weapon.is_melee or normalize_name(weapon.name) in modules):
        return max(module.hit_bonus for module in modules.values())
    return 0


def _has_heavy_gear_penalty(attacker: TroopersStats, weapon: Weapon) -> bool:
    """Return whether `attacker` uses heavy gear, and every class of theirs is limited to light."""
    careers = attacker.sheet.careers
    if not careers or not all(CLASSES[name].is_limited_to_light_gear for name in careers):
        return False
    armour = attacker.find_equipped_item("armour")
    has_heavy_armour = armour is not None and not armour.is_concealable
    has_heavy_weapon = not weapon.is_concealable and weapon.encumbrance > LIGHT_ENCUMBRANCE
    return has_heavy_armour or has_heavy_weapon


def validate_melee_distance(attacker: TroopersStats, modes: AttackModes, distance: int) -> None:
    """Raise `UserError` unless `attacker` can move to within reach of `distance` in feet."""
    is_sprinting = AttackMode.SPRINT in modes
    if creature := attacker.sheet.creature:
        movement_feet = creature.movement_feet
        if is_sprinting:
            movement_feet *= _CREATURE_SPRINT_MULTIPLIER
    else:
        normal_feet, sprint_feet, *_ = attacker.movement
        movement_feet = sprint_feet if is_sprinting else normal_feet
    if not movement_feet or distance <= movement_feet + MELEE_REACH_FEET:
        return
    if attacker.is_secret:
        raise UserError(
            f"{attacker.name} can't reach {distance:,} ft in one round. "
            "To shoot, name a ranged weapon."
        )
    raise UserError(f"{attacker.name} moves {movement_feet} ft, and can't reach {distance:,}.")


def _list_range_modifiers(attacker: TroopersStats, weapon: Weapon, distance: int) -> Modifiers:
    """Return −1 for each range band after the first, offset by a sight or a telescope."""
    if distance >= _MIN_LAUNCHER_FEET and get_salvo_size(attacker, weapon):
        if distance > _MAX_LAUNCHER_FEET:
            raise UserError(f"A launcher reaches {_MAX_LAUNCHER_FEET} ft, not {distance:,}.")
        return []
    band_index = bisect_left(weapon.ranges, distance)
    if weapon.ranges and band_index == len(weapon.ranges):
        if weapon.can_exceed_range:
            return [(_OUT_OF_RANGE_MODIFIER, "range")]
        raise UserError(f"The {weapon.name} reaches {weapon.ranges[-1]:,} ft, not {distance:,}.")
    if not band_index or attacker.find_equipped_item("sight"):
        return []
    range_bonus = max((item.range_bonus for item in attacker.list_active_items()), default=0)
    return filter_nonzero((-band_index, "range"), (min(range_bonus, band_index), "telescope"))
