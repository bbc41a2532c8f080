"""Measures the CPU time of each parser on the inputs that the tests fuzz it with."""

import time
from itertools import islice
from random import Random
from statistics import median

from benchmarks.harness import MILLISECONDS_PER_SECOND
from tests.bot.fuzzing import CASE_GENERATORS, is_accepted

CASE_COUNT = 3_000
TITLE = f"The CPU time of each parser on {CASE_COUNT:,} fuzzed inputs"
COLUMNS = ("Input", "Accepted", "Median ms", "Maximum ms")


def run_benchmark():
    for input_name, generate_cases in CASE_GENERATORS.items():
        durations = []
        accepted_count = 0
        for case in islice(generate_cases(Random(2)), CASE_COUNT):
            start_time = time.process_time()
            if is_accepted(case):
                accepted_count += 1
            durations.append(time.process_time() - start_time)
        yield (
            input_name,
            str(accepted_count),
            f"{median(durations) * MILLISECONDS_PER_SECOND:.2f}",
            f"{max(durations) * MILLISECONDS_PER_SECOND:.0f}",
        )
