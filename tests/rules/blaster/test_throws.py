"""Throws against a DC and opposed throws."""

import pytest

from tests.rules.blaster.factories import (
    create_player,
    create_thug,
)


@pytest.mark.parametrize(
    ("throw_name", "expected_modifiers"),
    [
        ("Climb", "1 Physical + 1 STR"),
        ("Dodge", "1 Physical + 2 DEX"),
        ("Find a trap", "4 Subterfuge + 3 MIND"),
        ("Disable a trap", "4 Subterfuge + 2 DEX"),
        ("Pilot", "1 Technology + 2 DEX"),
        ("Repair", "1 Technology + 3 MIND"),
        ("Recall", "1 Knowledge + 3 MIND"),
        ("Treat poison", "1 Knowledge + 3 MIND"),
        ("Bargain", "3 Communication + 3 MIND"),
        ("Track", "1 Survival + 3 MIND"),
        ("will save", "1 level + 3 MIND"),
        ("Fortitude", "1 Physical + 1 STR"),
        ("Reflex", "1 Physical + 2 DEX"),
        ("Survival (STR)", "1 Survival + 1 STR"),
        ("perception + dexterity", "1 Perception + 2 DEX"),
    ],
)
def test_throw_adds_the_skill_and_attribute_of_its_task(harness, throw_name, expected_modifiers):
    player = create_player(harness, scores=(12, 14, 16))
    text = harness.resolve_throw(player, throw_name, faces=[9])
    assert f"d20 (9) + {expected_modifiers} =" in text


def test_total_must_exceed_the_dc_and_no_face_is_automatic(harness):
    player = create_player(harness)
    assert "failure" in harness.resolve_throw(player, "Physical", faces=[11], difficulty=12)
    text = harness.resolve_throw(player, "Physical", faces=[12], difficulty=12)
    assert "success" in text
    assert "45% chance" in text
    assert "failure" in harness.resolve_throw(player, "Physical", faces=[20], difficulty=21)
    assert "success" in harness.resolve_throw(player, "Physical", faces=[1], difficulty=0)


def test_speciality_and_piloting_bonuses_apply_only_to_their_tasks(harness):
    doctor = create_player(harness, "Scientist", speciality="Medicine")
    text = harness.resolve_throw(doctor, "medicine", faces=[10])
    assert "3 Knowledge + 0 MIND + 4 speciality = 17" in text
    assert "= 13" in harness.resolve_throw(doctor, "Knowledge", faces=[10])
    scout = create_player(harness, "Scout")
    assert "+ 2 Scout = 13" in harness.resolve_throw(scout, "Pilot", faces=[10])
    assert "= 11" in harness.resolve_throw(scout, "Repair", faces=[10])


def test_higher_total_wins_an_opposed_throw(harness):
    player = create_player(harness)
    opponent = harness.game.create_opponent("+4")
    text = harness.resolve_throw(player, "Subterfuge", faces=[9, 9], opponent=opponent)
    assert "ties with" in text
    assert "47.5% chance" in text
    assert "beats" in harness.resolve_throw(player, "Subterfuge", faces=[9, 10], opponent=opponent)


def test_opposed_throw_hides_the_total_of_a_foe(harness):
    player = create_player(harness)
    thug = create_thug(harness)
    text = harness.resolve_throw(
        player, "Subterfuge", faces=[15, 9], opponent=thug, opposing_name="Perception"
    )
    assert "loses to Thug" in text
    assert text.endswith("Thug, Perception: d20 (15) + ?")
