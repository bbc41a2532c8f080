"""No input crashes a parser or exceeds a memory bound. `benchmarks fuzz` times the same inputs."""

import tracemalloc
from itertools import islice
from random import Random

import pytest

from tests.bot.fuzzing import CASE_GENERATORS, is_accepted

CASE_COUNT = 100
MAX_ALLOCATED_BYTES = 40 * 2**20


@pytest.mark.parametrize("input_kind", CASE_GENERATORS)
def test_input_is_accepted_or_rejected_in_bounded_memory(input_kind):
    cases = list(islice(CASE_GENERATORS[input_kind](Random(1)), CASE_COUNT))
    tracemalloc.start()
    try:
        outcomes = set(map(is_accepted, cases))
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert outcomes == {True, False}
    assert peak_bytes < MAX_ALLOCATED_BYTES
