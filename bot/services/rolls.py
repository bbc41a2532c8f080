"""Rolling dice notation, with macros and bonuses, and revealing secret rolls."""

import re
from dataclasses import dataclass

from bot.journal import JournalEntry, Viewer, Visibility
from bot.journal_requests import RollRequest, parse_request
from bot.models import Macro
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.history import get_visible_entry
from rules.core.capabilities import CustomBonuses
from rules.core.character import Character
from rules.core.name_matching import validate_length
from rules.dice import NameResolver, RollResult, parse_notation, roll_notation
from rules.dice.histogram import check_complexity
from rules.dice.nodes import Roll
from rules.dice.parser import UnknownNameError
from rules.dice.unparse import unparse_rolls
from rules.errors import UserError
from rules.registry import GAMES

MAX_LABEL_LENGTH = 100
BONUS_NAMES = frozenset(name for game_type in GAMES.values() for name in game_type.bonus_names)
"""The words that stand for a bonus in any game."""

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class DiceRoll:
    notation: str
    result: RollResult
    request: RollRequest
    visibility: Visibility


def build_name_resolver(
    context: CommandContext, macro_owner_id: int, character: Character | None = None
) -> NameResolver:
    """Return the meaning of words in notation: bonuses, and else the macros of `macro_owner_id`.

    The bonuses are those of `character`, or by default of the caller's active character.
    """

    def resolve_name(word: str) -> int | str | None:
        if word in BONUS_NAMES and context.campaign_id and word in context.game.bonus_names:
            if context.is_gm and not (character or context.roster.get_active_character()):
                raise UserError(f"{word.upper()} needs a character of your own. Give the number.")
            return context.game.get_bonus(character or context.roster.resolve_actor(), word)
        if (bonus := find_custom_bonus(context, word, character)) is not None:
            return bonus
        if not _WORD.fullmatch(word):  # a macro's name is one word, so skip the query
            return None
        macro = context.transaction.records.get(macro_owner_id, Macro, word)
        return macro.notation if macro else None

    return resolve_name


def find_custom_bonus(
    context: CommandContext, word: str, character: Character | None = None
) -> int | None:
    """Return the bonus called `word` of `character`, or of the caller's active character."""
    if not context.campaign_id or not issubclass(GAMES[context.campaign.game], CustomBonuses):
        return None
    character = character or context.roster.get_active_character()
    game = context.game.require_capability(CustomBonuses)
    return game.find_custom_bonus(character, word) if character else None


def substitute_names(context: CommandContext, amount_text: str) -> str:
    """Return `amount_text` with the caller's bonuses and macros written out, for anyone to reroll.

    Raises `UserError` if a name is unknown, or if the caller has no character to take it from.
    """
    try:
        parse_notation(amount_text)
    except UnknownNameError:
        rolls = parse_notation(amount_text, build_name_resolver(context, context.user_id))
        return unparse_rolls(rolls, substitutes_bonuses=True)
    except UserError:
        pass  # it may still be an amount, such as "2k", which `parse_amount` decides
    return amount_text


def roll_dice(
    context: CommandContext, notation: str, label: str, visibility: Visibility
) -> DiceRoll:
    """Roll `notation` with the caller's macros. Raises `UserError` if it is invalid."""
    label = validate_length(label, "A label", MAX_LABEL_LENGTH)
    request = RollRequest(macro_owner_id=context.user_id, label=label)
    return _execute_roll(context, notation, request, visibility)


def repeat_roll(context: CommandContext, owner_id: int, entry_number: int) -> DiceRoll:
    """Roll the notation of an entry again, from the journal of `owner_id` or the campaign."""
    if owner_id:
        viewer = Viewer(context.user_id, is_gm=False)  # a GM can't read a user's own journal
        entry = context.transaction.journal.get_entry(owner_id, entry_number, viewer)
    else:
        entry = get_visible_entry(context, entry_number)
    if not entry or not entry.notation or entry.guild_id != context.interaction.guild_id:
        raise StaleComponentError
    if not isinstance(request := parse_request(entry), RollRequest):
        raise StaleComponentError
    return _execute_roll(context, entry.notation, request, entry.visibility)


def parse_single_roll(context: CommandContext, notation: str) -> Roll:
    """Return the one roll in `notation`. Raises `UserError` if its odds are too hard to compute."""
    first_roll, *other_rolls = parse_notation(
        notation, build_name_resolver(context, context.user_id)
    )
    if other_rolls:
        raise UserError("Ask for the odds of one roll at a time.")
    check_complexity(first_roll.node)
    return first_roll


def list_recent_notations(context: CommandContext) -> list[str]:
    """Return what the caller has rolled in this guild, newest first."""
    guild_id = context.interaction.guild_id
    return context.transaction.journal.list_recent_notations(context.user_id, guild_id)


def get_secret_roll(context: CommandContext, entry_number: int) -> JournalEntry:
    """Return an entry that is for the GM alone. Raises `UserError` for anyone else."""
    context.permissions.require_gm("see that roll")
    if not (entry := get_visible_entry(context, entry_number)):
        raise StaleComponentError
    return entry


def reveal_roll(context: CommandContext, entry_number: int) -> JournalEntry:
    """Make a secret entry public, and return it. Raises `UserError` if it is public already."""
    entry = get_secret_roll(context, entry_number)
    if not entry.is_gm_only:
        raise UserError("That roll has already been revealed.")
    context.transaction.journal.reveal_entry(entry)
    return entry


def _execute_roll(
    context: CommandContext, notation: str, request: RollRequest, visibility: Visibility
) -> DiceRoll:
    if visibility == "gm" and not context.campaign_id:
        raise UserError("There is no GM here, for want of a campaign. Roll it as private instead.")
    resolve_name = build_name_resolver(context, request.macro_owner_id)
    result = roll_notation(notation, context.dice, resolve_name)
    return DiceRoll(notation.strip(), result, request, visibility)
