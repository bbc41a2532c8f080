"""Measures the elapsed time of Colonial Troopers forecasts, split between workers as in the bot."""

import asyncio
import time
from typing import NamedTuple

from bot.worker_pool import WorkerPool
from rules.core.character import Profile
from rules.core.combat_state import CombatState
from rules.core.context import RulesContext
from rules.core.forecast import MAX_TRIAL_COUNT, Scenario, run_forecast
from rules.core.turn_order import Combat
from rules.dice.rng import create_seeded_roller
from rules.troopers import Troopers


class Encounter(NamedTuple):
    party_level: int
    foe_count: int
    foe_name: str


TITLE = f"Forecasts: up to {MAX_TRIAL_COUNT:,} simulated combats on two workers"
COLUMNS = ("Encounter", "Median rounds", "Seconds")
PARTY_CLASSES = ("Mercenary", "Trooper", "Hunter", "Pilot")
ENCOUNTERS = [
    Encounter(party_level=1, foe_count=8, foe_name="Gangboy"),
    Encounter(party_level=1, foe_count=8, foe_name="Bug"),
    Encounter(party_level=3, foe_count=8, foe_name="Angry Native"),
    Encounter(party_level=6, foe_count=8, foe_name="Freeborn"),
    Encounter(party_level=3, foe_count=30, foe_name="Gangboy"),
]
WORKER_SEEDS = (1, 2)
JOB_TIMEOUT_SECONDS = 60


def create_characters(game, descriptions, role):
    return [
        new_character.build_character(Profile(name=name, role=role))
        for name, new_character in map(game.create_foe, descriptions)
    ]


def build_scenario(encounter):
    game = Troopers(RulesContext(create_seeded_roller(1)))
    combat = Combat(game, CombatState(id=1), [])
    party_descriptions = [f"{class_name} {encounter.party_level}" for class_name in PARTY_CLASSES]
    party = create_characters(game, party_descriptions, "player")
    combat.add_combatants(party, "party", channel_id=1)
    foes = create_characters(game, [encounter.foe_name] * encounter.foe_count, "foe")
    combat.add_combatants(foes, "foes", channel_id=1)
    return Scenario.from_combat(combat)


async def run_forecast_on_workers(scenario):
    pool = WorkerPool()
    trials_per_worker = MAX_TRIAL_COUNT // len(WORKER_SEEDS)
    first_half, second_half = await asyncio.gather(
        *(
            pool.run_job(
                JOB_TIMEOUT_SECONDS,
                run_forecast,
                scenario,
                seed,
                trials_per_worker,
                len(WORKER_SEEDS),
            )
            for seed in WORKER_SEEDS
        )
    )
    return first_half + second_half


def run_benchmark():
    # The first job starts the fork server, so it is not measured.
    asyncio.run(WorkerPool().run_job(JOB_TIMEOUT_SECONDS, int))
    for encounter in ENCOUNTERS:
        scenario = build_scenario(encounter)
        start_time = time.monotonic()
        forecast = asyncio.run(run_forecast_on_workers(scenario))
        elapsed_seconds = time.monotonic() - start_time
        yield (
            f"Four characters of level {encounter.party_level} "
            f"against {encounter.foe_count} × {encounter.foe_name}",
            str(forecast.median_round_count),
            f"{elapsed_seconds:.2f}",
        )
