"""Measures the CPU time of Traveller character generation."""

import time
from itertools import cycle, islice

from benchmarks.harness import MILLISECONDS_PER_SECOND
from rules.core.character import Profile
from rules.core.context import RulesContext
from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.traveller import Traveller
from rules.traveller.npc_filters import parse_filters
from rules.traveller.npc_generator import generate_npcs

TITLE = "Traveller character generation"
COLUMNS = ("Metric", "Value")
CHARACTER_COUNT = 5_400
NPC_COUNT = 20
NPC_FILTER = "Medical-3"


def measure_characters_per_second(game):
    """Return the rate of survivors. The time includes failed enlistments and deaths."""
    start_time = time.process_time()
    for career in islice(cycle(game.concepts), CHARACTER_COUNT):
        run_with_defaults(game.create_character(career)).build_character(Profile(name="Orsolya"))
    return CHARACTER_COUNT / (time.process_time() - start_time)


def measure_npc_search_seconds(game):
    start_time = time.process_time()
    generate_npcs(game.context, None, NPC_COUNT, parse_filters(NPC_FILTER))
    return time.process_time() - start_time


def run_benchmark():
    game = Traveller(RulesContext(create_seeded_roller(1)))
    yield (
        f"Complete characters, all {len(game.concepts)} careers",
        f"{measure_characters_per_second(game):,.0f} a second",
    )
    yield (
        f"{NPC_COUNT} citizens with {NPC_FILTER}",
        f"{measure_npc_search_seconds(game) * MILLISECONDS_PER_SECOND:,.0f} ms",
    )
