"""Measures the CPU time to parse, roll and format dice notation, here and in the d20 package."""

import itertools
import time
from statistics import geometric_mean
from typing import NamedTuple

import d20

from benchmarks.harness import MICROSECONDS_PER_SECOND
from rules.dice import roll_notation

TITLE = "Dice: parse, roll and format, compared with the d20 package"
COLUMNS = ("Notation", "Repeated", "Skillthrow µs", "d20 µs", "Ratio")
NOTATIONS = [
    "1d20", "1d20+5", "2d6+1", "4d6kh3", "2d20kl1+7", "3d6e6", "8d6mi2", "2d6ro<3+4",
    "(1d8+4)*2+3d6", "1d6 [fire] + 2d8 [cold]", "1d100>=35", "20d10", "100d6", "200d20", "300d6e6",
    "500d100kh250", "500d6rr1", "1000d6", "1000d1000",
]  # fmt: skip
BATCH_COUNT = 5
MIN_BATCH_SIZE = 3
TARGET_BATCH_MICROSECONDS = 20_000

_unique_numbers = itertools.count(1)


class Comparison(NamedTuple):
    skillthrow_microseconds: float
    d20_microseconds: float

    @property
    def speedup(self):
        return self.d20_microseconds / self.skillthrow_microseconds


def measure_mean_microseconds(roll, notations):
    start_time = time.process_time()
    for notation in notations:
        str(roll(notation))
    return (time.process_time() - start_time) / len(notations) * MICROSECONDS_PER_SECOND


def build_batch(notation, batch_size, *, is_repeated):
    """Return copies of `notation`. Unless `is_repeated`, each is unique, so it misses any cache."""
    if is_repeated:
        return [notation] * batch_size
    return [f"{next(_unique_numbers)}+{notation}" for _ in range(batch_size)]


def compare_libraries(notation, *, is_repeated):
    """Return each library's best batch. They alternate, so the machine's load affects both."""
    estimated_microseconds = measure_mean_microseconds(d20.roll, [notation] * MIN_BATCH_SIZE)
    batch_size = max(MIN_BATCH_SIZE, int(TARGET_BATCH_MICROSECONDS / estimated_microseconds))
    skillthrow_times = []
    d20_times = []
    for _ in range(BATCH_COUNT):
        batch = build_batch(notation, batch_size, is_repeated=is_repeated)
        skillthrow_times.append(measure_mean_microseconds(roll_notation, batch))
        d20_times.append(measure_mean_microseconds(d20.roll, batch))
    return Comparison(min(skillthrow_times), min(d20_times))


def run_benchmark():
    speedups = []
    for notation, is_repeated in itertools.product(NOTATIONS, (True, False)):
        comparison = compare_libraries(notation, is_repeated=is_repeated)
        speedups.append(comparison.speedup)
        yield (
            notation,
            "yes" if is_repeated else "no",
            f"{comparison.skillthrow_microseconds:.1f}",
            f"{comparison.d20_microseconds:.1f}",
            f"{comparison.speedup:.1f}×",
        )
    yield "Geometric mean", "", "", "", f"{geometric_mean(speedups):.1f}×"
    yield "Minimum", "", "", "", f"{min(speedups):.1f}×"
