"""Creating a character, and the invariants of randomly created and advanced characters."""

from collections import Counter
from random import Random

import pytest

from rules.core.character import Profile
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.wizard import get_default_answer, run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.markdown import get_utf16_length
from rules.troopers import Troopers
from rules.troopers.attack_modifiers import list_hit_modifiers
from rules.troopers.encumbrance import get_overload
from rules.troopers.tables import (
    CLASSES,
    POWER_COUNTS,
    POWERS,
    get_extended_counts,
    get_level_entry,
)
from rules.troopers.weapons import get_default_weapon
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import format_sheet_view


def test_scores_are_rolled_in_order_and_include_the_race_modifiers(harness):
    answers = {"race": "Zealot…", "zealot": "Lur", "class": "Hunter", "gear": "Go shopping"}
    with harness.expect_dice(6, 6, 5, *[1] * 9, 4, 4, 5, 1, 1, 2, 7, 2, 3, 4):
        new_character = run_with_defaults(
            harness.game.create_character(None),
            lambda question: answers.get(question.key) or get_default_answer(question),
        )
    expected_scores = {"STR": 20, "INT": 3, "WIS": 3, "DEX": 3, "CON": 13, "CHA": 3}
    assert new_character.sheet.scores == expected_scores
    assert harness.get_stats(harness.add_character(new_character)).max_hp == 8
    assert new_character.gear == [build_money_stack(9_000)]


def assert_character_is_valid(stats):
    sheet = stats.sheet
    assert all(3 <= score <= 20 for score in sheet.scores.values())
    assert stats.max_hp >= 1
    assert len(sheet.hit_dice) == stats.hd
    assert not (sheet.race == "Rackni" and "Mercenary" in sheet.careers)
    assert not (sheet.race == "Lur" and "Trooper" in sheet.careers)
    assert not (sheet.race == "Synthetic" and (sheet.is_zealot or sheet.pilot_type == "True"))
    assert not (sheet.is_psychic and (sheet.race == "Synthetic" or sheet.pilot_type == "Free"))
    assert not (sheet.is_zealot and stats.get_level("Trooper") > 6)
    power_counts = get_level_entry(POWER_COUNTS, stats.highest_level) if sheet.is_psychic else ()
    power_ranks = Counter(POWERS[name].rank for name in sheet.powers)
    assert power_ranks == Counter(dict(enumerate(power_counts, 1)))
    skill_counts = get_extended_counts(
        CLASSES["Hunter"].skill_counts, stats.get_level("Hunter") or 1
    )
    assert Counter(sheet.skills.values()) == Counter(dict(enumerate(skill_counts, 1)))


def test_random_characters_are_valid_and_their_sheets_fit_in_one_message():
    random = Random(1)
    game = Troopers(RulesContext(create_seeded_roller(1)))

    def choose_answer(question):
        """Return the default option two times in three, and otherwise any option."""
        option_count = random.choice([1, 1, len(question.options)])
        return random.choice(question.options[:option_count]).label

    for index in range(2_000):
        new_character = run_with_defaults(game.create_character(None), choose_answer)
        character = new_character.build_character(Profile(name="Ann"))
        stats = game.get_stats(character)
        sheet = character.sheet
        assert not get_overload(stats)
        character.gear.add_stack(build_money_stack(12_000))
        level_count = random.choice([0, 1, 3]) if index % 20 else 25
        for _ in range(level_count):
            career = sheet.careers[sheet.advancing_class]
            required_xp = CLASSES[sheet.advancing_class].get_required_xp(career.level + 1)
            career.xp = max(career.xp, required_xp)
            if sheet.is_zealot and len(sheet.careers) > 3:
                break  # a Zealot at the Trooper limit may have no class left to take
            run_with_defaults(game.level_up(character), choose_answer)

        assert_character_is_valid(stats)
        assert get_utf16_length(format_sheet_view(game.build_sheet_view(character))) <= 2_000


def get_question(harness, class_name, key, answers):
    """Return the question `key` of creation. `answers` overrides the defaults before it."""
    wizard = harness.game.create_character(class_name)
    question = next(wizard)
    while question.key != key:
        question = wizard.send(answers.get(question.key) or get_default_answer(question))
    return question


@pytest.mark.parametrize(
    ("class_name", "key", "expected_races"),
    [
        ("Pilot", "race", []),
        ("Diplomat", "race", []),
        ("Agent", "race", ["Human"]),
        ("Mercenary", "zealot", ["Human", "Zassarian"]),
    ],
)
def test_race_options_promise_martial_arts_only_to_a_class_that_has_it(
    harness, class_name, key, expected_races
):
    question = get_question(harness, class_name, key, {"scores": "Hero", "race": "Zealot…"})
    races = [option.label for option in question.options if "Martial Arts" in option.description]
    assert races == expected_races


def test_pilot_is_the_last_class_offered_to_a_lur(harness):
    question = get_question(harness, None, "class", {"scores": "Hero", "race": "Lur"})
    assert question.options[-1].label == "Pilot"
    assert "Rare for a Lur" in question.options[-1].description


@asserts_effect_of("Lur at home")
@pytest.mark.parametrize(
    ("dex_faces", "expected_dex_abroad"), [((1, 1, 1), 3), ((1, 1, 2), 3), ((3, 3, 3), 5)]
)
def test_lur_at_home_has_the_rolled_dex(harness, dex_faces, expected_dex_abroad):
    answers = {"race": "Lur", "class": "Hunter"}
    with harness.expect_dice(*[3] * 9, *dex_faces, *[3] * 10):
        new_character = run_with_defaults(
            harness.game.create_character(None),
            lambda question: answers.get(question.key) or get_default_answer(question),
        )
    stats = harness.get_stats(harness.add_character(new_character))
    assert stats.get_score("DEX") == expected_dex_abroad
    harness.set_house_rule("Where the Lur are", "At home")
    assert stats.get_score("DEX") == sum(dex_faces)


def test_dice_choose_the_set_the_race_and_the_second_attribute(harness):
    with harness.expect_dice(3, 3, 2, 5, 3, 3, 3):
        sheet = run_with_defaults(harness.game.create_character("Mercenary")).sheet
    assert sheet.race == "Zassarian"
    assert sheet.scores == {"STR": 18 - 2, "CON": 16, "DEX": 14 + 2, "WIS": 12, "INT": 9, "CHA": 6}


@pytest.mark.parametrize("class_name", [None, *CLASSES])
def test_quick_characters_vary_and_have_a_gun_with_no_penalty(class_name):
    game = Troopers(RulesContext(create_seeded_roller(1)))
    sheets = []
    for _ in range(30):
        new_character = run_with_defaults(game.create_character(class_name))
        stats = game.get_stats(new_character.build_character(Profile(name="Ann")))
        weapon = get_default_weapon(stats)
        assert weapon.ranges
        assert not {"load", "heavy gear"} & {name for _, name in list_hit_modifiers(stats, weapon)}
        assert not (stats.sheet.race == "Lur" and stats.get_level("Pilot"))
        sheets.append(stats.sheet)
    assert len({sheet.race for sheet in sheets}) >= 4
    assert len({tuple(sheet.scores.values()) for sheet in sheets}) >= 10
