"""Vehicles: their sheets, their weapons, and what applies to their crews."""

from collections.abc import Iterable

from rules.core.character import NewCharacter
from rules.core.health_text import format_health
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers.equipment import EQUIPMENT, WEAPONS, Vehicle, Weapon
from rules.troopers.sheet import Creature, Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import UNTRAINED_ST

_MODELS_BY_NAME = {item.name: item for item in EQUIPMENT if isinstance(item, Vehicle)}
_TANK_GUN = Weapon(
    name="Tank Gun",
    damage="6d6",
    ranges=(1_200,),
    area="blast",
    radius=10,
    unofficial_note="the tank gun's figures",
)
_MOUNTED_CHANGES = {"magazine_size": 0, "encumbrance": 0}
_MACHINE_GUNS = [
    weapon.model_copy(update=_MOUNTED_CHANGES)
    for name in ("Heavy Machine Gun", "Light Machine Gun")
    for weapon in WEAPONS
    if weapon.name == name
]
"""The mounted versions, most damaging first. Their ammunition is not tracked."""


def create_vehicle(model_name: str) -> NewCharacter[Sheet]:
    """Return an undamaged vehicle. Raises `KeyError` unless the book has `model_name`."""
    model = _MODELS_BY_NAME[model_name]
    creature = Creature(name=model.name, ac=model.ac, dr=model.dr, hd=1, st=UNTRAINED_ST)
    return NewCharacter(Sheet(creature=creature, extra_hp=model.hp))


def get_model(vehicle: TroopersStats) -> Vehicle:
    """Return the book's entry for `vehicle`. Raises `KeyError` if its sheet names none."""
    creature = vehicle.sheet.creature
    return _MODELS_BY_NAME[creature.name if creature else ""]


def list_mounted_weapons(vehicle: TroopersStats) -> list[Weapon]:
    """Return the weapons of `vehicle`. A gun mount holds the best machine gun in its cargo."""
    model = get_model(vehicle)
    if model.is_armed:
        return [_TANK_GUN, *_MACHINE_GUNS]
    if not model.has_gun_mount:
        return []
    return [gun for gun in _MACHINE_GUNS if normalize_name(gun.name) in vehicle.gear.stacks][:1]


def list_available_weapons(gunner: TroopersStats) -> list[Weapon]:
    """Return the weapons of the vehicle of `gunner` that nobody else has fired in this round."""
    if not (vehicle := gunner.vehicle):
        return []
    vehicle_turn = vehicle.turn
    gunner_turn = gunner.turn
    weapons = list_mounted_weapons(vehicle)
    if not (vehicle_turn and gunner_turn):
        return weapons
    taken_names = set(vehicle_turn.weapons_used) - set(gunner_turn.weapons_used)
    return [weapon for weapon in weapons if weapon.name not in taken_names]


def list_taken_weapon_names(gunner: TroopersStats) -> list[str]:
    """Return the names of the mounted weapons that others have fired in this round."""
    if not (vehicle := gunner.vehicle):
        return []
    available_weapons = list_available_weapons(gunner)
    mounted_weapons = list_mounted_weapons(vehicle)
    return [weapon.name for weapon in mounted_weapons if weapon not in available_weapons]


def record_weapon_use(gunner: TroopersStats, weapon: Weapon) -> None:
    """If `weapon` is mounted on the vehicle of `gunner`, reserve it for the rest of the round."""
    vehicle = gunner.vehicle
    if vehicle and (turn := vehicle.turn) and weapon in list_mounted_weapons(vehicle):
        turn.weapons_used.append(weapon.name)


def validate_attack(
    attacker: TroopersStats, weapon: Weapon, targets: Iterable[TroopersStats]
) -> None:
    """Raise `UserError` if a target is aboard a vehicle, or `attacker` is and `weapon` is melee."""
    for target in targets:
        if vehicle := target.vehicle:
            raise UserError(
                f"{target.name} is aboard {vehicle.name}, and can't be targeted. "
                "Attack the vehicle."
            )
    if (vehicle := attacker.vehicle) and weapon.is_melee:
        raise UserError(
            f"{attacker.name} is aboard {vehicle.name}, and must leave it to attack in melee."
        )


def select_saving_character(target: TroopersStats) -> TroopersStats:
    """Return who makes the DEX save of `target`: for a vehicle, its best able operator."""
    if not target.is_vehicle:
        return target
    operators = [member for member in target.list_crew() if member.can_act]
    return min(operators, key=lambda member: member.st - member.get_bonus("DEX"), default=target)


def repair_vehicle(vehicle: TroopersStats, amount: int | None) -> Text:
    """Remove `amount` of damage, or all if it is None, and return the new state.

    Raises `UserError` if `vehicle` has no damage.
    """
    sheet = vehicle.sheet
    if not sheet.lethal:
        raise UserError(f"{vehicle.name} is not damaged.")
    damage = min(sheet.lethal, vehicle.max_hp)
    sheet.lethal = 0 if amount is None else max(0, damage - amount)
    sheet.is_dead = False
    return format_health(vehicle)
