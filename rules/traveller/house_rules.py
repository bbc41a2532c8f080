"""The house rules, which include replacements for the bows' DMs."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.house_rules import ChoiceRule, Setting, StoredSettings, ValueRule
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.traveller.equipment import ARMOUR_TYPES, MAX_DM, WEAPONS, Weapon
from rules.traveller.ranges import RANGE_BANDS_BY_LABEL, RangeBand

type _DMRule = ValueRule[tuple[int, ...]]

_OUT_OF_RANGE = "no"
"""What the GM types instead of the DM for a range that a bow cannot reach."""

IS_FAILED_SURVIVAL_FATAL = ChoiceRule(
    "Failed survival",
    [
        Setting("Death", True, "as in the book"),
        Setting("Injury", False, "the career ends two years into the term"),
    ],
)
OPENING_RANGE = ChoiceRule(
    "Fights open at",
    [
        Setting(RangeBand.SHORT.label, RangeBand.SHORT, "where every weapon reaches"),
        *(Setting(band.label, band) for band in RangeBand if band is not RangeBand.SHORT),
    ],
)


class _BowRules(NamedTuple):
    """The rules that hold the DMs of one bow."""

    armour_rule: _DMRule
    range_rule: _DMRule
    dexterity_rule: _DMRule


def _build_dm_rule(key: str, columns: Sequence[str], *, is_partial: bool = False) -> _DMRule:
    """Return an unlisted rule whose value is a DM for each of `columns`.

    It applies only once it is set, so its default of zeros is only the setting that is suggested.
    With `is_partial`, the last columns may be `_OUT_OF_RANGE`, and the value then omits them.
    """
    column_list = ", ".join(columns)
    error_message = f"Give {len(columns)} DMs, in this order: {column_list}."
    if is_partial:
        error_message += f" End with “{_OUT_OF_RANGE}” for each range that it can't reach."

    def parse_dms(text: str) -> tuple[int, ...]:
        words = text.lower().replace(",", " ").split()
        if len(words) != len(columns):
            raise UserError(error_message)
        while is_partial and len(words) > 1 and words[-1] == _OUT_OF_RANGE:
            words.pop()
        if _OUT_OF_RANGE in words:
            raise UserError(error_message)
        return tuple(parse_int(word, "A DM", -MAX_DM, MAX_DM) for word in words)

    def format_dms(dms: tuple[int, ...]) -> str:
        padding = [_OUT_OF_RANGE] * (len(columns) - len(dms))
        return " ".join([*map(str, dms), *padding])

    default = (0,) * len(columns)
    description = f"ours, for {column_list}"
    return ValueRule(key, default, description, parse_dms, format_dms, is_listed=False)


def _build_bow_rules(bow: Weapon) -> _BowRules:
    dexterity_columns = (
        f"below Dex {bow.penalty_threshold.score}",
        f"from Dex {bow.bonus_threshold.score}",
    )
    return _BowRules(
        _build_dm_rule(f"{bow.name} against armour", ARMOUR_TYPES),
        _build_dm_rule(f"{bow.name} by range", list(RANGE_BANDS_BY_LABEL), is_partial=True),
        _build_dm_rule(f"{bow.name} by Dex", dexterity_columns),
    )


_RULES_BY_BOW_NAME = {
    weapon.name: _build_bow_rules(weapon) for weapon in WEAPONS.values() if weapon.is_bow
}

HOUSE_RULES = (
    IS_FAILED_SURVIVAL_FATAL,
    OPENING_RANGE,
    *(rule for bow_rules in _RULES_BY_BOW_NAME.values() for rule in bow_rules),
)


def apply_bow_rules(weapon: Weapon, settings: StoredSettings) -> Weapon:
    """Return `weapon` with each row of DMs that is in `settings`. Its other rows are unchanged."""
    rules = _RULES_BY_BOW_NAME.get(weapon.name)
    if not rules or not any(rule.key in settings for rule in rules):
        return weapon
    update: dict[str, object] = {"unofficial_note": "its DMs, of which the GM has set some or all"}
    if rules.armour_rule.key in settings:
        update["armour_dms"] = rules.armour_rule.get_value(settings)
    if rules.range_rule.key in settings:
        update["range_dms"] = rules.range_rule.get_value(settings)
    if rules.dexterity_rule.key in settings:
        penalty_dm, bonus_dm = rules.dexterity_rule.get_value(settings)
        update["penalty_threshold"] = weapon.penalty_threshold._replace(dm=penalty_dm)
        update["bonus_threshold"] = weapon.bonus_threshold._replace(dm=bonus_dm)
    return weapon.model_copy(update=update)
