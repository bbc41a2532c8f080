"""Selecting an undeclared maneuver: a critical's bonus attack, or a substitute."""

from collections.abc import Sequence

from rules.xerospace import maneuvers
from rules.xerospace.tables import Maneuver
from rules.xerospace.turn_state import TurnState


def select_spare_maneuver(
    state: TurnState, previous_maneuver: Maneuver, targets: Sequence[TurnState] = ()
) -> Maneuver | None:
    """Mark as used and return a maneuver of the kind of `previous_maneuver`, or return None.

    The player's order of spare attacks has priority, apart from any that can't hurt `targets`.
    """
    candidates = _list_candidates(state, previous_maneuver)
    candidates_by_name = {maneuver.name: maneuver for maneuver in candidates}
    preferred_maneuvers = (
        maneuver
        for name in state.declaration.spare_maneuver_names
        if (maneuver := candidates_by_name.get(name)) and not _is_negated(state, maneuver, targets)
    )
    selected_maneuver = next(preferred_maneuvers, None) or _select_default(
        state, previous_maneuver, candidates, targets
    )
    if selected_maneuver:
        state.used_maneuvers.append(selected_maneuver)
    return selected_maneuver


def _list_candidates(state: TurnState, previous_maneuver: Maneuver) -> list[Maneuver]:
    """Return the legal, unused and affordable maneuvers, by descending mean amount."""
    available_energy = state.unreserved_energy
    return [
        maneuver
        for maneuver in maneuvers.list_legal_maneuvers(state.stats, state.bonus)
        if maneuver.skill.maneuver_kind is previous_maneuver.skill.maneuver_kind
        and not maneuver.is_whole_turn
        and maneuver not in state.used_maneuvers
        and maneuver.energy_cost <= available_energy
        and not maneuvers.is_prevented_by_phase(state.stats, maneuver, state.bonus)
        and not (state.declaration.is_within_reach and maneuver.requires_distance)
    ]


def _select_default(
    state: TurnState,
    previous_maneuver: Maneuver,
    candidates: Sequence[Maneuver],
    targets: Sequence[TurnState],
) -> Maneuver | None:
    """Return the best of `candidates`, which are sorted by descending mean amount.

    Close combat and a mounted gun are eligible only if the turn shows that they are possible.
    Bayonet requires a declared distance.
    """
    used_skill_names = {maneuver.skill.name for maneuver in state.used_maneuvers}
    is_within_reach = state.declaration.is_within_reach or any(
        maneuver.is_close_combat for maneuver in state.used_maneuvers
    )

    def is_eligible(maneuver: Maneuver) -> bool:
        if maneuver.is_firearm_melee:
            return state.declaration.is_within_reach
        if maneuver.is_close_combat:
            return is_within_reach
        if maneuvers.is_mounted_gun_required(state.stats, maneuver.skill):
            return maneuver.skill.name in used_skill_names
        return not (maneuver.energy_cost and _is_negated(state, maneuver, targets))

    def get_sort_key(maneuver: Maneuver) -> tuple[bool, ...]:
        is_undeclared_skill = maneuver.skill.name not in used_skill_names
        return (
            _is_negated(state, maneuver, targets),
            is_undeclared_skill and maneuver.skill.is_mutation,
            maneuver.is_close_combat != previous_maneuver.is_close_combat,
            is_undeclared_skill,
        )

    return min(filter(is_eligible, candidates), key=get_sort_key, default=None)


def _is_negated(state: TurnState, maneuver: Maneuver, targets: Sequence[TurnState]) -> bool:
    """Return whether `maneuver` is an attack to which everyone that it strikes is immune."""
    if not (targets and maneuver.skill.is_attack):
        return False
    damage_type = maneuvers.get_damage_type(state.stats, maneuver)
    struck_targets = targets if maneuver.skill.is_area_attack else targets[:1]
    return all(target.bonus.is_immune_to(damage_type) for target in struck_targets)
