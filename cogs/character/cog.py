"""The /character commands."""

from typing import Annotated

import discord
from discord import app_commands

from bot.services import character_creation, characters
from bot.services.context import CommandContext
from bot.services.deaths import is_dead_party_member
from bot.services.portraits import MAX_URL_LENGTH
from cogs.character.creation import MANUAL_ENTRY_WIZARD, start_creation
from cogs.character.import_export import build_export_reply, import_character_file
from cogs.component_ids.character import CharacterPageId
from cogs.dispatch.autocomplete import Autocomplete, OptionValues, autocomplete_from
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component
from cogs.options import (
    CharacterNameOption,
    CharacterOrRetiredOption,
    LongTextOption,
    OwnCharacterOption,
    resolve_option_actor,
)
from cogs.shared.deaths import build_death_menu
from cogs.shared.gm_lists import build_encounter_warnings
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS
from cogs.ui.formatting import format_mention, format_subtext
from cogs.ui.interactions import Interaction
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Reply, build_private_reply
from rules.core.character import MAX_NOTES_LENGTH, Character
from rules.core.name_matching import suggest_names
from rules.errors import UserError
from rules.markdown import Text, format_count, join_text

_LIST_PAGE_SIZE = 8


def _suggest_fields(
    context: CommandContext, options: OptionValues, query: str
) -> list[tuple[str, str]]:
    values = characters.get_editable_fields(context, resolve_option_actor(context, options))
    return [(name, values[name]) for name in suggest_names(query, values)]


ConceptOption = Annotated[str, autocomplete_from(lambda context, _: context.game.concepts)]
FieldOption = Annotated[str, Autocomplete(_suggest_fields)]
PortraitOption = app_commands.Range[str, 1, MAX_URL_LENGTH]
NotesOption = app_commands.Range[str, 1, MAX_NOTES_LENGTH]


