"""The Roll Results Table."""

from fractions import Fraction
from itertools import product

import pytest

from rules.xerospace import roll_table
from tests.rules.xerospace.factories import create_gator

DIE_ROLLS = [11, 12, 13, 14, 15, 16, 22, 23, 24, 25, 26, 33, 34, 35, 36, 44, 45, 46, 55, 56, 66]
SUCCESS_COUNTS = [1, 3, 5, 7, 9, 11, 12, 14, 16, 18, 20, 21, 23, 25, 27, 28, 30, 32, 33, 35, 36]


@pytest.mark.parametrize("target", range(1, 22))
def test_all_36_outcomes_match_the_table_for_each_target(harness, target):
    gator = create_gator(harness, Tech=target)
    die_roll = DIE_ROLLS[target - 1]
    outcomes = []
    for faces in product(range(1, 7), repeat=2):
        with harness.expect_dice(*faces):
            is_success, _ = harness.game.roll_save(gator, "Medical")
        assert is_success == (10 * min(faces) + max(faces) <= die_roll)
        outcomes.append(is_success)
    success_count = outcomes.count(True)
    assert success_count == SUCCESS_COUNTS[target - 1]
    assert roll_table.get_success_chance(target) == Fraction(success_count, 36)
    assert roll_table.get_ideal_effect(target) == min(die_roll // 10, 5)
    assert gator.sheet.doubles == 6


@pytest.mark.parametrize(("target", "expected_chance"), [(-3, 0), (0, 0), (22, 1)])
def test_target_outside_the_table_has_a_certain_outcome(target, expected_chance):
    assert roll_table.get_success_chance(target) == expected_chance
