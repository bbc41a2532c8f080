"""The editable fields of a sheet. Manual entry, level-ups and custom foes also set them."""

from collections.abc import Callable

from rules.core.editing import EditableField, FieldTable, build_attribute_field, build_integer_field
from rules.core.name_matching import find_by_name, validate_name
from rules.core.number_parsing import MAX_AMOUNT, parse_int
from rules.core.sheet_parsing import parse_scores, split_list
from rules.errors import UserError
from rules.vitality.loadout import list_jammed_weapon_names, set_jammed_weapons, set_sheet_weapons
from rules.vitality.sheet import MAX_BONUS, MAX_FOE_ATTACKS, MIN_BONUS, SealState
from rules.vitality.sheet_notation import (
    format_resistances,
    format_skills,
    parse_resistances,
    parse_skills,
)
from rules.vitality.stats import MIN_WOUNDS, VitalityStats
from rules.vitality.tables import ABILITIES, MAX_LEVEL, SAVES, SAVES_BY_ABBREVIATION, Ability, Save
from rules.vitality.weapon_parser import parse_weapons

type SheetField = EditableField[VitalityStats]

MAX_VITALITY = 9_999
MAX_SCORE = 50
MAX_AC = 99
MAX_CR = 100
MAX_INITIATIVE_MODIFIER = 20

_SEAL_STATES_BY_NAME: dict[str, SealState] = {
    "none": "none",
    "no": "none",
    "intact": "intact",
    "yes": "intact",
    "breached": "breached",
}


def get_field_values(stats: VitalityStats) -> dict[str, str]:
    """Return the current value of each field that the character has, by name."""
    return _FIELD_TABLE.get_values(stats)


def set_field(stats: VitalityStats, field_name: str, text: str) -> None:
    """Set `field_name`, a key of `get_field_values`, from `text`. Raises `UserError` if invalid."""
    _FIELD_TABLE.set_value(stats, field_name, text)


def set_scores(stats: VitalityStats, text: str) -> None:
    """Set all six ability scores from `text`. Raises `UserError` if it is invalid."""
    for ability, score_text in parse_scores(text, ABILITIES).items():
        SCORE_FIELDS[ability].set_value(stats, score_text)


def set_saves(stats: VitalityStats, text: str) -> None:
    """Set all three saves from `text`. Raises `UserError` if it is invalid."""
    for abbreviation, bonus_text in parse_scores(text, SAVES_BY_ABBREVIATION).items():
        SAVE_FIELDS[SAVES_BY_ABBREVIATION[abbreviation]].set_value(stats, bonus_text)


def _is_monster(stats: VitalityStats) -> bool:
    return stats.sheet.is_monster


def _has_wounds(stats: VitalityStats) -> bool:
    return not stats.sheet.is_monster


def _has_challenge_rating(stats: VitalityStats) -> bool:
    return stats.sheet.is_foe or stats.sheet.has_class_levels


def _has_attack_count(stats: VitalityStats) -> bool:
    return stats.sheet.attack_count is not None


def _has_level(stats: VitalityStats) -> bool:
    return not stats.sheet.is_foe


def _get_vitality_label(stats: VitalityStats) -> str:
    return "HP" if stats.sheet.is_monster else "Vitality"


def _set_vitality(stats: VitalityStats, text: str) -> None:
    vitality = parse_int(text, _get_vitality_label(stats), 0, stats.max_vitality)
    stats.sheet.vitality_lost = stats.max_vitality - vitality


def _set_max_vitality(stats: VitalityStats, text: str) -> None:
    sheet = stats.sheet
    sheet.max_vitality = parse_int(text, _get_vitality_label(stats), 1, MAX_VITALITY)
    sheet.vitality_lost = min(sheet.vitality_lost, stats.max_vitality)


def _set_wounds(stats: VitalityStats, wounds: int) -> None:
    stats.sheet.wounds_lost = stats.max_wounds - wounds
    _clear_stable_flag_if_conscious(stats)


def _clear_stable_flag_if_conscious(stats: VitalityStats) -> None:
    if stats.wounds > 0:
        stats.sheet.is_stable = False


def _set_seal(stats: VitalityStats, text: str) -> None:
    seal = find_by_name(text, _SEAL_STATES_BY_NAME, "A seal can't be")
    if stats.sheet.is_monster and seal != "none":
        raise UserError("Wounds breach a seal, and a monster has none. Add a foe with wounds 10.")
    stats.sheet.seal = seal


def _set_touch_ac(stats: VitalityStats, touch_ac: int) -> None:
    stats.sheet.touch_ac_override = None if touch_ac == stats.default_touch_ac else touch_ac


def _set_challenge_rating(stats: VitalityStats, rating: int) -> None:
    sheet = stats.sheet
    if sheet.is_foe:
        sheet.level = rating
    else:
        sheet.challenge_rating_override = None if rating == sheet.level else rating


def _set_profession(stats: VitalityStats, text: str) -> None:
    stats.sheet.profession = validate_name(text, "A profession")


def _set_skills(stats: VitalityStats, text: str) -> None:
    stats.sheet.skills = parse_skills(text)


def _set_resistances(stats: VitalityStats, text: str) -> None:
    stats.sheet.resistances = parse_resistances(text)


