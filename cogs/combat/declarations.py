"""The buttons and the wizard for declaring a turn, in a game with simultaneous turns."""

from typing import override

from bot.journal_requests import PreparationChoice
from bot.models import WizardDraft
from bot.services import declarations, preparations
from bot.services.context import CommandContext
from cogs.component_ids.combat import (
    DeclareForFoesId,
    DeclareForId,
    DeclareId,
    RepeatDeclarationId,
    ResolveRoundId,
)
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.dispatch.wizards import WizardDefinition
from cogs.shared.automatic_turns import FOES_DECLARED_MESSAGE
from cogs.shared.round_card import format_round
from cogs.ui.formatting import format_names
from cogs.ui.reply import (
    Reply,
    ResultSource,
    SelectOption,
    build_private_reply,
    build_selects,
    show_on_card,
)
from cogs.ui.results import fit_to_screen, format_result_details, format_result_lines
from rules.core.results import ActionResult
from rules.markdown import Text


def _build_declaration_result(
    context: CommandContext, draft: WizardDraft, result: ActionResult
) -> Reply:
    lines = format_result_lines(result)
    character = context.roster[draft.character_id]
    if preparations.is_turn_open(context, character):
        preparations.roll_enemy_preparations(context, character)
        details = format_result_details([result])
        return Reply(lines, details=details, request=PreparationChoice(), is_redacted=True)
    return Reply(lines, result_source=ResultSource.PRIVATE_MENU, is_redacted=True)


class _StagedWizardDefinition(WizardDefinition[ActionResult]):
    """A wizard that starts its next stage as soon as a preparation has been rolled."""

    @override
    def advance_draft(
        self, context: CommandContext, draft: WizardDraft, *, use_defaults: bool = False
    ) -> Reply:
        reply = super().advance_draft(context, draft, use_defaults=use_defaults)
        character = context.roster[draft.character_id]
        if reply.is_private or not preparations.is_turn_open(context, character):
            return reply
        next_draft = declarations.build_declaration_draft(context, draft.character_id)
        # Starting a draft clears the recorded dice, without which a player could undo the roll.
        with context.dice.suspend_recording():
            next_reply = self.start_draft(
                context, next_draft, use_defaults=use_defaults, restart=True
            )
        if next_reply.is_private:
            next_reply.edits_in_place = False
            reply.followups.append(next_reply)
        else:
            reply.lines += next_reply.lines
        return reply


DECLARATION_WIZARD = _StagedWizardDefinition(
    declarations.DECLARATION_WIZARD_KEY,
    lambda draft: t"**{draft.name}'s turn**",
    declarations.create_declaration_wizard,
    _build_declaration_result,
)


def start_declaration(context: CommandContext, name_or_id: str | int | None) -> Reply:
    """Start the wizard anew, since an unfinished declaration may be from an earlier round."""
    draft = declarations.build_declaration_draft(context, name_or_id)
    return DECLARATION_WIZARD.start_draft(context, draft, restart=True)


class DeclarationCog(BaseCog):
    declaration_wizard = DECLARATION_WIZARD

    @write_component(DeclareId)
    def on_declare_click(self, context: CommandContext, button: DeclareId) -> Reply:
        combat = declarations.require_open_round(context, button.turn_token)
        characters = declarations.list_undeclared_characters(context, combat)
        if len(characters) == 1:
            return start_declaration(context, characters[0].id)
        options = [SelectOption(character.name, str(character.id)) for character in characters]
        menus = build_selects(options, lambda offset: DeclareForId(offset, button.turn_token))
        return build_private_reply(t"**Declare for whom?**", components=menus)

    @write_component(DeclareForId)
    def on_character_select(self, context: CommandContext, menu: DeclareForId) -> Reply:
        declarations.require_open_round(context, menu.turn_token)
        return start_declaration(context, int(context.interaction.submitted_values[0]))

    @write_component(RepeatDeclarationId)
    def on_repeat_click(self, context: CommandContext, button: RepeatDeclarationId) -> Reply:
        repeated = declarations.repeat_declarations(context, button.turn_token)
        lines = [line for result in repeated.results for line in format_result_lines(result)]
        if repeated.includes_foes:
            lines += [FOES_DECLARED_MESSAGE, *repeated.flight_lines]
        reply = Reply(lines, details=format_result_details(repeated.results), is_redacted=True)
        return show_on_card(fit_to_screen(reply))

    @write_component(DeclareForFoesId)
    def on_foes_declare_click(self, context: CommandContext, button: DeclareForFoesId) -> Reply:
        _, flight_lines = declarations.declare_for_foes(context, button.turn_token)
        return show_on_card(Reply([FOES_DECLARED_MESSAGE, *flight_lines], is_redacted=True))

    @write_component(ResolveRoundId)
    def on_resolve_click(self, context: CommandContext, button: ResolveRoundId) -> Reply:
        forced = declarations.force_round(context, button.turn_token)
        lines: list[Text] = [t"**{format_round(forced.round_number)} is resolved**"]
        lines += forced.flight_lines
        if forced.idle_characters:
            lines.append(t"-# Nothing declared: {format_names(forced.idle_characters)}")
        return show_on_card(Reply(lines, is_redacted=True))
