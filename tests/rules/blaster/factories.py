"""Functions that build Blaster! characters and wizard answers for tests."""

from rules.blaster.sheet import Sheet
from rules.blaster.starting_gear import grant_items
from rules.blaster.tables import ATTRIBUTES
from rules.core.wizard import get_default_answer

MARINE = "Corporate Marine"

# The faces of 4d6 that give each score, once the lowest is dropped.
FACES_FOR_15 = (6, 5, 4, 1)
FACES_FOR_12 = (4, 4, 4, 3)
FACES_FOR_7 = (1, 2, 2, 3)


def create_player(
    harness, profession="Free Trader", *item_names, name="Kay", scores=(10, 10, 10), **sheet_fields
):
    """Return a player character with `item_names` equipped. `scores` are STR, DEX and MIND."""
    scores_by_attribute = dict(zip(ATTRIBUTES, scores, strict=True))
    sheet = Sheet(profession=profession, scores=scores_by_attribute, **sheet_fields)
    character = harness.create_character(sheet, name=name)
    grant_items(harness.get_stats(character), item_names)
    return character


def create_thug(harness):
    """Return a foe with AC 12 and 50 hit points."""
    return harness.create_foe("Thug AC 12 HP 50")


def build_answerer(**answers_by_key):
    """Return a function that answers a wizard's questions from `answers_by_key`, or by default.

    An underscore in a keyword matches a space in the question's key.
    """

    def answer_question(question):
        return answers_by_key.get(question.key.replace(" ", "_")) or get_default_answer(question)

    return answer_question
