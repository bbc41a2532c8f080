"""Entering an existing character from their stat line."""

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.sheet_parsing import describe_unknown_items
from rules.core.wizard import TextField, Wizard, ask_form
from rules.traveller.loadout import get_catalogue
from rules.traveller.sheet import Sheet
from rules.traveller.stat_line import EXAMPLE_STAT_LINE, complete_stat_line, parse_stat_line


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a stat line and the choices that it leaves open. Raises `UserError` if invalid."""
    field = TextField("The character, as the books print one", EXAMPLE_STAT_LINE, is_multiline=True)
    [text] = yield from ask_form("line", t"Copy in one line, such as: {EXAMPLE_STAT_LINE}", [field])
    catalogue = get_catalogue(context)
    stat_line = parse_stat_line(text, catalogue)
    new_character = yield from complete_stat_line(stat_line, catalogue, is_career_required=True)
    new_character.creation_log += describe_unknown_items(stat_line.gear, catalogue)
    return new_character
