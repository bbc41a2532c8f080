"""Measures one guild's latency while a user in another sends maximal loads. It needs Linux."""

from benchmarks.isolation.measurement import COLUMNS, TITLE, run_benchmark

__all__ = ["COLUMNS", "TITLE", "run_benchmark"]
