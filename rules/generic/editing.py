"""The editable fields of a sheet. Creation, manual entry and foes are parsed by them too."""

from collections.abc import Iterator
from functools import partial

from rules.core.editing import EditableField, FieldTable, build_attribute_field, build_integer_field
from rules.core.name_matching import normalize_name
from rules.core.number_parsing import MAX_AMOUNT, parse_int
from rules.generic.attack_notation import parse_attack
from rules.generic.bonuses import format_bonuses, merge_bonuses, parse_bonus_value, parse_bonuses
from rules.generic.sheet import MAX_DEFENCE, MAX_HP, MIN_DEFENCE
from rules.generic.stats import GenericStats

XP_FIELD_NAME = "XP"
UNKNOWN_FIELD_HINT = "To add a bonus, choose Bonuses, with a value such as Climb +2."

_CLEAR_KEYWORDS = frozenset({"", "-", "none", "no", "n/a", "remove", "delete"})


def _is_cleared(text: str) -> bool:
    return normalize_name(text) in _CLEAR_KEYWORDS


def _set_hp(stats: GenericStats, hp: int) -> None:
    """Set the current hit points. A positive `hp` revives a dead character."""
    stats.sheet.damage = stats.sheet.max_hp - hp
    if hp:
        stats.sheet.is_dead = False


def _set_max_hp(stats: GenericStats, max_hp: int) -> None:
    """Set the maximum. The damage stays, but a character neither falls nor recovers by it."""
    sheet = stats.sheet
    sheet.damage = min(sheet.damage, max_hp - 1) if sheet.hp else max_hp
    sheet.max_hp = max_hp


def _format_defence(stats: GenericStats) -> str:
    return "" if stats.sheet.defence is None else str(stats.sheet.defence)


def _set_defence(stats: GenericStats, text: str) -> None:
    if _is_cleared(text):
        stats.sheet.defence = None
    else:
        stats.sheet.defence = parse_int(text, "Defence", MIN_DEFENCE, MAX_DEFENCE)


def _set_usual_attack(stats: GenericStats, text: str) -> None:
    stats.sheet.usual_attack = "" if _is_cleared(text) else str(parse_attack(text))


def _add_bonuses(stats: GenericStats, text: str) -> None:
    """Add or change the bonuses in `text` and leave the others, or remove all for "none"."""
    sheet = stats.sheet
    sheet.bonuses = {} if _is_cleared(text) else merge_bonuses(sheet.bonuses, parse_bonuses(text))


def _format_bonus(name: str, stats: GenericStats) -> str:
    return f"{stats.sheet.bonuses[name]:+}"


def _set_bonus(name: str, stats: GenericStats, text: str) -> None:
    if _is_cleared(text):
        del stats.sheet.bonuses[name]
    else:
        stats.sheet.bonuses[name] = parse_bonus_value(name, text)


def _iter_bonus_fields(stats: GenericStats) -> Iterator[EditableField[GenericStats]]:
    for name in stats.sheet.bonuses:
        yield EditableField(name, partial(_format_bonus, name), partial(_set_bonus, name))


FIELDS = FieldTable[GenericStats](
    EditableField("Bonuses", lambda stats: format_bonuses(stats.sheet.bonuses), _add_bonuses),
    build_integer_field("Maximum HP", lambda stats: stats.sheet.max_hp, _set_max_hp, 1, MAX_HP),
    build_integer_field(
        "HP", lambda stats: stats.sheet.hp, _set_hp, 0, lambda stats: stats.sheet.max_hp
    ),
    EditableField("Defence", _format_defence, _set_defence),
    EditableField("Usual attack", lambda stats: stats.sheet.usual_attack, _set_usual_attack),
    build_attribute_field(XP_FIELD_NAME, lambda stats: stats.sheet, "xp", 0, MAX_AMOUNT),
    _iter_bonus_fields,
)
