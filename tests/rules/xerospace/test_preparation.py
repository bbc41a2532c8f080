"""The bonuses of preparations."""

import pytest

from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists, run_declaration_stage
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of(
    "Bluff",
    "Muscle",
    "Boost",
    "Transform",
    "Charm",
    "Climbing",
    "Computer",
    "Drive",
    "Environs",
    "Robotics",
    "Flight",
    "Teleport",
)
@pytest.mark.parametrize(
    ("preparation_name", "maneuver_name"),
    [
        *((name, "Jab") for name in ("Bluff", "Muscle", "Boost Movement", "Transform smaller")),
        *((name, "Snap Shot") for name in ("Charm", "Climbing", "Computer", "Drive", "Environs")),
        *((name, "Snap Shot") for name in ("Robotics", "Flight", "Teleport", "Boost Dexterity")),
    ],
)
def test_preparation_raises_the_target_and_the_ideal_effect(
    harness, preparation_name, maneuver_name
):
    mutations = dict.fromkeys(["Boost", "Transform", "Flight", "Teleport"], 1)
    ann, dummy = create_duelists(harness, mutations)
    harness.resolve_attack(ann, dummy, modes=[preparation_name, maneuver_name])
    harness.end_round(split_faces(12, 22))
    assert dummy.sheet.wounds == 2 + 2


@asserts_effect_of("Detect")
def test_detect_raises_only_the_chance_to_hit(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Detect", "Shot"])
    harness.end_round(split_faces(12, 22))
    assert dummy.sheet.wounds == 1 + 2


def test_transform_larger_lowers_movement_and_boost_psionic_raises_mutations(harness):
    ann, dummy = create_duelists(harness, {"Transform": 1, "Boost": 1, "Psi-Bolt": 4}, Psionic=10)
    run_declaration_stage(harness, ann, [dummy], ["Transform larger", "2"], [12])
    harness.resolve_attack(ann, dummy, modes=["Punch"])
    assert "✗ Punch (1, 5) = 5 against 6 − 2 Transform" in harness.end_round(split_faces(15))
    harness.resolve_attack(ann, dummy, modes=["Boost Psionic", "Bolt"])
    harness.end_round(split_faces(12, 33))
    assert dummy.sheet.wounds == 3 + 3 + 1
    assert ann.sheet.spent_energy == 2 + 2 + 3


@asserts_effect_of("Phase")
@pytest.mark.parametrize(
    ("die_roll", "physical_damage", "energy_damage", "mutation_damage"),
    [(11, 2, 5, 5), (22, 0, 5, 5), (33, 0, 2, 5), (44, 0, 0, 5), (55, 0, 0, 2)],
)
def test_phase_reduces_damage_by_effect_and_damage_type(
    harness, die_roll, physical_damage, energy_damage, mutation_damage
):
    stat_line = f"Ghost Life 99 Bite 11 Phase {die_roll}"
    ann, ghost = create_duelists(harness, {"Psi-Bolt": 1}, stat_line, Dexterity=12, Movement=12)
    damage_by_maneuver = {
        "Upper Cut": physical_damage,
        "Burst": energy_damage,
        "Jolt": mutation_damage,
    }
    for maneuver_name, expected_damage in damage_by_maneuver.items():
        ghost.sheet.wounds = 0
        harness.resolve_attack(ann, ghost, modes=[maneuver_name])
        harness.resolve_attack(ghost, ann, modes=["Phase", "Nip"])
        harness.end_round(split_faces(11, 22, FAILURE))
        assert ghost.sheet.wounds == expected_damage


@asserts_effect_of("Invisibility")
def test_invisibility_penalty_is_doubled_at_range(harness):
    ann, guard = create_duelists(harness, {"Invisibility": 1}, "Guard Life 9 Pistol 22 Punch 22")
    harness.resolve_attack(ann, modes=["Invisibility", "Walk"])
    harness.resolve_attack(guard, ann, modes=["Shot", "Punch"])
    text = harness.end_round(split_faces(12, FAILURE, 14, 15))  # against 7 − 4, and 7 − 2
    assert "✗ Shot" in text
    assert "✓ Punch" in text


@pytest.mark.parametrize(("dexterity", "roll", "expected_wounds"), [(8, 25, 5), (5, 22, 5)])
def test_muscle_raises_the_target_and_the_ideal_effect_of_bayonet(
    harness, dexterity, roll, expected_wounds
):
    ann, dummy = create_duelists(harness, Dexterity=dexterity, Size=7)
    harness.resolve_attack(ann, dummy, modes=["Muscle", "Bayonet", "Fire"])
    harness.end_round(split_faces(12, roll, roll))  # Fire, without the +2, misses
    assert dummy.sheet.wounds == expected_wounds


@pytest.mark.parametrize(("focus", "is_hidden"), [(15, False), (18, True)])
def test_invisibility_5_hides_from_telepathy(harness, focus, is_hidden):
    ann, spy = create_duelists(
        harness, {"Invisibility": 1}, "Spy Life 9 Punch 11 Empathy 22", Focus=focus
    )
    run_declaration_stage(harness, ann, [spy], ["Invisibility"], [12])
    text = harness.resolve_throw(spy, "Empathy", split_faces(12), opponent=ann, difficulty=1)
    assert ("finds nobody" in text) == is_hidden
