"""Selects Blaster! for the shared `harness` fixture."""

import pytest

from rules.blaster import Blaster


@pytest.fixture
def game_type():
    return Blaster
