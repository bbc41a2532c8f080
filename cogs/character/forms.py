"""The forms of /xp, /damage, /heal and /rest."""

from bot.services.context import CommandContext
from bot.services.state.character_names import PARTY_KEYWORD
from bot.services.targets import list_target_names
from cogs.dispatch.command_forms import CommandForm, FormMenu
from cogs.dispatch.handlers import BaseCog
from cogs.ui.reply import SelectOption
from rules.core.wizard import TextField

_PARTY_OPTION = SelectOption("The whole party", PARTY_KEYWORD)


def _list_party_options(context: CommandContext) -> list[SelectOption]:
    """Return the characters of the party that the caller controls. A GM's start with the party."""
    roster = context.roster
    options = [
        SelectOption(character.name, character.name)
        for character in roster.include_followers(roster.list_party())
        if context.permissions.can_control(character.profile)
    ]
    return [_PARTY_OPTION, *options] if context.is_gm else options


def _list_target_options(context: CommandContext) -> list[SelectOption]:
    if not context.is_gm:
        return _list_party_options(context)
    return [*(SelectOption(name, name) for name in list_target_names(context)), _PARTY_OPTION]


class CharacterFormCog(BaseCog):
    xp_form = CommandForm(
        "xp",
        "Award experience",
        {
            "amount": TextField("Amount", "500, or -500 to take back"),
            "reason": TextField("What for", is_required=False),
        },
        FormMenu("character", "Who", _list_party_options),
    )
    damage_form = CommandForm(
        "damage",
        "Deal damage",
        {
            "amount": TextField("Damage", "7 or 2d6"),
            "save": TextField("Save for half", "None", is_required=False),
        },
        FormMenu("target", "Who", _list_target_options),
    )
    healing_form = CommandForm(
        "heal",
        "Heal",
        {"amount": TextField("Healing", "4 or 1d6")},
        FormMenu("target", "Who", _list_target_options),
    )
    rest_form = CommandForm(
        "rest",
        "Rest",
        {
            "days": TextField("Days", "1, unless you give minutes", is_required=False),
            "minutes": TextField("Minutes", "For a shorter pause", is_required=False),
        },
        FormMenu("target", "Who", _list_party_options),
    )
