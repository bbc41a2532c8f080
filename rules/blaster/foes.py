"""Foes and opponents. The book has no bestiary, so a foe has a profession or a stat block."""

import re

from rules.blaster.advancement import advance_to_level
from rules.blaster.editing import set_field
from rules.blaster.sheet import (
    MAX_SHEET_LEVEL,
    MIN_SHEET_LEVEL,
    BlasterCharacter,
    Sheet,
    StatBlock,
)
from rules.blaster.starting_gear import grant_items, list_basic_kit
from rules.blaster.stats import BASE_AC, BlasterStats
from rules.blaster.tables import (
    ATTRIBUTES,
    MAX_LEVEL,
    PROFESSIONS,
    PROFESSIONS_BY_ANY_NAME,
    READY_FOES,
    SCORE_NOTATION,
)
from rules.core import stat_blocks
from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.foe_weapons import list_manufactured_weapons
from rules.core.name_matching import (
    build_not_found_error,
    normalize_name,
    normalize_whitespace,
    validate_name,
)
from rules.core.number_parsing import parse_amount, parse_int
from rules.core.wizard import run_with_defaults
from rules.dice import roll_notation
from rules.errors import UserError

EXAMPLE_STAT_LINE = "Pirate AC 13 HP 10 attack 2 damage 1d8 range 15 EL 1"
DEFAULT_FOE_NAME = "Foe"
DEFAULT_FOE_DAMAGE = "1d6"

_PROFESSION_ALTERNATION = "|".join(PROFESSIONS_BY_ANY_NAME)
_PROFESSION_FOE_PATTERN = re.compile(
    rf"(?:(?P<name>.+?)[,:]? )??(?P<profession>{_PROFESSION_ALTERNATION}) ?(?P<level>[0-9]*)",
    re.IGNORECASE,
)
_LEVEL_BEFORE_PROFESSION_PATTERN = re.compile(
    rf"\b(?P<level>level ?[0-9]+) (?P<profession>{_PROFESSION_ALTERNATION})\b", re.IGNORECASE
)
_BONUS_PATTERN = re.compile(r"[-+−]?[0-9]+")
_SYNTAX_HINT = f"Give a profession and level (Scout 3), or {EXAMPLE_STAT_LINE}."
_FIELD_NAMES_BY_STAT_KEY = {
    "AC": "AC",
    "HP": "Maximum HP",
    "ATTACK": "Attack",
    "DAMAGE": "Damage",
    "RANGE": "Range",
    "EL": "EL as a foe",
}
_SYNTAX = stat_blocks.StatSyntax((*_FIELD_NAMES_BY_STAT_KEY, "DMG", "LEVEL", "HD"), _SYNTAX_HINT)
_HIT_DIE_SIDES = 8
_MIN_DESCENDING_AC = -20
_READY_FOES_BY_KEY = {normalize_name(name): foe for name, foe in READY_FOES.items()}
_REQUIRED_STAT_BLOCK_KEYS = frozenset({"AC", "HP"})
_ALLOWED_PROFESSION_KEYS = frozenset({"HP", "EL"})


def list_foe_names() -> list[str]:
    """Return the descriptions to suggest for `create_foe`."""
    return [
        *(f"{profession_name} 1" for profession_name in PROFESSIONS),
        *READY_FOES,
        EXAMPLE_STAT_LINE,
    ]


