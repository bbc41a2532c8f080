"""Rest and first aid."""

import pytest

from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.troopers.factories import create_character


def test_rest_clears_nonlethal_damage_and_heals_1_per_day_or_all_in_28_days(harness):
    game = harness.game
    character = create_character(harness, hp=40, lethal=35)
    game.apply_damage(character, 99, "non-lethal")
    assert game.get_health(character).condition is Condition.UNCONSCIOUS
    game.apply_rest(character, days=3, minutes=0)
    assert game.get_health(character).summary == "8/40 HP"
    game.apply_rest(character, days=28, minutes=0)
    assert game.get_health(character).summary == "40/40 HP"


def test_first_aid_applies_once_and_is_limited_to_the_unbound_damage(harness):
    patient = create_character(harness, lethal=9, unbound_damage=2)
    with harness.expect_dice(4):
        harness.game.give_first_aid(patient, [patient])
    assert patient.sheet.lethal == 7
    assert not harness.game.needs_first_aid(patient)


def test_first_aid_requires_a_medic_who_can_act(harness):
    patient = create_character(harness, lethal=22, unbound_damage=22)
    with pytest.raises(UserError, match="Nobody"):
        harness.game.give_first_aid(patient, [patient])
