"""The rolls for cash and benefits. The expected values are from the books' tables."""

import pytest

from rules.core.wizard import run_with_defaults
from rules.traveller.mustering_out import count_mustering_out_rolls, muster_out
from tests.rules.traveller.factories import ScriptedAnswers, build_2d_faces, build_creation_state


@pytest.mark.parametrize(
    ("career_name", "rank", "expected_count"),
    [("Navy", 0, 4), ("Navy", 2, 5), ("Navy", 3, 6), ("Navy", 5, 7), ("Sailor", 6, 6)],
)
def test_rank_adds_rolls(harness, career_name, rank, expected_count):
    state = build_creation_state(harness, career_name, term_count=4, rank=rank)
    assert count_mustering_out_rolls(state) == expected_count


@pytest.mark.parametrize(
    ("career_name", "skills", "expected_cash_per_roll"),
    [
        ("Scientist", {}, 5_000),
        ("Scientist", {"Gambling": 1}, 5_000),  # The two DMs are not cumulative.
        ("Barbarian", {}, 0),
        ("Other", {}, 5_000),
        ("Other", {"Gambling": 1}, 10_000),
    ],
)
def test_cash_is_limited_to_three_rolls_with_a_dm_for_gambling_or_retiring(
    harness, career_name, skills, expected_cash_per_roll
):
    state = build_creation_state(harness, career_name, term_count=5, skills=skills)
    harness.script_dice(2, 2, 2, 1, 1)
    run_with_defaults(muster_out(state), ScriptedAnswers("Cash", "Cash", "Cash"))
    assert state.cash == 3 * expected_cash_per_roll
    assert state.possessions["Low Passage"].quantity == 2


def test_second_free_trader_shortens_the_mortgage_by_ten_years(harness):
    state = build_creation_state(harness, "Merchants", term_count=1, rank=5)
    senior_label = "Benefits, +1 for rank"
    answers = ScriptedAnswers(senior_label, senior_label, "Cash", "Cash")
    harness.script_dice(6, 6, 1, 1)
    run_with_defaults(muster_out(state), answers)
    ship = state.possessions["Free Trader"]
    assert ship.quantity == 1
    assert ship.note == "30 years of payments left"


def test_fine_watch_has_a_price_of_2d_times_100_that_other_watches_do_not_share(harness):
    state = build_creation_state(harness, "Bureaucrat", term_count=3)
    harness.script_dice(4, *build_2d_faces(7, 9), 4, *build_2d_faces(6), 4, *build_2d_faces(8, 3))
    run_with_defaults(muster_out(state), ScriptedAnswers(*["Benefits"] * 3))
    gear = harness.add_character(state.build_new_character()).gear
    assert {stack.name: (stack.quantity, stack.price) for stack in gear.list_items().values()} == {
        "Watch": (1, None),
        "Watch worth 900 Cr": (1, 900),
        "Watch worth 300 Cr": (1, 300),
    }


def test_doctors_weapon_menu_lists_guns_last_with_a_warning(harness):
    state = build_creation_state(harness, "Doctor", term_count=1)
    answers = ScriptedAnswers("Benefits", "Sword")
    harness.script_dice(4)
    run_with_defaults(muster_out(state), answers)
    options = answers.questions[1].options
    has_warnings = ["−5 to hit, and +3 to be hit" in option.description for option in options]
    assert has_warnings == [False] * 11 + [True] * 10
