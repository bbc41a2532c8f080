"""The layout of one question of a wizard, which fits a phone's screen."""

import zlib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import partial
from math import ceil

from bot.models import WizardDraft
from cogs.component_ids.dispatch import WizardAnswerId, WizardDetailsId, WizardFormId
from cogs.ui.controls import MAX_OPTION_TEXT_LENGTH
from cogs.ui.reply import Button, Component, Reply, Section, SelectOption, build_selects
from rules.core.wizard import Option, PendingQuestion, Question
from rules.markdown import Text, render_text, strip_markdown, truncate_text

MAX_OPTION_BUTTONS = 10
MAX_SCREEN_ROWS = 26
"""More than for full-size text, since most rows of a step are subtext."""

_ROW_WIDTH = 32
_SUBTEXT_ROW_WIDTH = 38
_COMPONENT_ROW_HEIGHT = 2
_BUTTON_PADDING_WIDTH = 4
_MIN_HISTORY_ROWS = 7
"""The rows that the options must leave for the history, if it needs that many."""
_MAX_ANSWER_EXCERPT_LENGTH = 30


class WizardAction(StrEnum):
    """What a component does, other than choose an option. The values are persisted."""

    GO_BACK = "back"
    USE_DEFAULTS = "finish"
    SUBMIT_FORM = "form"
    START_OVER = "restart"
    ABANDON = "abandon"


def compute_digest(draft: WizardDraft, question: Question) -> int:
    """Identify one question of one draft, so that a second click on its button does nothing."""
    labels = [option.label for option in question.options]
    return zlib.crc32(f"{len(draft.progress.answers)}{question.key}{labels}".encode())


def build_step_reply(
    title: Text, draft: WizardDraft, pending: PendingQuestion, *, can_restart: bool
) -> Reply:
    """Return the question, after as much of its history as fits. Details has the remainder.

    The options are buttons if they fit with their descriptions, and otherwise a menu.
    """
    question = pending.question
    history: list[Text] = [t"-# {line}" for line in _list_history(draft, question)]
    prompt: list[Text] = [t"⚠️ {pending.error_message}"] if pending.error_message else []
    prompt.append(t"**{question.prompt}**")
    navigation = _build_navigation(draft, pending, can_restart=can_restart)
    details_button = Button("Details", WizardDetailsId(draft.wizard_key, draft.character_id, 0))
    free_row_count = MAX_SCREEN_ROWS - _count_text_rows([title, *prompt])

    choices = _build_choices(draft, question, is_menu=False)
    history_row_count = _count_text_rows(history)
    needed_row_count = (
        _count_section_rows(choices)
        + _count_component_rows(navigation)
        + min(history_row_count, _MIN_HISTORY_ROWS)
    )
    has_hidden_text = False
    if len(question.options) > MAX_OPTION_BUTTONS or needed_row_count > free_row_count:
        choices = _build_choices(draft, question, is_menu=True)
        has_hidden_text = any(
            len(option.description) > MAX_OPTION_TEXT_LENGTH for option in question.options
        )
    free_row_count -= _count_section_rows(choices)
    if has_hidden_text or history_row_count + _count_component_rows(navigation) > free_row_count:
        navigation.append(details_button)
    history = _list_last_lines(history, free_row_count - _count_component_rows(navigation))
    choices.lines[:0] = prompt
    return Reply(
        [title, *history],
        navigation,
        sections=[choices],
        visibility="private",
        edits_in_place=True,
        is_redacted=True,
    )


def list_step_details(draft: WizardDraft, question: Question) -> list[Text]:
    """Return the whole history of `question`, and the description of each of its options."""
    return [*_list_history(draft, question), *_list_descriptions(question.options)]


def _list_history(draft: WizardDraft, question: Question) -> Sequence[Text]:
    """Return the history of `question` or, if it has none, an excerpt of each earlier answer."""
    if question.history:
        return question.history
    excerpts = [
        truncate_text(" ".join(value.split()), _MAX_ANSWER_EXCERPT_LENGTH)
        for _, answer in draft.progress.answers
        for value in ([answer] if isinstance(answer, str) else answer)
        if value.strip()
    ]
    return [f"So far: {' · '.join(excerpts)}"] if excerpts else []


def _list_descriptions(options: Iterable[Option]) -> list[Text]:
    return [t"**{option.label}**: {option.description}" for option in options if option.description]


def _build_choices(draft: WizardDraft, question: Question, *, is_menu: bool) -> Section:
    position = draft.wizard_key, draft.character_id, compute_digest(draft, question)
    build_id = partial(WizardAnswerId, *position)
    indexed_options = sorted(enumerate(question.options), key=lambda pair: pair[1].display_index)
    section = Section(has_divider=True)
    if is_menu:
        options = [
            SelectOption(option.label, str(index), option.description)
            for index, option in indexed_options
        ]
        section.components = build_selects(
            options, lambda offset: build_id(f"menu{offset}"), "More…"
        )
    else:
        descriptions = _list_descriptions(option for _, option in indexed_options)
        section.lines = [t"-# {description}" for description in descriptions]
        section.components = [
            Button(option.label, build_id(str(index)), "secondary" if index else "primary")
            for index, option in indexed_options
        ]
    if question.fields and question.options:
        section.components.append(Button(question.form_label, WizardFormId(*position)))
    elif question.fields:
        section.components.append(Button("Fill in", WizardFormId(*position), "primary"))
    return section


def _build_navigation(
    draft: WizardDraft, pending: PendingQuestion, *, can_restart: bool
) -> list[Component]:
    digest = compute_digest(draft, pending.question)
    build_id = partial(WizardAnswerId, draft.wizard_key, draft.character_id, digest)
    buttons: list[Component] = []
    if pending.can_go_back:
        buttons.append(Button("Back", build_id(WizardAction.GO_BACK)))
    if pending.question.options:
        buttons.append(Button("Finish for me", build_id(WizardAction.USE_DEFAULTS)))
    if can_restart and len(draft.progress.answers) > int(pending.can_go_back):
        buttons.append(Button("Start over", build_id(WizardAction.START_OVER)))
    if can_restart:
        buttons.append(Button("Abandon", build_id(WizardAction.ABANDON)))
    return buttons


def _list_last_lines(lines: Sequence[Text], max_row_count: int) -> list[Text]:
    """Return the longest suffix of `lines` in `max_row_count` rows, or `_MIN_HISTORY_ROWS`."""
    kept_lines: list[Text] = []
    max_row_count = max(max_row_count, _MIN_HISTORY_ROWS)
    for line in reversed(lines):
        max_row_count -= _count_text_rows([line])
        if max_row_count < 0:
            break
        kept_lines.insert(0, line)
    return kept_lines


def _count_section_rows(section: Section) -> int:
    return _count_text_rows(section.lines) + _count_component_rows(section.components)


def _count_text_rows(lines: Iterable[Text]) -> int:
    row_count = 0
    for line in map(render_text, lines):
        width = _SUBTEXT_ROW_WIDTH if line.startswith("-# ") else _ROW_WIDTH
        row_count += ceil(len(strip_markdown(line.removeprefix("-# "))) / width)
    return row_count


def _count_component_rows(components: Iterable[Component]) -> int:
    row_count = 0
    free_width = 0
    for component in components:
        width = _ROW_WIDTH
        if isinstance(component, Button):
            width = len(component.label) + _BUTTON_PADDING_WIDTH
        if width > free_width:
            row_count += _COMPONENT_ROW_HEIGHT
            free_width = _ROW_WIDTH
        free_width -= width
    return row_count
