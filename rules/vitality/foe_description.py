"""Parsing and applying a foe description, such as "Guard AC 14 HP 9; Rifle 2d6 range 80"."""

import re
from dataclasses import dataclass, field

from rules.actions import UserAction
from rules.core.name_matching import normalize_name
from rules.core.number_parsing import parse_int
from rules.core.stat_blocks import (
    StatBlock,
    StatSyntax,
    convert_to_ascending_ac,
    parse_hit_dice,
    parse_stat_block,
    split_clauses,
)
from rules.errors import UserError
from rules.vitality import editing
from rules.vitality.loadout import set_sheet_weapons
from rules.vitality.sheet_notation import format_skills
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import DAMAGE_TYPES
from rules.vitality.weapon_parser import MAX_RANGE_INCREMENT, parse_weapon
from rules.vitality.weapons import Weapon

SYNTAX_HINT = "Type a foe as Soldier 3, or as Guard AC 14 HP 9 attack +3 damage 1d8 piercing."
MAX_HIT_DICE = 99
DEFAULT_HIT_DIE_SIDES = 8
DEFAULT_WEAPON_NAME = "Attack"
DEFAULT_DAMAGE = "1d6"

_FIELDS_BY_KEY = {
    "HP": editing.MAX_HP_FIELD,
    "WOUNDS": editing.SCORE_FIELDS["CON"],
    "AC": editing.AC_FIELD,
    "TOUCH": editing.TOUCH_AC_FIELD,
    "ATTACKS": editing.ATTACK_COUNT_FIELD,
    "ATTACK": editing.ATTACK_BONUS_FIELD,
    "FORT": editing.SAVE_FIELDS["Fortitude"],
    "REF": editing.SAVE_FIELDS["Reflex"],
    "WILL": editing.SAVE_FIELDS["Will"],
    "INIT": editing.INITIATIVE_FIELD,
    "CR": editing.CR_FIELD,
}
_SYNTAX = StatSyntax(
    (*_FIELDS_BY_KEY, "HD", "GUNNERY", "LEVEL", "RANGE", "DAMAGE", "DMG"),
    f"{SYNTAX_HINT} Put any more after a semicolon: see {UserAction.LOOK_UP} Writing a foe.",
)
_MIN_DESCENDING_AC = -20
_RANGE_UNIT_PATTERN = re.compile(r"(?<=[0-9]) ?(?:ft\b\.?|feet\b)", re.IGNORECASE)
_DAMAGE_TYPE_REGEX = "|".join(DAMAGE_TYPES)
_DAMAGE_WITH_TYPE_PATTERN = re.compile(
    rf"\b(?:damage|dmg):? ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9d]+)* ?(?:{_DAMAGE_TYPE_REGEX})"
    rf"(?: ?(?:[-+] ?[0-9d]+|{_DAMAGE_TYPE_REGEX}))*)",
    re.IGNORECASE,
)
_RESISTANCES_PATTERN = re.compile(r"resist(?:s|ances?)?:? (.+)|(immune .+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FoeDescription:
    name: str
    values: dict[str, str]
    """The text of each statistic, by its key in upper case."""
    clauses: list[str]
    """Each is a weapon, a list of resistances or "sealed". An earlier one takes precedence."""
    echo_lines: list[str] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        """Whether it defines a foe without a template or a profession."""
        return "AC" in self.values and ("HP" in self.values or "HD" in self.values)

    def merge_defaults(self, defaults: FoeDescription) -> FoeDescription:
        """Return a description that takes from `defaults` whatever this one does not give."""
        default_values = dict(defaults.values)
        if "HD" in self.values:
            del default_values["HP"]
        return FoeDescription(
            self.name,
            default_values | self.values,
            self.clauses + defaults.clauses,
            self.echo_lines,
        )


def parse_foe_description(text: str) -> FoeDescription:
    """Split `text` into its parts. Raises `UserError` for an unknown word among the statistics."""
    block_text, clauses = split_clauses(text, _is_weapon)
    if damage_match := _DAMAGE_WITH_TYPE_PATTERN.search(block_text):
        block_text = block_text.replace(damage_match[0], "")
        clauses.insert(0, f"{DEFAULT_WEAPON_NAME} {damage_match[1]}")
    block = parse_stat_block(_RANGE_UNIT_PATTERN.sub("", block_text), _SYNTAX)
    if "AC" in block.values and not block.is_plain:
        ac = parse_int(block.values["AC"], "AC", _MIN_DESCENDING_AC)
        block.values["AC"] = str(convert_to_ascending_ac(ac))
    clauses = _extract_weapon_clauses(block) + clauses
    return FoeDescription(block.name, block.values, clauses, block.format_echo(clauses))


def apply_foe_description(stats: VitalityStats, description: FoeDescription) -> None:
    """Store the values and clauses of `description` on the sheet, or raise `UserError`."""
    values = description.values
    if "HD" in values:
        _roll_hit_dice(stats, values["HD"])
    for key, sheet_field in _FIELDS_BY_KEY.items():
        if key in values:
            sheet_field.set_value(stats, values[key])
    if "GUNNERY" in values:
        skills = f"{format_skills(stats.sheet.skills)}, Gunnery {values['GUNNERY']}"
        editing.SKILLS_FIELD.set_value(stats, skills)
    _apply_clauses(stats, description.clauses)
    if "RANGE" in values:
        _set_default_weapon_range(stats, values["RANGE"])


def _is_weapon(clause: str) -> bool:
    try:
        parse_weapon(clause)
    except UserError:
        return False
    return True


def _extract_weapon_clauses(block: StatBlock) -> list[str]:
    """Remove the attacks from `block`, and return a clause for each.

    A creature attacks with one weapon at a time, so only the first attack's count applies.
    """
    if damage := block.values.pop("DAMAGE", None):
        return [f"{DEFAULT_WEAPON_NAME} {damage}"]
    attacks = block.attacks + block.alternative_attacks
    if attacks and attacks[0].attack_count > 1:
        block.values["ATTACKS"] = str(attacks[0].attack_count)
    clauses_by_name: dict[str, str] = {}
    for attack in attacks:
        if attack.name in clauses_by_name or "d" not in attack.damage:
            block.ignored_texts.append(str(attack))
        else:
            clauses_by_name[attack.name] = f"{attack.name} {attack.damage}"
    block.attacks = []
    block.alternative_attacks = []
    return list(clauses_by_name.values())


def _set_default_weapon_range(stats: VitalityStats, text: str) -> None:
    increment = parse_int(text, "A range increment", 1, MAX_RANGE_INCREMENT)
    weapons = stats.sheet.weapons
    weapons[0] = weapons[0].model_copy(update={"range_increment": increment})


def _roll_hit_dice(stats: VitalityStats, text: str) -> None:
    """Roll the hit points. The number of dice is also the default attack bonus and CR."""
    dice_count, sides, bonus = parse_hit_dice(text, DEFAULT_HIT_DIE_SIDES, MAX_HIT_DICE)
    sheet = stats.sheet
    sheet.max_vitality = max(1, sum(stats.dice(dice_count, sides)) + bonus)
    sheet.level = dice_count
    sheet.base_attack_bonus = dice_count


def _apply_clauses(stats: VitalityStats, clauses: list[str]) -> None:
    weapons: list[Weapon] = []
    resistance_lists: list[str] = []
    for clause in clauses:
        if normalize_name(clause) == "sealed":
            editing.SEAL_FIELD.set_value(stats, "intact")
        elif match := _RESISTANCES_PATTERN.fullmatch(clause):
            resistance_lists.append(match[1] or match[2])
        else:
            weapons.append(parse_weapon(clause))
    # The last duplicate in a list of resistances counts, so the first clause goes last.
    editing.RESISTANCES_FIELD.set_value(stats, ", ".join(reversed(resistance_lists)))

    weapons += stats.sheet.weapons
    if not weapons:
        weapons.append(parse_weapon(f"{DEFAULT_WEAPON_NAME} {DEFAULT_DAMAGE}"))
    weapons_by_key: dict[str, Weapon] = {}
    for weapon in weapons:
        weapons_by_key.setdefault(normalize_name(weapon.name), weapon)
    set_sheet_weapons(stats, weapons_by_key.values())
