"""Fixtures for the property tests."""

import logging

import pytest

from rules.core import forecast
from tests.properties.harness import DispatchHarness

pytest.register_assert_rewrite("tests.properties.invariants")


@pytest.fixture
def create_harness(tmp_path, monkeypatch, caplog):
    """Return an async factory of harnesses, which takes a seed. A logged error fails the test."""
    monkeypatch.setattr(forecast, "MAX_TRIAL_COUNT", 2)
    harnesses = []

    async def create_seeded_harness(seed=1):
        harness = DispatchHarness(tmp_path / f"{len(harnesses)}.db", seed)
        harnesses.append(harness)
        await harness.load_commands()
        return harness

    yield create_seeded_harness
    for harness in harnesses:
        harness.session.db.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
