"""Selects Traveller for the `harness` fixture."""

import pytest

from rules.traveller import Traveller


@pytest.fixture
def game_type():
    return Traveller
