"""Reviving an unconscious character."""

import pytest

from rules.errors import UserError
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_gator
from tests.support.rule_coverage import asserts_effect_of


@pytest.fixture
def patient(harness):
    """An unconscious Gator."""
    gator = create_gator(harness, name="Bob")
    harness.game.apply_damage(gator, 99, None)
    return gator


@asserts_effect_of("Medical")
@pytest.mark.parametrize(
    ("minutes", "expected_effect"), [(0, 1), (1, 2), (15, 3), (59, 4), (1439, 5)]
)
def test_revival_effect_increases_with_time_unconscious(harness, patient, minutes, expected_effect):
    medic = create_gator(harness, Tech=12)
    harness.game.apply_rest(patient, 0, minutes)
    text = harness.resolve_throw(medic, "Medical", split_faces(12), opponent=patient)
    assert f"at Effect {expected_effect}" in text
    assert harness.game.get_health(patient).fraction == 1


def test_only_a_hospital_revives_after_medical_fails(harness, patient):
    medic = create_gator(harness)
    text = harness.resolve_throw(medic, "Medical", split_faces(FAILURE) * 3, opponent=patient)
    assert "needs a hospital" in text
    with pytest.raises(UserError, match="hospital"):
        harness.resolve_throw(medic, "Medical", opponent=patient)
    harness.game.apply_healing(patient, 5, None)
    assert harness.game.get_health(patient).is_down
    harness.game.apply_healing(patient, 1, "hospital")
    assert not harness.game.get_health(patient).is_down


def test_first_aid_tries_boost(harness, patient):
    medic = create_gator(harness, {"Boost": 1})
    with harness.expect_dice(*split_faces(12, 23)):  # result 8, against 6 + 2
        harness.game.give_first_aid(patient, [medic])
    assert patient.sheet.state == "awake"
