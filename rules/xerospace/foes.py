"""Foes: Psi-Wolves, random Gators, and creatures that the GM describes with a stat line."""

import re

from rules.core.character import NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.name_matching import build_not_found_error, normalize_name
from rules.core.number_parsing import parse_int
from rules.core.stat_blocks import StatBlock, StatSyntax, is_old_school_block, parse_stat_block
from rules.core.wizard import run_with_defaults
from rules.dice.rng import choose_randomly
from rules.errors import UserError
from rules.xerospace import advancement, creation, roll_table
from rules.xerospace.sheet import Sheet, XerospaceCharacter
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import ALL_SKILLS, PSI_WOLVES, Creature

MAX_CREATURE_RESOURCE = 9_999
"""The limit of a creature's Life, and of its Energy."""
_MAX_GATOR_LEVEL = 20
_GUN_SKILL_NAMES = ("Pistol", "Rifle")
_STAT_LINE_HINT = (
    "Describe a foe by its Life and Die Rolls, as in Guard Life 12 Pistol 33 Punch 22."
)
_GATOR_PATTERN = re.compile(
    r"gator(?P<ship> ship)?(?: ?(?:level )?(?P<level>[0-9]{1,9}))?", re.IGNORECASE
)
_SHIP_PATTERN = re.compile(r"ship\b", re.IGNORECASE)
_PSI_WOLVES_BY_KEY = {normalize_name(name): wolf for name, wolf in PSI_WOLVES.items()}
_SKILL_NAMES_BY_STAT_KEY = {name.upper(): name for name in ALL_SKILLS}
_SYNTAX = StatSyntax(("LIFE", "ENERGY", *_SKILL_NAMES_BY_STAT_KEY), _STAT_LINE_HINT)


def list_foe_names() -> list[str]:
    """Return the descriptions to suggest for `create_foe`."""
    return [*PSI_WOLVES, "Gator 1", "Gator ship 1"]


def create_foe(context: RulesContext, description: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and the sheet of a Psi-Wolf, a Gator of some level, or a stat line.

    A foe whose name contains "ship" is aboard one. Raises `UserError` if `description` is invalid.
    """
    if match := _GATOR_PATTERN.fullmatch(description.strip()):
        level = parse_int(match["level"] or "1", "A level", 1, _MAX_GATOR_LEVEL)
        gator = _create_gator(context, level)
        gator.sheet.is_aboard = bool(match["ship"])
        name = "Gator ship" if gator.sheet.is_aboard else "Gator"
        return name, gator
    block = parse_stat_block(description, _SYNTAX)
    if "LIFE" not in block.values and is_old_school_block(description):
        raise UserError(f"Xerospace has no AC or hit dice. {_STAT_LINE_HINT}")
    creature = _PSI_WOLVES_BY_KEY.get(normalize_name(description)) or _build_creature(block)
    is_aboard = bool(_SHIP_PATTERN.search(creature.name))
    sheet = Sheet(creature=creature, is_aboard=is_aboard)
    return creature.name, NewCharacter(sheet, echo_lines=block.format_echo())


def create_opponent(name: str) -> XerospaceCharacter:
    """Return an unsaved opponent. Raises `UserError` unless `name` is a Psi-Wolf or a Die Roll."""
    creature = _PSI_WOLVES_BY_KEY.get(normalize_name(name)) or _parse_generic_opponent(name)
    profile = Profile(name=creature.name, role="foe")
    return NewCharacter(Sheet(creature=creature)).build_character(profile)


def list_dropped_weapons(sheet: Sheet) -> list[str]:
    """Return a gun for each gun skill of a foe on foot. The book lists no other weapons."""
    skill_names = sheet.creature.die_rolls if sheet.creature else sheet.skills
    return [] if sheet.is_aboard else [name for name in _GUN_SKILL_NAMES if name in skill_names]


def parse_die_roll(text: str) -> int:
    """Return the digits of the Die Roll `text`, low die first. Raises `UserError` if invalid."""
    return roll_table.parse_roll(parse_int(text, "A Die Roll")).digits


def _create_gator(context: RulesContext, level: int) -> NewCharacter[Sheet]:
    gator = run_with_defaults(creation.create_character(context))
    stats = XerospaceStats.from_sheet(gator.sheet, context)
    while stats.level < level:
        ability_name = choose_randomly(context.dice, list(advancement.get_improvement_costs(stats)))
        stats.sheet.skills[ability_name] += 1
        run_with_defaults(advancement.grant_level_rewards(stats, history=[]))
    return gator


def _build_creature(block: StatBlock) -> Creature:
    name = block.name
    values = dict(block.values)
    if block.is_empty:
        raise build_not_found_error(
            name, list_foe_names(), "There is no foe called", _STAT_LINE_HINT
        )
    if "LIFE" not in values or not name:
        raise UserError(f"A foe needs a name and its Life. {_STAT_LINE_HINT}")
    life = parse_int(values.pop("LIFE"), "Life", 1, MAX_CREATURE_RESOURCE)
    energy = parse_int(values.pop("ENERGY", str(life)), "Energy", 0, MAX_CREATURE_RESOURCE)
    die_rolls = {
        _SKILL_NAMES_BY_STAT_KEY[key]: parse_die_roll(text) for key, text in values.items()
    }
    if not any(ALL_SKILLS[skill_name].is_attack for skill_name in die_rolls):
        raise UserError(f"A foe needs a skill to attack with. {_STAT_LINE_HINT}")
    return Creature(name=name, life=life, energy=energy, die_rolls=die_rolls)


def _parse_generic_opponent(text: str) -> Creature:
    """Return a creature that has the Die Roll `text` for every skill."""
    if not text.strip().isdecimal():
        hint = "Name a character or a Psi-Wolf, or give their Die Roll, such as 25."
        raise build_not_found_error(text, PSI_WOLVES, "There is nobody here called", hint)
    return Creature(
        name="the target", life=1, energy=0, die_rolls={}, default_die_roll=parse_die_roll(text)
    )
