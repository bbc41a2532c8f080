"""The DMs to hit that come from the attacker and from the target."""

from collections.abc import Collection

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.traveller.attack_modes import SITUATION_DMS, AttackMode, AttackOption
from rules.traveller.equipment import ARMOUR_TYPES, Weapon
from rules.traveller.movement import EVADING_EFFECT_NAME
from rules.traveller.ranges import RangeBand
from rules.traveller.stats import NO_ARMOUR_LABEL, TravellerStats

UNTRAINED_ATTACKER_DM = -5
UNTRAINED_DEFENDER_DM = 3
EVASION_DMS = {
    RangeBand.CLOSE: -1,
    RangeBand.SHORT: -1,
    RangeBand.MEDIUM: -2,
    RangeBand.LONG: -4,
    RangeBand.VERY_LONG: -4,
}


def is_weakened_blow(
    attacker: TravellerStats, weapon: Weapon, modes: Collection[AttackMode]
) -> bool:
    """Return whether a melee attack is weakened, by choice or after Endurance full blows."""
    if not weapon.is_melee:
        return False
    return attacker.is_exhausted or AttackOption.WEAKENED in modes


def list_attacker_modifiers(
    attacker: TravellerStats, weapon: Weapon, modes: Collection[AttackMode], extra_dm: int
) -> Modifiers:
    """Return the non-zero DMs that are the same for every target and range."""
    sheet = attacker.sheet
    if attacker.is_trained_with(weapon):
        modifiers = [(sheet.get_skill_level(weapon.skill_name), "skill")]
    else:
        modifiers = [(UNTRAINED_ATTACKER_DM, "untrained")]
    score = attacker.get_score_before_combat(weapon.characteristic)
    modifiers.append((weapon.get_score_dm(score), weapon.characteristic))
    if is_weakened_blow(attacker, weapon, modes):
        modifiers.append((weapon.weakened_dm, "weakened"))
    modifiers += [(dm, option.label) for option, dm in SITUATION_DMS.items() if option in modes]
    return filter_nonzero(*modifiers, (extra_dm, "modifier"), *sheet.list_effect_modifiers("hit"))


def list_passive_modifiers(target: TravellerStats, weapon: Weapon) -> Modifiers:
    """Return the non-zero DMs for the armour and the effects of `target` against `weapon`."""
    armour = target.armour
    armour_index = ARMOUR_TYPES.index(armour.armour_type if armour else "nothing")
    modifiers = [(-dm, name) for dm, name in target.sheet.list_effect_modifiers("defence")]
    if armour_dm := weapon.armour_dms[armour_index]:
        modifiers.insert(0, (armour_dm, armour.name if armour else NO_ARMOUR_LABEL))
    return modifiers


def list_defence_modifiers(
    target: TravellerStats, range_band: RangeBand, *, is_melee: bool
) -> Modifiers:
    """Return the non-zero DMs that depend on the action of `target`: evading, or their weapon."""
    sheet = target.sheet
    weapon = target.wielded_weapon
    modifiers: Modifiers = []
    if sheet.find_effect(EVADING_EFFECT_NAME):
        if target.can_defend:
            modifiers.append((EVASION_DMS[range_band], "evading"))
    elif is_melee and weapon.is_melee:
        skill_level = sheet.get_skill_level(weapon.skill_name)
        if skill_level and target.can_defend:
            modifiers.append((-skill_level, "parry"))
    if not target.is_trained_with(weapon):
        modifiers.append((UNTRAINED_DEFENDER_DM, "untrained defender"))
    return modifiers
