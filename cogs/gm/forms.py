"""The forms of the /gm commands."""

from cogs.dispatch.command_forms import OMITTED_VALUE, TRUE_VALUE, CommandForm, FormMenu
from cogs.dispatch.handlers import BaseCog
from cogs.shared.foes import build_count_field, build_stat_block_field
from cogs.ui.reply import SelectOption
from rules.core.wizard import TextField

_WHO_FIELD = TextField("Who", "The whole party", is_required=False)
_RESULT_AUDIENCE_OPTIONS = (
    SelectOption("Everyone", OMITTED_VALUE),
    SelectOption("Only the GM", TRUE_VALUE),
)


class GmFormCog(BaseCog):
    request_form = CommandForm(
        "gm request",
        "Ask for a throw",
        {
            "what": TextField("Throw", "An attribute, a skill or a save"),
            "who": _WHO_FIELD,
            "modifier": TextField("Modifier", "0", is_required=False),
            "difficulty": TextField("Difficulty", "The game's default", is_required=False),
        },
        FormMenu("secret", "Who sees the results", lambda _: _RESULT_AUDIENCE_OPTIONS),
    )
    encounter_form = CommandForm(
        "gm encounter",
        "Prepare an encounter",
        {
            "name": TextField("Encounter", "Ambush at the docks"),
            "foe": build_stat_block_field(None, "A name, or a stat block"),
            "count": build_count_field(),
        },
    )
    note_form = CommandForm(
        "gm note",
        "A new note",
        {"title": TextField("Title"), "text": TextField("Text", is_multiline=True)},
    )
    reminder_form = CommandForm(
        "gm remind",
        "Set a reminder",
        {
            "when": TextField("When", "2h, tomorrow 7pm or every sunday 20:00"),
            "text": TextField("Text", "We play in an hour"),
            "who": _WHO_FIELD,
        },
    )
