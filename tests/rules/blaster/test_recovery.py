"""First aid, rest and dying."""

import pytest

from rules.blaster.recovery import CareProvider, apply_rest
from rules.core.character import Effect
from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.blaster.factories import (
    create_player,
)
from tests.support.rules_harness import render_lines


def test_first_aid_treats_the_wounds_since_the_last_attempt_once(harness):
    patient = create_player(harness)
    medic = create_player(harness, "Scout", "First Aid Kit", name="Doc")
    for damage in 3, 4:
        harness.game.apply_damage(patient, damage, None)
    assert "heals 2" in harness.resolve_throw(medic, "First aid", faces=[15, 2], opponent=patient)
    with pytest.raises(UserError, match="only once"):
        harness.resolve_throw(medic, "First aid", opponent=patient)
    harness.game.apply_damage(patient, 3, None)
    assert "heals 4" in harness.resolve_throw(medic, "First aid", faces=[15, 4], opponent=patient)
    assert harness.get_stats(patient).hp == 9


def test_failed_first_aid_uses_the_attempt_but_stabilizes(harness):
    patient = create_player(harness)
    medic = create_player(harness, "Scout", "First Aid Kit", name="Doc")
    harness.game.apply_damage(patient, 13, None)
    text = harness.resolve_throw(medic, "First aid", faces=[14], opponent=patient)
    assert "heals nothing" in text
    assert harness.game.get_health(patient).condition is Condition.INCAPACITATED
    assert not harness.game.needs_first_aid(patient)


def test_best_medic_gives_first_aid_and_a_doctor_adds_mind(harness):
    patient = create_player(harness, "Scout", "First Aid Kit")
    doctor = create_player(
        harness, "Scientist", "Medical Kit", name="Doc", speciality="Medicine", scores=(10, 10, 16)
    )
    harness.game.apply_damage(patient, 10, None)
    with harness.expect_dice(6, 2):
        text = harness.game.give_first_aid(patient, [patient, doctor])
    assert "Doc's first aid heals 5" in render_lines([text])


def test_first_aid_without_a_kit_only_stabilizes(harness):
    patient = create_player(harness)
    medic = create_player(harness, name="Doc")
    harness.game.apply_damage(patient, 5, None)
    with pytest.raises(UserError, match="needs a First Aid Kit"):
        harness.resolve_throw(medic, "First aid", opponent=patient)
    harness.game.apply_damage(patient, 50, None)
    assert "stops the bleeding" in harness.resolve_throw(medic, "First aid", opponent=patient)
    assert harness.game.needs_first_aid(patient)


def test_dying_character_dies_after_more_than_str_minutes(harness):
    game = harness.game
    patient = create_player(harness)
    game.apply_damage(patient, 13, None)
    with pytest.raises(UserError, match="would not last"):
        game.apply_rest(patient, days=1, minutes=0)
    game.apply_rest(patient, days=0, minutes=10)
    assert game.get_health(patient).condition is Condition.DYING
    game.apply_rest(patient, days=0, minutes=1)
    assert game.get_health(patient).is_dead


@pytest.mark.parametrize(
    ("strength", "provider", "expected_healing"),
    [(14, None, 12), (8, None, 2), (8, CareProvider.DOCTOR, 4), (8, CareProvider.MEDBAY, 15)],
)
def test_two_days_of_rest_heal_and_restore_rerolls(harness, strength, provider, expected_healing):
    patient = create_player(
        harness, level=3, scores=(strength, 10, 10), damage=15, used_reroll_count=2
    )
    apply_rest(harness.get_stats(patient), days=2, minutes=0, provider=provider)
    assert patient.sheet.damage == 15 - expected_healing
    assert harness.game.count_rerolls(patient) == 2


def test_doctor_in_the_party_doubles_a_rest_unless_unconscious(harness):
    patient = create_player(harness, scores=(14, 10, 10), damage=10)
    doctor = create_player(harness, "Scientist", name="Doc", speciality="Medicine")
    harness.game.context.list_party = lambda: [patient, doctor]
    harness.game.apply_rest(patient, days=1, minutes=0)
    assert patient.sheet.damage == 10 - 4
    doctor.sheet.add_effect(Effect(name="Unconscious"))
    harness.game.apply_rest(patient, days=1, minutes=0)
    assert patient.sheet.damage == 10 - 4 - 2


def test_doctor_with_a_first_aid_kit_is_told_of_the_medical_kit(harness):
    doctor = create_player(
        harness, "Scientist", "First Aid Kit", speciality="Medicine", scores=(10, 10, 16)
    )
    harness.game.apply_damage(doctor, 8, None)
    assert "With a Medical Kit" in harness.resolve_throw(doctor, "First aid", faces=[15, 2])
    assert doctor.sheet.damage == 8 - 2
