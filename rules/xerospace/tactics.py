"""The default preparation and maneuvers, for a declaration that does not name them."""

from rules.xerospace import maneuvers
from rules.xerospace.preparation import (
    CALM_PREPARATION,
    Preparation,
    get_expected_bonus,
    get_unpaid_energy_cost,
    list_preparations,
)
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import (
    MANEUVERS,
    MANEUVERS_PER_TURN,
    Maneuver,
    ManeuverKind,
    PreparationKind,
    Skill,
)

_DEFAULT_MANEUVER_KINDS = frozenset({ManeuverKind.ATTACK, ManeuverKind.BLOCK})


def select_default_preparation(stats: XerospaceStats) -> Preparation | None:
    """Return the unconditional preparation with the highest target, or None.

    A creature's must be affordable. A Gator's must be free, and apply at any range.
    """
    candidates = [
        preparation
        for preparation in list_preparations(stats)
        if not preparation.skill.preparation_condition
        and preparation is not CALM_PREPARATION
        and _is_default_candidate(stats, preparation)
    ]
    return max(
        candidates, key=lambda preparation: stats.get_target(preparation.skill), default=None
    )


def select_default_maneuvers(
    stats: XerospaceStats,
    preparation: Preparation | None,
    preferred_skill: Skill | None = None,
    *,
    is_within_reach: bool = False,
) -> list[Maneuver]:
    """Return a Psi-Wolf's routine, or else the best affordable attacks and blocks.

    The maneuvers of `preferred_skill` come first, and take precedence over a routine.
    Bayonet requires `is_within_reach`.
    """
    bonus = get_expected_bonus(stats, preparation)
    candidates = maneuvers.list_legal_maneuvers(stats, bonus)
    if is_within_reach:
        candidates = [maneuver for maneuver in candidates if not maneuver.requires_distance]
    else:
        candidates = [maneuver for maneuver in candidates if not maneuver.is_firearm_melee]
    creature = stats.sheet.creature
    if preferred_skill:
        candidates.sort(key=lambda maneuver: maneuver.skill is not preferred_skill)
    elif creature and creature.routine:
        return [MANEUVERS[name] for name in creature.routine if MANEUVERS[name] in candidates]

    available_energy = stats.energy - get_unpaid_energy_cost(stats, preparation)
    selected_maneuvers: list[Maneuver] = []
    for maneuver in candidates:
        energy_cost = maneuvers.get_energy_cost(stats, maneuver, bonus)
        is_eligible = maneuver.skill is preferred_skill or _is_default_skill(stats, maneuver.skill)
        if energy_cost > available_energy or not is_eligible:
            continue
        if not maneuver.is_whole_turn:
            selected_maneuvers.append(maneuver)
            available_energy -= energy_cost
        elif not selected_maneuvers:
            return [maneuver]
        if len(selected_maneuvers) == MANEUVERS_PER_TURN:
            break
    return selected_maneuvers


def _is_default_candidate(stats: XerospaceStats, preparation: Preparation) -> bool:
    if stats.sheet.creature:
        is_affordable = preparation.get_energy_cost(stats) <= stats.energy
        return is_affordable and not maneuvers.is_only_for_throws(stats, preparation)
    skill = preparation.skill
    return not skill.is_mutation and skill.preparation_kind is not PreparationKind.CLOSE_COMBAT


def _is_default_skill(stats: XerospaceStats, skill: Skill) -> bool:
    if maneuvers.is_mounted_gun_required(stats, skill):
        return False
    return skill.maneuver_kind in _DEFAULT_MANEUVER_KINDS
