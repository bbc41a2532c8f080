"""Foes: the book's creatures, NPCs with a class, and creatures from the GM's stat lines."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.foe_weapons import list_manufactured_weapons
from rules.core.name_matching import build_not_found_error, normalize_name, normalize_whitespace
from rules.core.number_parsing import parse_int, validate_range
from rules.core.stat_blocks import (
    Attack,
    HitDice,
    StatBlock,
    StatSyntax,
    convert_to_ascending_ac,
    parse_hit_dice,
    parse_stat_block,
)
from rules.core.toml_loader import load_table
from rules.core.wizard import Answer, Question, get_default_answer, run_with_defaults
from rules.dice import parse_notation
from rules.errors import UserError
from rules.troopers.classes import validate_class
from rules.troopers.concepts import advance_to_level
from rules.troopers.creation import ZEALOT_OPTION, create_character
from rules.troopers.equipment import Weapon
from rules.troopers.races import RACES_BY_NAME, set_race
from rules.troopers.sheet import (
    DEFAULT_HIT_DIE_SIDES,
    MAX_CREATURE_AC,
    MAX_CREATURE_DR,
    MAX_CREATURE_HD,
    MAX_CREATURE_ST,
    MAX_HP,
    Creature,
    Sheet,
    TroopersCharacter,
)
from rules.troopers.skill_throw import UNNAMED_OPPONENT
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, MAX_LEVEL, RACES, UNARMOURED_AC, UNTRAINED_ST

CREATURES = load_table(__package__, "creatures", Creature)

_MODEL_NUMERALS = ("I", "II", "III")
_CREATURES_BY_KEY = {
    normalize_name(spelling): creature
    for name, creature in CREATURES.items()
    for spelling in (name, f"{name}s")
}
_NPC_PATTERN = re.compile(
    rf"(?:(?P<name>.+?) )??(?P<race>(?:(?:{'|'.join(RACES_BY_NAME)}|Zealot) )*)"
    rf"(?P<class_name>{'|'.join(CLASSES)})(?: level)? ?(?P<level>[0-9]{{1,3}})",
    re.IGNORECASE,
)
_SAVE_PATTERN = re.compile(
    r"(?P<st>[0-9]{1,2})|(?:M|F|Mercenary|Fighter):? ?(?P<level>[1-9][0-9]?)", re.IGNORECASE
)
_USAGE_HINT = "Name a creature, a class and level (Mercenary 3), or Guard AC 14 HD 2 damage 1d8."
_SYNTAX = StatSyntax(
    ("AAC", "AC", "HD", "HP", "DR", "ST", "SAVE", "AP", "DAMAGE", "DMG", "RANGE", "MOVE"),
    _USAGE_HINT,
)
_DEFAULT_DAMAGE = "1d6"
_DEFAULT_MOVEMENT_FEET = RACES["Human"].movement[0]
_MIN_DESCENDING_AC = -20
_MAX_AP = 99
_MAX_DISTANCE_FEET = 100_000


class _CreatureDefinition(NamedTuple):
    creature: Creature
    fixed_hp: int = 0
    """0 if the hit points are to be rolled."""


def list_foe_names() -> list[str]:
    """Return the book's creatures, and each class at level 1."""
    return [*CREATURES, *(f"{class_name} 1" for class_name in CLASSES)]


