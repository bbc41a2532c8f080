"""Resolving the maneuvers of one combatant."""

import pytest

from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists, create_dummy, create_gator
from tests.support.rule_coverage import asserts_effect_of


def test_lower_maneuver_is_substituted_when_the_preparation_fails(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Charm", "Snap Shot"])
    assert "Snap Shot is out of reach: Shot" in harness.end_round(split_faces(FAILURE, 12))
    assert dummy.sheet.wounds == 1 + 1


def test_attacks_cycle_through_the_targets(harness):
    ann = create_gator(harness)
    foes = [create_dummy(harness), create_dummy(harness)]
    harness.start_combat([ann], foes)
    harness.resolve_attack(ann, *foes, modes=["Shot", "Kick", "Punch"])
    harness.end_round(split_faces(12, 12, 12))
    assert [foe.sheet.wounds for foe in foes] == [4, 2]


@asserts_effect_of("Pyrokinesis")
def test_pyrokinesis_escalates_to_ideal_effect_and_resets_after_a_pause(harness):
    ann, dummy = create_duelists(harness, {"Pyrokinesis": 6}, Psionic=40)
    for maneuver_name in "Heat", "Char", "Burn", "Burn":
        harness.resolve_attack(ann, dummy, modes=["Pyrokinesis"])
        assert harness.end_round(split_faces(FAILURE) * 3).count(f"✗ {maneuver_name}") == 3
    assert ann.sheet.spent_energy == 3 * (1 + 2 + 3 + 3)
    harness.end_round()
    harness.resolve_attack(ann, dummy, modes=["Pyrokinesis"])
    assert harness.end_round(split_faces(16, 12, 12, 12)).count("✓ Heat") == 4


@asserts_effect_of("Recover", "Recharge", "Calm")
@pytest.mark.parametrize(
    ("maneuver_name", "attribute_name"), [("Recover", "wounds"), ("Recharge", "spent_energy")]
)
def test_recovery_is_three_rolls_for_ideal_effect_which_calm_raises(
    harness, maneuver_name, attribute_name
):
    ann, _ = create_duelists(harness)
    ann.sheet.wounds = 6
    ann.sheet.spent_energy = 6
    harness.resolve_attack(ann, modes=["Calm", maneuver_name])
    harness.end_round(split_faces(12, 22, FAILURE, 16))
    assert getattr(ann.sheet, attribute_name) == 6 - 2 * 2


@asserts_effect_of("Psi-Wall")
def test_sum_of_the_blocks_is_subtracted_from_the_total_damage(harness):
    ann, guard = create_duelists(harness, {"Psi-Wall": 1}, "Guard Life 9 Pistol 66")
    harness.resolve_attack(ann, modes=["Psi-Shield", "Psi-Block"])
    harness.resolve_attack(guard, ann, modes=["Burst", "Shot"])
    assert "Ann takes 3 (6 blocked)" in harness.end_round(split_faces(22, 12, 34, 23))


def test_phased_gator_can_attack_only_with_mutations(harness):
    ann, dummy = create_duelists(harness, {"Phase": 1, "Psi-Bolt": 1})
    harness.resolve_attack(ann, dummy, modes=["Phase", "Shot", "Spark"])
    assert "No Shot while phased: Jolt" in harness.end_round(split_faces(12, 12, 12))
    assert dummy.sheet.wounds == (2 + 1 + 1) + (1 + 1 + 1)
