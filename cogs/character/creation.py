"""The wizards that create a character, and the buttons that start them."""

from bot.models import WizardDraft
from bot.services import character_creation
from bot.services.character_creation import AdmissionRequest
from bot.services.context import CommandContext
from cogs.character.admission import build_admission_reply
from cogs.component_ids.character import CharacterFormId, CreateCharacterId, RetryCreationId
from cogs.dispatch.handlers import BaseCog, approval_handler, read_component, write_component
from cogs.dispatch.wizards import WizardDefinition
from cogs.ui.reply import Button, Modal, ModalSelect, Reply, SelectOption
from rules.core.character import MAX_CHARACTER_NAME_LENGTH, NewCharacter
from rules.core.wizard import TextField
from rules.errors import UserError

_MAX_DEATH_LOG_LINES = 7
_RANDOM_CONCEPT_VALUE = "?"
_LEVEL_NOTE = "A character above the starting level needs approval"
_ALLOWANCE_NOTE = "This player has used up their free characters"


def _build_creation_result(
    context: CommandContext, draft: WizardDraft, new_character: NewCharacter
) -> Reply:
    if not new_character.death_message:
        admission = character_creation.admit_created_character(context, draft, new_character)
        is_above_starting_level = character_creation.is_above_starting_level(context, draft)
        note = _LEVEL_NOTE if is_above_starting_level else _ALLOWANCE_NOTE
        return build_admission_reply(context, admission, [note])
    concept_index = context.game.concepts.index(draft.concept) if draft.concept else -1
    creation_log = new_character.creation_log
    return Reply(
        [t"**{draft.name} {new_character.death_message}**", *creation_log[:_MAX_DEATH_LOG_LINES]],
        [
            Button(
                "Try again", RetryCreationId(context.user_id, concept_index, draft.name), "primary"
            )
        ],
        details=creation_log[_MAX_DEATH_LOG_LINES:],
    )


def _build_entry_result(
    context: CommandContext, draft: WizardDraft, new_character: NewCharacter
) -> Reply:
    admission = character_creation.admit_entered_character(context, draft.name, new_character)
    return build_admission_reply(context, admission)


CREATION_WIZARD = WizardDefinition(
    character_creation.CREATION_WIZARD_KEY,
    lambda draft: t"**Making {draft.name}**",
    character_creation.create_creation_wizard,
    _build_creation_result,
    can_restart=True,
)
MANUAL_ENTRY_WIZARD = WizardDefinition(
    character_creation.MANUAL_ENTRY_WIZARD_KEY,
    lambda draft: t"**Entering {draft.name}**",
    lambda context, _: context.game.enter_character_manually(),
    _build_entry_result,
    can_restart=True,
)


def start_creation(
    context: CommandContext, name: str, concept: str | None, *, is_quick: bool
) -> Reply:
    """Start creating a character. With `is_quick`, every question takes its default answer."""
    draft = character_creation.build_creation_draft(context, name, concept)
    restart = is_quick and context.game.can_die_in_creation
    return CREATION_WIZARD.start_draft(context, draft, use_defaults=is_quick, restart=restart)


class CreationCog(BaseCog):
    creation_wizard = CREATION_WIZARD
    manual_entry_wizard = MANUAL_ENTRY_WIZARD

    @read_component(CharacterFormId)
    def open_creation_modal(self, context: CommandContext, button: CharacterFormId) -> Modal:
        character_creation.authorize_creation(context)
        fields = [TextField("Their name", "Dirk Largo", max_length=MAX_CHARACTER_NAME_LENGTH)]
        modal = Modal("A new character", CreateCharacterId(button.is_quick), fields)
        if button.is_quick and context.game.concepts:
            options = [SelectOption("Let the dice decide", _RANDOM_CONCEPT_VALUE)]
            options += [SelectOption(concept, concept) for concept in context.game.concepts]
            modal.select = ModalSelect("What are they?", "concept", options)
        return modal

    @write_component(CreateCharacterId)
    def on_creation_submit(self, context: CommandContext, modal: CreateCharacterId) -> Reply:
        name, *selected = context.interaction.submitted_values
        concept = next((value for value in selected if value != _RANDOM_CONCEPT_VALUE), None)
        return start_creation(context, name, concept, is_quick=modal.is_quick)

    @write_component(RetryCreationId)
    def on_retry_click(self, context: CommandContext, button: RetryCreationId) -> Reply:
        if button.user_id != context.user_id:
            raise UserError("That was someone else's character. Make yours with /character create.")
        concept = dict(enumerate(context.game.concepts)).get(button.concept_index)
        return start_creation(context, button.name, concept, is_quick=False)

    @approval_handler(AdmissionRequest)
    def approve_admission(self, context: CommandContext, request: AdmissionRequest) -> Reply:
        return build_admission_reply(
            context, character_creation.approve_admission(context, request)
        )
