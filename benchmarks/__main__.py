"""Run the named benchmarks, and print a table for each."""

import argparse
import importlib

from rich.console import Console
from rich.table import Table

DEFAULT_BENCHMARKS = ("dice", "forecasts", "traveller", "commands")
SLOW_BENCHMARKS = ("all_commands", "fuzz", "isolation", "soak")
"""These take minutes, and run only when named."""
CONSOLE_WIDTH = 150


def parse_benchmark_names():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        choices=DEFAULT_BENCHMARKS + SLOW_BENCHMARKS,
        help=f"default: {' '.join(DEFAULT_BENCHMARKS)}",
    )
    return parser.parse_args().names or DEFAULT_BENCHMARKS


def print_benchmark(name):
    benchmark = importlib.import_module(f"benchmarks.{name}")
    table = Table(*benchmark.COLUMNS, title=benchmark.TITLE)
    for row in benchmark.run_benchmark():
        table.add_row(*row)
    Console(width=CONSOLE_WIDTH, markup=False).print(table)


if __name__ == "__main__":
    for benchmark_name in parse_benchmark_names():
        print_benchmark(benchmark_name)
