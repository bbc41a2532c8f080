"""Throws: Boost, resistance and durations."""

import pytest

from rules.core.parameters import ThrowParameters
from rules.errors import UserError
from rules.xerospace import throws
from rules.xerospace.tables import ABILITIES, MUTATIONS, SKILLS
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists, create_gator
from tests.support.rules_harness import render_result


def test_all_30_skills_and_18_mutations_can_be_thrown(harness):
    assert len(SKILLS) == 30
    assert len(MUTATIONS) == 18
    gator = create_gator(harness, dict.fromkeys(ABILITIES, 1))
    for name in ABILITIES:
        text = harness.resolve_throw(gator, name, split_faces(12), difficulty=1)
        assert "succeeds at Effect 1" in text


def test_calm_resists_with_one_roll_and_empathy_rolls_its_duration(harness):
    ann = create_gator(harness, {"Empathy": 1})
    bob = create_gator(harness, name="Bob")
    text = harness.resolve_throw(ann, "Empathy", split_faces(12, 16), opponent=bob)
    assert "is resisted" in text
    text = harness.resolve_throw(ann, "Empathy", split_faces(12, 23, 4), opponent=bob)
    assert "for 4 hours" in text
    text = harness.resolve_throw(ann, "Empathy", split_faces(12), opponent=bob, difficulty=1)
    assert "Calm" not in text


@pytest.mark.parametrize(("rolls", "expected_effect"), [((12, 33), 3), ((FAILURE, 25), 2)])
def test_boost_has_one_attempt_and_raises_the_ideal_effect(harness, rolls, expected_effect):
    stats = harness.get_stats(create_gator(harness, {"Boost": 1}, Size=10))
    with harness.expect_dice(*split_faces(*rolls)):
        result = throws.resolve_throw(stats, ThrowParameters("Muscle"), is_boosted=True)
    assert f"Muscle succeeds at Effect {expected_effect}" in render_result(result)


def test_foe_cannot_be_forced_to_spend_energy_by_resisting(harness):
    ann, wolf = create_duelists(harness, foe_description="Small Psi-Wolf")
    with pytest.raises(UserError, match="can't be used to resist"):
        harness.resolve_throw(ann, "Charm", opponent=wolf, opposing_name="Phase", manual_roll=12)
    assert wolf.sheet.spent_energy == 0


def test_throw_against_oneself_is_rejected(harness):
    ann, _ = create_duelists(harness)
    with pytest.raises(UserError, match="against themselves"):
        harness.resolve_throw(ann, "Charm", opponent=ann)


def test_resistance_outside_combat_tries_boost(harness):
    ann = create_gator(harness, {"Boost": 1})
    with harness.expect_dice(*split_faces(12, 23)):  # result 8, against 6 + 2
        has_saved, _ = harness.game.roll_save(ann, "Calm")
    assert has_saved


def test_boost_before_a_check_is_rejected_in_combat(harness):
    ann, _ = create_duelists(harness, {"Boost": 1})
    with pytest.raises(UserError, match="Boost is a preparation"):
        throws.resolve_throw(harness.get_stats(ann), ThrowParameters("Muscle"), is_boosted=True)


def test_communicate_needs_no_roll_from_ideal_effect_5(harness):
    linguist = create_gator(harness, {"Communicate": 9}, Perception=10)
    assert "succeeds at Effect 5" in harness.resolve_throw(linguist, "Communicate")
    linguist.sheet.skills["Communicate"] = 8
    assert "at Effect 4" in harness.resolve_throw(linguist, "Communicate", split_faces(12))


def test_book_spellings_and_abbreviations_name_their_skills(harness):
    ann = harness.enter_character(
        "8 6 5 7 6 8",
        "9 9 8",
        "Slight of Hand 1, Arm HTH 2, Engineer 3, Comm. 4",
        "Pyrokines 1, Read Tho 2",
        "",
    )
    assert ann.sheet.skills == {
        "Sleight of Hand": 1,
        "Armed HTH": 2,
        "Engineering": 3,
        "Communicate": 4,
        "Pyrokinesis": 1,
        "Read Thoughts": 2,
    }
    assert "Sleight of Hand succeeds" in harness.resolve_throw(ann, "Sli./Hand", split_faces(12))
