"""Showing any game's questions as buttons, menus and modals, in one private message."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.models import WizardDraft
from bot.services import wizards
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from cogs.component_ids.dispatch import WizardAnswerId, WizardDetailsId, WizardFormId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.dispatch.wizard_steps import (
    WizardAction,
    build_step_reply,
    compute_digest,
    list_step_details,
)
from cogs.ui.pagination import Page
from cogs.ui.reply import (
    Modal,
    Reply,
    Response,
    build_private_reply,
)
from rules.core.wizard import PendingQuestion
from rules.markdown import Text


@dataclass(frozen=True, slots=True)
class WizardDefinition[T]:
    """One kind of wizard. A cog declares it as a class attribute."""

    key: str
    format_title: Callable[[WizardDraft], Text]
    create_wizard: wizards.WizardFactory[T]
    build_result_reply: Callable[[CommandContext, WizardDraft, T], Reply]
    can_restart: bool = False
    """Whether the user may take back their answers, although dice have been rolled since."""

    def start_draft(
        self,
        context: CommandContext,
        draft: WizardDraft,
        *,
        use_defaults: bool = False,
        restart: bool = False,
    ) -> Reply:
        """Store `draft`, and return its first open question or its result."""
        wizards.save_draft(context, draft, restart=restart)
        return self.advance_draft(context, draft, use_defaults=use_defaults)

    def advance_draft(
        self, context: CommandContext, draft: WizardDraft, *, use_defaults: bool = False
    ) -> Reply:
        """Return the next question of `draft` or, if it is complete, its result."""
        state = wizards.advance_draft(context, draft, self.create_wizard, use_defaults=use_defaults)
        if isinstance(state, PendingQuestion):
            return self.build_question_reply(draft, state)
        reply = self.build_result_reply(context, draft, state.result)
        reply.closes_source = True
        return reply

    def build_question_reply(self, draft: WizardDraft, pending: PendingQuestion) -> Reply:
        can_restart = self.can_restart and pending.question.can_restart
        return build_step_reply(self.format_title(draft), draft, pending, can_restart=can_restart)


class WizardCog(BaseCog):
    @cached_property
    def definitions(self) -> dict[str, WizardDefinition[Any]]:
        handlers = self.index_handlers(WizardDefinition)
        return {key: definition for key, (_, definition) in handlers.items()}

    @write_component(WizardAnswerId)
    def on_answer(self, context: CommandContext, component: WizardAnswerId) -> Reply:
        definition, draft, pending = self._load_question(context, component)
        if component.question_digest != compute_digest(draft, pending.question):
            return definition.advance_draft(context, draft)
        if component.action in {WizardAction.START_OVER, WizardAction.ABANDON}:
            if not definition.can_restart:
                raise StaleComponentError
            wizards.clear_answers(context, draft, definition.create_wizard)
            if component.action == WizardAction.START_OVER:
                return definition.advance_draft(context, draft)
            lines = t"**{draft.name} is abandoned**", t"-# Any dice stay rolled, for your next one"
            return build_private_reply(*lines, edits_in_place=True)
        values = context.interaction.submitted_values
        if component.action == WizardAction.SUBMIT_FORM:
            wizards.add_form_values(draft, pending.question, values)
        elif component.action == WizardAction.GO_BACK:
            wizards.remove_last_answer(draft, pending)
        elif component.action != WizardAction.USE_DEFAULTS:
            option_index = int(values[0] if values else component.action)
            wizards.add_choice(draft, pending.question, option_index)
        answer_count = len(draft.progress.answers)
        use_defaults = component.action == WizardAction.USE_DEFAULTS
        reply = definition.advance_draft(context, draft, use_defaults=use_defaults)
        is_form = component.action == WizardAction.SUBMIT_FORM
        is_rejected = is_form and len(draft.progress.answers) < answer_count
        draft.rejected_values = list(values) if is_rejected else []
        return reply

    @read_component(WizardFormId)
    def open_form_modal(self, context: CommandContext, button: WizardFormId) -> Response:
        definition, draft, pending = self._load_question(context, button)
        if button.question_digest != compute_digest(draft, pending.question):
            return definition.build_question_reply(draft, pending)
        fields = pending.question.fields
        if len(draft.rejected_values) == len(fields):
            fields = [
                replace(text_field, value=value)
                for text_field, value in zip(fields, draft.rejected_values, strict=True)
            ]
        modal_id = WizardAnswerId(
            button.wizard_key, button.character_id, button.question_digest, WizardAction.SUBMIT_FORM
        )
        return Modal(draft.name or "Your answer", modal_id, fields)

    @read_component(WizardDetailsId)
    def on_details_click(self, context: CommandContext, button: WizardDetailsId) -> Reply:
        definition, draft, pending = self._load_question(context, button)
        page = Page.from_lines(list_step_details(draft, pending.question), button.page_number - 1)
        reply = page.build_reply(
            [definition.format_title(draft), *page.items],
            lambda index: WizardDetailsId(button.wizard_key, button.character_id, index + 1),
        )
        reply.visibility = "private"
        reply.edits_in_place = button.page_number > 0
        reply.is_redacted = True
        return reply

    def _load_question(
        self, context: CommandContext, component: WizardAnswerId | WizardFormId | WizardDetailsId
    ) -> tuple[WizardDefinition[Any], WizardDraft, PendingQuestion]:
        draft = wizards.get_draft(context, component.wizard_key, component.character_id)
        definition = self.definitions[draft.wizard_key]
        pending = wizards.get_pending_question(context, draft, definition.create_wizard)
        return definition, draft, pending
