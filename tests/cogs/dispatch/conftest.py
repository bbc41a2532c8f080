"""Fixtures for the tests of approval requests."""

import pytest


@pytest.fixture
async def purge_kit(campaign):
    """Give Vasquez a Purge Kit, an item that can harm the patient."""
    await campaign.gm.run_command("/gear buy", item="Purge Kit", price="0", character="Vasquez")
