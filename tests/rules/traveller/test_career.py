"""Whole careers with scripted dice. The expected values are from the books' tables."""

from rules.core.wizard import run_with_defaults
from rules.traveller.career import ReenlistmentChoice, serve_career
from rules.traveller.characteristics import format_upp
from rules.traveller.stat_line import format_stat_line
from rules.traveller.tables import CAREERS
from tests.rules.traveller.factories import (
    ScriptedAnswers,
    build_2d_faces,
    build_creation_state,
    create_term_by_term,
)

PERSONAL = "Personal development"
SERVICE = "Service skills"
ADVANCED = "Advanced education"
STAY = ReenlistmentChoice.STAY
LEAVE = ReenlistmentChoice.LEAVE


def serve_terms(harness, career_name, upp, term_count, final_faces):
    """Return the state after `term_count` terms of a career without ranks.

    Every throw succeeds until the last skill roll, after which the dice show `final_faces`.
    """
    career = CAREERS[career_name]
    faces = []
    for term_number in range(1, term_count + 1):
        faces += build_2d_faces(11)  # Survival
        faces += [2, 2] if term_number == 1 else [2]  # Skills
        if term_number < term_count:
            if career.starting_age + 4 * term_number >= 34:
                faces += build_2d_faces(11, 11, 11)  # Ageing
            faces += build_2d_faces(11)  # Re-enlistment
    state = build_creation_state(harness, career_name, upp)
    answers_by_key = {"table": ADVANCED, "stay": STAY, "muster": "Benefits"}
    with harness.expect_dice(*faces, *final_faces):
        wizard = serve_career(state, career, is_failure_fatal=True)
        run_with_defaults(wizard, lambda question: answers_by_key[question.key])
    return state


def test_scripted_career_gives_the_skills_and_cash_of_the_rogues_tables(harness):
    faces = [*build_2d_faces(4, 6), 3, 5, *build_2d_faces(5), 3]
    answers = ScriptedAnswers("Rogue", SERVICE, SERVICE, LEAVE, "Cash")
    rogue = create_term_by_term(harness, "69A476", faces, answers)
    assert format_stat_line(rogue) == (
        "Rogue 69A486 Age 22 1 term Cr10,000 Streetwise-1, Demolition-1"
    )
    assert rogue.sheet.history == [
        "Began at 18: Streetwise-1",
        "Term 1: Demolition-1, +1 Edu",
        "Mustered out at 22: 10,000 Cr",
    ]


def test_marine_officer_earns_extra_rolls_automatic_skills_and_weapon_benefits(harness):
    # Enlistment, survival, commission, promotion and re-enlistment all succeed.
    first_term_faces = [*build_2d_faces(7, 4, 8, 9), 3, 4, 4, 4, *build_2d_faces(6)]
    # Survival succeeds. Promotion and re-enlistment fail.
    second_term_faces = [*build_2d_faces(4, 8), 4, *build_2d_faces(5)]
    faces = [*first_term_faces, *second_term_faces, 4, 4, 6]
    term_labels = [SERVICE, "Cutlass", PERSONAL, ADVANCED, "Edu 8+ table", STAY, ADVANCED]
    benefit_labels = ["Benefits", "Cutlass", "Benefits", "Skill with the Cutlass", "Cash"]
    answers = ScriptedAnswers("Marines", *term_labels, *benefit_labels)
    marine = create_term_by_term(harness, "878787", faces, answers)
    assert format_stat_line(marine) == (  # Gambling moves the cash roll to row 7.
        "Marines-2 878787 Age 26 2 terms Cr40,000 "
        "Cutlass-3, Tactics-2, Revolver-1, Gambling-1, Computer-1 Cutlass"
    )
    assert marine.sheet.equipped == {"weapon": "cutlass"}


