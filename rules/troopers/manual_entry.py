"""Entering a character who already exists on paper."""

from rules.core import sheet_parsing
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.number_parsing import parse_int
from rules.core.wizard import TextField, Wizard, ask_form
from rules.markdown import Text
from rules.troopers import suit
from rules.troopers.classes import can_be_psychic
from rules.troopers.display import format_summary
from rules.troopers.editing import set_field
from rules.troopers.equipment import Module
from rules.troopers.loadout import fill_empty_slot
from rules.troopers.sheet import Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ATTRIBUTES

_SHEET_FIELDS = (
    TextField("Race", "Human, or Lur Zealot"),
    TextField("Classes and levels", "Hunter 4, or True Pilot 3, Agent 2"),
    TextField("STR INT WIS DEX CON CHA, as on the sheet", "12 9 15 13 10 8"),
    TextField("Hit points", "22, or 17/22 if hurt"),
    TextField(
        "XP in the last class named", "Blank for the least that the level needs", is_required=False
    ),
)
_GEAR_FIELDS = (
    TextField("Credits", "1,500", is_required=False),
    TextField(
        "Gear, one thing a line",
        "Auto Gun\n2 Med Kit\nLucky coin",
        is_required=False,
        is_multiline=True,
    ),
)


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for a character's values in two forms. Raises `UserError` if one is invalid."""
    stats = TroopersStats.from_sheet(Sheet(), context)
    yield from _ask_sheet(stats)
    yield from _ask_gear_and_abilities(stats)
    creation_log: list[Text] = ["Copied from paper"]
    creation_log += sheet_parsing.describe_unknown_items(stats.gear, stats.catalogue)
    return NewCharacter(stats.sheet, list(stats.gear.stacks.values()), creation_log)


def _ask_sheet(stats: TroopersStats) -> Wizard[None]:
    answers = yield from ask_form("sheet", "Copy the sheet.", _SHEET_FIELDS)
    race_text, classes_text, scores_text, hp_text, xp_text = answers
    set_field(stats, "Race", race_text)
    set_field(stats, "Classes", classes_text)
    for attribute, score_text in sheet_parsing.parse_scores(scores_text, ATTRIBUTES).items():
        set_field(stats, attribute, score_text)
    current_hp_text, _, max_hp_text = hp_text.rpartition("/")
    set_field(stats, "Maximum HP", max_hp_text)
    set_field(stats, "HP", current_hp_text or max_hp_text)
    if xp_text.strip():
        set_field(stats, "XP", xp_text)


def _ask_gear_and_abilities(stats: TroopersStats) -> Wizard[None]:
    placeholders = _get_ability_placeholders(stats)
    ability_fields = [
        TextField(field_name, placeholder, is_required=False)
        for field_name, placeholder in placeholders.items()
    ]
    credits_text, gear_text, *ability_texts = yield from ask_form(
        "gear",
        "Now what they carry and know.",
        [*_GEAR_FIELDS, *ability_fields],
        [format_summary(stats)],
    )
    entered_max_hp = stats.max_hp
    for field_name, text in zip(placeholders, ability_texts, strict=True):
        if text.strip():
            set_field(stats, field_name, text)
    # Powers cost hit points, but the value on paper already includes that cost.
    set_field(stats, "Maximum HP", str(entered_max_hp))
    stats.gear.add_stack(build_money_stack(parse_int(credits_text.strip() or "0", "Credits")))
    _add_gear(stats, gear_text)


def _get_ability_placeholders(stats: TroopersStats) -> dict[str, str]:
    """Return an example for each editable field that the character's classes make relevant."""
    placeholders = {}
    if stats.get_level("Mercenary"):
        placeholders["Specialty"] = "Auto Gun"
    if stats.get_level("Hunter") > 1:
        placeholders["Skills"] = "Tracking +2, Handgun +1"
    if can_be_psychic(stats):
        placeholders["Powers"] = "ESP, Empathic Cure"
    return placeholders


def _add_gear(stats: TroopersStats, text: str) -> None:
    """Add the items in `text`, equip the first for each slot, and fit modules and weapons."""
    for stack in sheet_parsing.parse_gear(text, stats.catalogue):
        stats.gear.add_stack(stack)
        if not (item := stats.catalogue.get(stack.name)):
            continue
        fill_empty_slot(stats, item)
        if (isinstance(item, Module) or item.slot == "weapon") and suit.can_fit_module(stats, item):
            suit.fit_module(stats, item)