class CharacterCog(BaseGroupCog, name="character"):
    """Your characters."""

    @app_commands.command(name="create")
    @app_commands.rename(is_quick="quick")
    @write_command
    def create_character(
        self,
        context: CommandContext,
        name: CharacterNameOption,
        concept: ConceptOption | None = None,
        is_quick: bool = False,
    ) -> Reply:
        """Make a character by the book, step by step or all at once.

        Args:
            name: What they are called
            concept: Their class, profession or career
            is_quick: True to have every choice made for you
        """
        return start_creation(context, name, concept, is_quick=is_quick)

    @app_commands.command(name="enter")
    @write_command
    def enter_character(self, context: CommandContext, name: CharacterNameOption) -> Reply:
        """Copy in a character who already exists on paper. The GM approves a player's.

        Args:
            name: What they are called
        """
        draft = character_creation.build_manual_entry_draft(context, name)
        return MANUAL_ENTRY_WIZARD.start_draft(context, draft)

    @app_commands.command(name="use")
    @write_command
    def activate_character(
        self, context: CommandContext, character: CharacterOrRetiredOption
    ) -> Reply:
        """Choose which of your characters you are playing.

        Args:
            character: Which one. A retired one comes back
        """
        activated = characters.activate_character(context, character)
        return Reply([t"**{format_mention(context.user_id)} is playing {activated.name}**"])

    @app_commands.command(name="list")
    @read_command
    def list_characters(self, context: CommandContext) -> Reply:
        """List the campaign's characters."""
        return _build_list_reply(context, 0)

    @read_component(CharacterPageId)
    def on_page_click(self, context: CommandContext, button: CharacterPageId) -> Reply:
        return _build_list_reply(context, button.page_index)

    @app_commands.command(name="edit")
    @app_commands.rename(field_name="number")
    @write_command
    def edit_character(
        self,
        context: CommandContext,
        character: OwnCharacterOption | None = None,
        name: CharacterNameOption | None = None,
        portrait: PortraitOption | None = None,
        notes: NotesOption | None = None,
        field_name: FieldOption | None = None,
        value: LongTextOption | None = None,
        player: discord.User | None = None,
    ) -> Reply:
        """Change a name, portrait or notes or, as GM, any number.

        Args:
            character: Whose. Your active character, if not given
            name: A new name
            portrait: The https link of a picture, or "none"
            notes: Shown on the sheet, or "none"
            field_name: What to change, such as STR or Maximum HP. In most games, GM only
            value: What to change it to
            player: GM only: give the character to someone
        """
        edited = context.roster.resolve_actor(character)
        old_name = edited.name
        changes: list[Text] = []
        if name:
            characters.rename_character(context, edited, name)
            changes.append(t"now called {edited.name}")
        if portrait:
            characters.set_portrait(edited, portrait)
            changes.append("portrait")
        if notes:
            characters.set_notes(edited, notes)
            changes.append("notes")
        if field_name or value:
            edit = characters.edit_field(context, edited, field_name, value)
            changes.append(f"{edit.field_name} {edit.old_value} → {edit.new_value}")
        if player:
            characters.transfer_character(context, edited, player.id)
            changes.append("a new player")
        if not changes:
            raise UserError("Say what to change: name, portrait or notes.")
        return Reply([t"**{old_name} is edited**: {join_text('; ', changes)}"])

    @app_commands.command(name="retire")
    @write_command
    def retire_character(
        self, context: CommandContext, character: OwnCharacterOption | None = None
    ) -> Reply:
        """Take a character or hireling out of play. The sheet is kept.

        Args:
            character: Who. Your active character, if not given
        """
        retired = characters.retire_character(context, character)
        lines: list[Text] = [t"**{retired.name} retires**", t"-# /sheet still shows them"]
        return Reply(lines, is_redacted=True)

    @app_commands.command(name="delete")
    @write_command
    def delete_character(
        self, context: CommandContext, character: CharacterOrRetiredOption
    ) -> Reply:
        """As GM, delete a character or an NPC, with their gear and their hirelings.

        Args:
            character: Who
        """
        deleted, hireling_count = characters.delete_character(context, character)
        hirelings = f", with {format_count(hireling_count, 'hireling')}" if hireling_count else ""
        return Reply(
            [t"**{deleted.name} is deleted**{hirelings}"],
            is_redacted=True,
            followups=build_encounter_warnings(context, deleted.profile.name),
        )

    @app_commands.command(name="export")
    @read_command
    def export_character(
        self, context: CommandContext, character: CharacterOrRetiredOption | None = None
    ) -> Reply:
        """Download a character, with a sheet to print.

        Args:
            character: Whose. Your active character, if not given
        """
        return build_export_reply(context, characters.find_exportable_character(context, character))

    @app_commands.command(name="import")
    async def import_character(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: CharacterNameOption | None = None,
    ) -> None:
        """Bring in an exported character. The GM approves a player's.

        Args:
            file: From /character export
            name: A new name, if theirs is taken here
        """
        await import_character_file(interaction, file, name)


def _build_list_reply(context: CommandContext, page_index: int) -> Reply:
    if not (character_ids := characters.list_characters(context)):
        return build_private_reply(
            "Nobody has a character here yet.", components=CREATE_CHARACTER_BUTTONS
        )
    page = Page.from_sequence(character_ids, page_index, _LIST_PAGE_SIZE)
    active_ids = characters.get_active_ids(context)
    listed = [context.roster[character_id] for character_id in page.items]
    lines: list[Text] = []
    for character in listed:
        lines += _format_list_entry(context, character, is_active=character.id in active_ids)
    reply = make_private_page(page.build_reply(lines, CharacterPageId))
    if own_dead := [
        character
        for character in listed
        if is_dead_party_member(context, character)
        and context.permissions.can_control(character.profile)
    ]:
        reply.components.insert(0, build_death_menu(own_dead))
    reply.is_redacted = True
    return reply


def _format_list_entry(
    context: CommandContext, character: Character, *, is_active: bool
) -> list[Text]:
    profile = character.profile
    labels: list[Text] = []
    if context.is_gm or not character.is_secret:
        labels.append(context.game.format_summary(character))
    unowned_label = "vehicle" if profile.is_vehicle else "NPC"
    labels.append(format_mention(profile.owner_id) if profile.owner_id else unowned_label)
    is_dead = characters.is_known_dead(context, character)
    if is_active and not is_dead:
        labels.append("active")
    if profile.is_retired:
        labels.append("retired")
    if profile.role == "hireling":
        labels.append("hireling")
    status = " · ☠️ dead" if is_dead else ""
    return [t"**{character.name}**{status}", *format_subtext(labels)]
