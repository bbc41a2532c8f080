"""The wizard that creates a character from one form."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.wizard import Option, Question, TextField, Wizard
from rules.generic.editing import FIELDS
from rules.generic.sheet import DEFAULT_HP, Sheet
from rules.generic.stats import GenericStats

SHEET_FORM = (
    TextField("Hit points", f"{DEFAULT_HP}, if blank", is_required=False),
    TextField("Defence: the total that hits them", "12, or blank for none", is_required=False),
    TextField(
        "Bonuses", "Stealth +3, Sword 2, Sleight of Hand -1", is_required=False, is_multiline=True
    ),
    TextField("Usual attack: a bonus and its damage", "Sword 1d8+1", is_required=False),
)


def create_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a character's numbers. The default answer gives a blank sheet."""
    answer = yield Question(
        "numbers",
        "What are their numbers? You can change them later.",
        [Option("Skip", f"{DEFAULT_HP} HP, no defence and no bonuses")],
        SHEET_FORM,
        form_label="Fill in their numbers",
    )
    stats = GenericStats.from_sheet(Sheet(), context)
    if not isinstance(answer, str):
        apply_sheet_form(stats, answer)
    hint = f"Add bonuses or change any number with {UserAction.EDIT_CHARACTER}"
    return NewCharacter(stats.sheet, creation_log=[hint])


def apply_sheet_form(stats: GenericStats, values: Sequence[str]) -> None:
    """Set the sheet from the `values` of `SHEET_FORM`. Raises `UserError` if one is invalid."""
    hit_points, defence, bonuses, usual_attack = values
    hp, _, max_hp = hit_points.rpartition("/")
    texts_by_field_name = {
        "Maximum HP": max_hp,
        "HP": hp,
        "Defence": defence,
        "Bonuses": bonuses,
        "Usual attack": usual_attack,
    }
    for field_name, text in texts_by_field_name.items():
        if text.strip():
            FIELDS.set_value(stats, field_name, text)
