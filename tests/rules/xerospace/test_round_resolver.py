"""Resolving a round, and a turn outside a combat."""

import pytest

from rules.core.character import Effect
from rules.core.health import Condition
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_duelists, create_dummy, create_gator


def test_simultaneous_attacks_can_make_both_combatants_unconscious(harness):
    ann, guard = create_duelists(harness, foe_description="Guard Life 2 Pistol 66")
    harness.resolve_attack(ann, guard, modes=["Shot"])
    harness.resolve_attack(guard, ann, modes=["Called Shot"])
    harness.end_round(split_faces(12, 45))
    assert harness.game.get_health(ann).condition is Condition.UNCONSCIOUS
    assert harness.game.get_health(guard).condition is Condition.UNCONSCIOUS


def test_helpless_effect_cancels_a_declared_turn(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Shot"])
    ann.sheet.add_effect(Effect(name="Stunned", rounds=1, is_helpless=True))
    assert harness.end_round() == "Nobody is hurt\nAnn: Stunned ends"


@pytest.mark.parametrize(
    ("override", "expected_text"), [(None, "misses"), ("hit", "for 5"), ("half", "for 2")]
)
def test_attack_outside_combat_is_immediate_and_costs_no_energy(harness, override, expected_text):
    ann = create_gator(harness, {"Psi-Bolt": 1})
    dummy = create_dummy(harness)
    text = harness.resolve_attack(ann, dummy, modes=["Jolt"], manual_roll=25, override=override)
    assert expected_text in text
    assert ann.sheet.spent_energy == 0
