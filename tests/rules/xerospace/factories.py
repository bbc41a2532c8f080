"""Builders of Xerospace characters."""

from rules.core.wizard import run_with_defaults
from rules.xerospace.sheet import Sheet
from rules.xerospace.tables import SUB_TRAITS, TRAITS
from tests.rules.xerospace.dice import split_faces
from tests.support.rules_harness import render_result

DUMMY_STAT_LINE = "Dummy Life 99 Punch 11"
DEFAULT_TRAIT_SCORE = 6


def create_gator(harness, skills=None, name="Ann", **trait_scores):
    """Return a Gator whose traits are `DEFAULT_TRAIT_SCORE`, apart from `trait_scores`."""
    traits = dict.fromkeys((*TRAITS, *SUB_TRAITS), DEFAULT_TRAIT_SCORE) | trait_scores
    return harness.create_character(Sheet(traits=traits, skills=skills or {}), name=name)


def create_dummy(harness):
    return harness.create_foe(DUMMY_STAT_LINE)


def create_duelists(harness, skills=None, foe_description=DUMMY_STAT_LINE, **trait_scores):
    """Return a Gator and a foe who are in a combat against each other."""
    gator = create_gator(harness, skills, **trait_scores)
    foe = harness.create_foe(foe_description)
    harness.start_combat([gator], [foe])
    return gator, foe


def run_declaration_stage(harness, character, enemies, answers, rolls=()):
    """Answer one run of the wizard with labels that start with `answers`, and return its text."""
    remaining_answers = list(answers)

    def get_answer(question):
        prefix = remaining_answers.pop(0)
        return next(option.label for option in question.options if option.label.startswith(prefix))

    with harness.expect_dice(*split_faces(*rolls)):
        result = run_with_defaults(harness.game.declare_turn(character, enemies), get_answer)
    assert not remaining_answers, f"answers not used: {remaining_answers}"
    return render_result(result)
