"""The form of /table save."""

from cogs.dispatch.command_forms import OMITTED_VALUE, TRUE_VALUE, CommandForm, FormMenu
from cogs.dispatch.handlers import BaseCog
from cogs.ui.reply import SelectOption
from rules.core.wizard import TextField

_AUDIENCE_OPTIONS = (
    SelectOption("Only the GM", OMITTED_VALUE),
    SelectOption("Everyone", TRUE_VALUE),
)


class TableFormCog(BaseCog):
    table_form = CommandForm(
        "table save",
        "A new table",
        {
            "name": TextField("Name"),
            "entries": TextField("Entries", "1-3 Pirates; 4-6 Storm", is_multiline=True),
            "dice": TextField("Dice", "Inferred from the entries", is_required=False),
        },
        FormMenu("shared", "Who may roll on it", lambda _: _AUDIENCE_OPTIONS),
    )
