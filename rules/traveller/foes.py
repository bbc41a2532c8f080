"""Foes and opponents, which are generated from a career or parsed from a stat line."""

import re

from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.inventory import ItemStack
from rules.core.name_matching import build_not_found_error, normalize_whitespace
from rules.core.number_parsing import parse_int
from rules.core.stat_blocks import is_old_school_block
from rules.core.wizard import run_with_defaults
from rules.errors import UserError
from rules.traveller.equipment import WEAPON_SLOT, WEAPONS, find_best_weapon
from rules.traveller.loadout import equip_best_items, find_items, get_catalogue
from rules.traveller.npc_generator import find_career_name, generate_survivor
from rules.traveller.sheet import MAX_TERMS, Sheet, TravellerCharacter
from rules.traveller.stat_line import (
    complete_stat_line,
    format_stat_line,
    is_stat_line,
    parse_stat_line,
)
from rules.traveller.tables import CAREERS

_CAREER_AND_TERMS_PATTERN = re.compile(
    r"(?P<career>.*?)(?:,? (?:level |terms? )?(?P<terms>[0-9]+)(?: terms?)?)?", re.IGNORECASE
)
_HINT = "Name a career, as in Pirate or Pirate 3 terms, or write a line: Thug 987654 Blade-1."


def list_foe_names() -> list[str]:
    """Return the careers, each of which `create_foe` accepts."""
    return list(CAREERS)


def create_foe(context: RulesContext, description: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and the sheet of a foe.

    `description` is a stat line, or a career with an optional number of terms. Raises `UserError`
    if it is neither.
    """
    if is_stat_line(description):
        return _create_from_stat_line(context, description)
    if is_old_school_block(description):
        raise UserError(f"Traveller has no AC or hit dice. {_HINT}")
    return _create_from_career(context, description)


def create_opponent(context: RulesContext, description: str) -> TravellerCharacter:
    """Return an unsaved character to throw against. `description` is as for `create_foe`."""
    name, new_character = create_foe(context, description)
    return new_character.build_character(Profile(name=name))


def _create_from_stat_line(context: RulesContext, text: str) -> tuple[str, NewCharacter[Sheet]]:
    catalogue = get_catalogue(context)
    stat_line = parse_stat_line(text, catalogue)
    foe = run_with_defaults(complete_stat_line(stat_line, catalogue, is_career_required=False))
    _add_missing_weapon(foe, catalogue, fallback_name=None)
    name = stat_line.title or "Citizen"
    foe.echo_lines = [f"Read as {name}: {format_stat_line(foe)}"]
    return name, foe


def _create_from_career(context: RulesContext, text: str) -> tuple[str, NewCharacter[Sheet]]:
    match = _CAREER_AND_TERMS_PATTERN.fullmatch(normalize_whitespace(text))
    if not match or not (career_name := find_career_name(match["career"])):
        raise build_not_found_error(text, CAREERS, "There is no career called", _HINT)
    term_count = None
    if match["terms"]:
        term_count = parse_int(match["terms"], "The number of terms", 1, MAX_TERMS)
    foe = generate_survivor(context, career_name, term_count).build_new_character()
    # Cash and other benefits, such as a starship, are not carried and must not become loot.
    foe.gear = [stack for stack in foe.gear if stack.name in WEAPONS]
    fallback_name = "Revolver" if CAREERS[career_name].has_gun_training else "Dagger"
    _add_missing_weapon(foe, get_catalogue(context), fallback_name)
    return career_name.removesuffix("s"), foe


def _add_missing_weapon(
    foe: NewCharacter[Sheet], catalogue: Catalogue[Item], fallback_name: str | None
) -> None:
    """Give an unarmed `foe` the weapon of their highest skill, or else `fallback_name`."""
    if WEAPON_SLOT in foe.sheet.equipped:
        return
    best_weapon = find_best_weapon(find_items(catalogue, foe.sheet.skills), foe.sheet)
    if weapon_name := best_weapon.name if best_weapon else fallback_name:
        foe.gear.append(ItemStack(weapon_name, quantity=1))
        equip_best_items(foe, catalogue)
