"""Experience points and gaining levels."""

from collections import Counter

import pytest

from rules.core.character import Effect
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.wizard import get_default_answer, run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.troopers import Troopers
from rules.troopers.sheet import Career
from rules.troopers.suit import get_slot_counts
from rules.troopers.tables import POWERS
from tests.rules.troopers.factories import create_character, create_stats
from tests.support.rules_harness import render_lines, render_result


def create_character_with_xp(harness, classes, xp, **fields):
    character = create_character(harness, classes, **fields)
    character.sheet.careers[character.sheet.advancing_class].xp = xp
    return character


def run_level_up(harness, character, faces=(), answers=None):
    """Gain a level and return its text. `answers` overrides the defaults, by question key."""

    def get_answer(question):
        return (answers or {}).get(question.key) or get_default_answer(question)

    with harness.expect_dice(*faces):
        return render_result(run_with_defaults(harness.game.level_up(character), get_answer))


@pytest.mark.parametrize(
    ("wisdom", "strength", "expected_xp"), [(18, 18, 1200), (13, 10, 1050), (3, 3, 700)]
)
def test_xp_bonus_is_5_percent_per_point_up_to_20(harness, wisdom, strength, expected_xp):
    mercenary = create_character(harness, "Mercenary 1", WIS=wisdom, STR=strength)
    harness.game.award_xp([mercenary], 1000)
    assert mercenary.sheet.careers["Mercenary"].xp == expected_xp


def test_level_up_requires_the_xp(harness):
    with pytest.raises(UserError, match="needs 1 more XP"):
        run_level_up(harness, create_character_with_xp(harness, "Trooper 2", 4_999))


def test_trooper_level_rolls_a_hit_die_and_a_call_back(harness):
    trooper = create_character_with_xp(harness, "Trooper 2", 5_000, CON=13)
    text = run_level_up(harness, trooper, faces=(6, 10))
    assert "Trooper 3, Corporal" in text
    assert "Called back" in text
    assert harness.get_stats(trooper).max_hp == 27


def test_new_class_costs_the_xp_of_the_earned_level_and_a_suit_costs_12000(harness):
    diplomat = create_character_with_xp(harness, "Diplomat 1", 1_100)
    diplomat.gear.add_stack(build_money_stack(12_500))
    run_level_up(harness, diplomat, faces=(5,), answers={"class": "Trooper 1"})
    assert diplomat.sheet.careers == {
        "Diplomat": Career(level=1, xp=100),
        "Trooper": Career(level=1, xp=0),
    }
    assert diplomat.gear.credits == 500


def test_late_awakening_has_the_hp_cost_and_powers_of_the_current_level(harness):
    agent = create_character_with_xp(harness, "Agent 4", 12_000)
    run_level_up(harness, agent, faces=(6,), answers={"awaken": "Awaken"})
    assert harness.get_stats(agent).max_hp == 20 + 6 - 4
    assert [POWERS[name].rank for name in agent.sheet.powers] == [1, 1, 2, 2, 3]


def test_trooper_option_is_explained_when_the_suit_is_unaffordable(harness):
    question = next(harness.game.level_up(create_character_with_xp(harness, "Diplomat 1", 1_000)))
    assert "Trooper 1" not in [option.label for option in question.options]
    assert "12,000 Cr" in render_lines(question.history)


def test_xp_of_a_new_class_buys_a_level_of_an_old_one_at_its_full_cost(harness):
    character = create_character_with_xp(harness, "Diplomat 1, Mercenary 1", 2_000)
    character.sheet.careers["Diplomat"].xp = 100
    run_level_up(harness, character, faces=(5,), answers={"class": "Diplomat 2"})
    assert character.sheet.careers == {
        "Diplomat": Career(level=2, xp=1_000),
        "Mercenary": Career(level=1, xp=1_100),
    }


def test_cheap_level_does_not_buy_an_expensive_one(harness):
    character = create_character_with_xp(harness, "Trooper 1, Diplomat 1", 2_499)
    question = next(harness.game.level_up(character))
    assert "Trooper 2" not in [option.label for option in question.options]


@pytest.mark.parametrize(
    ("level", "expected_counts"),
    [(10, (5, 5, 4, 3, 3)), (11, (5, 5, 4, 3, 3)), (12, (6, 5, 4, 3, 3)), (30, (7, 7, 6, 5, 5))],
)
def test_every_second_level_past_10_adds_a_slot(harness, level, expected_counts):
    assert get_slot_counts(create_stats(harness, f"Trooper {level}")) == expected_counts


def test_hunter_30_has_10_more_skills_than_at_level_10():
    _, hunter = Troopers(RulesContext(create_seeded_roller(1))).create_foe("Hunter 30")
    assert Counter(hunter.sheet.skills.values()) == dict.fromkeys(range(1, 6), 5)


@pytest.mark.parametrize(
    ("changes", "expected_xp"),
    [
        ({"effects": [Effect(name="Stunned", rounds=1, is_helpless=True)]}, 500),
        ({"nonlethal": 40}, 500),
        ({"lethal": 40, "is_dead": True}, 1_000),
    ],
)
def test_briefly_disabled_foe_is_worth_half_its_xp(harness, changes, expected_xp):
    foe = harness.create_foe("Bug-Eyed Monster HP 40")
    for field_name, value in changes.items():
        setattr(foe.sheet, field_name, value)
    defeat_type = harness.get_stats(foe).get_health().defeat_type
    assert harness.game.get_xp_value(foe, defeat_type) == expected_xp
    assert harness.game.get_xp_value(foe, "won over") == 1_000
