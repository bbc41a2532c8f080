"""Formatting and parsing the stat line, which is the books' one-line form of a character."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass

from rules.core.catalogue import Catalogue, Item
from rules.core.character import NewCharacter
from rules.core.currency import DEFAULT_CURRENCY
from rules.core.inventory import MAX_CARRIED_KINDS, Inventory, ItemStack, build_money_stack
from rules.core.name_matching import find_exact_name, normalize_name, normalize_whitespace
from rules.core.number_parsing import parse_int
from rules.core.number_words import NUMBERS_BY_WORD
from rules.core.sheet_parsing import parse_gear, split_list
from rules.core.wizard import Option, Wizard, ask_choice
from rules.errors import UserError
from rules.markdown import format_count
from rules.traveller.characteristics import Scores, format_upp, parse_upp
from rules.traveller.equipment import BENEFITS, WEAPON_NAMES_BY_BENEFIT
from rules.traveller.loadout import equip_best_items
from rules.traveller.sheet import MAX_AGE, MAX_SKILL_LEVEL, MAX_TERMS, Sheet
from rules.traveller.skills import NAME_AND_LEVEL_PATTERN, format_skills, parse_skills
from rules.traveller.tables import CAREERS, CASCADES, DEFAULT_STARTING_AGE, YEARS_PER_TERM
from rules.traveller.training import list_skill_options, list_weapon_options

EXAMPLE_STAT_LINE = "Rogue 6984A7 Age 26 2 terms Cr10,000 Streetwise-2, Forgery-1"
MAX_ITEM_KINDS = MAX_CARRIED_KINDS // 2
MAX_WEAPON_BENEFITS = 10

_STAT_LINE_PATTERN = re.compile(
    r"(?:[0-9]{1,3} )?(?:(?P<title>.*?),? )??"
    # A UPP without a numeral must be in upper case, so that a name such as Facade is not one.
    r"(?P<upp>(?-i:[A-F]{6})|(?=[A-F]*[0-9])[0-9A-F]{6})\b,?"
    r"(?: Age (?P<age>[0-9]+),?)?(?: (?P<terms>[0-9]+) terms?\b,?)?"
    r"(?: Cr\.? ?(?P<cash>[0-9]+(?:,[0-9]{3})*))?(?P<skills_and_gear>.*)",
    re.IGNORECASE,
)
_DASH_PATTERN = re.compile("[–−\u2011]")
_PAGE_NUMBER_PATTERN = re.compile(r" ?-[0-9]{1,3}-(?: [0-9]{1,3})?$")
"""Matches a page footer such as "-26-" after a pasted line, and a scan's own page number."""
_LEVEL_SUFFIX_PATTERN = re.compile(r"(-[0-9]+)\b")
_NUMBER_WORD_PATTERN = re.compile(rf"^({'|'.join(NUMBERS_BY_WORD)})(?= )", re.IGNORECASE)
_BENEFIT_NAMES_BY_ALIAS_KEY = {
    normalize_name(alias): benefit.name
    for benefit in BENEFITS.values()
    for alias in benefit.aliases
}


@dataclass(frozen=True, slots=True)
class StatLine:
    """The contents of a stat line, including the choices that it leaves open."""

    title: str
    """The text before the UPP. If it names a career, this omits any rank number."""
    ranks_by_career: Mapping[str, int]
    """Each career that the title can refer to, with the rank that it means there."""
    scores: Scores
    age: int | None
    term_count: int
    skills: Mapping[str, int]
    """May include cascades."""
    gear: Inventory
    weapon_benefits: list[str]
    """A key of `WEAPON_NAMES_BY_BENEFIT` for each weapon that is not named."""


def format_stat_line(new_character: NewCharacter[Sheet]) -> str:
    """Return `new_character` as a line that `parse_stat_line` accepts."""
    sheet = new_character.sheet
    cash = 0
    item_texts = []
    for stack in new_character.gear:
        if DEFAULT_CURRENCY.matches_name(stack.name):
            cash += stack.quantity
        elif stack.quantity:
            item_texts.append(str(stack))
    parts = [
        f"{sheet.career_name}-{sheet.rank}" if sheet.rank else sheet.career_name,
        format_upp(sheet.scores),
        f"Age {sheet.age}",
        format_count(sheet.term_count, "term"),
        f"Cr{cash:,}",
        format_skills(sheet.skills),
        ", ".join(item_texts),
    ]
    return " ".join(part for part in parts if part)


def is_stat_line(text: str) -> bool:
    """Return whether `text` contains a UPP, which is the only required part of a stat line."""
    return _match_stat_line(text) is not None


def parse_stat_line(text: str, catalogue: Catalogue[Item]) -> StatLine:
    """Return the contents of `text`. Raises `UserError` if it has no UPP or an invalid value."""
    if not (match := _match_stat_line(text)):
        raise UserError(
            f"I can't find a UPP of six digits. Write the line like this: {EXAMPLE_STAT_LINE}"
        )
    if "0" in match["upp"]:
        raise UserError("A UPP's digits go from 1 to F.")
    term_count = parse_int(match["terms"] or "0", "Terms", 0, MAX_TERMS)

    # The books print no comma between the last skill and the first item.
    parts = split_list(_LEVEL_SUFFIX_PATTERN.sub(r"\1;", match["skills_and_gear"]))
    # A homebrew item such as AK-47 has the form of a skill.
    skill_texts = [
        part for part in parts if NAME_AND_LEVEL_PATTERN.fullmatch(part) and not catalogue.get(part)
    ]
    skills = parse_skills(skill_texts, catalogue)
    gear_texts = (part for part in parts if part not in skill_texts)
    gear, weapon_benefits = _parse_possessions(gear_texts, catalogue)
    gear.add_stack(build_money_stack(parse_int(match["cash"] or "0", "Cash")))
    age = parse_int(match["age"], "Age", 1, MAX_AGE) if match["age"] else None

    title = match["title"] or ""
    ranks_by_career = _find_career_ranks(title)
    return StatLine(
        title=NAME_AND_LEVEL_PATTERN.sub(r"\g<name>", title) if ranks_by_career else title,
        ranks_by_career=ranks_by_career,
        scores=parse_upp(match["upp"]),
        age=age,
        term_count=term_count,
        skills=skills,
        gear=gear,
        weapon_benefits=weapon_benefits,
    )


