"""The user who sends a scenario's load."""

import asyncio

from cogs.ui.responses import SEPARATE_POST_MESSAGE
from tests.e2e.payloads import get_text
from tests.e2e.polling import wait_until

FIRST_USER_ID = 7 * 10**17
FIRST_GUILD_ID = 1_000
FIRST_CHANNEL_ID = 2_000
DEFERRED_REPLY_TIMEOUT_SECONDS = 130
CLOSING_TEXT = "Done."
"""The text of a private deferral whose reply is sent as a public followup."""


class LoadClient:
    """A new user in a new guild, so no earlier scenario has used their rate limit.

    A method that sends an interaction returns the message of its final reply, or None if the load
    made the bot miss the deadline.
    """

    def __init__(self, fake_discord, scenario_index):
        self.discord = fake_discord
        self.user_id = FIRST_USER_ID + scenario_index
        self.last_reply_text = ""
        fake_discord.waits_for_answers = False
        fake_discord.guild_id = FIRST_GUILD_ID + scenario_index
        fake_discord.channel_id = FIRST_CHANNEL_ID + scenario_index

    async def run_command(self, name, /, **options):
        exchange = await self.discord.run_command(self.user_id, name, **options)
        return await self._wait_for_reply(exchange)

    async def click_button(self, message, label):
        exchange = await self.discord.click_button(self.user_id, message, label)
        return await self._wait_for_reply(exchange)

    async def select_option(self, message, placeholder, value):
        exchange = await self.discord.select_option(self.user_id, message, placeholder, value)
        return await self._wait_for_reply(exchange)

    async def run_concurrently(self, repeat_count, name, /, **options):
        await asyncio.gather(*(self.run_command(name, **options) for _ in range(repeat_count)))

    async def start_campaign(self, game_key="troopers"):
        await self.run_command("/campaign start", name="Weyn", game=game_key)
        await self.run_command("/character create", name="Ann", quick=True)

    async def erase_data(self):
        confirmation = await self.click_button(await self.run_command("/privacy"), "Erase my data…")
        await self.click_button(confirmation, "Erase for good")
        self.assert_reply_contains("erased")

    def assert_reply_contains(self, expected_text):
        assert expected_text in self.last_reply_text, (
            f"{expected_text!r} is not in the last reply, {self.last_reply_text!r}"
        )

    async def _wait_for_reply(self, exchange):
        if exchange.is_expired:
            return None
        await wait_until(
            lambda: exchange.messages and exchange.text, DEFERRED_REPLY_TIMEOUT_SECONDS
        )
        if exchange.text == SEPARATE_POST_MESSAGE:
            await wait_until(lambda: exchange.is_original_deleted)
            reply = self.discord.api.channel_posts[-1]
        elif exchange.text == CLOSING_TEXT:
            reply, *_ = await wait_until(lambda: exchange.messages[1:])
        else:
            reply = exchange.messages[0]
        self.last_reply_text = get_text(reply)
        return reply
