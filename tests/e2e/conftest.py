"""The fixtures of the end-to-end tests, which run the bot in a subprocess."""

import pytest

from tests.e2e.fake_discord import FakeDiscord
from tests.support.command_session import ANN, BOB, GM


@pytest.fixture
def fake_discord_type():
    return FakeDiscord


@pytest.fixture
async def fake_discord(request, tmp_path, fake_discord_type):
    """A `FakeDiscord` whose bot is not started. An invalid request or a traceback is an error."""
    async with fake_discord_type(tmp_path) as fake_discord:
        yield fake_discord
    assert not fake_discord.api.violations
    if "allow_traceback" not in request.fixturenames:
        fake_discord.bot.assert_no_traceback()


@pytest.fixture
def allow_traceback():
    """Lets the bot log a traceback in a test that uses this fixture."""


@pytest.fixture
async def session(fake_discord):
    """`fake_discord` with a running bot, and a campaign in which Ann and Bob have characters."""
    await fake_discord.start_bot()
    await fake_discord.run_command(GM, "/campaign start", name="Weyn")
    for user_id, name, concept in (ANN, "Ann", "Diplomat"), (BOB, "Bob", "Pilot"):
        await fake_discord.run_command(
            user_id, "/character create", name=name, concept=concept, quick=True
        )
    return fake_discord
