"""The benchmarks of docs/benchmarks.md. Each result is a time, or a ratio within one run.

A benchmark is a module with a `TITLE`, its `COLUMNS` and a `run_benchmark` that returns the rows.
"""
