"""The house rules: the points that the book leaves open, and the values that it omits."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.actions import UserAction
from rules.blaster.damage_dice import parse_damage_dice
from rules.blaster.equipment import (
    BOOK_ITEMS,
    MAX_ARMOUR_BONUS,
    MAX_RANGE,
    MIN_RANGE,
    MOVE_PENALTY_BY_WEIGHT,
    ArmourWeight,
)
from rules.core.house_rules import ChoiceRule, HouseRule, Setting, ValueRule, build_integer_rule
from rules.core.name_matching import find_by_name
from rules.core.number_parsing import parse_int

MAX_DC = 100
_MAX_ATTACK_PENALTY = 20
_UNOFFICIAL = "ours"
"""The description of a default that is not from the book."""


class StartingKit(Enum):
    """The gear that a new character gets in addition to their benefits."""

    PISTOL_IF_UNARMED = auto()
    NONE = auto()
    BASIC = auto()


class ItemStatOverride(NamedTuple):
    """A house rule that replaces the unofficial value of one field of one of the book's items."""

    item_name: str
    field_name: str
    rule: ValueRule[Any]


def _parse_range(text: str) -> int:
    return parse_int(text, "A range in squares", MIN_RANGE, MAX_RANGE)


def _parse_armour_bonus(text: str) -> int:
    return parse_int(text, "An armour bonus", 0, MAX_ARMOUR_BONUS)


def _parse_armour_weight(text: str) -> ArmourWeight:
    weights: dict[str, ArmourWeight] = {weight: weight for weight in MOVE_PENALTY_BY_WEIGHT}
    return find_by_name(text, weights, "There is no weight called")


_PARSERS_BY_ITEM_FIELD: dict[str, Callable[[str], object]] = {
    "damage": parse_damage_dice,
    "range": _parse_range,
    "bonus": _parse_armour_bonus,
    "weight": _parse_armour_weight,
}


def _list_item_stat_overrides() -> list[ItemStatOverride]:
    overrides = []
    for item in BOOK_ITEMS:
        for field_name, parse_value in _PARSERS_BY_ITEM_FIELD.items():
            default = getattr(item, field_name, None)
            if item.unofficial_note and default:
                key = f"{item.name} {field_name}"
                rule = ValueRule(key, default, _UNOFFICIAL, parse_value, is_listed=False)
                overrides.append(ItemStatOverride(item.name, field_name, rule))
    return overrides


RACE_MODIFIERS = ChoiceRule(
    "Race modifiers",
    [
        Setting("None", False, "the book gives none"),
        Setting("Ours", True, f"for new characters: see {UserAction.LOOK_UP}"),
    ],
)
STARTING_KIT = ChoiceRule(
    "Starting kit",
    [
        Setting(
            "A pistol",
            StartingKit.PISTOL_IF_UNARMED,
            "ours, for a hero whose benefits include no weapon",
        ),
        Setting("Benefits only", StartingKit.NONE, "as in the book"),
        Setting("Basic", StartingKit.BASIC, "ours: a gun and a little more"),
    ],
)
DEFAULT_DC = build_integer_rule("Usual DC", 15, _UNOFFICIAL, maximum=MAX_DC)
UNTRAINED_PENALTY = build_integer_rule(
    "Untrained weapon penalty", 4, _UNOFFICIAL, maximum=_MAX_ATTACK_PENALTY, is_listed=False
)
BURST_PENALTY = build_integer_rule(
    "Burst penalty", 4, _UNOFFICIAL, maximum=_MAX_ATTACK_PENALTY, is_listed=False
)
TASER_DC = build_integer_rule("Taser DC", 15, _UNOFFICIAL, maximum=MAX_DC, is_listed=False)
FISTS_DAMAGE = ValueRule("Fists damage", "1d3", _UNOFFICIAL, parse_damage_dice, is_listed=False)
HIGH_PASSAGE_FARE = build_integer_rule(
    "High Passage per 100 t of hull", 2_000, _UNOFFICIAL, maximum=1_000_000, is_listed=False
)
ITEM_STAT_OVERRIDES = _list_item_stat_overrides()

HOUSE_RULES: tuple[HouseRule[Any], ...] = (
    RACE_MODIFIERS,
    STARTING_KIT,
    DEFAULT_DC,
    UNTRAINED_PENALTY,
    BURST_PENALTY,
    TASER_DC,
    FISTS_DAMAGE,
    HIGH_PASSAGE_FARE,
    *(override.rule for override in ITEM_STAT_OVERRIDES),
)
