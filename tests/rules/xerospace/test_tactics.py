"""Default declarations."""

import pytest

from rules.core.wizard import run_with_defaults
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_duelists, run_declaration_stage


@pytest.mark.parametrize(
    ("size", "life", "phase_cost", "hitting_rolls", "expected_damage"),
    [
        ("Small", 10, 1, (22, 22, 15), 3 + 4 + 2),
        ("Medium", 15, 2, (33, 33, 22), 5 + 6 + 4),
        ("Large", 30, 3, (44, 44, 33), 7 + 8 + 6),
    ],
)
def test_psi_wolf_declares_its_routine_by_default(
    harness, size, life, phase_cost, hitting_rolls, expected_damage
):
    ann, wolf = create_duelists(harness, foe_description=f"{size} Psi-Wolf", Size=40)
    assert harness.resolve_attack(wolf, ann) == f"{size} Psi-Wolf has declared, in secret"
    text = harness.end_round(split_faces(12, *hitting_rolls))
    assert ann.sheet.wounds == expected_damage
    expected_summary = f"{life}/{life} Life, {life - phase_cost}/{life} Energy"
    assert harness.game.get_health(wolf).summary == expected_summary
    assert text.count("against") == text.count("against ?")


@pytest.mark.parametrize("weapon", [None, "Rifle"])
@pytest.mark.parametrize(("distance", "has_bayonet"), [(None, False), (6, False), (5, True)])
def test_default_includes_bayonet_only_within_reach(harness, weapon, distance, has_bayonet):
    ann, dummy = create_duelists(harness, {"Rifle": 2}, Movement=3, Perception=3)
    harness.resolve_attack(ann, dummy, weapon=weapon, distance=distance)
    assert ("Bayonet" in ann.sheet.last_declaration.maneuver_names) == has_bayonet


def test_default_answers_of_the_wizard_exclude_bayonet(harness):
    ann, dummy = create_duelists(harness, {"Rifle": 2})
    run_declaration_stage(harness, ann, [dummy], ["No preparation"])
    run_with_defaults(harness.game.declare_turn(ann, [dummy]))
    assert "Bayonet" not in ann.sheet.last_declaration.maneuver_names
