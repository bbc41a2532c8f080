"""Damage and death."""

import pytest

from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.troopers.factories import create_character


def test_dying_lasts_con_turns_less_one_per_negative_hit_point(harness):
    game = harness.game
    character = create_character(harness, hp=5, CON=10)
    game.apply_damage(character, 5, None)
    assert game.get_health(character).condition is Condition.INCAPACITATED
    game.apply_damage(character, 3, None)
    game.apply_rest(character, days=0, minutes=6)
    assert game.get_health(character).summary == "−3/5 HP, 6 rounds to live"
    with pytest.raises(UserError, match="would not last"):
        game.apply_rest(character, days=1, minutes=0)
    game.apply_damage(character, 1, None)
    assert game.get_health(character).is_dead


def test_character_stays_dead_when_the_maximum_hp_is_raised(harness):
    character = create_character(harness, lethal=40, is_dead=True)
    harness.game.set_field(character, "Maximum HP", "60")
    assert harness.game.get_health(character).condition is Condition.DEAD
