"""Experience and levels."""

import pytest

from rules.core.wizard import run_with_defaults
from rules.errors import UserError
from tests.rules.vitality.factories import create_marine
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import render_result


def run_level_up(game, character, answers):
    return run_with_defaults(game.level_up(character), lambda _: answers)


def test_level_up_requires_xp_and_stores_only_valid_answers(game, marine):
    answers = ["27", "+4 17", "+5 +3 +1", "12 14 14 16 10 8", "Gunnery +6"]
    game.award_xp([marine], 2_999)
    with pytest.raises(UserError, match="5,999/6,000"):
        run_level_up(game, marine, answers)

    game.award_xp([marine], 1)
    game.apply_damage(marine, 4, None)
    original_sheet = marine.sheet.model_copy(deep=True)
    for invalid_answers in ["20", *answers[1:]], [*answers[:4], "Gunnery"]:
        with pytest.raises(UserError):
            run_level_up(game, marine, invalid_answers)
        assert marine.sheet == original_sheet

    text = render_result(run_level_up(game, marine, answers))
    stats = game.get_stats(marine)
    assert "Maximum vitality 20 → 27" in text
    assert "Gunnery 5 → 6" in text
    assert marine.sheet.level == 4
    assert marine.sheet.ac == 17
    assert (stats.vitality, stats.wounds) == (23, 14)
    assert not game.can_level_up(marine)


@asserts_effect_of("Levels")
def test_accepted_proposals_follow_the_fighter_progression(harness, game):
    soldier = harness.create_foe("Soldier 1", role="player")
    sheet = soldier.sheet
    game.award_xp([soldier], 15_000)
    for _ in range(5):
        run_with_defaults(game.level_up(soldier))
    assert (sheet.level, sheet.max_vitality, sheet.base_attack_bonus) == (6, 49, 6)
    assert (sheet.scores["DEX"], sheet.ac) == (16, 17)  # raised at level 4
    assert sheet.saves == {"Fortitude": 7, "Reflex": 5, "Will": 2}
    assert (sheet.skills["Gunnery"], sheet.skills["Heal"]) == (9, 4)


def test_proposal_continues_the_progression_of_an_entered_sheet(harness, game):
    """The sheet is a level 4 wizard's: d4, half attack bonus and a good Will save."""
    scientist = create_marine(
        harness,
        level="4",
        xp="10000",
        vitality="15",
        attack="+2",
        saves="+2 +3 +4",
        skills="Search +10",
    )
    question = next(game.level_up(scientist))
    assert [field.value for field in question.fields] == [
        "19",
        "Attack +2, AC 16",
        "+2 +3 +4",
        "12 14 13 16 10 8",
        "Search +11",
    ]
    assert scientist.sheet.max_vitality == 15
