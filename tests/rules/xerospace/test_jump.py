"""Jumps through Xerospace."""

import pytest

from rules.xerospace.jump import JumpDanger, resolve_jump
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_gator
from tests.support.rules_harness import render_result

FAILED_NAVIGATION = [FAILURE] * 3


@pytest.mark.parametrize(
    ("rolls", "expected_outcome", "expected_danger"),
    [
        ([FAILURE, 12], "arrives safely", None),
        ([*FAILED_NAVIGATION, 11], "Psi-Wolves", JumpDanger.PSI_WOLVES),
        ([*FAILED_NAVIGATION, 23], "Psi-Wolves", JumpDanger.PSI_WOLVES),
        ([*FAILED_NAVIGATION, 33], "no harm", None),
        ([*FAILED_NAVIGATION, 56], "no harm", None),
        ([*FAILED_NAVIGATION, 66, FAILURE, 12], "lives", None),
        (
            [*FAILED_NAVIGATION, 66, FAILURE, FAILURE],
            "dies, if the GM confirms",
            JumpDanger.FEEDBACK,
        ),
    ],
)
def test_jump_result_has_the_outcome_and_the_pending_danger(
    harness, rolls, expected_outcome, expected_danger
):
    gator = create_gator(harness)
    with harness.expect_dice(*split_faces(*rolls)):
        result = resolve_jump(harness.get_stats(gator))
    assert expected_outcome in render_result(result)
    assert result.pending_danger is expected_danger
    assert not harness.game.get_health(gator).is_dead
    assert gator.sheet.doubles == 0  # the danger roll is not a check


def test_boost_is_tried_before_the_calm_check_against_feedback(harness):
    gator = create_gator(harness, {"Boost": 3}, Psionic=5)
    with harness.expect_dice(*split_faces(*FAILED_NAVIGATION, 66, 12, FAILURE, FAILURE, 22)):
        result = resolve_jump(harness.get_stats(gator))
    assert result.pending_danger is None
    assert gator.sheet.state == "awake"
