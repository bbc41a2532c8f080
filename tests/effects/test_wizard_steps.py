"""The layout of a wizard's questions."""

from bot.models import WizardDraft
from cogs.dispatch.wizard_steps import MAX_SCREEN_ROWS, build_step_reply
from cogs.ui.reply import Button, Select
from rules.core.wizard import Option, PendingQuestion, Question
from tests.effects.effect_session import create_session
from tests.effects.handler_coverage import covers
from tests.support.command_session import NEWCOMER, get_labels, get_text, list_components


def build_step(question, answers=()):
    draft = WizardDraft(wizard_key="create")
    draft.progress.answers = list(answers)
    pending = PendingQuestion(question, can_go_back=False)
    return build_step_reply("Making Cy", draft, pending, can_restart=False)


def test_long_history_keeps_its_last_lines():
    history = [f"Term {number}" for number in range(1, 100)]
    reply = build_step(Question("key", "Which?", [Option("A"), Option("B")], history=history))
    assert len(reply.list_lines()) < MAX_SCREEN_ROWS
    assert "Term 99" in get_text(reply)
    assert get_labels(reply) == ["A", "B", "Finish for me", "Details"]


def test_long_descriptions_move_into_a_menu():
    options = [Option(label, "word " * 19) for label in "ABCDEFGH"]
    [menu] = list_components(build_step(Question("key", "Which?", options)), Select)
    assert [option.label for option in menu.options] == list("ABCDEFGH")


def test_default_option_keeps_its_display_index():
    options = [Option("Leave", display_index=1), Option("Stay")]
    stay, leave, _ = list_components(build_step(Question("key", "Which?", options)), Button)
    assert (stay.label, leave.label, leave.style, leave.id.action) == (
        "Stay",
        "Leave",
        "primary",
        "0",
    )


def test_question_without_history_shows_the_earlier_answers():
    answers = [("race", "Human"), ("sheet", ["12 HP", ""])]
    reply = build_step(Question("key", "Which?", [Option("A")]), answers)
    assert "So far: Human · 12 HP" in get_text(reply)


@covers("step.details")
def test_details_has_the_whole_career():
    session = create_session("traveller")
    step = session.run_command(NEWCOMER, "/character create", name="Cy")
    session.dice = lambda count, _: [5] * count
    step = session.click_button(NEWCOMER, step, "Term by term")
    step = session.select_option(NEWCOMER, step, "Navy")
    while "Details" not in get_labels(step):
        if list_components(step, Select):
            step = session.select_option(NEWCOMER, step, "")
        else:
            step = session.click_button(NEWCOMER, step, get_labels(step)[0])
    assert "Your UPP is" not in get_text(step)
    details = session.click_button(NEWCOMER, step, "Details")
    assert "Your UPP is AAAAAA" in get_text(details)
    assert not details.edits_in_place
    session.db.close()
