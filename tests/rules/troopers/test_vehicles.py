"""The Vehicles Table, and attacks on vehicles and by their crews."""

import pytest

from rules.core.combat_state import Combatant, CombatantState
from rules.core.crews import bind_crew_queries
from rules.errors import UserError
from rules.troopers.equipment import EQUIPMENT
from tests.rules.troopers.factories import create_character, create_psychic, create_target
from tests.support.rule_coverage import asserts_effect_of

_GUN_NAMES = ["Tank Gun", "Heavy Machine Gun", "Light Machine Gun"]


def create_vehicle(harness, model_name, *crew):
    """Return a vehicle that the characters `crew` are aboard."""
    new_character = harness.game.create_vehicle(EQUIPMENT[model_name])
    vehicle = harness.add_character(new_character, model_name, role="vehicle")
    for member in crew:
        member.profile.vehicle_id = vehicle.id
    state = CombatantState(channel_id=1, side="party")
    combatants = [Combatant(character, state) for character in (vehicle, *crew)]
    bind_crew_queries(harness.context, combatants)
    return vehicle


@asserts_effect_of("Tank", "APC", "Air Car", "Supersonic VTOL Jet", "Utility VTOL")
@pytest.mark.parametrize(
    ("model_name", "ac", "dr", "hp", "seat_count", "weapon_names"),
    [
        ("Tank", 18, 15, 28, 4, _GUN_NAMES),
        ("APC", 18, 12, 21, 13, []),
        ("Air Car", 14, 4, 20, 4, []),
        ("Supersonic VTOL Jet", 15, 5, 60, 8, _GUN_NAMES),
        ("Utility VTOL", 15, 3, 20, 190, []),
    ],
)
def test_vehicle_has_the_figures_of_the_table(
    harness, model_name, ac, dr, hp, seat_count, weapon_names
):
    vehicle = create_vehicle(harness, model_name)
    stats = harness.get_stats(vehicle)
    assert (stats.ac, stats.dr, stats.hp) == (ac, dr, hp)
    assert harness.game.count_seats(vehicle) == seat_count
    assert harness.game.list_weapon_names(vehicle) == weapon_names


@pytest.mark.parametrize(("save_face", "expected_damage"), [(11, 0), (10, 12 - 4)])
def test_operator_saves_for_the_vehicle(harness, save_face, expected_damage):
    operator = create_character(harness, "Diplomat 6")  # ST 11
    vehicle = create_vehicle(harness, "Air Car", operator)
    faces = (2, 1, 6, 6, save_face)  # a miss, its deviation, 2d6 damage and the save
    weapon_name = "Concussion Grenade"
    harness.resolve_attack(create_target(harness), vehicle, weapon=weapon_name, faces=faces)
    assert vehicle.sheet.lethal == expected_damage


def test_vehicle_ignores_non_lethal_damage(harness):
    vehicle = create_vehicle(harness, "Air Car")
    harness.game.apply_damage(vehicle, 30, "non-lethal")
    assert harness.get_stats(vehicle).hp == 20


def test_crew_cannot_attack_in_melee_and_a_vehicle_cannot_attack(harness):
    passenger = create_character(harness)
    vehicle = create_vehicle(harness, "APC", passenger)
    with pytest.raises(UserError, match="must leave it"):
        harness.resolve_attack(passenger, create_target(harness))
    with pytest.raises(UserError, match="Only its crew"):
        harness.resolve_attack(vehicle, create_target(harness))


def test_attack_options_aboard_include_the_tank_gun_and_exclude_melee(harness):
    gunner = create_character(harness)
    create_vehicle(harness, "Tank", gunner)
    options = harness.game.list_attack_options(gunner)
    assert {option.weapon for option in options} == set(_GUN_NAMES)


def test_default_weapon_aboard_is_not_the_wielded_melee_weapon(harness):
    passenger = create_character(harness, "Diplomat 1", "Baton", "Handgun")
    assert harness.game.list_weapon_names(passenger)[0] == "Baton"
    create_vehicle(harness, "Air Car", passenger)
    assert harness.game.list_weapon_names(passenger)[0] == "Handgun"


def test_destroyed_vehicle_shows_zero_hp_and_revivify_rejects_it(harness):
    vehicle = create_vehicle(harness, "Tank")
    harness.game.apply_damage(vehicle, 99, None)
    assert harness.game.get_health(vehicle).summary == "0/28 HP"
    with pytest.raises(UserError, match="is a vehicle"):
        harness.resolve_throw(create_psychic(harness, "Revivify"), "Revivify", opponent=vehicle)


def test_only_an_ally_can_use_an_applied_power_on_the_crew(harness):
    passenger = create_character(harness, name="Cy", lethal=15)
    create_vehicle(harness, "Tank", passenger)
    psychic = create_psychic(harness, "Empathic Cure", "Psionic Shock")
    harness.resolve_throw(psychic, "Empathic Cure", faces=(11, 3), opponent=passenger)
    assert passenger.sheet.lethal == 6
    foe = create_target(harness)
    foe.sheet.powers = ["Psionic Shock"]
    with pytest.raises(UserError, match="Cy is aboard Tank"):
        harness.resolve_throw(foe, "Psionic Shock", opponent=passenger)
