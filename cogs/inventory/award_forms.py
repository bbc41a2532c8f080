"""The forms with which the GM awards money and loot."""

from bot.services.context import CommandContext
from cogs.dispatch.command_forms import OMITTED_VALUE, CommandForm, FormMenu
from cogs.dispatch.handlers import BaseCog
from cogs.ui.reply import SelectOption
from rules.core.wizard import TextField

_REASON_FIELD = TextField("What for", "For the ledger", is_required=False)


def _list_recipient_options(context: CommandContext) -> list[SelectOption]:
    names = (character.name for character in context.roster.list_party())
    return [SelectOption("The purse", OMITTED_VALUE), *(SelectOption(name, name) for name in names)]


class AwardFormCog(BaseCog):
    money_form = CommandForm(
        "party credits",
        "Award money",
        {"amount": TextField("Amount", "1,500, 2k or 3d6x100"), "reason": _REASON_FIELD},
        FormMenu("character", "To", _list_recipient_options),
    )
    loot_form = CommandForm(
        "party add",
        "Add loot to the hold",
        {"item": TextField("Loot", "Rope, 2 flares"), "reason": _REASON_FIELD},
    )
