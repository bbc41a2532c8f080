"""Runs the whole bot on real SQLite in simcord, which simulates Discord in process.

A directory's conftest.py imports the `guild` and `campaign` fixtures from here.
"""

import logging
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest
import simcord
from simcord.results import ResponseMessage

from bot.client import Skillthrow
from bot.store import Store
from tests.e2e import payloads
from tests.e2e.limits import check_choices, check_message
from tests.support.dice import HUMAN_HERO_FACES, ScriptedDice, ScriptedThenSeededDice


def build_payload(message):
    """Return simcord's or discord.py's `message` in the form of Discord's API."""
    components = [
        deepcopy(component) if isinstance(component, dict) else component.to_dict()
        for component in message.components
    ]
    return {"content": message.content, "components": components, "flags": message.flags.value}


def get_message_text(message):
    return payloads.get_text(build_payload(message))


class BotMessage:
    """A snapshot of a message that the bot sent, checked against Discord's limits."""

    def __init__(self, message, followups=(), *, is_posted_separately=False):
        self.payload = build_payload(message)
        check_message(self.payload)
        self.message = message
        self.text = payloads.get_text(self.payload)
        self.followups = [BotMessage(followup) for followup in followups]
        self.is_private = message.ephemeral
        self.is_posted_separately = is_posted_separately
        """Whether it is a channel message, so that nobody can read the command's options."""
        components = list(payloads.iter_layout_parts(self.payload))
        self.button_labels = [button["label"] for button in components if "label" in button]
        self.selects = [select for select in components if "options" in select]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text!r} {self.button_labels} {self.followups}"

    def refetch(self):
        """Return a new snapshot, which includes the bot's edits since this one."""
        return BotMessage(self.message)

    def is_error(self, expected_text=""):
        """Return whether it is private, has no Undo button and contains `expected_text`."""
        return self.is_private and expected_text in self.text and "Undo" not in self.button_labels


def _convert_result(result, source=None):
    """Return the response in simcord's `result` as a `BotMessage`, or `result` if it is a modal.

    If the clicked message `source` was not replaced, the first followup is the response.
    """
    assert result.acknowledged, f"the bot did not acknowledge the interaction: {result}"
    if result.modal:
        return result
    response = result.response
    is_source = response and source and response.id == source.message.id
    is_unreplaced = is_source and (
        not (source.is_private or "GM" in source.button_labels)
        or get_message_text(response) == source.text
    )
    if result.followups and (not response or is_unreplaced):
        first_followup, *other_followups = result.followups
        return BotMessage(first_followup, other_followups)
    return BotMessage(response, result.followups)


def _strip_slash(command_name):
    assert command_name.startswith("/"), f"command_name {command_name!r} has no leading slash"
    return command_name.removeprefix("/")


class SimulatedUser:
    """A guild member who interacts with the bot in `channel`. `actor` is simcord's member.

    An interaction returns a `BotMessage`, or a modal to pass to `submit_form`.
    """

    def __init__(self, actor, channel):
        self.actor = actor
        self.channel = channel
        self.id = actor.id
        self.mention = actor.mention

    def with_channel(self, channel):
        """Return the same member, interacting in `channel`."""
        return SimulatedUser(self.actor, channel)

    async def invoke_command(self, name, /, **options):
        """Run the command `name`, and return simcord's result without reading the response."""
        return await self.actor.slash(self.channel, _strip_slash(name), **options)

    async def run_command(self, name, /, **options):
        """Run the command `name`, such as "/party add", and return its reply or its modal."""
        env = self.channel._env
        messages = env.backend.messages.setdefault(self.channel.id, {})
        earlier_ids = set(messages)
        result = await self.invoke_command(name, **options)
        if result.modal or result.response is not None:
            return _convert_result(result)
        # The bot deleted its private response, and posted the reply to the channel instead.
        new_ids = sorted(messages.keys() - earlier_ids)
        reply, *followups = (ResponseMessage(env, messages[message_id]) for message_id in new_ids)
        return BotMessage(reply, followups, is_posted_separately=result.ephemeral)

    async def click_button(self, reply, label):
        source = reply.refetch()
        return _convert_result(await self.actor.click(reply.message, label=label), source)

    async def open_adjustment(self, attack_reply):
        """Click Details and then Adjust."""
        return await self.click_button(await self.click_button(attack_reply, "Details"), "Adjust")

    async def click_stale_button(self, reply, label):
        """Click a button of the snapshot `reply`, as a client that has missed its removal does."""
        messages = self.channel._env.backend.messages[reply.message.channel_id]
        messages[reply.message.id].components = reply.payload["components"]
        return await self.click_button(reply, label)

    async def select_option(self, reply, label_prefix):
        """Select the first option, in any menu of `reply`, whose label has `label_prefix`."""
        matches = [
            (select["custom_id"], option["value"])
            for select in reply.selects
            for option in select["options"]
            if option["label"].startswith(label_prefix)
        ]
        assert matches, f"no option {label_prefix!r} among {reply.selects}"
        custom_id, value = matches[0]
        source = reply.refetch()
        result = await self.actor.select(reply.message, [value], custom_id=custom_id)
        return _convert_result(result, source)

    async def submit_form(self, modal, *field_values, **select_values):
        """Submit `modal` with its text fields in order, and its menus by key."""
        values = {str(index): value for index, value in enumerate(field_values)}
        values |= {key: [value] for key, value in select_values.items()}
        return _convert_result(await self.actor.submit_modal(modal, values))

    async def list_suggestions(self, command_name, option_name, query=""):
        """Return the values that autocomplete suggests for `query` in the option `option_name`."""
        choices = await self.actor.autocomplete(
            self.channel, _strip_slash(command_name), option_name, query
        )
        check_choices(choices)
        return [choice["value"] for choice in choices]


