"""Skill checks: targets, attempts, doubles and Energy."""

import pytest

from rules.core.parameters import ThrowParameters
from rules.errors import UserError
from rules.xerospace.sheet import DoublesPool
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_dummy, create_gator


def test_medical_check_matches_the_example_in_the_book(harness):
    medic = create_gator(harness, {"Medical": 2}, Tech=8)
    text = harness.resolve_throw(medic, "medical", split_faces(62, 33, 52))
    assert "Medical succeeds at Effect 2" in text
    assert "8 Tech + 2 Medical = 10 (Die Roll 25)" in text
    assert "✗ Medical (2, 6) = 11" in text
    assert "✓ Medical (2, 5) = 10" in text
    assert "87.5% chance" in text


@pytest.mark.parametrize(
    ("tech_score", "effect", "attempt_count"), [(12, 2, 4), (7, 4, 1), (7, None, 3)]
)
def test_declared_effect_determines_the_attempt_count(harness, tech_score, effect, attempt_count):
    gator = create_gator(harness, Tech=tech_score)
    faces = split_faces(FAILURE) * attempt_count
    text = harness.resolve_throw(gator, "Security", faces, difficulty=effect)
    assert "Security fails" in text
    assert text.count("✗") == attempt_count


@pytest.mark.parametrize(
    ("throw", "expected_error"),
    [
        (ThrowParameters("Medical", difficulty=4), "leaves no attempts"),
        (ThrowParameters("Medical", difficulty=6), "from 1 to 5"),
        (ThrowParameters("Phase"), "Only skills work untrained"),
        (ThrowParameters("Medical", manual_roll=17), "two dice side by side"),
    ],
)
def test_invalid_check_is_rejected(harness, throw, expected_error):
    with pytest.raises(UserError, match=expected_error):
        harness.game.resolve_throw(create_gator(harness), throw)


def test_manual_roll_is_a_single_attempt(harness):
    text = harness.resolve_throw(create_gator(harness), "Stealth", manual_roll=62)
    assert "(2, 6) = 11" in text
    assert "throw again" in text


def test_check_by_a_foe_credits_doubles_to_the_pool_and_omits_its_numbers(harness):
    wolf = harness.create_foe("Large Psi-Wolf")
    text = harness.resolve_throw(wolf, "Claw", split_faces(66, 22))
    assert harness.get_shared_record(DoublesPool).doubles == 2
    assert wolf.sheet.doubles == 0
    assert text.count("against") == text.count("against ?") == 2
    assert not any(word in text for word in ("%", "Effect"))


def test_check_in_combat_has_one_attempt_and_costs_energy(harness):
    gator = create_gator(harness, {"Telekinesis": 1})
    harness.resolve_throw(gator, "Telekinesis", split_faces(12))
    assert gator.sheet.spent_energy == 0
    harness.start_combat([gator], [create_dummy(harness)])
    assert "fails" in harness.resolve_throw(gator, "Telekinesis", split_faces(FAILURE))
    assert gator.sheet.spent_energy == 2
