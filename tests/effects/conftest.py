"""The fixtures of the effect tests, and the hook that checks `@covers`."""

import pytest

from tests.effects.effect_session import create_session
from tests.effects.handler_coverage import assert_handlers_completed, completed_handlers
from tests.support.simcord_harness import campaign, guild

__all__ = ["campaign", "guild"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Check the test's `covers` declaration. Handlers that its fixtures ran do not count."""
    completed_handlers.clear()
    result = yield
    assert_handlers_completed(item.function)
    return result


@pytest.fixture
def game():
    """The key of the game that `session` plays. A module overrides it."""
    return "troopers"


@pytest.fixture
def session(game):
    session = create_session(game)
    yield session
    session.db.close()
