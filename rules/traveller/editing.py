"""The fields of a sheet that the GM can edit."""

from rules.core.editing import (
    EditableField,
    FieldTable,
    build_attribute_field,
    build_integer_field,
)
from rules.core.name_matching import match_name, normalize_name
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import split_list
from rules.traveller.characteristics import (
    CHARACTERISTICS,
    MAX_SCORE,
    PHYSICAL_CHARACTERISTICS,
    Characteristic,
)
from rules.traveller.health import set_current_score
from rules.traveller.loadout import get_catalogue
from rules.traveller.sheet import MAX_AGE, MAX_SKILL_LEVEL, MAX_TERMS, Sheet
from rules.traveller.skills import (
    SPECIFIC_SKILL_NAMES,
    format_skills,
    parse_skills,
    require_specific_skill,
    validate_skill_count,
)
from rules.traveller.stats import TravellerStats
from rules.traveller.tables import CAREERS


def get_field_values(stats: TravellerStats) -> dict[str, str]:
    """Return the current value of each editable field, by name."""
    return _FIELDS.get_values(stats)


def set_field(stats: TravellerStats, field_name: str, text: str) -> None:
    """Set the field `field_name` from `text`. Raises `UserError` if `text` is invalid."""
    _FIELDS.set_value(stats, field_name, text)


def _build_full_score_field(characteristic: Characteristic) -> EditableField[TravellerStats]:
    """Return the field for a full score. Editing it keeps the wounds, but never causes a 0."""

    def set_full_score(stats: TravellerStats, score: int) -> None:
        wound_points = stats.sheet.wounds.get(characteristic, 0)
        min_current_score = min(1, stats.get_current_score(characteristic))
        stats.sheet.scores[characteristic] = score
        set_current_score(stats, characteristic, max(min_current_score, score - wound_points))

    return build_integer_field(
        characteristic,
        lambda stats: stats.sheet.scores[characteristic],
        set_full_score,
        minimum=1,
        maximum=MAX_SCORE,
    )


def _build_current_score_field(characteristic: Characteristic) -> EditableField[TravellerStats]:
    return build_integer_field(
        f"{characteristic} now",
        lambda stats: stats.get_current_score(characteristic),
        lambda stats, score: set_current_score(stats, characteristic, score),
        minimum=0,
        maximum=lambda stats: stats.sheet.scores[characteristic],
    )


def _set_skills(stats: TravellerStats, text: str) -> None:
    skills = parse_skills(split_list(text), get_catalogue(stats.context))
    for skill_name in skills:
        require_specific_skill(skill_name)
    stats.sheet.skills = skills


def _build_skill_fields(stats: TravellerStats) -> list[EditableField[TravellerStats]]:
    """Return a field for each of the character's skills, and then for the books' other skills."""
    field_keys = {normalize_name(field.name) for field in _FIXED_FIELDS}
    skill_names = dict.fromkeys([*stats.sheet.skills, *SPECIFIC_SKILL_NAMES])
    return [
        _build_skill_field(name) for name in skill_names if normalize_name(name) not in field_keys
    ]


def _build_skill_field(skill_name: str) -> EditableField[TravellerStats]:
    """Return the field for the level of one skill. "none" removes the skill."""

    def set_level(stats: TravellerStats, text: str) -> None:
        skills = stats.sheet.skills
        if not split_list(text):
            skills.pop(skill_name, None)
            return
        level = parse_int(text, "A skill's level", 0, MAX_SKILL_LEVEL)
        validate_skill_count(len({*skills, skill_name}))
        skills[skill_name] = level

    return EditableField(
        skill_name, lambda stats: stats.sheet.skills.get(skill_name, ""), set_level
    )


def _set_career(stats: TravellerStats, text: str) -> None:
    """Set the career, or clear it if `text` is "none", and limit the rank to that career's."""
    sheet = stats.sheet
    sheet.career_name = match_name(text, CAREERS, "There is no career") if split_list(text) else ""
    sheet.rank = min(sheet.rank, _get_max_rank(sheet))


def _set_rank(stats: TravellerStats, text: str) -> None:
    stats.sheet.rank = parse_int(text, "A rank in this career", 0, _get_max_rank(stats.sheet))


def _get_max_rank(sheet: Sheet) -> int:
    return sheet.career.max_rank if sheet.career else 0


_FIXED_FIELDS: tuple[EditableField[TravellerStats], ...] = (
    *map(_build_full_score_field, CHARACTERISTICS),
    *map(_build_current_score_field, PHYSICAL_CHARACTERISTICS),
    EditableField("Skills", lambda stats: format_skills(stats.sheet.skills), _set_skills),
    EditableField("Career", lambda stats: stats.sheet.career_name, _set_career),
    EditableField("Rank", lambda stats: stats.sheet.rank, _set_rank),
    build_attribute_field("Terms", lambda stats: stats.sheet, "term_count", 0, MAX_TERMS),
    build_attribute_field("Age", lambda stats: stats.sheet, "age", 1, MAX_AGE),
)
_FIELDS = FieldTable[TravellerStats](*_FIXED_FIELDS, _build_skill_fields)
