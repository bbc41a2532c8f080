"""Encounter Levels and gaining a level."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.blaster import Blaster
from rules.blaster.tables import SKILLS
from rules.core.character import Profile
from rules.core.context import RulesContext
from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from tests.rules.blaster.factories import (
    build_answerer,
    create_player,
)

UNIQUE_BENEFITS = {"Ship Lease", "Navcom", "Power Armour", "Military Armour", "EVA Suit"}


@settings(max_examples=60)
@given(st.integers(), st.randoms(use_true_random=False), st.integers(1, 13))
def test_random_character_is_valid_at_every_level(seed, random, final_level):
    def choose_random_answer(question):
        return random.choice(question.options).label

    game = Blaster(RulesContext(create_seeded_roller(seed)))
    new_character = run_with_defaults(game.create_character(None), choose_random_answer)
    character = new_character.build_character(Profile(name="Kay"))
    stats = game.get_stats(character)
    sheet = character.sheet
    initial_scores = list(sheet.scores.values())
    assert all(3 <= score <= 18 for score in initial_scores)
    assert all(stats.get_rank(skill) >= 1 for skill in SKILLS)
    assert bool(sheet.speciality) == (sheet.profession == "Scientist")
    stacks = character.gear.stacks.values()
    assert all(stack.quantity == 1 for stack in stacks if stack.name in UNIQUE_BENEFITS)

    for level in range(1, final_level):
        previous_ranks = {skill: stats.get_rank(skill) for skill in SKILLS}
        game.award_xp([character], 10 * level)
        run_with_defaults(game.level_up(character), choose_random_answer)
        rank_gains = sorted(stats.get_rank(skill) - previous_ranks[skill] for skill in SKILLS)
        assert rank_gains in ([1] * 7, [0] * 5 + [2, 2])
    assert stats.hp == sheet.get_score("STR") + 3 * final_level
    assert stats.remaining_reroll_count == 1 + final_level // 3
    assert sum(sheet.scores.values()) == sum(initial_scores) + final_level // 6


def test_level_up_requires_ten_times_the_level_and_discards_the_surplus(harness):
    game = harness.game
    player = create_player(harness, level=2)
    game.award_xp([player], 19)
    with pytest.raises(UserError, match="19 of the 20"):
        run_with_defaults(game.level_up(player))
    game.award_xp([player], 5)
    answerer = build_answerer(skills="+2 to two skills", first="Survival", second="Subterfuge")
    run_with_defaults(game.level_up(player), answerer)
    values = game.get_editable_fields(player)
    assert [values[skill] for skill in ("Survival", "Subterfuge", "Physical")] == ["4", "7", "2"]
    assert values["Encounter Levels"] == "0"
    assert values["Re-rolls left"] == "2"