def create_foe(context: RulesContext, description: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and the sheet of a foe. Raises `UserError` if `description` is invalid.

    `description` is a profession and level, as in "Guard Marine 3", or like `EXAMPLE_STAT_LINE`,
    or the name of a ready foe with any values to change.
    """
    description = _LEVEL_BEFORE_PROFESSION_PATTERN.sub(
        r"\g<profession> \g<level>", normalize_whitespace(description)
    )
    block = stat_blocks.parse_stat_block(description, _SYNTAX)
    attack_names = block.list_attack_names()
    _convert_old_school_values(context, block)
    name = block.name
    values_by_key = dict(block.values)
    ready_foe = None
    if not values_by_key.keys() >= _REQUIRED_STAT_BLOCK_KEYS:
        ready_foe = _READY_FOES_BY_KEY.get(normalize_name(name))
    if ready_foe:
        name = ready_foe.name
        default_values = stat_blocks.parse_stat_block(ready_foe.stat_line, _SYNTAX).values
        values_by_key = default_values | values_by_key
    level_text = values_by_key.pop("LEVEL", "1")
    # Only a character with a secret role has the field for a foe's Encounter Level.
    profile = Profile(name=DEFAULT_FOE_NAME, role="foe")
    stats = BlasterStats(NewCharacter(Sheet()).build_character(profile), context)

    if values_by_key.keys() >= _REQUIRED_STAT_BLOCK_KEYS:
        name = validate_name(name or DEFAULT_FOE_NAME)
        if not ready_foe:
            block.values.setdefault("DAMAGE", DEFAULT_FOE_DAMAGE)  # for the echo
        _add_stat_block(stats, name, level_text, attack_names, is_unofficial=ready_foe is not None)
    elif match := _PROFESSION_FOE_PATTERN.fullmatch(name):
        if values_by_key.keys() - _ALLOWED_PROFESSION_KEYS:
            raise UserError(
                "A profession takes only HP and EL: its AC and attacks come from its gear. "
                f"To set those, give both AC and HP, as in {EXAMPLE_STAT_LINE}."
            )
        name = match["name"] or match["profession"].title()
        _add_profession(stats, match["profession"], match["level"] or level_text)
    elif values_by_key:
        raise UserError(f"A foe needs at least its AC and HP. {_SYNTAX_HINT}")
    else:
        raise UserError(
            f"Blaster! has no bestiary. Ours are {', '.join(READY_FOES)}. {_SYNTAX_HINT}"
        )

    for key, text in values_by_key.items():
        set_field(stats, _FIELD_NAMES_BY_STAT_KEY[key], text)
    foe = stats.build_new_character()
    foe.echo_lines = block.format_echo()
    return name, foe


def create_opponent(context: RulesContext, name: str) -> BlasterCharacter:
    """Return the ready foe `name`, or an opponent whose bonus is `name`, or raise `UserError`."""
    if ready_foe := _READY_FOES_BY_KEY.get(normalize_name(name)):
        _, new_character = create_foe(context, ready_foe.name)
        return new_character.build_character(Profile(name=ready_foe.name, role="foe"))
    if not _BONUS_PATTERN.fullmatch(name.strip()):
        hint = "Name a character, or give the other side's bonus, such as 3."
        raise build_not_found_error(name, (), "There is nobody here called", hint)
    return build_opponent(parse_int(name, "Their bonus", MIN_SHEET_LEVEL, MAX_SHEET_LEVEL))


def list_dropped_weapons(sheet: Sheet, catalogue: Catalogue[Item]) -> list[str]:
    """Return the weapons that the attacks of a stat block name, or else that of a ready foe."""
    if not (block := sheet.stat_block):
        return []
    if weapon_names := list_manufactured_weapons(block.attack_names, catalogue):
        return weapon_names
    ready_foe = READY_FOES.get(block.name) if block.is_unofficial else None
    return [ready_foe.weapon] if ready_foe and ready_foe.weapon else []


def build_opponent(bonus: int) -> BlasterCharacter:
    """Return an unsaved character who adds exactly `bonus` to every throw."""
    return NewCharacter(Sheet(level=bonus)).build_character(Profile(name="the other side"))


def _convert_old_school_values(context: RulesContext, block: stat_blocks.StatBlock) -> None:
    """Replace hit dice with a level and rolled HP, a descending AC, and several attacks."""
    values = block.values
    block.reduce_to_one_attack()
    if "AC" in values and ("HD" in values or not block.is_plain):
        ac = parse_int(values["AC"], "AC", _MIN_DESCENDING_AC)
        values["AC"] = str(stat_blocks.convert_to_ascending_ac(ac))
    if "HD" in values:
        hit_dice = stat_blocks.parse_hit_dice(values.pop("HD"), _HIT_DIE_SIDES, MAX_SHEET_LEVEL)
        values.setdefault("LEVEL", str(hit_dice.die_count))
        if "HP" not in values:
            values["HP"] = str(parse_amount(str(hit_dice), context.dice, "HP").value)


def _add_stat_block(
    stats: BlasterStats, name: str, level_text: str, attack_names: list[str], *, is_unofficial: bool
) -> None:
    """Set the level, and add a stat block with default values."""
    set_field(stats, "Level", level_text)
    stats.sheet.stat_block = StatBlock(
        name=name,
        ac=BASE_AC,
        attack_bonus=stats.sheet.level,
        damage=DEFAULT_FOE_DAMAGE,
        is_unofficial=is_unofficial,
        attack_names=attack_names,
    )


def _add_profession(stats: BlasterStats, profession_name: str, level_text: str) -> None:
    """Roll the scores, grant the basic kit instead of benefits, and advance to the level."""
    set_field(stats, "Profession", profession_name)
    level = parse_int(level_text, "A level", 1, MAX_LEVEL)
    sheet = stats.sheet
    profession = PROFESSIONS[sheet.profession]
    totals = roll_notation(f"{len(ATTRIBUTES)}#{SCORE_NOTATION}", stats.dice).totals
    sheet.scores = dict(
        zip(profession.attribute_priority, sorted(totals, reverse=True), strict=True)
    )
    grant_items(stats, list_basic_kit(stats, profession))
    run_with_defaults(advance_to_level(stats, level))
