"""Throws against a target, and opposed throws."""

import pytest

from rules.errors import UserError
from tests.rules.traveller.factories import create_player


def test_throw_adds_a_skill_or_characteristic_dm_to_2d(harness):
    ann = create_player(harness, "Scouts 797777 Pilot-2")
    text = harness.resolve_throw(ann, "pilot 10+", faces=[3, 4], modifier=1)
    assert "success\n2D (3, 4) + 2 Pilot + 1 modifier = 10 against 10+\n58.3% chance" in text
    assert "failure" in harness.resolve_throw(ann, "Pilot", difficulty=2, manual_roll=7)
    assert "+ 2 for Dex 9 = 8 against 8+" in harness.resolve_throw(ann, "Dex", manual_roll=6)


def test_cascade_and_impossible_manual_roll_are_rejected(harness):
    ann = create_player(harness, "Scouts 797777 Pilot-2")
    with pytest.raises(UserError, match="Say which kind of Vehicle"):
        harness.resolve_throw(ann, "Vehicle")
    with pytest.raises(UserError, match="from 2 to 12"):
        harness.resolve_throw(ann, "8+", manual_roll=13)


def test_opposed_throw_does_not_reveal_a_foes_skill(harness):
    ann = create_player(harness, "Rogue 777777")
    foe = harness.create_foe("Rogue 777777 Gambling-3", "Sly")
    text = harness.resolve_throw(ann, "Gambling", faces=[4, 4, 3, 3], opponent=foe)
    assert "loses to Sly" in text
    assert "Sly: 2D (3, 3) + ?\n" in text
    assert "chance" not in text


@pytest.mark.parametrize(
    ("faces", "expected_outcome"),
    [
        ([4, 5, 2, 2], "fails, and so does Bob"),
        ([5, 5, 2, 2], "beats Bob"),
        ([5, 5, 5, 6], "loses to Bob"),
        ([5, 5, 4, 6], "ties with Bob"),
    ],
)
def test_opposed_throw_below_a_stated_target_cannot_win(harness, faces, expected_outcome):
    ann = create_player(harness, "777777")
    bob = create_player(harness, "777777", "Bob")
    text = harness.resolve_throw(ann, "Gambling 10+", faces=faces, opponent=bob)
    assert expected_outcome in text
    assert "14.7% chance" in text  # (3 × 30 + 2 × 33 + 35) / 1,296


def test_opposing_throw_has_its_own_target(harness):
    ann = create_player(harness, "777777")
    bob = create_player(harness, "777777", "Bob")
    text = harness.resolve_throw(
        ann, "Bribery", faces=[1, 2, 4, 5], opponent=bob, opposing_name="Admin 10+"
    )
    assert "beats Bob" in text


def test_unconscious_character_throws_only_for_endurance_or_a_bare_target(harness):
    ann = create_player(harness, "777777 Pilot-2")
    bob = create_player(harness, "777777", "Bob")
    harness.game.apply_damage(ann, 7, "Str")
    with pytest.raises(UserError, match="Ann is unconscious"):
        harness.resolve_throw(ann, "Pilot")
    with pytest.raises(UserError, match="Ann is unconscious"):
        harness.resolve_throw(bob, "Pilot", opponent=ann)
    has_saved, _ = harness.game.roll_save(ann, "Dex")
    assert not has_saved
    assert "success" in harness.resolve_throw(ann, "End", faces=[4, 4])
    assert "success" in harness.resolve_throw(ann, "8+", faces=[4, 4])
