"""Foes, from their statistics, and opponents, from a number."""

import re

from rules.core.character import Effect, NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.name_matching import build_not_found_error, validate_name
from rules.core.number_parsing import MAX_QUOTED_LENGTH, parse_amount
from rules.core.stat_blocks import (
    StatBlock,
    StatSyntax,
    parse_hit_dice,
    parse_stat_block,
    split_clauses,
)
from rules.errors import UserError
from rules.generic.bonuses import (
    ATTACK_BONUS_NAME,
    INITIATIVE_BONUS_NAME,
    merge_bonuses,
    parse_bonus_value,
    parse_bonuses,
)
from rules.generic.editing import FIELDS
from rules.generic.formula import parse_formula
from rules.generic.sheet import MAX_HP, GenericCharacter, Sheet
from rules.generic.stats import GenericStats

EXAMPLE_STAT_LINE = "Bandit HP 7 defence 12 attack +1 damage 1d6"
DEFAULT_FOE_NAME = "Foe"

_SYNTAX_HINT = f"Write a foe as {EXAMPLE_STAT_LINE}; Stealth +2. Only HP is needed."
_STATISTICS_BY_KEY = {
    "HP": "HP",
    "AC": "Defence",
    "DEFENCE": "Defence",
    "DEFENSE": "Defence",
    "DEF": "Defence",
    "ATTACK": ATTACK_BONUS_NAME,
    "DAMAGE": "Damage",
    "INITIATIVE": INITIATIVE_BONUS_NAME,
    "INIT": INITIATIVE_BONUS_NAME,
}
_NUMBER_AFTER_WORD = re.compile(r"[ :=(][-+−]?d?[0-9]|\+[0-9]", re.IGNORECASE)
_SYNTAX = StatSyntax((*_STATISTICS_BY_KEY, "ATK", "DMG", "HD"), _SYNTAX_HINT, can_repeat_keys=False)
_HP_BEFORE_SEMICOLON = re.compile(r"[^;]*\bHP[ :=]*d?[0-9]", re.IGNORECASE)
_HD_LABEL = re.compile(r"\bHD[ :=]*[0-9½]", re.IGNORECASE)
_HIT_DIE_SIDES = 8
_MAX_HIT_DICE = 99
_BONUS = re.compile(r"[-+−]?[0-9]+")


def create_foe(context: RulesContext, description: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and the sheet of a foe. Raises `UserError` unless all of it is understood.

    `description` is like `EXAMPLE_STAT_LINE`, and may have bonuses after a semicolon.
    """
    # In this game's own syntax, "; Morale 8" is a bonus. In an old-school block it is a field.
    is_own_syntax = bool(_HP_BEFORE_SEMICOLON.match(description)) and not _HD_LABEL.search(
        description
    )
    block_text, clauses = split_clauses(description, lambda _: is_own_syntax)
    block = parse_stat_block(block_text, _SYNTAX)
    stats = GenericStats.from_sheet(Sheet(attack_names=block.list_attack_names()), context)
    name, texts = _convert_statistics(block)
    sheet = stats.sheet
    sheet.max_hp = parse_amount(texts["HP"], context.dice, "HP", maximum=MAX_HP).value
    FIELDS.set_value(stats, "Defence", texts.get("Defence", ""))
    if "Damage" in texts:
        sheet.usual_attack = parse_formula(texts["Damage"]).notation
    for bonus_name in ATTACK_BONUS_NAME, INITIATIVE_BONUS_NAME:
        if bonus_name in texts:
            sheet.bonuses[bonus_name] = parse_bonus_value(bonus_name, texts[bonus_name])
    sheet.bonuses = merge_bonuses(sheet.bonuses, parse_bonuses(";".join(clauses)))
    return name, NewCharacter(sheet, echo_lines=block.format_echo(clauses))


def create_opponent(name: str) -> GenericCharacter:
    """Return an unsaved opponent who adds the number `name` to any throw, or raise `UserError`."""
    if not _BONUS.fullmatch(name.strip()):
        hint = "Name a character, or give the other side's bonus, such as 3."
        raise build_not_found_error(name, (), "There is nobody here called", hint)
    effect = Effect(name="bonus", modifiers={"throws": parse_bonus_value("the other side", name)})
    return NewCharacter(Sheet(effects=[effect])).build_character(Profile(name="the other side"))


def _convert_statistics(block: StatBlock) -> tuple[str, dict[str, str]]:
    """Return the foe's name, and the text of each statistic. Raises `UserError` if invalid."""
    name = block.name
    values = block.values
    block.reduce_to_one_attack()
    if values.keys() >= {"HD", "HP"}:
        block.ignore_value("HD")
    elif "HD" in values:
        values["HP"] = str(parse_hit_dice(values.pop("HD"), _HIT_DIE_SIDES, _MAX_HIT_DICE))
    if _NUMBER_AFTER_WORD.search(name):  # probably an unknown statistic, which would be public
        raise UserError(
            f"I can't read the number in “{name[:MAX_QUOTED_LENGTH]}”, "
            f"and a name can't have one. {_SYNTAX_HINT}"
        )
    texts = {_STATISTICS_BY_KEY[key]: text for key, text in values.items()}
    if len(values) > len(texts):
        raise UserError(f"One of those numbers is given twice. {_SYNTAX_HINT}")
    if "HP" not in texts:
        raise UserError(f"A foe needs its HP. {_SYNTAX_HINT}")
    return validate_name(name or DEFAULT_FOE_NAME), texts
