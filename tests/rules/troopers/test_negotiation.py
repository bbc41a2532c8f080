"""Negotiating on Table 5."""

import pytest

from tests.rules.troopers.factories import create_character
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import render_result


@asserts_effect_of("Negotiation")
@pytest.mark.parametrize(
    ("lead", "expected_text"),
    [
        (5, "will help"), (4, "left in peace"), (3, "left in peace"), (2, "concession"),
        (1, "concession"), (0, "go on"), (-1, "hostage"), (-2, "hostage"), (-3, "form up"),
        (-4, "form up"), (-5, "by surprise"),
    ],
)  # fmt: skip
def test_reaction_matches_table_5(harness, lead, expected_text):
    diplomat = create_character(harness)
    leader = create_character(harness, name="Cy")
    with harness.expect_dice(10 + lead, 10):
        result = harness.game.resolve_negotiation(diplomat, leader, modifier=0)
    assert expected_text in render_result(result)


@pytest.mark.parametrize(
    ("faces", "expected_attitude"),
    [((19, 2), "peace"), ((14, 2), "talking"), ((15, 16), "talking"), ((2, 19), "attack")],
)
def test_negotiation_by_another_class_gives_the_reaction(harness, faces, expected_attitude):
    mercenary = create_character(harness, "Mercenary 1")  # ST 15
    leader = create_character(harness, name="Cy")  # ST 16
    with harness.expect_dice(*faces):
        result = harness.game.resolve_negotiation(mercenary, leader, modifier=0)
    assert result.attitude == expected_attitude
    assert "ours" in render_result(result)
