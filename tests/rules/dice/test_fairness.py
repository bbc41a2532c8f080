"""The verdict on how a player's rolls compare with fair dice."""

import pytest

from rules.dice.fairness import FairnessReport


@pytest.mark.parametrize(
    ("faces", "expected_prefix"),
    [
        ([20] * 5, "Too few"),
        ([*range(1, 21)], "About average"),
        ([8] * 20, "A little low"),
        ([18] * 20, "Remarkably high"),
    ],
)
def test_verdict_reflects_deviation_from_the_mean(faces, expected_prefix):
    assert FairnessReport({20: faces}).verdict.startswith(expected_prefix)
