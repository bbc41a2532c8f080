"""Conditions, and the health guards."""

import pytest

from rules.core.character import Effect
from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.xerospace.factories import create_duelists, create_gator


@pytest.mark.parametrize(
    ("state", "expected_condition", "expected_label"),
    [
        ("unconscious", Condition.UNCONSCIOUS, "unconscious"),
        ("hospital", Condition.INCAPACITATED, "unconscious and in need of a hospital"),
        ("feedback", Condition.INCAPACITATED, "stricken by Feedback"),
        ("dead", Condition.DEAD, "dead"),
    ],
)
def test_state_determines_the_condition_and_prevents_a_throw_in_a_simultaneous_turn(
    harness, state, expected_condition, expected_label
):
    ann, _ = create_duelists(harness)
    ann.sheet.state = state
    assert harness.get_turn(ann).can_strike_back
    assert harness.game.get_health(ann).condition is expected_condition
    assert not harness.game.is_in_combat(ann)
    with pytest.raises(UserError, match=f"Ann is {expected_label}, and can't act"):
        harness.resolve_throw(ann, "Calm")


def test_helpless_character_is_in_combat_but_cannot_act(harness):
    ann = create_gator(harness)
    ann.sheet.add_effect(Effect(name="Stunned", is_helpless=True))
    assert harness.game.get_health(ann).condition_label == "Stunned"
    assert harness.game.is_in_combat(ann)
    assert not harness.game.can_act(ann)
