"""Selects Xerospace for the shared `harness` fixture."""

import pytest

from rules.xerospace import Xerospace


@pytest.fixture
def game_type():
    return Xerospace
