"""Selects Colonial Troopers for the shared `harness` fixture."""

import pytest

from rules.troopers import Troopers


@pytest.fixture
def game_type():
    return Troopers
