"""Drafts: the stored answers and dice of unfinished wizards, which are replayed at each step."""

from collections.abc import Callable, Iterable
from typing import Any

from bot.models import WizardDraft
from bot.services.context import CommandContext
from rules.core.wizard import (
    MAX_ANSWER_LENGTH,
    CompletedWizard,
    PendingQuestion,
    Question,
    Wizard,
    resume_wizard,
)
from rules.errors import UserError
from rules.markdown import truncate_text

type WizardFactory[T] = Callable[[CommandContext, WizardDraft], Wizard[T]]

_MIN_SCORE_DICE_COUNT = 2
"""A single die only selects one of a question's options, which the user is free to select."""


def save_draft(context: CommandContext, draft: WizardDraft, *, restart: bool = False) -> None:
    """Store `draft`. Unless `restart`, it continues an unfinished one, whose dice then stand.

    Answers with no dice belong to one name, and are dropped if `draft` has another. A draft that
    cannot restart also keeps its `concept`, as a new one would invalidate its answers.
    """
    key = _build_key(context, draft.wizard_key, draft.character_id)
    earlier_draft = None if restart else context.records.get(WizardDraft, key)
    if earlier_draft and (earlier_draft.progress.faces or earlier_draft.name == draft.name):
        draft.progress = earlier_draft.progress
        draft.rejected_values = earlier_draft.rejected_values
        if not earlier_draft.can_restart:
            draft.concept = earlier_draft.concept
    context.records.put(draft, key)


def get_draft(context: CommandContext, wizard_key: str, character_id: int) -> WizardDraft:
    """Return the draft for `character_id` or, if that is 0, the caller's. Raises `UserError`."""
    if draft := context.records.get(WizardDraft, _build_key(context, wizard_key, character_id)):
        return draft
    raise UserError("That is finished. Use the command again to start another.")


def get_pending_question(
    context: CommandContext, draft: WizardDraft, create_wizard: WizardFactory[Any]
) -> PendingQuestion:
    """Replay `draft`, and return its next question. Raises `UserError` if it has none."""
    state = resume_wizard(lambda: create_wizard(context, draft), draft.progress, context.dice)
    if isinstance(state, CompletedWizard):
        raise UserError("The rules have changed since you began. Use the command again to finish.")
    return state


def advance_draft[T](
    context: CommandContext,
    draft: WizardDraft,
    create_wizard: WizardFactory[T],
    *,
    use_defaults: bool = False,
) -> PendingQuestion | CompletedWizard[T]:
    """Replay `draft` up to its next question, or to its result, in which case it is deleted."""
    state = resume_wizard(
        lambda: create_wizard(context, draft),
        draft.progress,
        context.dice,
        use_defaults=use_defaults,
    )
    if isinstance(state, CompletedWizard):
        context.records.delete(
            WizardDraft, _build_key(context, draft.wizard_key, draft.character_id)
        )
    else:
        draft.can_restart = state.question.can_restart
        context.dice.restart_recording({})  # the draft's dice are journalled once, at the end
    return state


def add_choice(draft: WizardDraft, question: Question, option_index: int) -> None:
    """Answer `question` in `draft` with its option at `option_index`."""
    draft.progress.answers.append((question.key, question.options[option_index].label))


def add_form_values(draft: WizardDraft, question: Question, values: Iterable[str]) -> None:
    """Answer `question` in `draft` with the `values` of its form."""
    answer = [truncate_text(value, MAX_ANSWER_LENGTH) for value in values]
    draft.progress.answers.append((question.key, answer))


def remove_last_answer(draft: WizardDraft, pending: PendingQuestion) -> None:
    """Return to the previous question, unless dice have been rolled since it was answered."""
    if pending.can_go_back:
        draft.progress.answers.pop()


def clear_answers(
    context: CommandContext, draft: WizardDraft, create_wizard: WizardFactory[Any]
) -> None:
    """Open the choices of `draft` again. Its dice stay recorded, so this is not a reroll.

    A first answer that rolled the scores is kept, or low scores could be replaced by fixed ones.
    Raises `UserError` unless the pending question `can_restart`.
    """
    if not get_pending_question(context, draft, create_wizard).question.can_restart:
        raise UserError(
            f"{draft.name} can't start over or be abandoned, because the throws so far stand. "
            "Carry on, or press Finish for me."
        )
    initial_dice_count = _count_replayed_dice(context, draft, create_wizard, answer_count=0)
    dice_count = _count_replayed_dice(context, draft, create_wizard, answer_count=1)
    has_rolled_scores = dice_count - initial_dice_count >= _MIN_SCORE_DICE_COUNT
    del draft.progress.answers[int(has_rolled_scores) :]
    draft.rejected_values = []
    draft.concept = None


def _count_replayed_dice(
    context: CommandContext,
    draft: WizardDraft,
    create_wizard: WizardFactory[Any],
    *,
    answer_count: int,
) -> int:
    """Return the number of dice that `draft` rolls with only its first `answer_count` answers."""
    progress = draft.progress.model_copy(deep=True)
    del progress.answers[answer_count:]
    resume_wizard(lambda: create_wizard(context, draft), progress, context.dice)
    dice_count = context.dice.recorded_count
    context.dice.restart_recording({})
    return dice_count


def _build_key(context: CommandContext, wizard_key: str, character_id: int) -> str:
    return f"{wizard_key}/{character_id or context.user_id}"
