"""Entering a Gator from a paper sheet."""

from collections.abc import Sequence

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import parse_scores
from rules.core.wizard import TextField, Wizard, ask_form
from rules.xerospace.editing import MUTATION_LIST, SKILL_LIST
from rules.xerospace.sheet import MAX_DOUBLES, Sheet
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MAX_SCORE, SUB_TRAITS, TRAITS

_ABBREVIATION_LENGTH = 3
_FORM_FIELDS = (
    TextField("Dex, Mov, Size, Per, Tech, Psi", "8 6 5 7 6 8"),
    TextField("Focus, Power, Telepathy", "9 9 8"),
    TextField("Skills", "Pistol 2, Navigate 1, Calm 1", is_multiline=True),
    TextField("Mutations", "Phase 1, Pyrokinesis 2"),
    TextField("Doubles", "0", is_required=False),
)


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a Gator's scores, which already include the rewards of their levels.

    Raises `UserError` if a value is invalid.
    """
    traits_text, sub_traits_text, skills_text, mutations_text, doubles_text = yield from ask_form(
        "sheet", "Copy the sheet.", _FORM_FIELDS
    )
    sheet = Sheet(doubles=parse_int(doubles_text.strip() or "0", "Doubles", 0, MAX_DOUBLES))
    sheet.traits |= _parse_trait_scores(traits_text, TRAITS)
    sheet.traits |= _parse_trait_scores(sub_traits_text, SUB_TRAITS)
    stats = XerospaceStats.from_sheet(sheet, context)
    SKILL_LIST.set_scores(stats, skills_text)
    MUTATION_LIST.set_scores(stats, mutations_text)
    sheet.rewarded_level = stats.level
    return NewCharacter(sheet, creation_log=["Copied from paper"])


def _parse_trait_scores(text: str, traits: Sequence[str]) -> dict[str, int]:
    traits_by_abbreviation = {trait[:_ABBREVIATION_LENGTH]: trait for trait in traits}
    scores = {}
    for abbreviation, score_text in parse_scores(text, traits_by_abbreviation).items():
        trait = traits_by_abbreviation[abbreviation]
        scores[trait] = parse_int(score_text, trait, 1, MAX_SCORE)
    return scores
