"""Fakes of Discord, and replacements for the store's threads and the worker processes.

The names of their methods and attributes are those of the classes that they replace.
"""

import json
from contextlib import nullcontext
from dataclasses import dataclass, field
from types import SimpleNamespace

import discord
from discord import app_commands

from bot.budget import WorkerRequiredError
from bot.client import PERMISSIONS, Skillthrow
from bot.exports.archives import MAX_ATTACHMENT_BYTES
from bot.store import Transaction
from tests.e2e.protocol import ComponentType
from tests.properties.transcript import Output
from tests.support.command_session import GM, create_user


@dataclass(frozen=True)
class FakeAttachment:
    content: bytes = field(repr=False)
    filename: str = "file"

    @property
    def size(self):
        return len(self.content)

    async def read(self):
        return self.content


class InlineStore:
    """Runs each unit of work on the calling thread, and records its error in the transcript."""

    def __init__(self, db, path, transcript):
        self.path = path
        self._db = db
        self._transcript = transcript

    async def write(self, work, interaction_id=None, tenant=None):
        return self._run_transaction(work, is_write=True)

    async def read(self, work, tenant=None):
        return self._run_transaction(work, is_write=False)

    read_on_new_connection = read

    async def write_in_steps(self, step, tenant=None):
        while not await self.write(step):
            pass

    async def scrub_file(self):
        return 0.0

    def _run_transaction(self, work, *, is_write):
        self._db.execute("BEGIN")
        try:
            transaction = Transaction(self._db)
            return_value = work(transaction)
            if is_write:
                transaction.close()
        except Exception as error:
            self._db.execute("ROLLBACK")
            if not isinstance(error, WorkerRequiredError):
                self._transcript.latest_result.error = error
            raise
        self._db.execute("COMMIT" if is_write else "ROLLBACK")
        return return_value


class InlineWorkerPool:
    """Runs each job in this process, without a timeout."""

    def reserve_slot(self, lane, tenant):
        return nullcontext()

    async def run_job(self, timeout_seconds, job, *arguments):
        return job(*arguments)


class FakeClient(Skillthrow):
    """The bot without a connection. Its channel messages are recorded in `transcript`."""

    def __init__(self, store, dice, transcript):
        super().__init__(store, dice, refresh_interval=0)
        self.workers = InlineWorkerPool()
        self.transcript = transcript

    def get_guild(self, guild_id):
        return SimpleNamespace(id=guild_id)

    def get_partial_messageable(self, channel_id):
        return _FakeChannel(self.transcript, channel_id)


class _FakeChannel:
    def __init__(self, transcript, channel_id):
        self._transcript = transcript
        self._channel_id = channel_id

    async def send(self, **payload):
        return _build_sent_message(
            self._transcript.record_message(None, self._channel_id, **payload)
        )

    def get_partial_message(self, message_id):
        async def edit_message(**payload):
            message = self._transcript.record_message(None, self._channel_id, message_id, **payload)
            return _build_sent_message(message)

        return SimpleNamespace(edit=edit_message)


class _FakeMessage:
    def __init__(self, output):
        self.id = output.message_id
        is_layout = any(part["type"] != ComponentType.ACTION_ROW for part in output.layout)
        self.flags = discord.MessageFlags(
            ephemeral=output.recipient_id is not None, components_v2=is_layout
        )
        self._layout = output.layout

    @property
    def components(self):
        return list(map(discord.components._component_factory, self._layout))


class FakeInteraction:
    """The interaction of `result`, in the channel of `session`. Only `GM` has Manage Server.

    It is also its own `response` and `followup`.
    """

    def __init__(self, client, session, result, interaction_id, interaction_type):
        self.id = interaction_id
        self.type = interaction_type
        self.client = client
        self.user = create_user(result.user_id)
        self.guild_id = session.guild_id
        self.channel_id = session.channel_id
        self.channel = _build_channel(session.channel_id, session.parent_channel_id)
        self.permissions = discord.Permissions(manage_guild=result.user_id == GM)
        self.app_permissions = PERMISSIONS
        self.filesize_limit = MAX_ATTACHMENT_BYTES
        self.created_at = discord.utils.utcnow()
        self.extras = {}
        self.command = None
        self.response = self
        self.followup = self
        self.namespace = app_commands.Namespace.__new__(app_commands.Namespace)
        self.data = {}
        if interaction_type in {
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        }:
            self.data = result.arguments
        else:
            vars(self.namespace).update(result.arguments)
        self.message = _FakeMessage(result.source_message) if result.source_message else None
        self._result = result
        self._transcript = client.transcript
        self._original_response = None

    def is_done(self):
        return self._original_response is not None

    async def send(self, content=None, *, ephemeral=False, **payload):
        return _build_sent_message(self._record_message(content, ephemeral, payload))

    async def send_message(self, content=None, *, ephemeral=False, **payload):
        self._original_response = self._record_message(content, ephemeral, payload)
        if not ephemeral and self.type is discord.InteractionType.application_command:
            self._record_command_options()
        return _build_sent_message(self._original_response)

    async def edit_message(self, **payload):
        source_message = self._result.source_message
        self._original_response = source_message
        if payload:
            self._transcript.record_edit(source_message, **payload)

    async def send_modal(self, modal):
        self._result.modal_payload = modal.to_dict()
        text = json.dumps(self._result.modal_payload, ensure_ascii=False)
        self._original_response = Output(self.user.id, self.channel_id, text)
        self._result.outputs.append(self._original_response)

    async def defer(self, *, ephemeral, thinking):
        await self.send_message("", ephemeral=ephemeral)

    async def edit_original_response(self, **payload):
        if not payload:
            return None
        message = self._transcript.messages[self._original_response.message_id]
        return _build_sent_message(self._transcript.record_edit(message, **payload))

    async def delete_original_response(self):
        self._transcript.messages.pop(self._original_response.message_id, None)

    def _record_message(self, content, is_ephemeral, payload):
        recipient_id = self.user.id if is_ephemeral else None
        return self._transcript.record_message(
            recipient_id, self.channel_id, content=content, **payload
        )

    def _record_command_options(self):
        """Record the command's options, which Discord shows to everyone with a public reply."""
        options = " ".join(f"{name}:{value}" for name, value in self._result.arguments.items())
        text = f"{self._result.action} {options}"
        self._result.outputs.append(Output(None, self.channel_id, text))


def _build_sent_message(message):
    """Return a fake of both the `Message` and the callback response for the output `message`."""
    return SimpleNamespace(id=message.message_id, message_id=message.message_id, pinned=False)


def _build_channel(channel_id, parent_channel_id):
    if parent_channel_id is None:
        return SimpleNamespace(id=channel_id)
    thread = discord.Thread.__new__(discord.Thread)
    thread.id = channel_id
    thread.guild = SimpleNamespace(get_channel=lambda _: None)
    thread._type = discord.ChannelType.public_thread
    thread.parent_id = parent_channel_id
    return thread
