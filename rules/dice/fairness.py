"""A statistical comparison of a player's rolls with fair dice."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

from rules.dice.rng import Faces

MIN_DICE_COUNT = 20

# Each is the one-tailed probability at which the verdict changes.
_UNUSUAL_PROBABILITY = 0.15
_VERY_UNUSUAL_PROBABILITY = 0.025
_REMARKABLE_PROBABILITY = 0.001


@dataclass(frozen=True, slots=True)
class FairnessReport:
    """How high or low `faces` are, relative to the same dice rolled fairly."""

    faces: Faces

    @classmethod
    def from_rolls(cls, rolls: Iterable[Faces]) -> FairnessReport:
        """Return the report on all of `rolls`, without one-sided dice, which have no variance."""
        merged_faces: Faces = {}
        for roll in rolls:
            for sides, faces in roll.items():
                if sides > 1:
                    merged_faces.setdefault(sides, []).extend(faces)
        return cls(merged_faces)

    @property
    def dice_count(self) -> int:
        return sum(map(len, self.faces.values()))

    @property
    def percentile(self) -> float:
        """The fraction of fair samples that are lower. Dice of every size have equal weight."""
        z_score_sum = sum(_sum_z_scores(sides, faces) for sides, faces in self.faces.items())
        return NormalDist().cdf(z_score_sum / self.dice_count**0.5)

    @property
    def verdict(self) -> str:
        """The conclusion, as one sentence for the player."""
        if self.dice_count < MIN_DICE_COUNT:
            return f"Too few dice to judge: it takes {MIN_DICE_COUNT}."
        percentile = self.percentile
        direction = "high" if percentile > 0.5 else "low"
        tail_probability = min(percentile, 1 - percentile)
        if tail_probability > _UNUSUAL_PROBABILITY:
            return "About average: just what fair dice do."
        if tail_probability < _REMARKABLE_PROBABILITY:
            return f"Remarkably {direction}: fair dice do this for fewer than 1 player in 1,000."
        degree = "A little" if tail_probability > _VERY_UNUSUAL_PROBABILITY else "Very"
        return (
            f"{degree} {direction}: fair dice run this {direction} "
            f"for 1 player in {round(1 / tail_probability)}."
        )


def _sum_z_scores(sides: int, faces: list[int]) -> float:
    """Return the sum of the standard scores of `faces`, which are uniform from 1 to `sides`."""
    expected_sum = len(faces) * (sides + 1) / 2
    standard_deviation: float = ((sides**2 - 1) / 12) ** 0.5
    return (sum(faces) - expected_sum) / standard_deviation