def complete_stat_line(
    stat_line: StatLine, catalogue: Catalogue[Item], *, is_career_required: bool
) -> Wizard[NewCharacter[Sheet]]:
    """Ask about the choices that `stat_line` leaves open, and return the character.

    If the title names no career, the character has none unless `is_career_required`.
    """
    sheet = Sheet(scores=stat_line.scores, term_count=stat_line.term_count)
    if stat_line.ranks_by_career or is_career_required:
        options = [Option(name) for name in stat_line.ranks_by_career or CAREERS]
        sheet.career_name = yield from ask_choice("career", "Which career was it?", options)
        sheet.rank = stat_line.ranks_by_career.get(sheet.career_name, 0)
    starting_age = sheet.career.starting_age if sheet.career else DEFAULT_STARTING_AGE
    sheet.age = stat_line.age or starting_age + YEARS_PER_TERM * sheet.term_count
    yield from _assign_skills(sheet, stat_line.skills)

    gear = deepcopy(stat_line.gear)
    for benefit in stat_line.weapon_benefits:
        weapon_names = WEAPON_NAMES_BY_BENEFIT[benefit]
        options = list_weapon_options(weapon_names, sheet.scores, sheet.skills, sheet.career)
        name = yield from ask_choice("weapon", t"Which {benefit.lower()} do they have?", options)
        gear.add_stack(ItemStack(name, quantity=1))
    new_character = NewCharacter(sheet, list(gear.stacks.values()))
    equip_best_items(new_character, catalogue)
    return new_character


def _assign_skills(sheet: Sheet, skills: Mapping[str, int]) -> Wizard[None]:
    """Put `skills` on `sheet`, asking which specific skill gets the levels of each cascade."""
    sheet.skills = {name: level for name, level in skills.items() if name not in CASCADES}
    cascade_levels = {name: level for name, level in skills.items() if name in CASCADES}
    for cascade, level in cascade_levels.items():
        options = list_skill_options(CASCADES[cascade], sheet.scores, sheet.skills)
        name = yield from ask_choice("cascade", t"{cascade}-{level}: which one?", options)
        sheet.skills[name] = min(MAX_SKILL_LEVEL, sheet.get_skill_level(name) + level)


def _match_stat_line(text: str) -> re.Match[str] | None:
    line = _DASH_PATTERN.sub("-", normalize_whitespace(text))
    return _STAT_LINE_PATTERN.fullmatch(_PAGE_NUMBER_PATTERN.sub("", line))


def _find_career_ranks(title: str) -> dict[str, int]:
    """Return the rank that `title`, such as "Navy-5" or "Captain", means in each career.

    Raises `UserError` if `title` gives a rank number that its career does not have.
    """
    match = NAME_AND_LEVEL_PATTERN.fullmatch(title)
    stated_rank = parse_int(match["level"], "A rank") if match else 0
    key = normalize_name(match["name"] if match else title).replace("surgeon", "doctor")
    for career in CAREERS.values():
        if normalize_name(career.name) in {key, f"{key}s"}:
            if stated_rank > career.max_rank:
                raise UserError(f"The {career.name} career has no rank {stated_rank}.")
            return {career.name: stated_rank}
    return {
        career.name: rank
        for career in CAREERS.values()
        for rank, rank_title in enumerate(career.rank_titles, 1)
        if rank_title
        and key in {normalize_name(rank_title), normalize_name(f"{career.name} {rank_title}")}
    }


def _parse_possessions(
    texts: Iterable[str], catalogue: Catalogue[Item]
) -> tuple[Inventory, list[str]]:
    """Return the items in `texts`, and each "gun", "blade" or "weapon" that is not named."""
    gear = Inventory("A character", max_kind_count=MAX_ITEM_KINDS)
    weapon_benefits: list[str] = []
    for text in texts:
        for stack in parse_gear(_replace_number_word(text), catalogue):
            benefit = find_exact_name(stack.name, WEAPON_NAMES_BY_BENEFIT)
            # In the books, "blade" is any blade. With a capital it is the weapon of that name.
            if benefit and "Blade" not in text:
                if len(weapon_benefits) + stack.quantity > MAX_WEAPON_BENEFITS:
                    raise UserError(
                        f"Name the weapons: I can ask about {MAX_WEAPON_BENEFITS} at most."
                    )
                weapon_benefits += [benefit] * stack.quantity
            else:
                name = _BENEFIT_NAMES_BY_ALIAS_KEY.get(normalize_name(stack.name), stack.name)
                gear.add_stack(stack._replace(name=name))
    return gear, weapon_benefits


def _replace_number_word(text: str) -> str:
    """Return `text` with a leading quantity such as "two" as a numeral."""
    return _NUMBER_WORD_PATTERN.sub(lambda match: str(NUMBERS_BY_WORD[match[1].lower()]), text)
