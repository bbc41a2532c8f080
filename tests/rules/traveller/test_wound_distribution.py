"""The distribution of wound dice over Str, Dex and End."""

from itertools import combinations_with_replacement, product

import pytest

from rules.traveller.wound_distribution import subtract_dice
from tests.rules.traveller.factories import create_player, list_physical_scores


@pytest.mark.parametrize(
    ("upp", "faces", "expected_scores"),
    [("751777", [4, 3, 3], [1, 1, 1]), ("333777", [1, 3, 3], [0, 1, 1])],
)
def test_hit_after_first_blood_leaves_the_fewest_zeros(harness, upp, faces, expected_scores):
    ann = create_player(harness, "777777 Rifle")
    bob = create_player(harness, upp, "Bob")
    bob.sheet.wounds_before_combat = {}
    harness.resolve_attack(ann, bob, faces=[6, 6, *faces])
    assert list_physical_scores(harness, bob) == expected_scores


def has_nonzero_distribution(scores, faces):
    for indexes in product(range(3), repeat=len(faces)):
        remaining_scores = list(scores)
        for index, face in zip(indexes, faces, strict=True):
            remaining_scores[index] -= face
        if min(remaining_scores) > 0:
            return True
    return False


def test_score_reaches_0_only_if_an_exhaustive_search_finds_no_alternative():
    for scores in combinations_with_replacement((1, 3, 4, 5, 7), 3):
        for faces in combinations_with_replacement(range(1, 7), 3):
            new_scores = subtract_dice(scores, faces)
            assert sum(new_scores) == max(0, sum(scores) - sum(faces))
            assert (min(new_scores) > 0) == has_nonzero_distribution(scores, faces)
