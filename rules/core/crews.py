"""The relation between a vehicle and its crew, among the combatants of one combat."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.context import RulesContext


def find_vehicle(character: Character, combatants: Sequence[Combatant]) -> Combatant | None:
    """Return the vehicle among `combatants` that `character` is aboard, or None."""
    if vehicle_id := character.profile.vehicle_id:
        for combatant in combatants:
            if combatant.character.id == vehicle_id:
                return combatant
    return None


def replace_crews_with_vehicles(
    targets: list[Combatant], combatants: Sequence[Combatant]
) -> list[Combatant]:
    """Return `targets`, with each crew replaced by its vehicle among `combatants`, listed once."""
    for target in targets:  # a forecast calls this for every attack, and usually has no crew
        if target.character.profile.vehicle_id:
            break
    else:
        return targets
    exposed_targets = (find_vehicle(target.character, combatants) or target for target in targets)
    return list(dict.fromkeys(exposed_targets))


def bind_crew_queries(context: RulesContext, combatants: Sequence[Combatant]) -> None:
    """Make `context.get_vehicle` and `context.list_crew` read `combatants`."""

    def get_vehicle(character: Character) -> Character | None:
        vehicle = find_vehicle(character, combatants)
        return vehicle.character if vehicle else None

    def list_crew(vehicle: Character) -> list[Character]:
        characters = (combatant.character for combatant in combatants)
        return [character for character in characters if character.profile.vehicle_id == vehicle.id]

    context.get_vehicle = get_vehicle
    context.list_crew = list_crew
