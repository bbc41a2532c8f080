"""The fields of a sheet that the GM can edit. Manual entry and foe creation set them too."""

from typing import get_args

from rules.blaster.damage_dice import parse_damage_dice
from rules.blaster.equipment import MAX_RANGE
from rules.blaster.health import set_hp
from rules.blaster.sheet import Sheet, StatBlock
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import (
    ATTRIBUTES,
    DOCTOR_KEY,
    MAX_LEVEL,
    MEDICINE,
    PROFESSIONS,
    PROFESSIONS_BY_ANY_NAME,
    RACES_BY_ANY_NAME,
    SKILLS,
    Attribute,
    WeaponTraining,
)
from rules.blaster.tasks import parse_speciality
from rules.core import sheet_parsing
from rules.core.editing import (
    EditableField,
    FieldTable,
    build_attribute_field,
    build_integer_field,
)
from rules.core.name_matching import find_by_name, normalize_name
from rules.core.number_parsing import parse_int
from rules.errors import UserError

type BlasterField = EditableField[BlasterStats]

MAX_HP = 9_999
MIN_SCORE = 3
MAX_SCORE = 30
MIN_RANK = -20
MAX_RANK = 200

_WEAPON_TRAINING_BY_NAME: dict[str, WeaponTraining] = {
    training: training for training in get_args(WeaponTraining.__value__)
}


def get_field_values(stats: BlasterStats) -> dict[str, str]:
    """Return the current value of each of the character's editable fields, by name."""
    return _FIELD_TABLE.get_values(stats)


def set_field(stats: BlasterStats, field_name: str, text: str) -> None:
    """Set the field `field_name` from `text`. Raises `UserError` if `text` is invalid."""
    had_no_hp = stats.hp == 0
    _FIELD_TABLE.set_value(stats, field_name, text)
    if field_name != _HP_FIELD.name:
        # A change to the maximum must neither revive a character nor leave them below 0 HP.
        set_hp(stats, 0 if had_no_hp else stats.hp)


def _get_sheet(stats: BlasterStats) -> Sheet:
    return stats.sheet


def _set_profession(stats: BlasterStats, text: str) -> None:
    profession = find_by_name(text, PROFESSIONS_BY_ANY_NAME, "There is no profession called")
    stats.sheet.profession = profession.name
    if normalize_name(text) == DOCTOR_KEY:
        stats.sheet.speciality = MEDICINE
    elif not profession.speciality_bonus:
        stats.sheet.speciality = ""


def _set_race(stats: BlasterStats, text: str) -> None:
    stats.sheet.race = find_by_name(text, RACES_BY_ANY_NAME, "There is no race called").name


def _set_speciality(stats: BlasterStats, text: str) -> None:
    speciality = parse_speciality(text) if sheet_parsing.split_list(text) else ""
    if speciality and not PROFESSIONS[stats.sheet.profession].speciality_bonus:
        raise UserError("Only a Scientist has a speciality.")
    stats.sheet.speciality = speciality


def _set_weapon_training(stats: BlasterStats, text: str) -> None:
    stats.sheet.weapon_training = find_by_name(
        text, _WEAPON_TRAINING_BY_NAME, "There is no kind of weapon called"
    )


def _set_remaining_reroll_count(stats: BlasterStats, reroll_count: int) -> None:
    stats.sheet.used_reroll_count = stats.rerolls_per_day - reroll_count


def _set_foe_encounter_level(stats: BlasterStats, encounter_level: int) -> None:
    stats.sheet.foe_encounter_level = encounter_level


def _build_score_field(attribute: Attribute) -> BlasterField:
    def set_score(stats: BlasterStats, score: int) -> None:
        stats.sheet.scores[attribute] = score

    return build_integer_field(
        attribute, lambda stats: stats.sheet.get_score(attribute), set_score, MIN_SCORE, MAX_SCORE
    )


def _build_rank_field(skill: str) -> BlasterField:
    def set_rank(stats: BlasterStats, text: str) -> None:
        rank = parse_int(text, f"{skill} rank", MIN_RANK, MAX_RANK)
        stats.sheet.adjust_rank(skill, rank - stats.get_rank(skill))

    return EditableField(skill, lambda stats: stats.get_rank(skill), set_rank)


def _list_stat_block_fields(stat_block: StatBlock) -> list[BlasterField]:
    def set_damage(_: BlasterStats, text: str) -> None:
        stat_block.damage = parse_damage_dice(text)

    return [
        build_attribute_field("AC", lambda _: stat_block, "ac", minimum=0, maximum=99),
        build_attribute_field(
            "Attack", lambda _: stat_block, "attack_bonus", minimum=-20, maximum=99
        ),
        EditableField("Damage", lambda _: stat_block.damage, set_damage),
        build_attribute_field("Range", lambda _: stat_block, "range", minimum=0, maximum=MAX_RANGE),
    ]


def _list_stat_block_or_profession_fields(stats: BlasterStats) -> list[BlasterField]:
    stat_block = stats.sheet.stat_block
    return _list_stat_block_fields(stat_block) if stat_block else _PROFESSION_FIELDS


_HP_FIELD: BlasterField = build_integer_field(
    "HP", lambda stats: stats.hp, set_hp, minimum=0, maximum=lambda stats: stats.sheet.max_hp
)
_PROFESSION_FIELDS: list[BlasterField] = [
    *(_build_score_field(attribute) for attribute in ATTRIBUTES),
    EditableField("Profession", lambda stats: stats.sheet.profession, _set_profession),
    EditableField("Race", lambda stats: stats.sheet.race, _set_race),
    EditableField("Speciality", lambda stats: stats.sheet.speciality, _set_speciality),
    EditableField("Weapons", lambda stats: stats.weapon_training, _set_weapon_training),
    build_attribute_field("Ranged combat", _get_sheet, "marksmanship_bonus", minimum=0, maximum=50),
    build_attribute_field(
        "Encounter Levels", _get_sheet, "encounter_levels", minimum=0, maximum=100_000_000
    ),
    build_integer_field(
        "Re-rolls left",
        lambda stats: stats.remaining_reroll_count,
        _set_remaining_reroll_count,
        minimum=0,
        maximum=lambda stats: stats.rerolls_per_day,
    ),
]
_FIELD_TABLE = FieldTable[BlasterStats](
    _HP_FIELD,
    build_integer_field(
        "Maximum HP",
        lambda stats: stats.sheet.max_hp,
        lambda stats, max_hp: stats.sheet.set_max_hp(max_hp),
        minimum=1,
        maximum=MAX_HP,
    ),
    build_attribute_field("Level", _get_sheet, "level", minimum=1, maximum=MAX_LEVEL),
    _list_stat_block_or_profession_fields,
    *(_build_rank_field(skill) for skill in SKILLS),
    build_integer_field(
        "EL as a foe",
        lambda stats: stats.foe_encounter_level,
        _set_foe_encounter_level,
        minimum=0,
        maximum=1_000,
        is_available=lambda stats: stats.is_secret,
    ),
)
