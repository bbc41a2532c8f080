"""Negotiation."""

import pytest


@pytest.mark.parametrize(
    ("face", "expected"), [(17, "won over"), (12, "peace"), (11, "talking"), (2, "attack")]
)
def test_diplomacy_margin_determines_attitude(harness, game, marine, face, expected):
    with harness.expect_dice(face, 6):
        assert game.resolve_negotiation(marine, None, 0).attitude == expected
