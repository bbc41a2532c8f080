"""The /gm commands."""

from typing import Annotated

from discord import app_commands

from bot.services import encounters, foes, homebrew, notes, reminders, throw_requests
from bot.services.context import CommandContext
from bot.times.expressions import MAX_TIME_LENGTH
from cogs.component_ids.foes import PasteCreatureId, PasteNpcId
from cogs.component_ids.gm import EncounterPageId, NotePageId, ReminderPageId
from cogs.dispatch.autocomplete import autocomplete_from, autocomplete_or_new
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseGroupCog, write_component
from cogs.gm.encounters import build_addition_reply, build_encounter_modal, build_encounter_reply
from cogs.gm.homebrew import build_homebrew_list_reply, build_homebrew_reply
from cogs.gm.notes import build_note_deletion_reply, build_note_reply, build_note_update_reply
from cogs.gm.reminders import build_reminder_reply
from cogs.options import (
    FoeCountOption,
    FoeOption,
    ModifierOption,
    NameOption,
    TargetsOption,
)
from cogs.shared.foes import build_echo_replies, build_stat_block_field
from cogs.shared.gm_lists import (
    build_encounter_list_reply,
    build_encounter_warnings,
    build_note_list_reply,
    build_reminder_list_reply,
)
from cogs.shared.sheet import build_sheet_reply
from cogs.shared.throw_requests import build_request_reply
from cogs.ui.reply import Modal, Reply, Response
from rules.core.campaign import MAX_NOTE_LENGTH
from rules.core.homebrew import CREATURE, MAX_EFFECT_LENGTH
from rules.core.wizard import TextField
from rules.errors import UserError

EncounterOption = Annotated[
    str, autocomplete_or_new(lambda context, _: encounters.list_encounter_names(context))
]
NoteOption = Annotated[
    str, autocomplete_or_new(lambda context, _: [note.name for note in notes.list_notes(context)])
]
PartyThrowOption = Annotated[
    str, autocomplete_from(lambda context, _: throw_requests.list_party_throw_names(context))
]
HomebrewOption = Annotated[
    str, autocomplete_or_new(lambda context, _: homebrew.list_editable_names(context))
]
HomebrewTypeOption = Annotated[
    str, autocomplete_from(lambda context, _: homebrew.list_homebrew_types(context))
]
NoteTextOption = app_commands.Range[str, 1, MAX_NOTE_LENGTH]
TimeOption = app_commands.Range[str, 1, MAX_TIME_LENGTH]
ReminderTextOption = app_commands.Range[str, 1, reminders.MAX_REMINDER_LENGTH]
StatsOption = app_commands.Range[str, 0, homebrew.MAX_ATTRIBUTES_LENGTH]
ItemEffectOption = app_commands.Range[str, 1, MAX_EFFECT_LENGTH]


