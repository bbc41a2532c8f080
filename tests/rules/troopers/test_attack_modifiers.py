"""The modifiers to an attack roll."""

import pytest

from rules.errors import UserError
from tests.rules.troopers.factories import create_character, create_target


@pytest.mark.parametrize(
    ("classes", "item_names", "scores", "parameters", "expected_total"),
    [
        ("Pilot 1", ["Handgun"], {"DEX": 16}, {}, 14),
        ("Hunter 1", ["Sniper Rifle"], {}, {"distance": 10_001}, 10 + 1 - 2 - 2),
        ("Trooper 1", ["Vibro-dagger", "Aiming Reticule +1"], {"STR": 13}, {}, 15),
        ("Diplomat 1", ["Handgun"], {"WIS": 16}, {"modes": ["unseen"]}, 8),
        ("Diplomat 1", ["Handgun"], {}, {"modes": ["sprint"], "modifier": 5}, 13),
    ],
)
def test_attack_total_includes_every_modifier(
    harness, classes, item_names, scores, parameters, expected_total
):
    attacker = create_character(harness, classes, *item_names, **scores)
    target = create_target(harness, ac=40)
    text = harness.resolve_attack(attacker, target, faces=(10,), **parameters)
    assert f"= {expected_total}, miss" in text


def test_burst_is_three_rolls_at_minus_1_per_range_band(harness):
    attacker = create_character(harness, "Diplomat 1", "Auto Gun")
    target = create_target(harness)
    text = harness.resolve_attack(attacker, target, faces=(12, 1, 1, 11, 12, 2, 2), distance=2001)
    assert "for 6:" in text
    assert "147/150" in text


def test_distance_past_the_last_range_band_is_rejected(harness):
    attacker = create_character(harness, "Diplomat 1", "Auto Gun")
    with pytest.raises(UserError, match="reaches 5,000 ft"):
        harness.resolve_attack(attacker, create_target(harness), distance=5001)