def test_injury_house_rule_ends_the_career_after_two_years_of_an_uncounted_term(harness):
    harness.set_house_rule("Failed survival", "Injury")
    faces = [*build_2d_faces(6, 6), 1, 1, *build_2d_faces(5, 5), 3]
    answers = ScriptedAnswers("Rogue", PERSONAL, PERSONAL, STAY, "Cash")
    rogue = create_term_by_term(harness, "777777", faces, answers)
    assert not rogue.death_message
    assert format_stat_line(rogue) == "Rogue 977777 Age 24 1 term Cr10,000 Streetwise-1"


def test_scouts_get_two_skills_per_term_and_a_12_forces_reenlistment(harness):
    faces = [*build_2d_faces(7, 7), 3, 3, *build_2d_faces(12, 7), 3, 3, *build_2d_faces(2), 6, 6]
    answers = ScriptedAnswers("Scouts", *[SERVICE] * 4, "Benefits", "Benefits")
    scout = create_term_by_term(harness, "777777", faces, answers)
    assert format_stat_line(scout) == (
        "Scouts 777777 Age 26 2 terms Cr0 Mechanical-4, Pilot-1 Scout Ship"
    )


def test_noble_rank_and_social_standing_increase_together(harness):
    faces = [*build_2d_faces(3, 5, 12), 1, 1, 1, 1, *build_2d_faces(3), 1, 1, 1]
    answers = ScriptedAnswers("Noble", *[PERSONAL] * 4, *["Cash"] * 3)
    noble = create_term_by_term(harness, "77777C", faces, answers)
    assert noble.sheet.rank == 3
    assert format_upp(noble.sheet.scores) == "B7777D"


def test_bureaucrat_throws_to_leave_but_not_to_stay(harness):
    term_faces = [*build_2d_faces(4, 2), 4]
    faces = [*build_2d_faces(5), *term_faces, 4]
    faces += [*term_faces, *build_2d_faces(2)]
    faces += [*term_faces, *build_2d_faces(3), 1, 1, 1]
    term_labels = [PERSONAL, PERSONAL, STAY, PERSONAL, LEAVE, PERSONAL, LEAVE]
    answers = ScriptedAnswers("Bureaucrat", *term_labels, *["Cash"] * 3)
    bureaucrat = create_term_by_term(harness, "777777", faces, answers)
    assert bureaucrat.sheet.term_count == 3
    assert bureaucrat.sheet.history[2].endswith("made to stay")


def test_ageing_begins_at_34_with_saves_of_8_7_and_8(harness):
    final_faces = [*build_2d_faces(7, 7, 7, 2), 1, 1, 1, 1]
    state = serve_terms(harness, "Scientist", "777777", 4, final_faces)
    assert state.age == 34
    assert format_upp(state.scores) == "676777"


def test_belter_starts_at_14_and_does_not_age_in_term_4(harness):
    state = serve_terms(harness, "Belter", "777777", 4, [*build_2d_faces(2), 1, 1, 1, 1])
    assert state.age == 30
    assert format_upp(state.scores) == "777777"


def test_failed_ageing_crisis_is_fatal(harness):
    assert serve_terms(harness, "Scientist", "177777", 4, build_2d_faces(2, 12, 12, 7)).is_dead


def test_survived_ageing_crisis_ends_a_supplement_career(harness):
    final_faces = [*build_2d_faces(2, 12, 12, 8), 1, 1, 1, 1]
    state = serve_terms(harness, "Scientist", "177777", 4, final_faces)
    assert not state.is_dead
    assert state.scores["Str"] == 1


def test_survived_ageing_crisis_does_not_end_a_service(harness):
    final_faces = [*build_2d_faces(2, 12, 12, 8, 2), 1, 1, 1, 1]
    state = serve_terms(harness, "Other", "177777", 4, final_faces)
    assert state.history[-2].endswith("not kept on")


def test_career_ends_in_retirement_after_seven_terms(harness):
    final_faces = [*build_2d_faces(11, 11, 11, 11), *[1] * 7]
    state = serve_terms(harness, "Scientist", "777777", 7, final_faces)
    assert state.history[-1].startswith("Retired at 46")
