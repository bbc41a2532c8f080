"""The wizard that enters a character who already exists on paper."""

import re
from collections.abc import Mapping

from rules.blaster.display import format_summary
from rules.blaster.editing import set_field
from rules.blaster.sheet import Sheet
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import ATTRIBUTES, SKILLS
from rules.blaster.tasks import MAX_SPECIALITY_LENGTH
from rules.core import sheet_parsing
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.name_matching import match_name, normalize_name, normalize_whitespace
from rules.core.number_parsing import parse_int
from rules.core.wizard import TextField, Wizard, ask_form

_LEVEL_SUFFIX_PATTERN = re.compile(r",? ?(?:level )?(?P<level>[0-9]+)$", re.IGNORECASE)

_SHEET_FORM = (
    TextField("Profession and level", "Scout 3"),
    TextField("STR DEX MIND, as on the sheet", "12 15 9"),
    TextField("Race", "Pure Human, if blank", is_required=False),
    TextField(
        "Speciality, for a Scientist",
        "Medicine",
        is_required=False,
        max_length=MAX_SPECIALITY_LENGTH,
    ),
    TextField("Hit points", "17/21, or blank if unhurt and by the book", is_required=False),
)
_SKILLS_AND_GEAR_FORM = (
    TextField(
        "Skill ranks that differ from those above", "Survival 7, Physical 4", is_required=False
    ),
    TextField("Ranged Combat benefits", "0", is_required=False),
    TextField("Encounter Levels since the last level", "0", is_required=False),
    TextField("Credits", "1,500", is_required=False),
    TextField(
        "Gear, one thing a line",
        "Laser Pistol\n2 Weapon Cell",
        is_required=False,
        is_multiline=True,
    ),
)


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a character's values in two forms. Raises `UserError` for an invalid value."""
    stats = BlasterStats.from_sheet(Sheet(), context)
    yield from _enter_sheet(stats)
    yield from _enter_skills_and_gear(stats)
    unknown_item_notes = sheet_parsing.describe_unknown_items(stats.gear, stats.catalogue)
    return stats.build_new_character(["Copied from paper", *unknown_item_notes])


def _enter_sheet(stats: BlasterStats) -> Wizard[None]:
    answers = yield from ask_form("sheet", "Copy the sheet.", _SHEET_FORM)
    profession_and_level, scores, race, speciality, hit_points = answers
    profession = normalize_whitespace(profession_and_level)
    level = ""
    if match := _LEVEL_SUFFIX_PATTERN.search(profession):
        profession = profession[: match.start()]
        level = match["level"]
    hp, _, max_hp = hit_points.rpartition("/")

    set_field(stats, "Profession", profession)
    _set_nonblank_fields(stats, sheet_parsing.parse_scores(scores, ATTRIBUTES))
    _set_nonblank_fields(
        stats,
        {"Level": level, "Race": race, "Speciality": speciality, "Maximum HP": max_hp, "HP": hp},
    )


def _enter_skills_and_gear(stats: BlasterStats) -> Wizard[None]:
    default_ranks = " · ".join(f"{skill} {stats.get_rank(skill)}" for skill in SKILLS)
    history = [format_summary(stats), default_ranks]
    prompt = "Now what they know and carry."
    answers = yield from ask_form("gear", prompt, _SKILLS_AND_GEAR_FORM, history)
    ranks, marksmanship_bonus, encounter_levels, money, gear = answers

    for skill, rank in sheet_parsing.parse_bonuses(ranks, "skill"):
        set_field(stats, match_name(skill, SKILLS, "There is no skill called"), rank)
    _set_nonblank_fields(
        stats, {"Ranged combat": marksmanship_bonus, "Encounter Levels": encounter_levels}
    )
    stats.gear.add_stack(build_money_stack(parse_int(money.strip() or "0", "Credits")))
    _add_gear(stats, gear)


def _set_nonblank_fields(stats: BlasterStats, texts_by_field_name: Mapping[str, str]) -> None:
    for field_name, text in texts_by_field_name.items():
        if text.strip():
            set_field(stats, field_name, text)


def _add_gear(stats: BlasterStats, text: str) -> None:
    """Add the items that `text` lists, and equip the first for each slot."""
    catalogue = stats.catalogue
    for stack in sheet_parsing.parse_gear(text, catalogue):
        stats.gear.add_stack(stack)
        if (item := catalogue.get(stack.name)) and item.slot:
            stats.sheet.equipped.setdefault(item.slot, normalize_name(item.name))
