"""Runs a module as `__main__`, with discord.py connected to the fake Discord on loopback.

Usage: python -m tests.e2e.launcher PORT MODULE [ARGUMENT ...]
"""

import os
import runpy
import sys

import discord
import yarl

import rules.dice
from rules.dice.rng import create_seeded_roller
from tests.e2e.protocol import API_PATH, GATEWAY_PATH

DICE_SEED_VARIABLE = "E2E_DICE_SEED"
"""The environment variable that seeds the bot's dice, unless it is empty."""


async def skip_identify_delay(_client, _shard_id, *, initial):
    """Replace discord.py's five-second delay between sessions, which the fake does not need."""


if __name__ == "__main__":
    _, port, module_name, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}{API_PATH}"
    gateway_url = yarl.URL(f"ws://127.0.0.1:{port}{GATEWAY_PATH}")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway_url
    discord.Client.before_identify_hook = skip_identify_delay
    if seed := os.environ.get(DICE_SEED_VARIABLE):
        rules.dice.roll_system_dice = create_seeded_roller(int(seed))
    sys.argv = [module_name, *arguments]
    runpy.run_module(module_name, run_name="__main__", alter_sys=True)
