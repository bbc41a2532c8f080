"""Moves, which must not depend on the order of a round's commands."""

import pytest

from rules.traveller.movement import get_range, move_combatant
from tests.rules.traveller.factories import create_player


def start_duel(harness, opening_range):
    harness.set_house_rule("Fights open at", opening_range)
    ann = create_player(harness, "777777 Rifle")
    foe = harness.create_foe("777777 Rifle", "Thug")
    harness.start_combat([ann], [foe])
    return ann, foe


def apply_move(harness, character, *, is_closing):
    move_combatant(harness.combat, harness.combat.find_combatant(character), is_closing=is_closing)


@pytest.mark.parametrize("is_player_first", [True, False])
@pytest.mark.parametrize(
    ("opening_range", "is_player_closing", "is_foe_closing", "expected_range"),
    [
        ("short", True, True, "close"),
        ("medium", True, True, "close"),
        ("short", True, False, "short"),
        ("long", False, True, "long"),
        ("close", False, False, "medium"),
        ("long", False, False, "very long"),
    ],
)
def test_moves_give_the_same_range_in_either_order(
    harness, is_player_first, opening_range, is_player_closing, is_foe_closing, expected_range
):
    ann, foe = start_duel(harness, opening_range)
    moves = [(ann, is_player_closing), (foe, is_foe_closing)]
    for character, is_closing in moves if is_player_first else reversed(moves):
        apply_move(harness, character, is_closing=is_closing)
    harness.end_round()
    assert get_range(ann.sheet, foe.sheet).label == expected_range
    assert get_range(foe.sheet, ann.sheet).label == expected_range


def test_targets_move_does_not_change_the_range_of_this_rounds_attack(harness):
    ann, foe = start_duel(harness, "long")
    apply_move(harness, foe, is_closing=True)
    assert "− 1 long range" in harness.resolve_attack(ann, foe, manual_roll=2)
    assert get_range(foe.sheet, ann.sheet).label == "medium"


def test_distance_never_exceeds_very_long_range(harness):
    ann, foe = start_duel(harness, "long")
    apply_move(harness, ann, is_closing=False)
    apply_move(harness, foe, is_closing=False)
    harness.end_round()
    apply_move(harness, ann, is_closing=True)
    assert get_range(ann.sheet, foe.sheet).label == "long"


def test_move_is_relative_to_an_enemy_who_fell_in_the_same_round(harness):
    ann, foe = start_duel(harness, "long")
    harness.game.apply_damage(foe, 7, "Str")
    apply_move(harness, ann, is_closing=True)
    assert get_range(ann.sheet, foe.sheet).label == "medium"
