"""/say, and the context menus that edit and delete what was said."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

import discord
from discord import app_commands

from bot.client import Skillthrow
from bot.services import speech
from bot.services.context import CommandContext
from bot.services.history import get_visible_entry
from bot.services.portraits import get_portrait_url
from bot.services.speech import Speaker, Speech
from cogs.character.speech_delivery import SpeechSender
from cogs.character.speech_messages import (
    PostedSpeech,
    can_show_breakdowns,
    format_speech,
    parse_message,
    parse_speech,
)
from cogs.component_ids.speech import ComposeSpeechId, EditSpeechId
from cogs.dispatch.autocomplete import autocomplete_or_new
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.ui.reply import Modal, Reply, Response, build_private_reply
from rules.core.emphasis import restore_source
from rules.core.wizard import TextField
from rules.errors import UserError
from rules.markdown import truncate_text

_PLACEHOLDER = "*Italics* and **bold** are kept, and [[1d20+2]] is rolled"
_MISSING_ROLLS_MESSAGE = "Its rolls are not in this campaign's log, so it can't be edited."

SpeakerOption = Annotated[
    str, autocomplete_or_new(lambda context, _: context.roster.get_controlled_ids_by_name())
]
SpeechOption = app_commands.Range[str, 1, speech.MAX_SPEECH_LENGTH]


class SpeechCog(BaseCog):
    def __init__(self, bot: Skillthrow) -> None:
        super().__init__(bot)
        self._sender = SpeechSender()

    async def cog_load(self) -> None:
        """Register the context menus, which discord.py can't declare on a cog."""
        self.bot.tree.context_menu(name="Edit speech")(self.open_edit_modal)
        self.bot.tree.context_menu(name="Delete speech")(self.delete_speech)

    @app_commands.command(name="say")
    @write_command
    def speak_as_character(
        self,
        context: CommandContext,
        text: SpeechOption | None = None,
        character: SpeakerOption | None = None,
    ) -> Response:
        """Speak as your character or, as GM, as anyone.

        Args:
            text: What they say. [[1d20+2]] in it is rolled. Leave it out to write paragraphs
            character: Who speaks. The GM may give any name
        """
        speaker = speech.resolve_speaker(context, character)
        if text:
            return self._build_speech_reply(context, speaker, text)
        name = speaker.profile.name
        text_field = TextField(
            "What they say", _PLACEHOLDER, is_multiline=True, max_length=speech.MAX_SPEECH_LENGTH
        )
        return Modal(f"Speak as {name}", ComposeSpeechId(name), [text_field])

    @write_component(ComposeSpeechId)
    def on_compose_submit(self, context: CommandContext, modal: ComposeSpeechId) -> Reply:
        [text] = context.interaction.submitted_values
        with _quote_text_in_errors(text):
            speaker = speech.resolve_speaker(context, modal.speaker_name)
            return self._build_speech_reply(context, speaker, text)

    @read_command
    def open_edit_modal(self, context: CommandContext, message: discord.Message) -> Modal:
        """Reword something that you said with /say."""
        posted = self._require_own_speech(context, message)
        if (
            posted.entry_number
            and _load_logged(context, posted.entry_number).totals != posted.totals
        ):
            raise UserError(_MISSING_ROLLS_MESSAGE)
        text_field = TextField(
            "Keep each [[roll]] as it is" if posted.entry_number else "What they say",
            value=restore_source("\n".join(posted.speech.lines)),
            is_multiline=True,
            max_length=speech.MAX_RENDERED_LENGTH,
        )
        modal_id = EditSpeechId(message.id, posted.entry_number, posted.speaker_name)
        return Modal("Edit speech", modal_id, [text_field])

    @read_component(EditSpeechId)
    def on_edit_submit(self, context: CommandContext, modal: EditSpeechId) -> Reply:
        [text] = context.interaction.submitted_values
        with _quote_text_in_errors(text):
            logged = _load_logged(context, modal.entry_number) if modal.entry_number else None
            revised_lines = speech.revise_speech(text, logged.totals if logged else [])
        revised = Speech(revised_lines, logged.speech.roll_breakdowns if logged else [])
        lines = format_speech(revised, context.user_id, modal.entry_number)
        replacement = Reply(lines, is_plain=True)
        if name := modal.speaker_name:
            portrait = speech.find_portrait_url(context, name)
            replacement = Reply([t"**{name}**", *lines], portrait=portrait)
        reply = _build_confirmation("edited", modal.entry_number)
        reply.sender = partial(
            self._sender.replace_speech, modal.message_id, replacement, is_fallback=bool(name)
        )
        return reply

    @read_command
    def delete_speech(self, context: CommandContext, message: discord.Message) -> Reply:
        """Delete something that you said with /say."""
        posted = self._require_own_speech(context, message)
        reply = _build_confirmation("deleted", posted.entry_number)
        reply.sender = partial(
            self._sender.replace_speech, message.id, None, is_fallback=bool(posted.speaker_name)
        )
        return reply

    def _build_speech_reply(self, context: CommandContext, speaker: Speaker, text: str) -> Reply:
        composed = speech.compose_speech(context, speaker, text)
        entry_number = context.journal.next_entry_number if composed.roll_breakdowns else 0
        lines = format_speech(composed, context.user_id, entry_number)
        profile = speaker.profile
        name = speaker.character.name if speaker.character else profile.name
        return Reply(
            [t"**{name}**", *lines],
            details=[] if can_show_breakdowns(composed) else [*composed.roll_breakdowns],
            portrait=get_portrait_url(profile),
            is_redacted=True,
            sender=partial(self._sender.send_speech, profile.name, Reply(lines, is_plain=True)),
        )

    def _require_own_speech(
        self, context: CommandContext, message: discord.Message
    ) -> PostedSpeech:
        assert self.bot.user, "`self.bot.user` is None after the login"
        if not (posted := parse_message(message, self.bot.user.id)):
            raise UserError("That message was not posted with /say.")
        if posted.author_id != context.user_id:
            raise UserError("Only the person who wrote a speech can edit or delete it.")
        return posted


def _load_logged(context: CommandContext, entry_number: int) -> PostedSpeech:
    """Return the caller's speech as it was journalled. Raises `UserError` if there is none."""
    entry = get_visible_entry(context, entry_number)
    logged = parse_speech(entry.list_lines(), has_name=True) if entry else None
    if not logged or logged.author_id != context.user_id:
        raise UserError(_MISSING_ROLLS_MESSAGE)
    return logged


def _build_confirmation(participle: str, entry_number: int) -> Reply:
    reply = build_private_reply(t"**Speech {participle}**")
    if entry_number:
        reply.lines.append(t"-# The original stays in `/log rolls`, as #{entry_number}")
    return reply


@contextmanager
def _quote_text_in_errors(text: str) -> Iterator[None]:
    """Append `text` to a `UserError` from the block, since a closed modal loses its input."""
    try:
        yield
    except UserError as error:
        quotation = truncate_text(text, speech.MAX_SPEECH_LENGTH)
        raise UserError(f"{error} You wrote: {quotation}") from error
