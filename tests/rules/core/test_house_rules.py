"""Reading, parsing and formatting of the settings of house rules."""

import pytest

from rules.core.house_rules import MAX_SETTING_LENGTH, ChoiceRule, Setting, build_integer_rule
from rules.core.trade import SALE_RATE
from rules.core.wizard import Option
from rules.errors import UserError

CRITICALS = ChoiceRule("Criticals", [Setting("off", 1, "as printed"), Setting("double", 2)])
RELABELLED_CRITICALS = ChoiceRule(
    "Criticals",
    [Setting("off", 1, "as printed"), Setting("double", 2, label="twice the damage")],
    label="Critical hits",
)
FUEL_PRICE = build_integer_rule("Fuel", 100, "for a ton", maximum=5_000, field_name="The price")


def store_setting(rule, text):
    """Return the stored settings of a campaign whose GM has set `rule` to `text`."""
    return {rule.key: rule.parse_setting(text)}


@pytest.mark.parametrize(
    "stored", [{}, {"Criticals": "removed setting"}, {"Removed rule": "double"}]
)
def test_missing_or_unknown_key_gives_the_default(stored):
    assert CRITICALS.get_value(stored) == 1
    assert CRITICALS.format_setting(stored) == "off"


def test_choice_is_stored_by_key_in_any_spelling():
    stored = store_setting(CRITICALS, " DOUBLE ")
    assert stored == {"Criticals": "double"}
    assert CRITICALS.get_value(stored) == 2


def test_relabelling_preserves_the_stored_setting():
    stored = store_setting(CRITICALS, "double")
    assert RELABELLED_CRITICALS.name == "Critical hits"
    assert RELABELLED_CRITICALS.get_value(stored) == 2
    assert RELABELLED_CRITICALS.format_setting(stored) == "twice the damage"


def test_label_is_parsed_to_the_original_key():
    assert store_setting(RELABELLED_CRITICALS, "twice the damage") == {"Criticals": "double"}


def test_options_use_labels_and_start_with_the_default():
    expected = [Option("off", "as printed"), Option("twice the damage")]
    assert RELABELLED_CRITICALS.list_options() == expected


def test_unknown_setting_error_names_the_rule_by_label():
    with pytest.raises(UserError, match="Critical hits has no setting “zzz”"):
        RELABELLED_CRITICALS.parse_setting("zzz")


def test_value_rule_gives_its_default_unless_stored():
    assert SALE_RATE.get_value({}) == 50
    assert SALE_RATE.format_setting({}) == "50%"
    assert FUEL_PRICE.list_options() == [Option("100", "for a ton")]


@pytest.mark.parametrize(
    ("rule", "text", "expected_value", "expected_setting"),
    [
        (SALE_RATE, "75", 75, "75%"),
        (SALE_RATE, " 0 % ", 0, "0%"),
        (FUEL_PRICE, "1,500 Cr", 1_500, "1500"),
        (FUEL_PRICE, "0", 0, "0"),
    ],
)
def test_value_rule_round_trips(rule, text, expected_value, expected_setting):
    stored = store_setting(rule, text)
    assert rule.get_value(stored) == expected_value
    assert rule.format_setting(stored) == expected_setting
    assert store_setting(rule, expected_setting) == stored


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("5001", "The price must be from 0 to 5,000"),
        ("-1", "The price must be from 0 to 5,000"),
        ("cheap", "The price must be a whole number"),
        ("1" * (MAX_SETTING_LENGTH + 1), "A setting can be 60 characters at most"),
    ],
)
def test_value_rule_rejects_invalid_text(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        FUEL_PRICE.parse_setting(text)
