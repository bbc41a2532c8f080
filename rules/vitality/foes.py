"""Creating foes. The book has none, so they come from a profession, a template or the GM."""

import re
from dataclasses import replace

from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.foe_weapons import list_manufactured_weapons
from rules.core.name_matching import (
    build_not_found_error,
    find_by_name,
    normalize_whitespace,
    validate_name,
)
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.vitality.creation import build_profession_sheet
from rules.vitality.foe_description import (
    SYNTAX_HINT,
    FoeDescription,
    apply_foe_description,
    parse_foe_description,
)
from rules.vitality.sheet import MAX_BONUS, Sheet, VitalityCharacter
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import (
    ABILITIES,
    AVERAGE_SCORE,
    FOE_TEMPLATES,
    MAX_LEVEL,
    PROFESSIONS,
    SAVES,
)

MIN_OPPONENT_BONUS = -5
"""The bonus of an ability score of 0."""

_CUSTOM_NAME_REGEX = r"(?:(?P<name>.+?)[,:]? )??"
_PROFESSION_REGEX = rf"(?P<profession>{'|'.join(PROFESSIONS)})"
_PROFESSION_PATTERN = re.compile(
    rf"{_CUSTOM_NAME_REGEX}{_PROFESSION_REGEX}s? ?(?P<level>[0-9]*)", re.IGNORECASE
)
_LEVEL_FIRST_PATTERN = re.compile(
    rf"\b(?P<level>level ?[0-9]+) {_PROFESSION_REGEX}\b", re.IGNORECASE
)
_TEMPLATE_PATTERN = re.compile(
    rf"{_CUSTOM_NAME_REGEX}(?P<template>{'|'.join(FOE_TEMPLATES)})s?", re.IGNORECASE
)
_BONUS_PATTERN = re.compile(r"[-+−]?[0-9]+")


def list_foe_names() -> list[str]:
    """Return the templates, and each profession at level 1."""
    return [*FOE_TEMPLATES, *(f"{profession_name} 1" for profession_name in PROFESSIONS)]


def create_foe(context: RulesContext, text: str) -> tuple[str, NewCharacter[Sheet]]:
    """Return the name and the sheet of the foe that `text` describes, or raise `UserError`.

    Statistics that follow the name of a template, or a profession and a level, replace its own.
    """
    description = parse_foe_description(_LEVEL_FIRST_PATTERN.sub(r"\g<profession> \g<level>", text))
    profession_match = _PROFESSION_PATTERN.fullmatch(description.name)
    if profession_match and (profession_match["level"] or not description.is_complete):
        sheet = _build_npc_sheet(profession_match, description)
        name = profession_match["name"] or sheet.profession
    else:
        if "LEVEL" in description.values:
            description.values.setdefault("CR", description.values["LEVEL"])
        description = _complete_description(description)
        name = validate_name(description.name or "Foe")
        sheet = Sheet(
            profession=name, is_monster="WOUNDS" not in description.values, attack_count=1
        )
    apply_foe_description(VitalityStats.from_sheet(sheet, context), description)
    return name, NewCharacter(sheet, echo_lines=description.echo_lines)


def create_opponent(context: RulesContext, text: str) -> VitalityCharacter:
    """Return an unsaved character from a template's name, or from one bonus for every check.

    Raises `UserError` if `text` is neither.
    """
    template_match = _TEMPLATE_PATTERN.fullmatch(normalize_whitespace(text))
    if template_match and not template_match["name"]:
        name, foe = create_foe(context, text)
        return foe.build_character(Profile(name=name))
    if not _BONUS_PATTERN.fullmatch(text.strip()):
        hint = "Name a character, or give their bonus, such as +4."
        raise build_not_found_error(text, FOE_TEMPLATES, "There is nobody here called", hint)
    bonus = parse_int(text, "Their bonus", MIN_OPPONENT_BONUS, MAX_BONUS)
    sheet = Sheet(
        scores=dict.fromkeys(ABILITIES, AVERAGE_SCORE + 2 * bonus),
        saves=dict.fromkeys(SAVES, bonus),
        skills={"Gunnery": bonus},  # the only skill without a key ability
    )
    return NewCharacter(sheet).build_character(Profile(name="the other side"))


def list_dropped_weapons(sheet: Sheet, catalogue: Catalogue[Item]) -> list[str]:
    """Return every weapon of a foe with a profession, or the manufactured ones of any other."""
    names = [weapon.name for weapon in sheet.weapons]
    return names if sheet.has_class_levels else list_manufactured_weapons(names, catalogue)


def _build_npc_sheet(profession_match: re.Match[str], description: FoeDescription) -> Sheet:
    profession = find_by_name(
        profession_match["profession"], PROFESSIONS, "There is no profession called"
    )
    level_text = profession_match["level"] or description.values.get("LEVEL", "1")
    sheet = build_profession_sheet(profession, level=parse_int(level_text, "A level", 1, MAX_LEVEL))
    sheet.has_class_levels = True
    return sheet


def _complete_description(description: FoeDescription) -> FoeDescription:
    """Return `description` merged with any template that it names, or raise `UserError`.

    A complete description whose name only ends in a template's, such as "Tomb Raider", has none.
    """
    template_match = _TEMPLATE_PATTERN.fullmatch(description.name)
    if template_match and not (template_match["name"] and description.is_complete):
        template = find_by_name(template_match["template"], FOE_TEMPLATES, "There is no foe called")
        merged = description.merge_defaults(parse_foe_description(template.description))
        return replace(merged, name=template_match["name"] or template.name)
    if not description.values:
        raise build_not_found_error(
            description.name, [*FOE_TEMPLATES, *PROFESSIONS], "There is no foe called", SYNTAX_HINT
        )
    if not description.is_complete:
        raise UserError(f"A foe needs at least its AC, and its HP or HD. {SYNTAX_HINT}")
    return description
