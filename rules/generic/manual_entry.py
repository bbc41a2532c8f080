"""The wizard that enters a character who already exists on paper, with XP, money and gear."""

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import parse_gear
from rules.core.wizard import TextField, Wizard, ask_form
from rules.generic.creation import SHEET_FORM, apply_sheet_form
from rules.generic.editing import FIELDS, XP_FIELD_NAME
from rules.generic.equipment import get_catalogue
from rules.generic.house_rules import CURRENCY
from rules.generic.sheet import Sheet
from rules.generic.stats import GenericStats


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a character's values in two forms. Raises `UserError` for an invalid value."""
    stats = GenericStats.from_sheet(Sheet(), context)
    apply_sheet_form(stats, (yield from ask_form("sheet", "Copy the sheet.", SHEET_FORM)))

    currency = stats.get_house_rule(CURRENCY)
    gear_form = (
        TextField("XP", "0", is_required=False),
        TextField(currency.name, "0", is_required=False),
        TextField("Gear, one thing a line", "Rope\n3 Torch", is_required=False, is_multiline=True),
    )
    xp, money, gear = yield from ask_form("gear", "Now what they have.", gear_form)
    FIELDS.set_value(stats, XP_FIELD_NAME, xp.strip() or "0")
    amount = parse_int(currency.strip_unit(money) or "0", currency.name)
    stats.gear.add_stack(build_money_stack(amount))
    for stack in parse_gear(gear, get_catalogue(context), currency):
        stats.gear.add_stack(stack)
    return NewCharacter(stats.sheet, list(stats.gear.stacks.values()), ["Copied from paper"])
