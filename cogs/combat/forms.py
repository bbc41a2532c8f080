"""The forms of /combat add and /combat effect."""

from cogs.dispatch.command_forms import OMITTED_VALUE, TRUE_VALUE, CommandForm, FormMenu
from cogs.dispatch.handlers import BaseCog
from cogs.shared.foes import build_count_field, build_stat_block_field
from cogs.ui.reply import SelectOption
from rules.core.wizard import TextField

_VISIBILITY_OPTIONS = (SelectOption("In view", OMITTED_VALUE), SelectOption("Hidden", TRUE_VALUE))
_EFFECT_OPTIONS = (SelectOption("Starts", OMITTED_VALUE), SelectOption("Ends", TRUE_VALUE))


class CombatFormCog(BaseCog):
    addition_form = CommandForm(
        "combat add",
        "Add to the fight",
        {
            "foe": build_stat_block_field(None, "A name, or a stat block"),
            "count": build_count_field(),
            "name": TextField("What to call them", is_required=False),
        },
        FormMenu("hidden", "They are", lambda _: _VISIBILITY_OPTIONS),
    )
    effect_form = CommandForm(
        "combat effect",
        "Start or end an effect",
        {
            "name": TextField("Effect", "Blinded"),
            "target": TextField("On whom", "Dirk, Bug 1-3"),
            "rounds": TextField("Rounds", "Until you end it", is_required=False),
            "modifiers": TextField("Modifiers", "hit -4, AC +2", is_required=False),
        },
        FormMenu("end", "The effect", lambda _: _EFFECT_OPTIONS),
    )