def create_foe(context: RulesContext, description: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and sheet of a foe, from a creature's name, a class and level, or stats.

    Raises `UserError` if `description` is none of those.
    """
    description = normalize_whitespace(description)
    echo_lines = []
    if book_creature := _find_creature(description):
        definition = _CreatureDefinition(book_creature)
    elif match := _NPC_PATTERN.fullmatch(description):
        class_name = match["class_name"].title()
        npc = create_npc(context, class_name, int(match["level"]), match["race"])
        return match["name"] or class_name, npc
    else:
        block = parse_stat_block(description, _SYNTAX)
        definition = _build_creature(block)
        echo_lines = block.format_echo()
    creature = definition.creature
    hp = definition.fixed_hp or _roll_hit_points(context, creature)
    return creature.name, NewCharacter(Sheet(creature=creature, extra_hp=hp), echo_lines=echo_lines)


def create_npc(
    context: RulesContext, class_name: str, level: int, race_text: str = "Human"
) -> NewCharacter[Sheet]:
    """Create a character with the default choices, and advance them to `level` in `class_name`.

    Raises `UserError` if the book does not allow the combination of race, class and level.
    """
    validate_range(level, "A level", 1, MAX_LEVEL)
    template = TroopersStats.from_sheet(Sheet(), context)
    set_race(template, race_text)
    validate_class(template.sheet, class_name, level)
    answers_by_key = {
        "scores": "Hero",
        "race": ZEALOT_OPTION.label if template.sheet.is_zealot else template.sheet.race,
        "zealot": template.sheet.race,
    }

    def get_answer(question: Question) -> Answer:
        return answers_by_key.get(question.key) or get_default_answer(question)

    npc = run_with_defaults(create_character(context, class_name), get_answer)
    run_with_defaults(advance_to_level(context, npc.sheet, class_name, level))
    # The gear is loot, but the starting credits are not: the GM decides what money a foe carries.
    return NewCharacter(npc.sheet, [stack for stack in npc.gear if not stack.is_money])


def create_opponent(name: str) -> TroopersCharacter:
    """Return an unsaved opponent, from a creature's name or a Skill Throw such as "ST 12".

    Raises `UserError` if `name` is neither.
    """
    if creature := _find_creature(name):
        return _build_opponent(creature)
    st_text = name.upper().removeprefix("ST").strip()
    if not st_text.isdecimal():
        hint = "Name a character or a creature, or give their Skill Throw."
        raise build_not_found_error(name, CREATURES, "There is nobody here called", hint)
    return create_leader(parse_int(st_text, "A Skill Throw", 1, MAX_CREATURE_ST))


def list_dropped_weapons(sheet: Sheet, catalogue: Catalogue[Item]) -> list[str]:
    """Return a creature's manufactured weapons. An NPC's weapons are gear."""
    if not (creature := sheet.creature):
        return []
    attacks = (*creature.attacks, *creature.alternative_attacks)
    names = (_find_model_name(attack.name, attack.damage, catalogue) for attack in attacks)
    return list_manufactured_weapons(names, catalogue)


def create_leader(st: int) -> TroopersCharacter:
    """Return an unsaved, unnamed opponent whose Skill Throw is `st`."""
    return _build_opponent(Creature(name=UNNAMED_OPPONENT, ac=UNARMOURED_AC, hd=1, st=st))


def _find_model_name(name: str, damage: str | None, catalogue: Catalogue[Item]) -> str:
    """Return the model of the weapon `name` that does `damage`, or `name` if there is none."""
    for numeral in _MODEL_NUMERALS:
        model = catalogue.get(f"{name} {numeral}")
        if isinstance(model, Weapon) and model.damage == damage:
            return model.name
    return name


def _find_creature(name: str) -> Creature | None:
    return _CREATURES_BY_KEY.get(normalize_name(name))


def _build_opponent(creature: Creature) -> TroopersCharacter:
    """Return `creature` as a character with the maximum hit points, so that no dice are rolled."""
    hp = creature.hd * creature.hit_die_sides + creature.hp_bonus
    sheet = Sheet(creature=creature, extra_hp=hp)
    return NewCharacter(sheet).build_character(Profile(name=creature.name))


def _roll_hit_points(context: RulesContext, creature: Creature) -> int:
    return max(1, sum(context.dice(creature.hd, creature.hit_die_sides)) + creature.hp_bonus)


def _build_creature(block: StatBlock) -> _CreatureDefinition:
    """Return a new creature, or one of the book's with changes. Raises `UserError` if invalid.

    For the echo, `block` gets this game's AC and save, and any default damage.
    """
    name = block.name
    if block.is_empty:
        raise build_not_found_error(name, CREATURES, "There is no creature called", _USAGE_HINT)
    _convert_save(block)
    values = block.values
    book_creature = _find_creature(name)
    has_required_values = values.keys() & {"AC", "AAC"} and values.keys() & {"HD", "HP"}
    if not (book_creature or has_required_values):
        raise UserError(f"A foe needs at least its AC and HD. {_USAGE_HINT}")
    base = book_creature or Creature(name=name or "Foe", ac=UNARMOURED_AC, hd=1, st=UNTRAINED_ST)

    if not (block.attacks or base.attacks):
        values.setdefault("DAMAGE", _DEFAULT_DAMAGE)
    hit_dice = HitDice(base.hd, base.hit_die_sides, base.hp_bonus)
    if "HD" in values:
        hit_dice = parse_hit_dice(values["HD"], DEFAULT_HIT_DIE_SIDES, MAX_CREATURE_HD)
    default_st = base.st if book_creature else CLASSES["Mercenary"].get_st(hit_dice.die_count)
    ac = _parse_ac(values, base.ac)
    if "AC" in values:
        values["AC"] = str(ac)
    changes: dict[str, object] = {
        "ac": ac,
        "hd": hit_dice.die_count,
        "hit_die_sides": hit_dice.sides,
        "hp_bonus": hit_dice.bonus,
        "dr": _parse_value(values, "DR", 0, MAX_CREATURE_DR, base.dr),
        "st": _parse_value(values, "ST", 1, MAX_CREATURE_ST, default_st),
        "attacks": _parse_attacks(values, _build_weapons(block.attacks) or base.attacks),
    }
    if block.attacks or "DAMAGE" in values:
        changes["alternative_attacks"] = _build_weapons(block.alternative_attacks)
    if "MOVE" in values or not book_creature:
        feet = _parse_value(values, "MOVE", 1, _MAX_DISTANCE_FEET, _DEFAULT_MOVEMENT_FEET)
        changes |= {"movement": f"{feet:,} ft", "movement_feet": feet}
    fixed_hp = _parse_value(values, "HP", 1, MAX_HP, 0)
    return _CreatureDefinition(base.model_copy(update=changes), fixed_hp)


def _convert_save(block: StatBlock) -> None:
    """Replace a save such as "16" or "M3" with the value of ST. Any other save is ignored."""
    values = block.values
    if "SAVE" not in values:
        return
    match = _SAVE_PATTERN.fullmatch(values["SAVE"])
    if not match or "ST" in values:
        block.ignore_value("SAVE")
        return
    del values["SAVE"]
    values["ST"] = match["st"] or str(CLASSES["Mercenary"].get_st(int(match["level"])))


def _build_weapons(attacks: list[Attack]) -> tuple[Weapon, ...]:
    """Return a weapon for each attack. Equal names are numbered, since a name selects a weapon."""
    names = [attack.name for attack in attacks]
    return tuple(
        Weapon(name=f"{name} {index}" if names.count(name) > 1 else name, damage=damage, rof=count)
        for index, (name, damage, count) in enumerate(attacks, start=1)
    )


def _parse_attacks(
    values: Mapping[str, str], book_attacks: tuple[Weapon, ...]
) -> tuple[Weapon, ...]:
    """Return `book_attacks`, or one attack for the key DAMAGE, with any AP and RANGE applied."""
    attacks = book_attacks
    if damage := values.get("DAMAGE"):
        parse_notation(damage)  # raises `UserError`, where `Weapon` would raise `ValidationError`
        attacks = (Weapon(name="Attack", damage=damage),)
    changes: dict[str, object] = {}
    if "AP" in values:
        changes["ap"] = parse_int(values["AP"], "AP", 0, _MAX_AP)
    if "RANGE" in values:
        changes["ranges"] = (parse_int(values["RANGE"], "RANGE", 1, _MAX_DISTANCE_FEET),)
    return tuple(attack.model_copy(update=changes) for attack in attacks)


def _parse_value(
    values: Mapping[str, str], key: str, minimum: int, maximum: int, default: int
) -> int:
    return parse_int(values[key], key, minimum, maximum) if key in values else default


def _parse_ac(values: Mapping[str, str], default: int) -> int:
    """Return the ascending AC, from the key AAC if it is present, or else from the key AC."""
    ac = _parse_value(values, "AC", _MIN_DESCENDING_AC, MAX_CREATURE_AC, default)
    return _parse_value(values, "AAC", 0, MAX_CREATURE_AC, convert_to_ascending_ac(ac))
