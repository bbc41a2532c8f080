"""Hiring, and the limit on hirelings."""

import pytest

from rules.troopers.hirelings import build_contract, get_hireling_limit, resolve_hiring
from tests.rules.troopers.factories import create_stats
from tests.support.rules_harness import render_lines


@pytest.mark.parametrize(
    ("margin", "expected_response"),
    [
        (-5, "refuses for good"),
        (-4, "refuses"),
        (-2, "refuses"),
        (-1, "wants to haggle: try again"),
        (1, "wants to haggle: try again"),
        (2, "accepts"),
        (5, "accepts, and is very loyal"),
    ],
)
def test_response_matches_table_14(harness, margin, expected_response):
    employer = create_stats(harness, "Diplomat 6")  # ST 11
    is_acceptance = margin >= 2
    hit_die_faces = [4] if is_acceptance else []
    with harness.expect_dice(11 + margin, *hit_die_faces):
        hiring = resolve_hiring(employer, "Gus", build_contract("guard", None), level=1, modifier=0)
    assert render_lines([hiring.action_result.outcome]) == f"Gus {expected_response}"
    assert (hiring.new_character is not None) == is_acceptance


def test_hireling_limit_matches_table_13(harness):
    employers = [create_stats(harness, CHA=score) for score in (3, 5, 8, 12, 15, 17, 18)]
    assert [get_hireling_limit(employer) for employer in employers] == [1, 2, 3, 4, 5, 6, 7]
