"""Characters that are created from a profession."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.character import Profile
from rules.core.context import RulesContext
from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.vitality import Vitality
from tests.rules.vitality.factories import RIFLE_SOLDIER_FACES
from tests.support.rule_coverage import asserts_effect_of


def test_default_answers_create_a_level_1_soldier(harness, game):
    with harness.expect_dice(*RIFLE_SOLDIER_FACES):
        soldier = harness.add_character(run_with_defaults(game.create_character(None)))
    assert game.format_summary(soldier) == "Soldier, level 1"
    assert game.get_health(soldier).summary == "12/12 vitality, 14/14 wounds"
    assert game.format_defence(soldier) == "AC 16, touch 12"
    assert game.list_weapon_names(soldier) == ["Rifle", "Knife", "Unarmed strike"]


@settings(max_examples=50)
@given(st.integers(), st.randoms())
def test_random_answers_create_a_valid_sheet_whose_fields_round_trip(seed, random):
    game = Vitality(RulesContext(create_seeded_roller(seed)))
    new_character = run_with_defaults(
        game.create_character(None), lambda question: random.choice(question.options).label
    )
    soldier = new_character.build_character(Profile(name="Jim"))
    scores = soldier.sheet.scores
    con_bonus = (scores["CON"] - 10) // 2
    dex_bonus = (scores["DEX"] - 10) // 2
    assert len(scores) == 6
    assert all(3 <= score <= 18 for score in scores.values())
    assert game.get_health(soldier).summary == (
        f"{10 + con_bonus}/{10 + con_bonus} vitality, {scores['CON']}/{scores['CON']} wounds"
    )
    assert soldier.sheet.ac == 14 + dex_bonus
    assert soldier.sheet.saves["Fortitude"] == 2 + con_bonus

    original_sheet = soldier.sheet.model_copy(deep=True)
    for field_name, text in game.get_editable_fields(soldier).items():
        game.set_field(soldier, field_name, text)
    assert soldier.sheet == original_sheet


@asserts_effect_of("Rifle", "Marksman's rifle", "Missile launcher", "Beam pistol")
@pytest.mark.parametrize(
    ("gun_face", "gun_name", "damage_faces"),
    [
        (1, "Rifle", [2, 3]),
        (2, "Marksman's rifle", [5]),
        (3, "Missile launcher", [2, 3]),
        (4, "Beam pistol", [5]),
    ],
)
def test_quick_character_has_rolled_scores_and_a_usable_rolled_gun(
    harness, game, monster, gun_face, gun_name, damage_faces
):
    with harness.expect_dice(*[3] * 20, *[6] * 4, gun_face):
        soldier = harness.add_character(run_with_defaults(game.create_character(None)))
    assert (soldier.sheet.scores["DEX"], soldier.sheet.scores["CON"]) == (18, 9)
    assert game.list_weapon_names(soldier)[0] == gun_name
    harness.resolve_attack(soldier, monster, faces=[10, *damage_faces])
    assert monster.sheet.vitality_lost == 5


def test_standard_scores_roll_no_dice(game):
    answers = {"scores": "Standard", "gun": "Beam pistol"}
    soldier = run_with_defaults(game.create_character(None), lambda question: answers[question.key])
    assert sorted(soldier.sheet.scores.values()) == [8, 10, 12, 13, 14, 15]
