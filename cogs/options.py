"""The types of the options that several features' commands have."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Literal

from discord import app_commands

from bot.services.characters import is_known_dead
from bot.services.context import CommandContext
from bot.services.effects import MAX_MODIFIER
from bot.services.foes import list_foe_names
from bot.services.state.character_names import PARTY_KEYWORD
from bot.services.state.roster import Roster
from bot.services.targets import MAX_TARGET_LIST_LENGTH, list_target_names
from cogs.dispatch.autocomplete import (
    MAX_STRING_OPTION_LENGTH,
    Autocomplete,
    OptionValues,
    Suggestion,
    autocomplete_from,
    autocomplete_list_from,
)
from cogs.ui.formatting import MAX_REASON_LENGTH
from cogs.ui.reply import MAX_SELECT_OPTIONS
from rules.core.bounds import MAX_TEXT_LENGTH
from rules.core.campaign import MAX_FOE_DESCRIPTION_LENGTH
from rules.core.character import MAX_CHARACTER_NAME_LENGTH, Character
from rules.core.name_matching import MAX_NAME_LENGTH, suggest_names
from rules.core.number_parsing import MAX_AMOUNT_LENGTH
from rules.core.parameters import MAX_MANUAL_ROLL
from rules.core.turn_order import MAX_COMBATANTS
from rules.dice.limits import MAX_NOTATION_LENGTH


def resolve_option_actor(context: CommandContext, options: OptionValues) -> Character:
    """Return the character that the command being typed would act as."""
    return context.roster.resolve_actor(options.get("character"))


def _list_opponent_names(context: CommandContext, _: OptionValues) -> Iterable[str]:
    return dict.fromkeys([*list_target_names(context), *context.game.list_opponent_names()])


def _list_throw_names(context: CommandContext, options: OptionValues) -> Iterable[str]:
    return context.game.list_throw_names(resolve_option_actor(context, options))


def _suggest_foes(context: CommandContext, _: OptionValues, query: str) -> list[str]:
    names = suggest_names(query, list_foe_names(context))
    # Statistics can be typed out in full, and must not be replaced by a near match.
    return list(dict.fromkeys([query, *names])) if re.search(r"\d", query) else names


def _autocomplete_characters(
    get_ids_by_name: Callable[[Roster], Mapping[str, int]],
) -> Autocomplete:
    """Suggest the matching names from `get_ids_by_name`, with the dead marked."""

    def suggest_characters(
        context: CommandContext, _: OptionValues, query: str
    ) -> list[Suggestion]:
        roster = context.roster
        ids_by_name = get_ids_by_name(roster)
        return [
            (name, "dead") if is_known_dead(context, roster[ids_by_name[name]]) else name
            for name in suggest_names(query, ids_by_name)[:MAX_SELECT_OPTIONS]
        ]

    return Autocomplete(suggest_characters)


OwnCharacterOption = Annotated[str, _autocomplete_characters(Roster.get_controlled_ids_by_name)]
CharacterOption = Annotated[str, _autocomplete_characters(Roster.get_visible_ids_by_name)]
CharacterOrRetiredOption = Annotated[
    str,
    _autocomplete_characters(lambda roster: roster.get_visible_ids_by_name(include_retired=True)),
]
TargetsOption = Annotated[
    str,
    autocomplete_list_from(
        lambda context, _: [*list_target_names(context), PARTY_KEYWORD], MAX_TARGET_LIST_LENGTH
    ),
]
OpponentOption = Annotated[str, autocomplete_from(_list_opponent_names, MAX_TEXT_LENGTH)]
FoeOption = Annotated[str, Autocomplete(_suggest_foes, MAX_FOE_DESCRIPTION_LENGTH)]
ThrowOption = Annotated[str, autocomplete_from(_list_throw_names)]
SaveOption = Annotated[str, autocomplete_from(lambda context, _: context.game.save_names)]
NameOption = app_commands.Range[str, 1, MAX_NAME_LENGTH]
CharacterNameOption = app_commands.Range[str, 1, MAX_CHARACTER_NAME_LENGTH]
AmountOption = app_commands.Range[str, 1, MAX_AMOUNT_LENGTH]
DiceOption = app_commands.Range[str, 1, MAX_NOTATION_LENGTH]
ReasonOption = app_commands.Range[str, 1, MAX_REASON_LENGTH]
LongTextOption = app_commands.Range[str, 1, MAX_STRING_OPTION_LENGTH]
"""For a service that limits the parts of the text, and not its length."""
ModifierOption = app_commands.Range[int, -MAX_MODIFIER, MAX_MODIFIER]
ManualRollOption = app_commands.Range[int, -MAX_MANUAL_ROLL, MAX_MANUAL_ROLL]
FoeCountOption = app_commands.Range[int, 1, MAX_COMBATANTS]
VisibilityOption = Literal["public", "private", "gm"]
