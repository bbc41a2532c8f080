"""The reaction table."""

import pytest

from tests.rules.traveller.factories import create_player
from tests.support.rules_harness import render_result


@pytest.mark.parametrize(
    ("faces", "modifier", "expected_reaction", "expected_attitude"),
    [
        ((1, 1), 5, "violent", "attack"),
        ((6, 6), -5, "friendly", "won over"),
        ((1, 2, 2, 3), -5, "hostile, and attack", "attack"),
        ((1, 2, 3, 4), 0, "hostile, but hold back", "talking"),
        ((3, 4), 0, "interested", "peace"),
    ],
)
def test_reaction_includes_the_dm_for_long_military_service(
    harness, faces, modifier, expected_reaction, expected_attitude
):
    speaker = create_player(harness, "Navy 777777 5 terms")
    harness.script_dice(*faces)
    result = harness.game.resolve_negotiation(speaker, None, modifier)
    assert expected_reaction in render_result(result)
    assert result.attitude == expected_attitude
