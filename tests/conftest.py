"""The Hypothesis profile, and the fixtures that stop every test from connecting to Discord."""

import socket

import discord
import pytest
import yarl
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def _closed_port():
    """A loopback port that accepts no connection. It stays bound, so no other process gets it."""
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        _, port = bound_socket.getsockname()
        yield port


@pytest.fixture(autouse=True)
def _block_discord_connections(monkeypatch, _closed_port):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{_closed_port}/api/v10")
    gateway_url = yarl.URL(f"ws://127.0.0.1:{_closed_port}/gw")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway_url)
