"""Runs the cogs' handlers on real SQLite, in process and without Discord."""

import itertools
import sqlite3
from contextlib import contextmanager
from types import SimpleNamespace

import discord

from bot.budget import WorkerRequiredError
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.store import Transaction
from bot.store.migrations import migrate_database
from cogs.dispatch.finalization import finalize_response
from cogs.ui.reply import Button, Select
from rules.dice.rng import create_seeded_roller
from rules.errors import BudgetExceededError, UserError
from rules.markdown import format_lines, strip_markdown
from tests.support.command_tree import COMMANDS, ROUTER, build_handler, is_write_command
from tests.support.dice import HUMAN_HERO_FACES, ScriptedDice, ScriptedThenSeededDice
from tests.support.stored_state import query_state

GM, ANN, BOB, NEWCOMER = 1, 2, 3, 4
PLAYERS = {ANN: "Ann", BOB: "Bob"}
GUILD_ID, CHANNEL_ID, CAMPAIGN_ID = 10, 20, 1000
"""A campaign's id is that of the interaction that started it, which is a session's first."""


def create_user(user_id):
    """Return the value of a command option of type `discord.User`."""
    return SimpleNamespace(id=user_id, bot=False)


def create_channel(channel_id):
    """Return the value of a channel option, for a channel that the user can write in."""
    return SimpleNamespace(id=channel_id, permissions=discord.Permissions.all_channel())


def get_text(reply):
    """Return the plain text of `reply`, followed by that of its details."""
    return strip_markdown(format_lines([*reply.list_lines(), *reply.details]))


def list_components(reply, component_type):
    components = reply.list_components()
    return [component for component in components if isinstance(component, component_type)]


def get_labels(reply):
    return [button.label for button in list_components(reply, Button)]


class CommandSession:
    """One database, used from one channel. A handler's `UserError` propagates.

    Options have the names that users see. A method's `faces` are the dice that the handler must
    roll, no more and no fewer; without them the dice are seeded.
    """

    def __init__(self, database_path=":memory:"):
        self.db = sqlite3.connect(database_path, autocommit=True)
        self.dice = create_seeded_roller(1)
        self.interaction_ids = itertools.count(CAMPAIGN_ID)
        self.guild_id = GUILD_ID
        self.channel_id = CHANNEL_ID
        self.parent_channel_id = None
        self.timestamp = 0
        self.last_error = None
        self.completed_handlers = set()
        """The commands' names and the components' keys that have run without an error."""

    @classmethod
    def start_campaign(cls, game="troopers"):
        """Return a session in a new campaign, in which each of `PLAYERS` has a character."""
        session = cls()
        migrate_database(session.db)
        session.run_command(GM, "/campaign start", name="Weyn", game=game)
        concept = "Pilot" if game == "troopers" else None
        session.dice = ScriptedThenSeededDice()
        for user_id, name in PLAYERS.items():
            if game == "troopers":
                session.dice.scripted_dice = ScriptedDice(*HUMAN_HERO_FACES)
            session.run_command(
                user_id, "/character create", name=name, concept=concept, quick=True
            )
        return session

    def create_context(self, user_id=GM, values=(), worker_result=None):
        interaction = InteractionInfo(
            next(self.interaction_ids),
            self.timestamp,
            user_id,
            self.guild_id,
            self.channel_id,
            self.parent_channel_id,
            submitted_values=values,
        )
        return CommandContext(Transaction(self.db), interaction, self.dice, worker_result)

    def query_state(self):
        return query_state(self.db)

    def get_next_entry_number(self):
        return self.create_context().journal.next_entry_number

    def run_command(self, user_id, name, /, *, faces=None, **options):
        command = COMMANDS[name]
        return self._run_handler(
            name,
            user_id,
            build_handler(command, options),
            is_write=is_write_command(command),
            faces=faces,
        )

    def try_command(self, user_id, name, /, **options):
        """Return the command's reply, or None if it was refused."""
        with self.suppress_user_error():
            return self.run_command(user_id, name, **options)
        return None

    @contextmanager
    def suppress_user_error(self):
        """Store the message of a `UserError` in `last_error`, and continue after the block."""
        try:
            yield
        except (UserError, BudgetExceededError) as error:
            self.last_error = str(error)

    def try_undo(self, user_id, **options):
        """Run /undo and confirm it if it asks. Return the reply, or None if it was refused."""
        with self.suppress_user_error():
            reply = self.run_command(user_id, "/undo", **options)
            if "Yes, undo" in get_labels(reply):
                return self.click_button(user_id, reply, "Yes, undo")
            return reply
        return None

    def click_button(self, user_id, reply, label, *, faces=None):
        buttons = {button.label: button for button in list_components(reply, Button)}
        assert label in buttons, f"no button {label!r} among {list(buttons)}"
        return self.use_component(user_id, buttons[label].id.encode(), faces=faces)

    def open_adjustment(self, attack_reply):
        """Click Details and then Adjust, as the GM."""
        return self.click_button(GM, self.click_button(GM, attack_reply, "Details"), "Adjust")

    def select_option(self, user_id, reply, label_prefix, *, menu_index=0, faces=None):
        menu = list_components(reply, Select)[menu_index]
        values = [option.value for option in menu.options if option.label.startswith(label_prefix)]
        assert values, f"no option {label_prefix!r} among {menu.options}"
        return self.use_component(user_id, menu.id.encode(), values[0], faces=faces)

    def submit_form(self, user_id, modal, *values, faces=None):
        assert len(values) == len(modal.fields) + bool(modal.select), modal
        return self.use_component(user_id, modal.id.encode(), *values, faces=faces)

    def refresh_live_message(self, reply):
        """Rebuild a live message as the bot does: as user 0."""
        return self.use_component(0, reply.refresh_id.encode(), faces=())

    def use_component(self, user_id, encoded_id, *values, faces=None):
        call = ROUTER.resolve_call(encoded_id)
        handler = call.handler
        return self._run_handler(
            handler.key, user_id, call, is_write=handler.is_write, values=values, faces=faces
        )

    def _run_handler(self, name, user_id, handler, *, is_write, values=(), faces=None):
        seeded_dice = self.dice
        if faces is not None:
            self.dice = ScriptedDice(*faces)
        try:
            try:
                context = self.create_context(user_id, values)
                response = self._run_transaction(context, handler, is_write)
            except WorkerRequiredError as error:
                context = self.create_context(
                    user_id, values, (error.call, error.call.run_seeded(1))
                )
                response = self._run_transaction(context, handler, is_write)
            assert faces is None or not self.dice.remaining_faces, (
                f"faces not rolled: {self.dice.remaining_faces}"
            )
        finally:
            self.dice = seeded_dice
        self.completed_handlers.add(name)
        return response

    def _run_transaction(self, context, handler, is_write):
        self.db.execute(f"PRAGMA query_only = {not is_write}")
        self.db.execute("BEGIN")
        try:
            response = finalize_response(context, handler(context), is_write=is_write).response
            context.transaction.close()
            self.db.execute("COMMIT")
        except BaseException:
            self.db.execute("ROLLBACK")
            raise
        finally:
            self.db.execute("PRAGMA query_only = False")
        return response
