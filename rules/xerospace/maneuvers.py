"""The maneuvers that a character can make: their availability, cost and ranking."""

from rules.xerospace import roll_table
from rules.xerospace.house_rules import FIREARM_DAMAGE_TYPE
from rules.xerospace.preparation import Preparation, PreparationBonus
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import (
    ABILITIES,
    ALL_SKILLS,
    ENGINEERING,
    GUNNERY,
    MANEUVERS,
    MANEUVERS_BY_SKILL,
    MANEUVERS_PER_TURN,
    SHIELDS,
    DamageType,
    Maneuver,
    ManeuverKind,
    PreparationKind,
    Skill,
)

_SHIP_SKILLS = [GUNNERY, SHIELDS, ENGINEERING]
_GROUND_SKILLS = [
    skill
    for skill in ABILITIES.values()
    if skill.maneuver_kind and skill not in (SHIELDS, ENGINEERING)
]
_RANKS_BY_KIND: dict[ManeuverKind | None, int] = {
    ManeuverKind.ATTACK: 0,
    ManeuverKind.BLOCK: 1,
    ManeuverKind.MOVE: 2,
    ManeuverKind.RESTORE_LIFE: 3,
    ManeuverKind.RESTORE_ENERGY: 3,
}
_MAX_PHASED_MOVE_EFFECT = 1


def list_maneuver_skills(stats: XerospaceStats) -> list[Skill]:
    """Return the skills that the character can use in the Maneuver Round."""
    sheet = stats.sheet
    if sheet.creature:
        skills = [ALL_SKILLS[name] for name in sheet.creature.die_rolls]
        return [skill for skill in skills if skill.maneuver_kind]
    if sheet.is_aboard:
        return _SHIP_SKILLS
    return [
        skill for skill in _GROUND_SKILLS if not skill.is_mutation or skill.name in sheet.skills
    ]


def list_legal_maneuvers(stats: XerospaceStats, bonus: PreparationBonus) -> list[Maneuver]:
    """Return each maneuver within Ideal Effect: attacks first, and then by highest mean amount."""
    sort_keys: dict[Maneuver, tuple[int, float]] = {}
    for skill in list_maneuver_skills(stats):
        target = stats.get_target(skill) + bonus.get_skill_modifier(skill)
        rank = _RANKS_BY_KIND[skill.maneuver_kind]
        if is_mounted_gun_required(stats, skill):
            rank += 1
        if skill.whole_turn_name:
            effect = get_escalated_maneuver(stats, skill, bonus).effect if skill.is_attack else 0
            mean_amount = roll_table.get_mean_amount(target, effect)
            sort_keys[MANEUVERS[skill.whole_turn_name]] = (rank, -mean_amount)
            continue
        damage_modifier = skill.damage_bonus - get_area_penalty(skill, target_count=1)
        for maneuver in MANEUVERS_BY_SKILL[skill.name][: roll_table.get_ideal_effect(target)]:
            mean_amount = roll_table.get_mean_amount(target, maneuver.effect + damage_modifier)
            sort_keys[maneuver] = (rank, -mean_amount)
        if not (skill.melee_maneuver_names and bonus.get_effect(PreparationKind.CLOSE_COMBAT)):
            continue
        for name in skill.melee_maneuver_names:
            maneuver = MANEUVERS[name]
            melee_target = get_prepared_target(stats, maneuver, bonus)
            if maneuver.effect <= roll_table.get_ideal_effect(melee_target):
                amount = maneuver.effect + damage_modifier
                sort_keys[maneuver] = (rank, -roll_table.get_mean_amount(melee_target, amount))
    return sorted(sort_keys, key=sort_keys.__getitem__)


def get_prepared_target(stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus) -> int:
    """Return the target of `maneuver`, including the preparation's `bonus`."""
    return stats.get_target(maneuver.skill) + bonus.get_maneuver_modifier(maneuver)


def get_max_effect(stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus) -> int:
    """Return the Ideal Effect that the Effect of `maneuver` must not exceed."""
    return roll_table.get_ideal_effect(get_prepared_target(stats, maneuver, bonus))


def is_only_for_throws(stats: XerospaceStats, preparation: Preparation) -> bool:
    """Return whether `preparation` raises a trait that none of the possible maneuvers uses."""
    kind = preparation.skill.preparation_kind
    return kind in {PreparationKind.BOOST, PreparationKind.TRANSFORM} and not any(
        preparation.signs_by_skill.get(skill.name, 0) > 0
        for skill in list_maneuver_skills(stats)
        if not skill.restored_resource
    )


def get_damage_type(stats: XerospaceStats, maneuver: Maneuver) -> DamageType:
    """Return the type of damage of the attack `maneuver`, after the house rule for firearms."""
    if maneuver.is_close_combat:
        return DamageType.PHYSICAL
    damage_type = maneuver.skill.damage_type
    assert damage_type, f"attack skill {maneuver.skill.name!r} has no damage_type"
    if damage_type is DamageType.FIREARM:
        return stats.get_house_rule(FIREARM_DAMAGE_TYPE)
    return damage_type


def get_prepared_ideal_effect(stats: XerospaceStats, skill: Skill, bonus: PreparationBonus) -> int:
    """Return the Ideal Effect of `skill`, including the preparation's `bonus`."""
    return roll_table.get_ideal_effect(stats.get_target(skill) + bonus.get_skill_modifier(skill))


def get_escalated_maneuver(
    stats: XerospaceStats, skill: Skill, bonus: PreparationBonus
) -> Maneuver:
    """Return this turn's maneuver of Pyrokinesis, which rises by 1 per turn up to Ideal Effect."""
    effect = min(stats.sheet.pyrokinesis_effect + 1, get_prepared_ideal_effect(stats, skill, bonus))
    return MANEUVERS_BY_SKILL[skill.name][effect - 1]


def get_energy_cost(stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus) -> int:
    """Return the Energy for `maneuver`, including each repetition if it takes the whole turn."""
    if maneuver.is_whole_turn and maneuver.skill.is_mutation:
        return MANEUVERS_PER_TURN * get_escalated_maneuver(stats, maneuver.skill, bonus).energy_cost
    return maneuver.energy_cost


def get_area_penalty(skill: Skill, target_count: int) -> int:
    """Return the amount to subtract from the damage of `skill` against `target_count` targets."""
    return max(target_count, 1) if skill.is_area_attack else 0


def is_mounted_gun_required(stats: XerospaceStats, skill: Skill) -> bool:
    """Return whether `skill` is a Gator's Gunnery on foot. Only the GM knows if there is a gun."""
    return skill is GUNNERY and not (stats.sheet.is_aboard or stats.sheet.creature)


def is_prevented_by_phase(
    stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus
) -> bool:
    """Return whether a Gator cannot make `maneuver`: while phased, only Walk and mutations work."""
    skill = maneuver.skill
    if not bonus.get_effect(PreparationKind.PHASE) or stats.sheet.creature or skill.is_mutation:
        return False
    return skill.maneuver_kind is not ManeuverKind.MOVE or maneuver.effect > _MAX_PHASED_MOVE_EFFECT


def format_amount(maneuver: Maneuver) -> str:
    """Return text such as "deals 3 + low die" for an attack, a block or a move."""
    skill = maneuver.skill
    amount = f"{maneuver.effect + skill.damage_bonus} + low die"
    match skill.maneuver_kind:
        case ManeuverKind.BLOCK:
            return f"stops {amount}"
        case ManeuverKind.MOVE:
            return f"moves {amount} spaces"
        case _:
            return f"deals {amount} − 1 a target" if skill.is_area_attack else f"deals {amount}"