class GmCog(BaseGroupCog, name="gm"):
    """The GM's tools."""

    @app_commands.command(name="npc")
    @app_commands.rename(is_known="known", should_paste="paste")
    @write_command
    def manage_npc(
        self,
        context: CommandContext,
        name: NameOption,
        kind: FoeOption | None = None,
        is_known: bool | None = None,
        should_paste: bool = False,
    ) -> Response:
        """Make an NPC and keep them, or say whether the players know of one.

        Args:
            name: What they are called
            kind: A class and level, a creature, or statistics, as for /combat add
            is_known: True if the players may name them. They may not, if not given
            should_paste: True to paste a stat block into a form
        """
        if should_paste:
            foes.authorize_npc(context)
            fields = [TextField("Name", value=name), build_stat_block_field(kind)]
            return Modal("Make an NPC", PasteNpcId(bool(is_known)), fields)
        if kind:
            return _create_npc(context, name, kind, is_known=bool(is_known))
        npc = foes.set_npc_visibility(context, name, is_known)
        return Reply(
            [t"**{npc.name} is {'now known' if is_known else 'hidden'}**"], is_redacted=True
        )

    @write_component(PasteNpcId)
    def on_npc_submit(self, context: CommandContext, modal: PasteNpcId) -> Reply:
        name, text = context.interaction.submitted_values
        return _create_npc(context, name, text, is_known=modal.is_known)

    @app_commands.command(name="encounter")
    @app_commands.rename(should_paste="paste")
    @write_command
    def manage_encounter(
        self,
        context: CommandContext,
        name: EncounterOption | None = None,
        foe: FoeOption | None = None,
        count: FoeCountOption = 1,
        should_paste: bool = False,
    ) -> Response:
        """Prepare foes in secret, forecast them against the party, and start with one press.

        Args:
            name: Of the encounter. Leave it out to list them
            foe: Foes to add to it, as for /combat add
            count: How many of them
            should_paste: True to paste a stat block into a form
        """
        encounters.authorize_preparation(context)
        if should_paste:
            return build_encounter_modal(name or "", foe, count)
        if name and foe:
            update = encounters.add_foe_group(context, name, foe, str(count))
            return build_addition_reply(context, update)
        if name:
            return build_encounter_reply(context, encounters.find_encounter(context, name))
        if foe:
            raise UserError("Give the encounter a name.")
        return build_encounter_list_reply(context, 0, EncounterPageId)

    @app_commands.command(name="note")
    @app_commands.rename(is_shared="shared", should_delete="delete")
    @write_command
    def manage_note(
        self,
        context: CommandContext,
        title: NoteOption | None = None,
        text: NoteTextOption | None = None,
        is_shared: bool | None = None,
        should_delete: bool = False,
    ) -> Reply:
        """Read the notes or, as GM, keep one.

        Args:
            title: Which note. Leave it out to list them
            text: What it says
            is_shared: True if the players may read it. A new note is secret
            should_delete: True to delete it
        """
        if should_delete:
            return build_note_deletion_reply(notes.delete_note(context, title or ""))
        if text or is_shared is not None:
            return build_note_update_reply(notes.update_note(context, title or "", text, is_shared))
        if title:
            return build_note_reply(context, notes.find_note(context, title))
        return build_note_list_reply(context, 0, NotePageId)

    @app_commands.command(name="request")
    @app_commands.rename(throw_name="what", character_names="who", is_secret="secret")
    @write_command
    def request_throw(
        self,
        context: CommandContext,
        throw_name: PartyThrowOption,
        character_names: TargetsOption | None = None,
        modifier: ModifierOption = 0,
        difficulty: ModifierOption | None = None,
        is_secret: bool = False,
    ) -> Reply:
        """Ask the players for a throw.

        Args:
            throw_name: Such as WIS or perception
            character_names: Some of them. The whole party, if not given
            modifier: A bonus or penalty to each roll
            difficulty: As for /throw
            is_secret: True if only you are to see the results
        """
        request_id = throw_requests.create_request(
            context,
            throw_name,
            character_names,
            modifier=modifier,
            difficulty=difficulty,
            is_secret=is_secret,
        )
        reply = build_request_reply(context, request_id)
        reply.pinged_user_ids = throw_requests.list_awaited_user_ids(context, request_id)
        reply.hide_undo = True  # it has a button to withdraw it
        return reply

    @app_commands.command(name="remind")
    @app_commands.rename(due_time="when", character_names="who")
    @write_command
    def manage_reminders(
        self,
        context: CommandContext,
        due_time: TimeOption | None = None,
        text: ReminderTextOption | None = None,
        character_names: TargetsOption | None = None,
    ) -> Reply:
        """Post a reminder here later, or list those that are set.

        Args:
            due_time: Such as 2h, tomorrow 7pm, 5 March 19:00 CET, or every sunday 20:00
            text: What it is to say
            character_names: Whose players it pings. Everyone's, if not given
        """
        if not (due_time or text):
            return build_reminder_list_reply(context, 0, ReminderPageId)
        result = reminders.create_reminder(context, due_time, text, character_names)
        return build_reminder_reply(result)

    @app_commands.command(name="homebrew")
    @app_commands.rename(is_shared="shared", should_delete="delete", should_paste="paste")
    @write_command
    def manage_homebrew(
        self,
        context: CommandContext,
        name: HomebrewOption | None = None,
        kind: HomebrewTypeOption | None = None,
        stats: StatsOption = "",
        effect: ItemEffectOption | None = None,
        is_shared: bool | None = None,
        should_delete: bool = False,
        should_paste: bool = False,
    ) -> Response:
        """Add an item, weapon or creature to the game, or change one of the book's.

        Args:
            name: What it is called. Leave it out to list your homebrew
            kind: What it is, if it is new
            stats: Such as damage 2d6, range 80, price 500. For a creature, as for /combat add
            effect: What /lookup says that an item does
            is_shared: True if the players may look up a creature. A new one is secret
            should_delete: True to go back to the book
            should_paste: True to paste a creature's stat block into a form
        """
        if should_paste:
            homebrew.authorize_homebrew(context)
            fields = [TextField("Name", value=name or ""), build_stat_block_field(stats)]
            return Modal(
                "Add a creature", PasteCreatureId(is_shared is not None, bool(is_shared)), fields
            )
        if not name:
            return build_homebrew_list_reply(context)
        if should_delete:
            deleted = homebrew.delete_homebrew(context, name)
            reply = Reply([t"**Homebrew deleted: {deleted.name}**"], subjects=[deleted])
            if deleted.homebrew_type == CREATURE:
                reply.followups += build_encounter_warnings(context, deleted.name)
            return reply
        if is_shared is not None and not (kind or stats or effect):
            creature = homebrew.share_creature(context, name, is_shared=is_shared)
            state = "shared" if is_shared else "secret"
            return Reply([t"**{creature.name} is {state}**"], visibility="gm")
        saved = homebrew.save_homebrew(context, name, kind, stats, effect, is_shared)
        return build_homebrew_reply(saved)

    @write_component(PasteCreatureId)
    def on_creature_submit(self, context: CommandContext, modal: PasteCreatureId) -> Reply:
        name, text = context.interaction.submitted_values
        is_shared = modal.is_shared if modal.has_shared_option else None
        saved = homebrew.save_homebrew(context, name, CREATURE, text, None, is_shared)
        return build_homebrew_reply(saved)


def _create_npc(context: CommandContext, name: str, description: str, *, is_known: bool) -> Reply:
    npc, echo_lines = foes.create_npc(context, name, description, is_known=is_known)
    reply = build_sheet_reply(context, npc)
    reply.followups += build_echo_replies(echo_lines)
    return reply
