import pytest

from tests.support.rules_harness import RulesHarness


@pytest.fixture
def harness(game_type):
    """A harness for the `game_type` fixture, which each game's `conftest.py` defines."""
    rules_harness = RulesHarness(game_type)
    yield rules_harness
    rules_harness.assert_dice_used()
