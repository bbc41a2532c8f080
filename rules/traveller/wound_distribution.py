"""The distribution of a hit over Str, Dex and End that leaves the fewest of them at 0.

The book gives this choice to the wounded character's player. Ours: the excess of a die that takes
a score to 0 may be split between the other two.
"""

from collections.abc import Sequence
from functools import lru_cache

type PhysicalScores = tuple[int, ...]
"""The current Str, Dex and End."""


def subtract_dice(scores: PhysicalScores, faces: Sequence[int]) -> PhysicalScores:
    """Return `scores` after each of `faces` is subtracted from one of them."""
    lowest_score = min(scores)
    if lowest_score:
        sorted_faces = tuple(sorted(faces, reverse=True))
        if nonzero_scores := _find_nonzero_scores(scores, sorted_faces):
            return nonzero_scores
    # One score must reach 0. With every die on the lowest, the rest of the hit is excess.
    zeroed_scores = _subtract_at(scores, scores.index(lowest_score), lowest_score)
    return subtract_points(zeroed_scores, sum(faces) - lowest_score)


def subtract_points(scores: PhysicalScores, points: int) -> PhysicalScores:
    """Return `scores` after `points` are subtracted one at a time, each from the highest."""
    remaining_scores = list(scores)
    for _ in range(min(points, sum(scores))):
        remaining_scores[remaining_scores.index(max(remaining_scores))] -= 1
    return tuple(remaining_scores)


@lru_cache(maxsize=16_384)
def _find_nonzero_scores(scores: PhysicalScores, faces: tuple[int, ...]) -> PhysicalScores | None:
    """Return `scores` less `faces` with no score at 0, or None if every distribution has a 0.

    The depth-first search tries each face on the highest score first, which keeps them even.
    """
    if not faces:
        return scores
    if sum(faces) > sum(scores) - len(scores):
        return None
    for score in sorted(set(scores), reverse=True):
        if score > faces[0]:
            reduced_scores = _subtract_at(scores, scores.index(score), faces[0])
            if nonzero_scores := _find_nonzero_scores(reduced_scores, faces[1:]):
                return nonzero_scores
    return None


def _subtract_at(scores: PhysicalScores, index: int, points: int) -> PhysicalScores:
    return (*scores[:index], scores[index] - points, *scores[index + 1 :])
