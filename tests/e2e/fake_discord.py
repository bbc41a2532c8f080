"""A fake Discord on loopback, which sends users' interactions to a bot in a subprocess.

simcord runs in the bot's process and handles one interaction at a time. This covers what it cannot:
races, crashes, timing, and the limits that it does not enforce.
"""

import asyncio
import time

import discord
from aiohttp import web

from tests.e2e.bot_host import BotHost
from tests.e2e.exchange import Exchange
from tests.e2e.fake_application import FakeApplication
from tests.e2e.fake_channel import FakeChannel
from tests.e2e.fake_gateway import FakeGateway
from tests.e2e.fake_rest_api import ATTACHMENTS_PATH, FakeRestApi
from tests.e2e.payloads import (
    CHANNEL_ID,
    GUILD_ID,
    build_interaction,
    build_modal_submission,
    list_components,
)
from tests.e2e.protocol import (
    GUILD_INSTALL,
    RESPONSE_DEADLINE_SECONDS,
    USER_INSTALL,
    InteractionType,
    OptionType,
)

STARTUP_TIMEOUT_SECONDS = 30
RESPONSE_TIMEOUT_SECONDS = 10
EXPIRED_AGE_SECONDS = 10
SNOWFLAKE_TIME_SHIFT = 22
MAX_REQUEST_BYTES = 25 * 2**20
OPTION_TYPES = {
    str: OptionType.STRING,
    int: OptionType.INTEGER,
    bool: OptionType.BOOLEAN,
    dict: OptionType.USER,
    bytes: OptionType.ATTACHMENT,
    FakeChannel: OptionType.CHANNEL,
}


def generate_snowflakes():
    """Yield increasing ids, each with the time at which it is taken."""
    snowflake = 0
    while True:
        snowflake = max(snowflake + 1, discord.utils.time_snowflake(discord.utils.utcnow()))
        yield snowflake


