"""Joining a career, dying in one, and the legality of created characters."""

from fractions import Fraction
from random import Random

import pytest

from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.traveller.characteristics import parse_upp
from rules.traveller.creation import get_enlistment_chance, get_survival_chance
from rules.traveller.starting_weapon import buy_starting_weapon
from rules.traveller.stat_line import format_stat_line
from rules.traveller.tables import CAREERS
from tests.rules.traveller.factories import (
    ScriptedAnswers,
    assert_legal_character,
    build_2d_faces,
    create_term_by_term,
    enter_stat_line,
)
from tests.support.rules_harness import render_lines

SUCCESS_COUNTS_BY_MIN_ROLL = {None: 0, 2: 36, 3: 35, 4: 33, 5: 30, 6: 26, 7: 21, 8: 15, 9: 10}
"""Of the 36 outcomes of 2D. None is a throw that is not allowed."""

MIN_ROLLS_BY_CAREER = {
    "Pirate": (6, 6, 5, 4),
    "Belter": (8, 8, 5, 8),
    "Sailor": (6, 5, 3, 3),
    "Diplomat": (8, 3, 5, 2),
    "Doctor": (9, 3, 6, 2),
    "Flyer": (6, 5, 3, 3),
    "Barbarian": (5, 6, 2, 4),
    "Bureaucrat": (3, 4, 4, 2),
    "Rogue": (5, 6, 4, 4),
    "Noble": (None, 3, 2, 3),
    "Scientist": (6, 5, 3, 3),
    "Hunter": (9, 6, 6, 4),
    "Navy": (8, 5, 5, 3),
    "Marines": (9, 6, 6, 4),
    "Army": (5, 5, 2, 3),
    "Scouts": (7, 7, 4, 5),
    "Merchants": (7, 5, 4, 3),
    "Other": (3, 5, 3, 3),
}
"""The natural rolls needed to enlist and to survive term 1, for 222222 and then for FFFFFF."""


def test_rejection_by_a_service_leads_to_the_draft_with_no_commission_in_term_1(harness):
    faces = [*build_2d_faces(2), 3, *build_2d_faces(5), 1, 1, *build_2d_faces(2), 1]
    answers = ScriptedAnswers("Navy", "Personal development", "Personal development", "Cash")
    draftee = create_term_by_term(harness, "777777", faces, answers)
    assert format_stat_line(draftee) == "Army 977777 Age 22 1 term Cr2,000 Rifle-1"
    assert "Edu 8+ table" not in answers.list_option_labels(1)


def test_rejection_by_a_supplement_career_has_no_draft_and_no_second_attempt(harness):
    answers = ScriptedAnswers("Doctor", "Hunter")
    hunter = create_term_by_term(harness, "777777", build_2d_faces(2, 12, 2), answers)
    assert "Doctor" not in answers.list_option_labels(1)
    assert hunter.sheet.history[0] == "Began at 18: turned down as a Doctor, Hunting-1"


def test_noble_career_is_not_offered_below_soc_10(harness):
    answers = ScriptedAnswers("Other")
    create_term_by_term(harness, "777779", build_2d_faces(12, 2), answers, concept="Noble")
    assert "Noble" not in answers.list_option_labels(0)
    assert len(answers.list_option_labels(0)) == 17


def test_failed_survival_is_death_and_the_log_shows_the_throw(harness):
    answers = ScriptedAnswers("Belter")
    belter = create_term_by_term(harness, "777777", build_2d_faces(6, 7), answers, concept="Belter")
    text = render_lines([belter.death_message, *belter.creation_log])
    assert text.startswith("dies at 16")
    assert "2D (3, 4) + 1 for term 1 = 8 against 9+" in text


@pytest.mark.parametrize("career_name", CAREERS)
def test_enlistment_and_survival_chances_are_exact(career_name):
    chances = [
        get_chance(CAREERS[career_name], parse_upp(upp))
        for upp in ("222222", "FFFFFF")
        for get_chance in (get_enlistment_chance, get_survival_chance)
    ]
    assert chances == [
        Fraction(SUCCESS_COUNTS_BY_MIN_ROLL[min_roll], 36)
        for min_roll in MIN_ROLLS_BY_CAREER[career_name]
    ]


def test_conditional_dm_applies_from_its_threshold():
    assert get_enlistment_chance(CAREERS["Pirate"], parse_upp("779777")) == Fraction(33, 36)
    assert get_enlistment_chance(CAREERS["Pirate"], parse_upp("778778")) == Fraction(21, 36)
    assert get_survival_chance(CAREERS["Belter"], parse_upp("777777"), term_number=7) == 1


@pytest.mark.parametrize("career_name", CAREERS)
def test_default_answers_give_a_legal_survivor_whose_stat_line_round_trips(harness, career_name):
    harness.context.dice = create_seeded_roller(4)
    for _ in range(60):
        new_character = run_with_defaults(harness.game.create_character(career_name))
        assert new_character.sheet.career_name == career_name
        assert new_character.death_message == ""
        assert_legal_character(new_character)
        stat_line = format_stat_line(new_character)
        assert format_stat_line(enter_stat_line(harness, stat_line)) == stat_line


def test_random_answers_give_legal_survivors(harness):
    harness.context.dice = create_seeded_roller(5)
    random = Random(5)

    def answer_question(question):
        return "Term by term" if question.key == "way" else random.choice(question.options).label

    characters = [
        run_with_defaults(harness.game.create_character(None), answer_question)
        for _ in range(1_000)
    ]
    survivors = [character for character in characters if not character.death_message]
    assert 0 < len(survivors) < len(characters)
    assert {survivor.sheet.career_name for survivor in survivors} == set(CAREERS)
    for survivor in survivors:
        assert_legal_character(survivor)


@pytest.mark.parametrize("career_name", CAREERS)
def test_quick_character_wields_a_weapon_that_they_are_trained_with(harness, career_name):
    harness.context.dice = create_seeded_roller(2)
    for _ in range(15):
        new_character = run_with_defaults(harness.game.create_character(career_name))
        stats = harness.get_stats(harness.add_character(new_character))
        assert stats.default_weapon.name != "Hands"
        assert stats.is_trained_with(stats.default_weapon)


@pytest.mark.parametrize(
    ("stat_line", "expected_weapon", "expected_cash"),
    [
        ("Army 777777 Cr5,000 Laser Rifle-2, Rifle-1", "Laser Rifle", 1_500),
        ("Army 777777 Cr0 Laser Rifle-2, Rifle-1", "Rifle", 0),
        ("Doctor 777777 Cr1,000 Medical-1", "Sword", 850),
    ],
)
def test_starting_weapon_is_the_affordable_one_with_the_best_skill(
    harness, stat_line, expected_weapon, expected_cash
):
    new_character = enter_stat_line(harness, stat_line)
    buy_starting_weapon(new_character)
    character = harness.add_character(new_character)
    assert harness.game.list_weapon_names(character) == [expected_weapon, "Hands"]
    assert character.gear.credits == expected_cash
