"""Runs interactions through the real dispatcher, in process, on fakes of Discord.

An interaction returns only when all of its messages and edits have been sent, so that a property
can attribute each output to the action that caused it.
"""

import asyncio
import itertools

from discord import InteractionType

from bot.services.errors import STALE_COMPONENT_MESSAGE
from bot.store.migrations import migrate_database
from cogs.dispatch.dispatcher import get_dispatcher
from cogs.dispatch.errors import handle_error
from rules.errors import BudgetExceededError, UserError
from tests.properties.fakes import FakeClient, FakeInteraction, InlineStore
from tests.properties.transcript import InteractionResult, Output, Transcript, parse_handler_key
from tests.support.command_session import CHANNEL_ID, GM, PLAYERS, CommandSession
from tests.support.command_tree import convert_options, index_commands
from tests.support.dice import ScriptedDice, ScriptedThenSeededDice

THREAD_IDS = (21, 22)
"""The threads of `CHANNEL_ID`."""
_FIRST_INTERACTION_ID = 10**18
_SNOWFLAKE_IDS_PER_SECOND = 1000 << 22
_INTERNAL_ERROR_TEXT = "went wrong at my end"


class DispatchHarness:
    """One bot on one database. Each interaction returns its `InteractionResult`.

    A user error is stored in the result's `error`, and only `run_command` raises it. Any other
    error propagates.
    """

    def __init__(self, database_path, seed):
        self.session = CommandSession(database_path)
        """It holds the database and the current channel, and is used to read the state."""
        self.session.db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        migrate_database(self.session.db)
        self.transcript = Transcript()
        self.listeners = []
        """Each is called with the result of every interaction."""
        store = InlineStore(self.session.db, database_path, self.transcript)
        self._dice = ScriptedThenSeededDice(seed)
        self._client = FakeClient(store, self._dice, self.transcript)
        self._commands = {}
        self._interaction_ids = itertools.count(_FIRST_INTERACTION_ID, _SNOWFLAKE_IDS_PER_SECOND)

    async def load_commands(self):
        await self._client.load_extensions()
        self._commands = index_commands(self._client)

    async def start_campaign(self, game_key):
        """Start a campaign with a character for each of `PLAYERS`, 5,000 credits and 9 Rope."""
        await self.run_command(GM, "/campaign start", name="Weyn", game=game_key)
        for user_id, name in PLAYERS.items():
            await self.run_command(user_id, "/character create", name=name, quick=True)
        await self.run_command(GM, "/party credits", amount="5000", earned=False)
        await self.run_command(GM, "/party add", item="Rope", quantity="9")

    def queue_faces(self, *faces):
        """Make `faces` the next dice that the bot rolls."""
        self._dice.scripted_dice = ScriptedDice(*faces)

    def switch_channel(self, channel_id):
        self.session.channel_id = channel_id
        self.session.parent_channel_id = CHANNEL_ID if channel_id in THREAD_IDS else None

    async def run_command(self, user_id, command_name, /, **options):
        """Run a command that must succeed."""
        result = await self.try_command(user_id, command_name, **options)
        if result.error:
            raise result.error
        return result

    async def try_command(self, user_id, command_name, /, **options):
        """Run a command that may be rejected."""
        command = self._commands[command_name]
        arguments = convert_options(command, options)
        result = InteractionResult(user_id, command_name, options)

        async def invoke_command(interaction):
            try:
                await command.callback(command.binding, interaction, **arguments)
            except (UserError, BudgetExceededError) as error:
                result.error = error
                await handle_error(interaction, error)

        return await self._run_interaction(
            result, InteractionType.application_command, invoke_command
        )

    async def run_autocomplete(self, user_id, command_name, option_name, query, options):
        """Complete `query` in the option `option_name`, given the command's other `options`."""
        command = self._commands[command_name]
        [parameter_name] = convert_options(command, {option_name: query})
        callback = command._params[parameter_name].autocomplete
        result = InteractionResult(
            user_id,
            f"{command_name} {option_name}:",
            options | {option_name: query},
            is_autocomplete=True,
        )

        async def invoke_autocomplete(interaction):
            if getattr(callback, "pass_command_binding", False):
                choices = await callback(command.binding, interaction, query)
            else:
                choices = await callback(interaction, query)
            result.choices = [choice.value for choice in choices]
            text = "\n".join(f"{choice.name} = {choice.value}" for choice in choices)
            result.outputs.append(Output(user_id, self.session.channel_id, text))

        return await self._run_interaction(
            result, InteractionType.autocomplete, invoke_autocomplete
        )

    async def use_component(self, user_id, component, values=()):
        """Click the button `component`, or select `values` from the menu `component`."""
        data = {"custom_id": component.custom_id, "values": list(values)}
        return await self._dispatch_component(
            user_id, component.message, InteractionType.component, data
        )

    async def click_button(self, user_id, result, label):
        """Click the button labelled `label` in the outputs of `result`."""
        return await self.use_component(user_id, result.require_button(label))

    async def submit_modal(self, result, values):
        """Submit the modal that `result` opened."""
        data = {
            "custom_id": result.modal_payload["custom_id"],
            "components": [{"component": {"value": value}} for value in values],
        }
        return await self._dispatch_component(
            result.user_id, result.source_message, InteractionType.modal_submit, data
        )

    async def _dispatch_component(self, user_id, source_message, interaction_type, data):
        if source_message:
            self.switch_channel(source_message.channel_id)
        handler_key = parse_handler_key(data["custom_id"])
        result = InteractionResult(user_id, handler_key, data, source_message)
        dispatcher = get_dispatcher(self._client)
        return await self._run_interaction(result, interaction_type, dispatcher.on_interaction)

    async def _run_interaction(self, result, interaction_type, handle_interaction):
        self.transcript.results.append(result)
        interaction = FakeInteraction(
            self._client, self.session, result, next(self._interaction_ids), interaction_type
        )
        earlier_tasks = asyncio.all_tasks()
        await asyncio.create_task(handle_interaction(interaction))
        await asyncio.gather(*(asyncio.all_tasks() - earlier_tasks))  # live message refreshes

        if result.error and not isinstance(result.error, UserError | BudgetExceededError):
            raise result.error
        texts = [output.text for output in result.outputs]
        if STALE_COMPONENT_MESSAGE in texts:
            # An id that does not decode has no transaction, so the store has recorded no error.
            result.error = UserError(STALE_COMPONENT_MESSAGE)
        assert texts, f"{result.action} sent no response"
        assert not any(_INTERNAL_ERROR_TEXT in text for text in texts), f"internal error: {result}"
        for listener in self.listeners:
            listener(result)
        return result
