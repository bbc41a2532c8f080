"""Recovery through rest and first aid."""

from rules.core.health import Condition
from tests.rules.traveller.factories import create_player, list_physical_scores
from tests.support.rules_harness import render_lines


def test_unconscious_character_wakes_halfway_healed_after_ten_minutes(harness):
    game = harness.game
    ann = create_player(harness, "789777")
    game.apply_damage(ann, 7, "Str")
    game.apply_damage(ann, 3, "Dex")
    game.apply_rest(ann, days=0, minutes=9)
    assert list_physical_scores(harness, ann) == [0, 5, 9]
    game.apply_rest(ann, days=0, minutes=1)
    assert list_physical_scores(harness, ann) == [3, 6, 9]
    game.apply_rest(ann, days=3, minutes=0)
    assert list_physical_scores(harness, ann) == [7, 8, 9]


def test_seriously_wounded_character_wakes_unhealed_and_needs_medical_3(harness):
    game = harness.game
    ann = create_player(harness, "789777")
    game.apply_damage(ann, 7, "Str")
    game.apply_damage(ann, 8, "Dex")
    game.apply_rest(ann, days=0, minutes=179)
    assert game.get_health(ann).condition is Condition.SERIOUSLY_WOUNDED
    game.apply_rest(ann, days=3, minutes=0)
    assert list_physical_scores(harness, ann) == [1, 1, 9]

    medic = create_player(harness, "777777 Medical-2", "Bob")
    assert "Medical-3" in render_lines([game.give_first_aid(ann, [medic])])
    doctor = create_player(harness, "777777 Medical-3", "Cat")
    game.give_first_aid(ann, [doctor])
    assert list_physical_scores(harness, ann) == [7, 8, 9]
