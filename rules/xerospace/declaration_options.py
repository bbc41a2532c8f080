"""The options of the declaration wizard, with the chance and the cost of each."""

from collections.abc import Sequence

from rules.core.wizard import Option
from rules.markdown import format_count
from rules.xerospace import declarations, maneuvers, tactics
from rules.xerospace.preparation import (
    CALM_PREPARATION,
    Preparation,
    PreparationBonus,
    get_rolled_bonus,
    list_preparations,
)
from rules.xerospace.roll_table import format_success_chance
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import (
    MANEUVERS,
    MANEUVERS_PER_TURN,
    Maneuver,
    PreparationKind,
    Resource,
)


def build_preparation_options(stats: XerospaceStats) -> list[Option]:
    """Return the affordable preparations: the default, mutations, and conditional skills last."""
    default_preparation = tactics.select_default_preparation(stats)
    preparations = [
        preparation
        for preparation in list_preparations(stats)
        if preparation is not CALM_PREPARATION
        and preparation.get_energy_cost(stats) <= stats.energy
    ]
    preparations.sort(
        key=lambda preparation: (
            preparation is not default_preparation,
            maneuvers.is_only_for_throws(stats, preparation),
            not preparation.skill.is_mutation,
            bool(preparation.skill.preparation_condition),
        )
    )
    return [_build_preparation_option(stats, preparation) for preparation in preparations]


def _build_preparation_option(stats: XerospaceStats, preparation: Preparation) -> Option:
    details = [
        format_success_chance(stats.get_target(preparation.skill)),
        PreparationBonus.from_preparation(stats, preparation).format_description(),
    ]
    if condition := preparation.skill.preparation_condition:
        details.append(f"only {condition}")
    if maneuvers.is_only_for_throws(stats, preparation):
        details.append("helps a throw, but no maneuver")
    if energy_cost := preparation.get_energy_cost(stats):
        details.append(f"{energy_cost} Energy")
    return Option(preparation.name, " · ".join(details))


def get_recovery_maneuvers(stats: XerospaceStats) -> dict[str, Maneuver]:
    """Return the whole-turn maneuvers that restore a resource that is not full, by name."""
    deficits = {Resource.LIFE: stats.sheet.wounds, Resource.ENERGY: stats.sheet.spent_energy}
    return {
        skill.whole_turn_name: MANEUVERS[skill.whole_turn_name]
        for skill in maneuvers.list_maneuver_skills(stats)
        if skill.restored_resource and deficits[skill.restored_resource]
    }


def build_recovery_option(stats: XerospaceStats, maneuver: Maneuver, *, has_calm: bool) -> Option:
    """Return the option that spends the whole turn on the recovery `maneuver`."""
    skill = maneuver.skill
    chance = format_success_chance(stats.get_target(skill))
    description = (
        f"The whole turn: {MANEUVERS_PER_TURN} tries at {chance}, "
        f"each for {stats.get_ideal_effect(skill)} {skill.restored_resource}"
    )
    if has_calm:
        description += ", or more with Calm"
    return Option(maneuver.name, description)


def build_maneuver_options(
    stats: XerospaceStats, selected_maneuvers: Sequence[Maneuver]
) -> list[Option]:
    """Return the maneuvers that can follow `selected_maneuvers`, given the rolled preparation.

    The first is the default, so Bayonet, which needs a known range, comes last.
    """
    bonus = get_rolled_bonus(stats)
    legal_maneuvers = maneuvers.list_legal_maneuvers(stats, bonus)
    legal_maneuvers.sort(key=lambda maneuver: maneuver.is_firearm_melee)
    committed_energy = declarations.get_turn_energy_cost(stats, None, selected_maneuvers)
    available_energy = stats.energy - committed_energy
    return [
        _build_maneuver_option(stats, maneuver, bonus)
        for maneuver in legal_maneuvers
        if maneuver not in selected_maneuvers
        and not maneuver.skill.restored_resource
        and not (maneuver.is_whole_turn and selected_maneuvers)
        and not maneuvers.is_prevented_by_phase(stats, maneuver, bonus)
        and maneuvers.get_energy_cost(stats, maneuver, bonus) <= available_energy
    ]


def build_spare_options(stats: XerospaceStats, selected_names: Sequence[str]) -> list[Option]:
    """Return the attacks that can follow a critical hit, apart from `selected_names`."""
    bonus = get_rolled_bonus(stats)
    return [
        _build_maneuver_option(stats, maneuver, bonus)
        for maneuver in maneuvers.list_legal_maneuvers(stats, bonus)
        if maneuver.skill.is_attack
        and not maneuver.is_whole_turn
        and maneuver.name not in selected_names
    ]


def _build_maneuver_option(
    stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus
) -> Option:
    skill = maneuver.skill
    if maneuver.is_whole_turn:
        rolled_maneuver = maneuvers.get_escalated_maneuver(stats, skill, bonus)
        heading = format_count(MANEUVERS_PER_TURN, rolled_maneuver.name)
    else:
        rolled_maneuver = maneuver
        heading = skill.name
    details = [
        heading,
        maneuvers.format_amount(rolled_maneuver),
        _format_maneuver_chance(stats, rolled_maneuver, bonus),
    ]
    if energy_cost := maneuvers.get_energy_cost(stats, maneuver, bonus):
        details.append(f"{energy_cost} Energy")
    if maneuvers.is_mounted_gun_required(stats, skill):
        details.append("needs a mounted gun")
    if maneuver.requires_distance:
        details.append("not at arm's length")
    return Option(maneuver.name, " · ".join(details))


def _format_maneuver_chance(
    stats: XerospaceStats, maneuver: Maneuver, bonus: PreparationBonus
) -> str:
    target = maneuvers.get_prepared_target(stats, maneuver, bonus)
    if maneuver.skill.is_attack:
        target += bonus.get_effect(PreparationKind.AIM)
    return format_success_chance(target)