def _build_sheet_field(
    name: str,
    attribute_name: str,
    minimum: int,
    maximum: int,
    is_available: Callable[[VitalityStats], bool] = lambda _: True,
) -> SheetField:
    return build_attribute_field(
        name, lambda stats: stats.sheet, attribute_name, minimum, maximum, is_available
    )


def _build_score_field(ability: Ability) -> SheetField:
    def set_score(stats: VitalityStats, score: int) -> None:
        stats.sheet.scores[ability] = score
        _clear_stable_flag_if_conscious(stats)  # CON is the maximum of wounds

    return build_integer_field(
        ability, lambda stats: stats.get_score(ability), set_score, 1, MAX_SCORE
    )


def _build_save_field(save: Save) -> SheetField:
    def set_save(stats: VitalityStats, bonus: int) -> None:
        stats.sheet.saves[save] = bonus

    return build_integer_field(
        save, lambda stats: stats.sheet.saves.get(save, 0), set_save, MIN_BONUS, MAX_BONUS
    )


HP_FIELD: SheetField = EditableField("HP", lambda stats: stats.vitality, _set_vitality, _is_monster)
MAX_HP_FIELD: SheetField = EditableField(
    "Maximum HP", lambda stats: stats.sheet.max_vitality, _set_max_vitality, _is_monster
)
VITALITY_FIELD: SheetField = EditableField(
    "Vitality", lambda stats: stats.vitality, _set_vitality, _has_wounds
)
MAX_VITALITY_FIELD: SheetField = EditableField(
    "Maximum vitality", lambda stats: stats.sheet.max_vitality, _set_max_vitality, _has_wounds
)
WOUNDS_FIELD: SheetField = build_integer_field(
    "Wounds",
    lambda stats: stats.wounds,
    _set_wounds,
    MIN_WOUNDS,
    lambda stats: stats.max_wounds,
    _has_wounds,
)
SEAL_FIELD: SheetField = EditableField(
    "Seal", lambda stats: stats.sheet.seal, _set_seal, _has_wounds
)
LEVEL_FIELD = _build_sheet_field("Level", "level", 1, MAX_LEVEL, _has_level)
CR_FIELD: SheetField = build_integer_field(
    "CR",
    lambda stats: stats.sheet.challenge_rating,
    _set_challenge_rating,
    0,
    MAX_CR,
    _has_challenge_rating,
)
XP_FIELD = _build_sheet_field("XP", "xp", 0, MAX_AMOUNT, _has_level)
AC_FIELD = _build_sheet_field("AC", "ac", 0, MAX_AC)
ATTACK_BONUS_FIELD = _build_sheet_field("Attack bonus", "base_attack_bonus", MIN_BONUS, MAX_BONUS)
ATTACK_COUNT_FIELD = _build_sheet_field(
    "Attacks", "attack_count", 1, MAX_FOE_ATTACKS, _has_attack_count
)
INITIATIVE_FIELD = _build_sheet_field(
    "Initiative, apart from DEX", "initiative_modifier", MIN_BONUS, MAX_INITIATIVE_MODIFIER
)
SCORE_FIELDS: dict[str, SheetField] = {
    ability: _build_score_field(ability) for ability in ABILITIES
}
SAVE_FIELDS = {save: _build_save_field(save) for save in SAVES}
TOUCH_AC_FIELD: SheetField = build_integer_field(
    "Touch AC", lambda stats: stats.base_touch_ac, _set_touch_ac, 0, MAX_AC
)
PROFESSION_FIELD: SheetField = EditableField(
    "Profession", lambda stats: stats.sheet.profession, _set_profession
)
SKILLS_FIELD: SheetField = EditableField(
    "Skills", lambda stats: format_skills(stats.sheet.skills), _set_skills
)
WEAPONS_FIELD: SheetField = EditableField(
    "Weapons",
    lambda stats: "; ".join(map(str, stats.sheet.weapons)),
    lambda stats, text: set_sheet_weapons(stats, parse_weapons(text)),
)
JAMMED_FIELD: SheetField = EditableField(
    "Jammed",
    lambda stats: ", ".join(list_jammed_weapon_names(stats)),
    lambda stats, text: set_jammed_weapons(stats, split_list(text)),
)
RESISTANCES_FIELD: SheetField = EditableField(
    "Resistances", lambda stats: format_resistances(stats.sheet.resistances), _set_resistances
)

_FIELD_TABLE = FieldTable(
    HP_FIELD,
    MAX_HP_FIELD,
    VITALITY_FIELD,
    MAX_VITALITY_FIELD,
    WOUNDS_FIELD,
    SEAL_FIELD,
    LEVEL_FIELD,
    CR_FIELD,
    XP_FIELD,
    AC_FIELD,
    ATTACK_BONUS_FIELD,
    ATTACK_COUNT_FIELD,
    INITIATIVE_FIELD,
    *SCORE_FIELDS.values(),
    *SAVE_FIELDS.values(),
    TOUCH_AC_FIELD,
    PROFESSION_FIELD,
    SKILLS_FIELD,
    WEAPONS_FIELD,
    JAMMED_FIELD,
    RESISTANCES_FIELD,
)
