"""The three forms in which a player enters a character from a paper sheet."""

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import describe_unknown_items, parse_gear
from rules.core.wizard import TextField, Wizard, ask_form
from rules.markdown import Text
from rules.vitality import editing
from rules.vitality.display import format_summary
from rules.vitality.equipment import get_catalogue
from rules.vitality.sheet import Sheet
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import get_xp_for_level
from rules.vitality.weapon_parser import EXAMPLE_WEAPON

_IDENTITY_FORM = (
    TextField("Profession", "Marine, or Bounty hunter (Scout)"),
    TextField("Level", "3"),
    TextField("STR DEX CON INT WIS CHA", "13 15 14 12 10 8"),
    TextField("Vitality", "24, or 17/24 if hurt"),
    TextField("XP", "Blank for the least that the level needs", is_required=False),
)
_BONUSES_FORM = (
    TextField("AC, and touch AC if it is not 10 + DEX", "16, or 16/13"),
    TextField("Base attack bonus, without STR or DEX", "+3"),
    TextField("Fort Ref Will, as totals", "+5 +3 +1"),
    TextField(
        "Skills, as totals", "Concentration +6, Gunnery +4", is_required=False, is_multiline=True
    ),
    TextField("Initiative, apart from DEX", "+4 for Improved Initiative", is_required=False),
)
_EQUIPMENT_FORM = (
    TextField(
        "Weapons, one a line",
        f"{EXAMPLE_WEAPON} scope\nKnife 1d4+1 slashing",
        is_required=False,
        is_multiline=True,
    ),
    TextField("Resistances", "fire 5, poison immune", is_required=False),
    TextField("Sealed against vacuum?", "yes or no", is_required=False),
    TextField("Credits", "1,500", is_required=False),
    TextField(
        "Other gear, one thing a line", "2 Med Kit\nRope", is_required=False, is_multiline=True
    ),
)


def enter_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for the values of an existing character. Raises `UserError` for an invalid answer."""
    stats = VitalityStats.from_sheet(Sheet(), context)
    yield from _ask_identity(stats)
    yield from _ask_bonuses(stats)
    yield from _ask_equipment(stats)
    creation_log: list[Text] = [
        "Copied from paper",
        *describe_unknown_items(stats.gear, get_catalogue(context)),
    ]
    return NewCharacter(stats.sheet, list(stats.gear.stacks.values()), creation_log)


def _ask_identity(stats: VitalityStats) -> Wizard[None]:
    profession, level, scores, vitality, xp = yield from ask_form(
        "who", "Copy the sheet. First of three: who they are.", _IDENTITY_FORM
    )
    editing.PROFESSION_FIELD.set_value(stats, profession)
    editing.LEVEL_FIELD.set_value(stats, level)
    editing.set_scores(stats, scores)
    current_vitality, _, max_vitality = vitality.rpartition("/")
    editing.MAX_VITALITY_FIELD.set_value(stats, max_vitality)
    editing.VITALITY_FIELD.set_value(stats, current_vitality or max_vitality)
    editing.XP_FIELD.set_value(stats, xp.strip() or str(get_xp_for_level(stats.sheet.level)))


def _ask_bonuses(stats: VitalityStats) -> Wizard[None]:
    armour_classes, attack_bonuses, saves, skills, initiative = yield from ask_form(
        "bonuses", "Second: their bonuses.", _BONUSES_FORM, [format_summary(stats)]
    )
    ac, _, touch_ac = armour_classes.partition("/")
    editing.AC_FIELD.set_value(stats, ac)
    if touch_ac.strip():
        editing.TOUCH_AC_FIELD.set_value(stats, touch_ac)
    base_attack_bonus, _, _ = attack_bonuses.partition("/")  # in "+6/+1", +1 is derived from +6
    editing.ATTACK_BONUS_FIELD.set_value(stats, base_attack_bonus)
    editing.set_saves(stats, saves)
    editing.SKILLS_FIELD.set_value(stats, skills)
    editing.INITIATIVE_FIELD.set_value(stats, initiative.strip() or "0")


def _ask_equipment(stats: VitalityStats) -> Wizard[None]:
    history = [
        format_summary(stats),
        "A weapon's damage includes any STR bonus. It may also have hit +1, long -4 or missile",
    ]
    weapons, resistances, seal, money, gear = yield from ask_form(
        "kit", "Last: what they carry.", _EQUIPMENT_FORM, history
    )
    editing.WEAPONS_FIELD.set_value(stats, weapons)
    editing.RESISTANCES_FIELD.set_value(stats, resistances)
    editing.SEAL_FIELD.set_value(stats, seal.strip() or "none")
    money_stack = build_money_stack(parse_int(money.strip() or "0", "Credits"))
    for stack in [money_stack, *parse_gear(gear, get_catalogue(stats.context))]:
        stats.gear.add_stack(stack)