class FakeDiscord:
    """An asynchronous context manager that serves the gateway and the REST API to one bot.

    If `is_strict`, messages are validated, and the dice are seeded so that a failure repeats.
    Interactions come from `guild_id` and `channel_id`. A method that sends one returns its
    `Exchange` once the bot has answered it. Options have the names that users see; a `bytes` value
    is an attachment, a `FakeChannel` is a channel, and `build_user_option` returns a user.
    """

    def __init__(self, directory, *, is_strict=True):
        self._snowflakes = generate_snowflakes()
        self.gateway = FakeGateway()
        self.application = FakeApplication()
        self.api = FakeRestApi(self._snowflakes, self.gateway.has_bot_user, is_strict=is_strict)
        self.bot = BotHost(directory, has_seeded_dice=is_strict)
        self.guild_id = GUILD_ID
        self.channel_id = CHANNEL_ID
        self.is_user_install = False
        """Whether interactions come through the user's installation, and not the guild's."""
        self.waits_for_answers = True
        """If False, sending an interaction returns at its first response, even a deferral."""
        self.clock_error_seconds = 0
        """How far the clock of the bot's host is ahead of Discord's."""

    @property
    def channel(self):
        """The `FakeChannel` that interactions come from."""
        return self.api.get_channel(self.channel_id)

    async def __aenter__(self):
        app = web.Application(
            middlewares=[self.api.intercept_request], client_max_size=MAX_REQUEST_BYTES
        )
        app.add_routes(
            [*self.gateway.list_routes(), *self.application.list_routes(), *self.api.list_routes()]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        _, self._port = self._runner.addresses[0]
        return self

    async def __aexit__(self, *_exception_info):
        await self.bot.kill_process()
        await self._runner.cleanup()

    async def spawn_bot(self, **spawn_arguments):
        """Start the bot's process, as `BotHost.spawn_process` does, and return immediately."""
        self.gateway.clear_connections()
        await self.bot.spawn_process(self._port, **spawn_arguments)

    async def start_bot(self, **spawn_arguments):
        """Start the bot's process, and wait until it has connected to the gateway."""
        await self.spawn_bot(**spawn_arguments)
        await self.gateway.wait_until_ready(STARTUP_TIMEOUT_SECONDS)

    async def run_command(self, user_id, name, /, **options):
        return await self.send_interaction(self.build_command_event(user_id, name, **options))

    async def run_autocomplete(self, user_id, name, /, **options):
        """Request the choices for the last of `options`."""
        data = self._build_command_data(name, options, is_autocomplete=True)
        event = self._build_event(user_id, InteractionType.AUTOCOMPLETE, data)
        return await self.send_interaction(event)

    async def click_button(self, user_id, message, label):
        return await self.use_component(user_id, message, _get_component(message, "label", label))

    async def select_option(self, user_id, message, placeholder, value):
        menu = _get_component(message, "placeholder", placeholder)
        return await self.use_component(user_id, message, menu, value)

    async def use_component(self, user_id, message, component, *values):
        """Return None for a repeated selection, which the client does not send."""
        if values:
            selections = self.api.selections_by_message_id.setdefault(message["id"], {})
            if selections.get((user_id, component["custom_id"])) == values:
                return None
            selections[user_id, component["custom_id"]] = values
        event = self.build_component_event(user_id, message, component, *values)
        return await self.send_interaction(event)

    async def submit_form(self, user_id, exchange, *values):
        """Submit the modal that answered `exchange`."""
        data = build_modal_submission(exchange.modal, values)
        event = self._build_event(user_id, InteractionType.MODAL_SUBMIT, data)
        if "message" in exchange.event:
            event["message"] = exchange.event["message"]
        return await self.send_interaction(event)

    def build_command_event(self, user_id, name, /, **options):
        """Return the event that `run_command` would send, to be edited for `send_interaction`."""
        data = self._build_command_data(name, options)
        return self._build_event(user_id, InteractionType.COMMAND, data)

    def build_component_event(self, user_id, message, component, *values):
        data = {"custom_id": component["custom_id"], "component_type": component["type"]}
        if values:
            data["values"] = values
        return self._build_event(user_id, InteractionType.COMPONENT, data) | {"message": message}

    async def send_interaction(self, event, *, is_delayed=False):
        """Send `event`. If `is_delayed`, it looks new, but the bot's response will be too late."""
        exchange = self._add_exchange(event, RESPONSE_DEADLINE_SECONDS if is_delayed else 0)
        await self.dispatch_event("INTERACTION_CREATE", event)
        response = (
            exchange.answer_event.wait() if self.waits_for_answers else exchange.acknowledgement
        )
        await asyncio.wait_for(response, RESPONSE_TIMEOUT_SECONDS)
        return exchange

    def expire_event(self, event):
        """Return the exchange of a copy of `event` that was created `EXPIRED_AGE_SECONDS` ago."""
        interaction_id = str(self._create_interaction_id(EXPIRED_AGE_SECONDS))
        expired_event = event | {"id": interaction_id, "token": interaction_id}
        return self._add_exchange(expired_event, EXPIRED_AGE_SECONDS)

    async def dispatch_event(self, event_name, data):
        await self.gateway.dispatch_event(self.guild_id, event_name, data)

    def _add_exchange(self, event, age_seconds):
        exchange = Exchange(event, sent_at=time.monotonic() - age_seconds)
        self.api.exchanges_by_token[event["token"]] = exchange
        return exchange

    def _create_interaction_id(self, age_seconds=0):
        milliseconds = 1000 * (age_seconds + self.clock_error_seconds)
        return next(self._snowflakes) - (milliseconds << SNOWFLAKE_TIME_SHIFT)

    def _build_event(self, user_id, interaction_type, data):
        event = build_interaction(
            str(self._create_interaction_id()), user_id, interaction_type, data
        )
        channel = self.channel
        channel.guild_id = self.guild_id
        channel.is_archived = False  # a user reopens a thread in order to use it
        if self.is_user_install:
            owners = {USER_INSTALL: str(user_id)}
        else:
            owners = {GUILD_INSTALL: str(self.guild_id)}
        return event | {
            "guild_id": str(self.guild_id),
            "channel": channel.build_payload(),
            "app_permissions": str(channel.app_permissions.value),
            "authorizing_integration_owners": owners,
        }

    def _build_command_data(self, name, options, *, is_autocomplete=False):
        resolved = {"users": {}, "attachments": {}, "channels": {}}
        payloads = [
            {
                "name": option_name,
                "type": OPTION_TYPES[type(value)],
                "value": self._resolve_value(value, resolved),
            }
            for option_name, value in options.items()
        ]
        if is_autocomplete:
            payloads[-1]["focused"] = True
        top_level_name, _, subcommand_name = name.removeprefix("/").partition(" ")
        if subcommand_name:
            payloads = [
                {"name": subcommand_name, "type": OptionType.SUBCOMMAND, "options": payloads}
            ]
        return {
            "id": "1",
            "name": top_level_name,
            "type": discord.AppCommandType.chat_input.value,
            "options": payloads,
            "resolved": resolved,
        }

    def _resolve_value(self, value, resolved):
        """Add a user, channel or attachment to `resolved`, and return its id, or else `value`."""
        match value:
            case {"user": user}:
                resolved["users"][user["id"]] = user
                return user["id"]
            case FakeChannel():
                permissions = {"permissions": str(value.user_permissions.value)}
                resolved["channels"][str(value.id)] = value.build_payload() | permissions
                return str(value.id)
            case bytes():
                attachment = self._upload_attachment(value)
                resolved["attachments"][attachment["id"]] = attachment
                return attachment["id"]
        return value

    def _upload_attachment(self, content):
        attachment_id = str(next(self._snowflakes))
        self.api.attachments_by_id[attachment_id] = content
        url = f"http://127.0.0.1:{self._port}{ATTACHMENTS_PATH}/{attachment_id}"
        return {
            "id": attachment_id,
            "filename": "file",
            "size": len(content),
            "url": url,
            "proxy_url": url,
        }


def _get_component(message, field_name, expected_value):
    """Return the first component of `message` whose `field_name` is `expected_value`."""
    for component in list_components(message):
        if component.get(field_name) == expected_value:
            return component
    raise AssertionError(f"no component has the {field_name} {expected_value!r} in {message}")
