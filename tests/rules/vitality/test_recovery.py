"""First aid and rest."""

import pytest

from rules.core.character import Effect
from rules.errors import UserError
from rules.markdown import format_lines
from tests.rules.vitality.factories import create_marine
from tests.support.rule_coverage import asserts_effect_of


def test_best_medic_gives_first_aid_and_failure_costs_a_round(harness, game, marine):
    medics = [marine, create_marine(harness, "Bob", skills=""), create_marine(harness, "Cy")]
    stats = game.get_stats(marine)
    game.apply_damage(marine, 14, "wounds")
    with harness.expect_dice(10, 99):
        assert "Cy fails" in format_lines([game.give_first_aid(marine, medics)])
    assert (stats.vitality, stats.wounds) == (20, -2)
    with harness.expect_dice(11):
        game.give_first_aid(marine, medics)
    assert not game.needs_first_aid(marine)


@asserts_effect_of("Recovery")
def test_rest_restores_level_in_each_pool_per_day(game, marine):
    stats = game.get_stats(marine)
    game.apply_damage(marine, 30, None)
    game.apply_rest(marine, 0, 600)
    assert (stats.vitality, stats.wounds) == (0, 3)
    game.apply_rest(marine, 2, 0)
    assert (stats.vitality, stats.wounds) == (6, 9)
    assert marine.sheet.seal == "breached"


@pytest.mark.parametrize(
    ("days", "minutes", "expected"), [(0, 1439, 0), (0, 1440, 3), (1, 1440, 6)]
)
def test_minutes_count_towards_days_of_rest(game, marine, days, minutes, expected):
    game.apply_damage(marine, 20, None)
    game.apply_rest(marine, days, minutes)
    assert game.get_stats(marine).vitality == expected


def test_dying_character_cannot_rest_for_a_day_in_minutes(game, marine):
    game.apply_damage(marine, 13, "wounds")
    with pytest.raises(UserError, match="dying"):
        game.apply_rest(marine, 0, 1440)


def test_character_rolls_for_dying_until_the_con_effect_ends(harness, game, marine):
    game.apply_damage(marine, 9, "wounds")
    marine.sheet.add_effect(Effect(name="Poison", rounds=3, modifiers={"CON": -4}))
    with harness.expect_dice(50, 50):
        game.apply_rest(marine, 0, 1)
    assert game.get_stats(marine).wounds == 2
