"""A user's named rolls, which are available in every guild."""

import re
from dataclasses import dataclass

from bot.models import Macro
from bot.services.context import CommandContext
from bot.services.rolls import BONUS_NAMES, find_custom_bonus
from rules.core.name_matching import match_name, normalize_whitespace
from rules.dice import parse_notation
from rules.dice.nodes import Number
from rules.errors import UserError

MAX_MACRO_NAME_LENGTH = 32

_MACRO_NAME = re.compile(rf"[^\W\d]\w{{0,{MAX_MACRO_NAME_LENGTH - 1}}}")
_NOTATION_KEYWORDS = {"adv", "dis", "vs", "x"}


@dataclass(frozen=True, slots=True)
class SavedMacro:
    name: str
    notation: str
    replaced_notation: str | None


def get_notations_by_name(context: CommandContext) -> dict[str, str]:
    """Return the caller's macros."""
    macros = context.transaction.records.get_all(context.user_id, Macro)
    return {name: macro.notation for name, macro in macros.items()}


def save_macro(context: CommandContext, name: str, notation: str) -> SavedMacro:
    """Store a macro. Raises `UserError` if `name` or `notation` is invalid, or past the limit."""
    context.journal.switch_scope(context.user_id)
    name = _validate_macro_name(normalize_whitespace(name).casefold())
    notation = normalize_whitespace(notation)
    notations = get_notations_by_name(context)
    replaced_notation = notations.get(name)
    notations[name] = notation
    if len(notations) > Macro.max_count:
        raise UserError(f"You have {Macro.max_count} macros, the most allowed. Delete one first.")

    def resolve_name(word: str) -> int | str | None:
        is_bonus = word in BONUS_NAMES or find_custom_bonus(context, word) is not None
        return 0 if is_bonus and word != name else notations.get(word)

    parse_notation(notation, resolve_name)
    context.transaction.records.put(context.user_id, Macro(notation=notation), name)
    return SavedMacro(name, notation, replaced_notation)


def delete_macro(context: CommandContext, name: str) -> tuple[str, str]:
    """Delete one of the caller's macros, and return its name and notation."""
    context.journal.switch_scope(context.user_id)
    notations = get_notations_by_name(context)
    name = match_name(name, notations, "You have no macro called", "See /macro list.")
    context.transaction.records.delete(context.user_id, Macro, name)
    return name, notations[name]


def _validate_macro_name(name: str) -> str:
    if not _MACRO_NAME.fullmatch(name):
        raise UserError(
            f"A macro's name is one word of up to {MAX_MACRO_NAME_LENGTH} letters, "
            "digits or underscores."
        )
    if name in BONUS_NAMES:
        raise UserError(f"“{name}” stands for a character's bonus. Choose another name.")
    if name in _NOTATION_KEYWORDS or not _parses_as_name(name):
        raise UserError(f"“{name}” would be read as dice. Choose another name.")
    return name


def _parses_as_name(name: str) -> bool:
    try:
        [roll] = parse_notation(name, lambda word: 0 if word == name else None)
    except UserError:
        return False
    return roll.node == Number(0, name.upper())
