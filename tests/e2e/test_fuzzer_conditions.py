"""Under each of Discord's adverse conditions, an interaction gets one truthful answer."""

import asyncio

import discord
import pytest

from tests.e2e import payloads
from tests.e2e.fake_discord import RESPONSE_TIMEOUT_SECONDS, FakeDiscord
from tests.e2e.fuzzer import CommandFuzzer
from tests.e2e.protocol import RESPONSE_DEADLINE_SECONDS, InteractionType
from tests.support.command_tree import COMMANDS

GUILD_WITHOUT_BOT_ID = 999
SKIPPED_COMMANDS = {"/combat forecast"}
USER_INSTALL_COMMANDS = [
    name for name, command in COMMANDS.items() if (command.parent or command).allowed_installs
]


class VerifyingDiscord(FakeDiscord):
    """Checks the answer to each interaction against what the bot has stored."""

    is_first_attempt_expired = False
    """Whether each interaction first arrives expired, and is then repeated by its user."""
    is_thread_archived_after_use = False
    failure_notice_count = 0

    def count_journal_entries(self):
        [(entry_count,)] = self.bot.execute_sql("SELECT count(*) FROM journal")
        return entry_count

    async def send_interaction(self, event):
        if event["type"] == InteractionType.AUTOCOMPLETE:
            return await super().send_interaction(event)
        initial_entry_count = self.count_journal_entries()
        if self.is_first_attempt_expired:
            expired_exchange = self.expire_event(event)
            await self.dispatch_event("INTERACTION_CREATE", expired_exchange.event)
            await asyncio.wait_for(expired_exchange.answer_event.wait(), RESPONSE_TIMEOUT_SECONDS)
            assert self.count_journal_entries() == initial_entry_count, event["data"]

        exchange = await super().send_interaction(event)
        self.channel.is_archived = self.is_thread_archived_after_use
        assert not exchange.is_expired, event["data"]
        texts = list(map(payloads.get_text, exchange.answers))
        assert texts or exchange.modal, event["data"]
        assert not any("went wrong at my end" in text for text in texts), event["data"]
        notices = [text for text in texts if "Your command" in text]
        assert len(notices) <= 1, notices
        self.failure_notice_count += len(notices)
        if notices and self.count_journal_entries() > initial_entry_count:
            assert "was saved" in notices[0], event["data"]
        return exchange


@pytest.fixture
def fake_discord_type():
    return VerifyingDiscord


def use_private_channel(fake_discord):
    fake_discord.channel.app_permissions = discord.Permissions.none()


def use_guild_without_bot_user(fake_discord):
    fake_discord.guild_id = GUILD_WITHOUT_BOT_ID


def use_archived_thread(fake_discord):
    fake_discord.channel.type = discord.ChannelType.public_thread
    fake_discord.channel.parent_id = payloads.CHANNEL_ID - 1
    fake_discord.is_thread_archived_after_use = True


def use_automod(fake_discord):
    fake_discord.api.automod_keywords = ["Hero 3", "Rope", "d6"]


def use_slow_uplink_and_expired_attempts(fake_discord):
    fake_discord.api.upload_seconds = RESPONSE_DEADLINE_SECONDS + 1
    fake_discord.is_first_attempt_expired = True


@pytest.mark.parametrize(
    "apply_condition",
    [
        use_private_channel,
        use_guild_without_bot_user,
        use_archived_thread,
        use_automod,
        use_slow_uplink_and_expired_attempts,
    ],
)
async def test_every_command_gets_one_truthful_answer(fake_discord, apply_condition):
    await fake_discord.start_bot()
    apply_condition(fake_discord)
    seed = apply_condition.__name__
    fuzzer = CommandFuzzer(fake_discord, "troopers", seed, skipped_commands=SKIPPED_COMMANDS)
    await fuzzer.run_iterations(1)

    assert fake_discord.count_journal_entries() > len(USER_INSTALL_COMMANDS)
    assert bool(fake_discord.failure_notice_count) == (apply_condition is use_automod)


async def test_user_install_gets_truthful_answers_and_starts_no_campaign(fake_discord):
    await fake_discord.start_bot()
    use_guild_without_bot_user(fake_discord)
    fake_discord.is_user_install = True
    await CommandFuzzer(fake_discord, "troopers").fuzz_commands(USER_INSTALL_COMMANDS * 5)

    assert not fake_discord.bot.execute_sql("SELECT * FROM records WHERE subject = 'campaign/'")
    assert not fake_discord.api.rejected_requests
