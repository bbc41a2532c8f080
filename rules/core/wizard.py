"""Wizards: generators that yield each question and are sent its answer.

A generator is never stored. A draft stores the answers and the dice, from which it is replayed.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Bounds
from rules.core.models import StoredModel
from rules.dice.limits import MAX_DICE_PER_COMMAND
from rules.dice.rng import Faces, RecordingRoller
from rules.errors import UserError
from rules.markdown import Text

MAX_ANSWER_LENGTH = 4_000
"""Also the largest `max_length` that Discord allows a text input."""

type Answer = str | list[str]
"""The label of the chosen option, or the value of each text field."""

type Wizard[T] = Generator[Question, Answer, T]


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    """Persisted in drafts as the answer."""
    description: str = ""
    """The effect of choosing it, for this character."""
    display_index: int = 0
    """Sorts the options on screen, so that they keep their order when the default changes."""


@dataclass(frozen=True, slots=True)
class TextField:
    """One input of a form."""

    label: str
    placeholder: str = ""
    value: str = ""
    """The initial text."""
    is_required: bool = True
    is_multiline: bool = False
    max_length: int = MAX_ANSWER_LENGTH


@dataclass(frozen=True, slots=True)
class Question:
    """One step of a wizard, which is answered with an option or with a form."""

    key: str
    """Persisted in drafts, to check that a stored answer belongs to this question."""
    prompt: Text
    options: Sequence[Option] = ()
    """The first is the default."""
    fields: Sequence[TextField] = ()
    """At most five, which are shown as a form."""
    history: Sequence[Text] = ()
    """The lines that summarize the earlier steps."""
    form_label: str = "Something else…"
    """The label of the button that opens the form, if there are options too."""
    can_restart: bool = True
    """False once a restart would replay dice whose results the user has seen and can avoid."""

    def accepts_answer(self, answer: Answer) -> bool:
        """Return whether `answer` is the label of an option, or has a value for every field."""
        if isinstance(answer, str):
            return any(option.label == answer for option in self.options)
        return bool(self.fields) and len(answer) == len(self.fields)


class WizardProgress(StoredModel):
    """The inputs from which a wizard is replayed."""

    answers: Annotated[
        list[tuple[str, Answer]], Bounds(max_items=500, max_length=MAX_ANSWER_LENGTH)
    ] = Field(default_factory=list)
    """The key of each question so far, with its answer."""
    faces: Annotated[Faces, Bounds(max_items=MAX_DICE_PER_COMMAND)] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PendingQuestion:
    """The state of a wizard that needs an answer to `question`."""

    question: Question
    can_go_back: bool
    """Whether there is a previous answer, and no dice have been rolled since it was given."""
    error_message: str = ""
    """Why the last answer to this question was rejected."""


@dataclass(frozen=True, slots=True)
class CompletedWizard[T]:
    result: T


def ask_choice(
    key: str,
    prompt: Text,
    options: Sequence[Option],
    history: Sequence[Text] = (),
    *,
    can_restart: bool = True,
) -> Wizard[str]:
    """Return the label of the chosen option. If there is only one, no question is asked."""
    if len(options) == 1:
        return options[0].label
    answer = yield Question(key, prompt, options, history=history, can_restart=can_restart)
    return str(answer)


def ask_form(
    key: str, prompt: Text, fields: Sequence[TextField], history: Sequence[Text] = ()
) -> Wizard[list[str]]:
    """Return the value that is entered in each of `fields`."""
    answer = yield Question(key, prompt, fields=fields, history=history)
    return list(answer)


def get_default_answer(question: Question) -> Answer:
    """Return the label of the first option. Raises `UserError` if `question` has only a form."""
    if not question.options:
        raise UserError("This step needs you to fill in its form.")
    return question.options[0].label


def run_with_defaults[T](
    wizard: Wizard[T], get_answer: Callable[[Question], Answer] = get_default_answer
) -> T:
    """Run `wizard` to completion without a user, and return its result."""
    try:
        question = next(wizard)
        while True:
            question = wizard.send(get_answer(question))
    except StopIteration as stop:
        result: T = stop.value
        return result


def resume_wizard[T](
    create_wizard: Callable[[], Wizard[T]],
    progress: WizardProgress,
    dice: RecordingRoller,
    *,
    use_defaults: bool = False,
) -> PendingQuestion | CompletedWizard[T]:
    """Replay `progress` while its answers are valid, and delete the remaining answers from it.

    The wizard must roll with `dice`. With `use_defaults`, an unanswered question that has options
    takes its default. A `UserError` is raised only if it precedes the first answer; a later one
    rejects the last answer, and becomes the `error_message` of its question.
    """
    dice.restart_recording(progress.faces)
    wizard = create_wizard()
    answer_count = 0
    dice_count_at_last_answer = 0
    try:
        question = next(wizard)
        while True:
            answer = _find_stored_answer(progress, answer_count, question)
            if answer is None:
                del progress.answers[answer_count:]
                if not (use_defaults and question.options):
                    has_new_dice = dice.recorded_count != dice_count_at_last_answer
                    return PendingQuestion(question, answer_count > 0 and not has_new_dice)
                answer = get_default_answer(question)
                progress.answers.append((question.key, answer))
            answer_count += 1
            dice_count_at_last_answer = dice.recorded_count
            question = wizard.send(answer)
    except StopIteration as stop:
        return CompletedWizard(stop.value)
    except UserError as error:
        if answer_count == 0:
            raise
        error_message = str(error)
    finally:
        _store_faces(progress, dice.faces)
    del progress.answers[answer_count - 1 :]
    previous_state = resume_wizard(create_wizard, progress, dice)
    can_go_back = isinstance(previous_state, PendingQuestion) and previous_state.can_go_back
    return PendingQuestion(question, can_go_back, error_message)


def _find_stored_answer(progress: WizardProgress, index: int, question: Question) -> Answer | None:
    """Return the answer at `index`, or None if there is none that is valid for `question`."""
    if index >= len(progress.answers):
        return None
    key, answer = progress.answers[index]
    return answer if key == question.key and question.accepts_answer(answer) else None


def _store_faces(progress: WizardProgress, faces: Faces) -> None:
    """Store `faces`, but never shorten a recording, so that changing an answer is not a reroll."""
    for sides, values in faces.items():
        progress.faces[sides] = max(values, progress.faces.get(sides, []), key=len)
