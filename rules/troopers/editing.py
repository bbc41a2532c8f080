"""The fields of a sheet that the GM can edit, and that manual entry fills in."""

from collections.abc import Callable

from rules.core.editing import EditableField, FieldTable, build_integer_field
from rules.core.name_matching import find_by_name, match_name
from rules.core.number_parsing import MAX_AMOUNT, parse_int
from rules.core.sheet_parsing import parse_bonuses, split_list
from rules.errors import UserError
from rules.troopers import classes, health, races
from rules.troopers.equipment import WEAPONS
from rules.troopers.sheet import (
    MAX_CREATURE_AC,
    MAX_CREATURE_DR,
    MAX_CREATURE_HD,
    MAX_CREATURE_ST,
    MAX_HP,
    Creature,
)
from rules.troopers.skills import parse_skill_name
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ATTRIBUTES, MIN_SCORE, POWERS, Attribute

type _Field = EditableField[TroopersStats]

_MAX_SCORE = 30
_MIN_ADJUSTED_VALUE = -10
_MAX_ADJUSTED_VALUE = 99
_MAX_SKILL_COUNT = 30
_MAX_SKILL_BONUS = 5


def get_field_values(stats: TroopersStats) -> dict[str, str]:
    """Return the current value of each field that the character has, by name."""
    return _FIELDS.get_values(stats)


def set_field(stats: TroopersStats, field_name: str, text: str) -> None:
    """Set `field_name` from `text`, which can cause death. Raises `UserError` if it is invalid."""
    _FIELDS.set_value(stats, field_name, text)
    health.update_death(stats)


def _get_creature(stats: TroopersStats) -> Creature:
    assert stats.sheet.creature, f"sheet.creature of {stats.name!r} is None"
    return stats.sheet.creature


def _build_creature_field(name: str, attribute_name: str, minimum: int, maximum: int) -> _Field:
    """Return a field for the integer `attribute_name` of the immutable `Creature`."""

    def get_value(stats: TroopersStats) -> int:
        value: int = getattr(_get_creature(stats), attribute_name)
        return value

    def set_value(stats: TroopersStats, value: int) -> None:
        stats.sheet.creature = _get_creature(stats).model_copy(update={attribute_name: value})

    return build_integer_field(name, get_value, set_value, minimum, maximum)


def _build_score_field(attribute: Attribute) -> _Field:
    def set_value(stats: TroopersStats, score: int) -> None:
        stats.sheet.scores[attribute] = score

    return build_integer_field(
        attribute, lambda stats: stats.get_base_score(attribute), set_value, MIN_SCORE, _MAX_SCORE
    )


def _build_adjusted_field(name: str, get_value: Callable[[TroopersStats], int]) -> _Field:
    """Return a field for a derived value. Setting it stores the difference as an adjustment."""

    def set_value(stats: TroopersStats, value: int) -> None:
        adjustments = stats.sheet.adjustments
        adjustments[name] = adjustments.get(name, 0) + value - get_value(stats)

    return build_integer_field(name, get_value, set_value, _MIN_ADJUSTED_VALUE, _MAX_ADJUSTED_VALUE)


def _get_xp(stats: TroopersStats) -> int:
    return stats.sheet.careers[stats.sheet.advancing_class].xp


def _set_xp(stats: TroopersStats, xp: int) -> None:
    stats.sheet.careers[stats.sheet.advancing_class].xp = xp


def _set_specialty(stats: TroopersStats, text: str) -> None:
    if not split_list(text):
        stats.sheet.specialty = ""
        return
    weapon_names = [weapon.name for weapon in WEAPONS]
    stats.sheet.specialty = match_name(text, weapon_names, "There is no weapon")


def _format_skills(stats: TroopersStats) -> str:
    return ", ".join(f"{name} +{bonus}" for name, bonus in stats.sheet.skills.items())


def _set_skills(stats: TroopersStats, text: str) -> None:
    skills = {
        # A hyphen is a separator, as in "Tracking-2".
        parse_skill_name(name): parse_int(bonus.lstrip("-"), "A skill's bonus", 1, _MAX_SKILL_BONUS)
        for name, bonus in parse_bonuses(text, "skill")
    }
    if len(skills) > _MAX_SKILL_COUNT:
        raise UserError(f"A character can have {_MAX_SKILL_COUNT} skills at most.")
    stats.sheet.skills = skills


def _set_powers(stats: TroopersStats, text: str) -> None:
    names = [match_name(part, POWERS, "There is no power called") for part in split_list(text)]
    stats.sheet.powers = list(dict.fromkeys(names))
    stats.sheet.is_psychic = bool(names)
    classes.validate_character(stats)


def _format_martial_training(stats: TroopersStats) -> str:
    return "yes" if stats.sheet.has_martial_training else "no"


def _set_martial_training(stats: TroopersStats, text: str) -> None:
    answers = {"yes": True, "no": False}
    stats.sheet.has_martial_training = find_by_name(text, answers, "I can't read")


_CREATURE_FIELDS = (
    _build_creature_field("AC", "ac", 0, MAX_CREATURE_AC),
    _build_creature_field("HD", "hd", 1, MAX_CREATURE_HD),
    _build_creature_field("ST", "st", 1, MAX_CREATURE_ST),
    _build_creature_field("DR", "dr", 0, MAX_CREATURE_DR),
)
_CHARACTER_FIELDS: tuple[_Field, ...] = (
    *map(_build_score_field, ATTRIBUTES),
    _build_adjusted_field("AC", lambda stats: stats.ac),
    _build_adjusted_field("DR", lambda stats: stats.dr),
    _build_adjusted_field("ST", lambda stats: stats.st),
    _build_adjusted_field("BHB", lambda stats: stats.bhb),
    EditableField("Race", lambda stats: races.format_race(stats.sheet), races.set_race),
    EditableField("Classes", classes.format_classes, classes.set_classes),
    EditableField("Specialty", lambda stats: stats.sheet.specialty, _set_specialty),
    EditableField("Skills", _format_skills, _set_skills),
    EditableField("Powers", lambda stats: ", ".join(stats.sheet.powers), _set_powers),
    EditableField("Martial Arts training", _format_martial_training, _set_martial_training),
)
_FIELDS = FieldTable[TroopersStats](
    build_integer_field(
        "HP", lambda stats: stats.hp, health.reset_hp, -MAX_HP, lambda stats: stats.max_hp
    ),
    build_integer_field("Maximum HP", lambda stats: stats.max_hp, health.set_max_hp, 1, MAX_HP),
    lambda stats: _CREATURE_FIELDS if stats.sheet.creature else _CHARACTER_FIELDS,
    build_integer_field(
        "XP", _get_xp, _set_xp, 0, MAX_AMOUNT, is_available=lambda stats: bool(stats.sheet.careers)
    ),
)