def _create_bot(store, dice):
    return Skillthrow(store, dice, refresh_interval=0, shard_count=1)


class SimulatedGuild:
    """A guild with the bot, one text channel and four members. `handle` is simcord's guild."""

    def __init__(self, env, store, dice):
        self.env = env
        self.store = store
        self.dice = dice
        self.handle = env.create_guild()
        self.guild_id = self.handle.id
        self.channel = self.create_channel("general")
        self.gm = self.add_user("gm")
        self.ann = self.add_user("ann")
        self.bob = self.add_user("bob")
        self.newcomer = self.add_user("newcomer")

    def create_channel(self, name):
        return self.handle.create_text_channel(name)

    def add_user(self, name, roles=()):
        """Add a member with `roles`, and return them as a user of the first channel."""
        actor = self.handle.add_member(self.env.create_user(name), roles=roles)
        return SimulatedUser(actor, self.channel)

    def get_user(self, name):
        """Return the user called `name`: "gm", "ann", "bob" or "newcomer"."""
        return getattr(self, name)

    def get_card(self):
        """Return the latest round card in the first channel that has buttons."""
        stored_messages = self.env.backend.messages[self.channel.id].values()
        messages = [BotMessage(ResponseMessage(self.env, message)) for message in stored_messages]
        return [message for message in messages if "GM" in message.button_labels][-1]

    def queue_faces(self, *faces):
        """Make `faces` the next dice that the bot rolls, replacing any that are still queued."""
        self.dice.scripted_dice = ScriptedDice(*faces)

    async def restart_bot(self):
        """Replace the bot with a new instance that has the same store and dice."""
        await self.env.restart_bot(_create_bot(self.store, self.dice))


async def read_attachment(reply):
    """Return the content of the first attachment of `reply`."""
    return await reply.message.attachments[0].read()


def query_rows(guild, statement, *parameters):
    """Return the rows of the SQL `statement`, run on a new connection to the bot's database."""
    with closing(sqlite3.connect(guild.store.path)) as db:
        return db.execute(statement, parameters).fetchall()


@pytest.fixture
async def guild(tmp_path, caplog):
    """A `SimulatedGuild` with no campaign. The test fails if the bot logs an error."""
    dice = ScriptedThenSeededDice()
    async with Store(tmp_path / "test.db") as store:
        # Not `simcord.run`, which must exit in the context that it was entered in.
        env = simcord.Env(_create_bot(store, dice))
        await env.start()
        yield SimulatedGuild(env, store, dice)
        await env.shutdown()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, f"the bot logged errors: {errors}"


@pytest.fixture
async def campaign(guild):
    """`guild` with a Colonial Troopers campaign, in which Ann plays Vasquez and Bob plays Dirk.

    Both have the Hero scores, and started with 10,000 Cr.
    Vasquez: Mercenary, STR 16, DEX 14, 10 HP, AC 17, Auto Gun, 6,250 Cr left.
    Dirk: Hunter, WIS 16, DEX 14, 8 HP, AC 16, Handgun, 8,300 Cr left.
    """
    await guild.gm.run_command("/campaign start", name="Weyn")
    guild.queue_faces(*HUMAN_HERO_FACES, 10, 3, 3, 4, *HUMAN_HERO_FACES, 8, 3, 3, 4)
    await guild.ann.run_command(
        "/character create", name="Vasquez", concept="Mercenary", quick=True
    )
    await guild.bob.run_command("/character create", name="Dirk", concept="hunter", quick=True)
    return guild
