"""The fixtures of the Vitality d20 tests."""

import pytest

from rules.vitality import Vitality
from tests.rules.vitality.factories import create_marine, create_monster


@pytest.fixture
def game_type():
    return Vitality


@pytest.fixture
def game(harness):
    return harness.game


@pytest.fixture
def marine(harness):
    return create_marine(harness)


@pytest.fixture
def monster(harness):
    return create_monster(harness)
