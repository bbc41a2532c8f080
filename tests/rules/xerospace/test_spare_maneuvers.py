"""The selection of bonus attacks and substitutes."""

import pytest

from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists


@pytest.mark.parametrize(
    ("spare_modes", "expected_damage"),
    [([], 1 + 1), (["spare Jolt"], 2 + 1 + 1), (["spare Chop", "spare Spark"], 1 + 1 + 1)],
)
def test_bonus_attack_follows_the_spare_order_and_skips_what_phase_negates(
    harness, spare_modes, expected_damage
):
    skills = {"Pistol": 1, "Psi-Bolt": 1}
    ann, wolf = create_duelists(
        harness, skills, "Medium Psi-Wolf", Dexterity=7, Movement=8, Power=8
    )
    harness.resolve_attack(ann, wolf, modes=["Snap Shot", *spare_modes])
    harness.resolve_attack(wolf, ann, modes=["Phase", "Nip"])
    harness.end_round(split_faces(12, 16, 12, FAILURE))
    assert wolf.sheet.wounds == (2 + 1) + expected_damage


def test_default_after_a_ranged_attack_is_never_close_combat(harness):
    ann, dummy = create_duelists(harness, Movement=10)
    harness.resolve_attack(ann, dummy, modes=["Shot"])
    assert "no attack left" in harness.end_round(split_faces(16, 16))
    assert dummy.sheet.wounds == 2 + 3  # Shot and Fire


def test_default_is_an_undeclared_mutation_if_phase_negates_the_rest(harness):
    ann, ghost = create_duelists(harness, {"Psi-Bolt": 1}, "Ghost Life 99 Bite 11 Phase 44")
    harness.resolve_attack(ann, ghost, modes=["Shot"])
    harness.resolve_attack(ghost, ann, modes=["Phase", "Nip"])
    harness.end_round(split_faces(12, 16, 12, FAILURE))
    assert ghost.sheet.wounds == 2 + 1 + 1
    assert ann.sheet.spent_energy == 2


def test_substitute_for_a_ranged_attack_is_ranged(harness):
    ann, dummy = create_duelists(
        harness, {"Pistol": 1, "Charm": 1}, Dexterity=9, Perception=7, Movement=8
    )
    harness.resolve_attack(ann, dummy, modes=["Charm", "Burst", "Snap Shot", "Shot"])
    assert "Burst is out of reach: Fire" in harness.end_round(split_faces(66, 12, 12, 12))
