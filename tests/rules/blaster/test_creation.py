"""Character creation and the Benefits Table."""

import pytest

from rules.core.wizard import run_with_defaults
from rules.errors import UserError
from tests.rules.blaster.factories import (
    FACES_FOR_7,
    FACES_FOR_12,
    FACES_FOR_15,
    MARINE,
    build_answerer,
)

LOW_SCORE_FACES = FACES_FOR_7 * 3
CONTACT_BENEFIT_FACES = (5, 6)


def run_creation(harness, concept, faces, **answers_by_key):
    """Return the stats of the character that the creation wizard builds from `faces`."""
    wizard = harness.game.create_character(concept)
    with harness.expect_dice(*faces):
        new_character = run_with_defaults(wizard, build_answerer(**answers_by_key))
    return harness.get_stats(harness.add_character(new_character))


def test_scores_drop_the_lowest_die_and_low_mind_still_gives_one_benefit(harness):
    marine = run_creation(harness, MARINE, [*FACES_FOR_7, *FACES_FOR_15, *FACES_FOR_12, 2, 3])
    assert marine.sheet.scores == {"STR": 15, "DEX": 12, "MIND": 7}
    assert marine.sheet.max_hp == 18
    assert marine.ac == 11
    assert marine.move == 6
    assert marine.get_rank("Physical") == 4
    assert marine.wielded_weapon.name == "Blaster Rifle"
    assert marine.has_item("Weapon Cell")


def test_benefit_count_is_mind_bonus_plus_one_and_a_duplicate_lease_is_rerolled(harness):
    benefit_faces = [1, 1, 1, 1, 3, 4, 5, 6, 6, 6]
    faces = [*FACES_FOR_15, *FACES_FOR_12, *FACES_FOR_7, *benefit_faces]
    trader = run_creation(harness, "Free Trader", faces, benefit_2="Survival")
    assert trader.gear.find_stack("Ship Lease").quantity == 1
    assert trader.gear.credits == 1_100
    assert trader.get_rank("Survival") == 4


def test_default_profession_suits_the_scores_in_rolled_order(harness):
    scout = run_creation(harness, None, [*FACES_FOR_12, *FACES_FOR_15, *FACES_FOR_7, 4, 5])
    assert scout.sheet.profession == "Scout"
    assert scout.get_rank("Survival") == 4


def test_speciality_can_be_any_name_other_than_a_throw(harness):
    faces = [*LOW_SCORE_FACES, *CONTACT_BENEFIT_FACES]
    assert run_creation(harness, "Scientist", faces).is_doctor
    geologist = run_creation(harness, "Scientist", faces, speciality=["Geology"])
    assert geologist.sheet.speciality == "Geology"
    with pytest.raises(UserError, match="already a throw"):
        run_creation(harness, "Scientist", LOW_SCORE_FACES, speciality=["survival"])


def test_unofficial_pistol_is_granted_only_if_no_benefit_is_a_weapon(harness):
    with harness.expect_dice(*LOW_SCORE_FACES, *CONTACT_BENEFIT_FACES):
        new_character = run_with_defaults(harness.game.create_character("Scientist"))
    scientist = harness.add_character(new_character)
    assert harness.game.list_weapon_names(scientist) == ["Slug Pistol", "Fists"]
    assert "Slug Pistol is ours" in new_character.creation_log[-1]
    armed_scientist = run_creation(harness, "Scientist", [*LOW_SCORE_FACES, 2, 3])
    assert not armed_scientist.has_item("Slug Pistol")


def test_race_modifiers_and_starting_kit_follow_the_house_rules(harness):
    faces = [*FACES_FOR_7, *FACES_FOR_15, *FACES_FOR_12, *CONTACT_BENEFIT_FACES]
    harness.set_house_rule("Starting kit", "Benefits only")
    unmodified_belter = run_creation(harness, "Scout", faces, race="Belter")
    assert unmodified_belter.sheet.get_score("DEX") == 15
    assert len(unmodified_belter.list_weapons()) == 1

    harness.set_house_rule("Race modifiers", "Ours")
    harness.set_house_rule("Starting kit", "Basic")
    modified_belter = run_creation(harness, "Scout", faces, race="Belter")
    assert modified_belter.sheet.get_score("DEX") == 17
    assert modified_belter.list_weapons()[0].name == "Laser Rifle"
    assert run_creation(harness, "Scout", faces, race="Pure Human").get_rank("Physical") == 2


def test_default_race_varies_with_the_scores(harness):
    score_faces = [(*FACES_FOR_12 * 2, 4, 3, face, 1) for face in (1, 2, 3, 4)]
    heroes = [run_creation(harness, "Scout", [*faces, 5, 6]) for faces in score_faces]
    assert len({hero.sheet.race for hero in heroes}) == 4


def test_basic_kit_of_a_doctor_has_a_medical_kit(harness):
    harness.set_house_rule("Starting kit", "Basic")
    doctor = run_creation(harness, "Scientist", [*LOW_SCORE_FACES, *CONTACT_BENEFIT_FACES])
    assert doctor.has_item("Medical Kit")
    assert not doctor.has_item("First Aid Kit")
